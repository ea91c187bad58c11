"""Keeps every open page up to date, and takes their taps. The one place that decides what each page is sent."""

import threading
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache
from typing import Any

import msgspec
import segno

from companion.dialogue import events
from companion.dialogue.channels import ALL_SEATED
from companion.dialogue.conversation import After, Conversation, Handler, Request
from companion.dialogue.inputs import Stamp, Tap, Typed
from companion.dialogue.meanings import Command, Word
from companion.dialogue.prompts import Choose, Dictate, Manner, Pause, Prompt
from companion.dialogue.replies import Source
from companion.dialogue.scenes import Scene
from companion.dialogue.understanding import Question
from companion.web.access import Access

CAPTIONS_KEPT = 6


class PageCommand(StrEnum):
    CODES = auto()


# A seat's page has its own voice and help.
TABLE_ONLY = {*Command, PageCommand.CODES} - {Command.PAUSE}


@dataclass(eq=False)
class Viewer:
    token: str
    send: Callable[[str], None]


class Message(msgspec.Struct):
    """From a page. The first one holds its token, and each later one a single wish."""

    token: str = ""
    command: str | None = None
    prompt: int | None = None
    meaning: str | None = None
    text: str = ""
    reopen: str | None = None


class Hub:
    def __init__(self, talk: Conversation) -> None:
        self._talk, self.access, self.address = talk, Access(), ""
        self._lock = threading.RLock()  # the table's thread and the server's both come here
        self._viewers: set[Viewer] = set()
        self._scenes: Mapping[int | None, Scene] = {}
        self._prompt: Prompt[Any] = Pause()
        self._number = 0
        self._commands: list[StrEnum] = []
        self._captions: deque[dict[str, Any]] = deque(maxlen=CAPTIONS_KEPT)
        self._private_lines: dict[int, str] = {}
        self._verdict: dict[str, object] | None = None
        self._listening = False
        self._said = 0
        talk.commands[PageCommand.CODES] = Handler(self._say_codes)

    def show(self, event: events.Event) -> None:
        with self._lock:
            match event:
                case events.Say():
                    self._caption(event.as_json())
                case events.Heard(player, text, secret=False):
                    self._caption({"text": text, "player": player, "heard": True})
                case events.Verdict(player, verdict):
                    self._verdict = {"player": player, "verdict": verdict, "pieces": event.pieces}
                case events.Overruled() | events.Undone() | events.GameStarted() | events.NextGame():
                    self._verdict = None
                case events.Conceal():
                    self._captions = deque((line for line in self._captions if not line.get("secret")), CAPTIONS_KEPT)
                case events.Listening(_, microphone):
                    self._listening = microphone
                case _:
                    return
            self._publish()

    def offer(self, question: Question, is_open: bool) -> None:
        with self._lock:
            self._prompt, self._number = (question.prompt, question.number) if is_open else (Pause(), 0)
            self._commands, self._listening = question.listed, False
            self._publish()
            self._notice_full_table()

    def show_game(self, scenes: Mapping[int | None, Scene]) -> None:
        with self._lock:
            self._scenes, self._private_lines = scenes, {}
            self._prompt, self._number, self._listening = Pause(), 0, False
            self.access.seat(self._seats())
            self._publish()

    def tell_privately(self, seat: int, text: str) -> None:
        with self._lock:
            self._private_lines[seat] = text
            for viewer in self._viewers:
                if self._seat_of(viewer) == seat:
                    viewer.send(_json({"whisper": text}))

    def has_seat(self, seat: int) -> bool:
        with self._lock:
            return any(own == seat and self.access.has_joined(name) for name, own in self._seats().items())

    def invite(self, aloud: bool) -> None:
        with self._lock:
            codes = {name: self.access.codes[name] for name in self._seats() if name in self.access.codes}
        for name, code in codes.items():
            self._talk.emit(events.Seat(name, code, self._join_address(code)))
        for name, code in codes.items() if aloud else ():
            self._talk.speak(self._talk.wording.line("web.code", name=name, digits=" ".join(code)), local=True)

    def join(self, code: str) -> str | None:
        with self._lock:
            token = self.access.join(code)
            self._publish()
            self._notice_full_table()
            return token

    def add(self, viewer: Viewer) -> None:
        with self._lock:
            self._viewers.add(viewer)
            seat = self._seat_of(viewer)
            viewer.send(self._state(viewer))
            if seat in self._private_lines:
                viewer.send(_json({"whisper": self._private_lines[seat]}))

    def remove(self, viewer: Viewer) -> None:
        with self._lock:
            self._viewers.discard(viewer)

    def is_guest(self, token: str) -> bool:
        with self._lock:
            return not self.access.is_table(token) and self.access.name_of(token) is None

    def take(self, viewer: Viewer, message: Message) -> None:
        inbox = self._talk.channels.inbox
        with self._lock:
            is_table, seat = self.access.is_table(viewer.token), self._seat_of(viewer)
            if is_table and message.reopen in self._seats():
                self.access.reopen(message.reopen)
                self._publish()
            elif message.command is not None and message.command in self._commands_for(is_table, seat):
                inbox.put(Tap(message.command, Stamp(Source.PAGE, inbox.now(), None, seat)))
            elif message.prompt is not None and (is_table or seat is not None):
                stamp = Stamp(Source.PAGE, inbox.now(), message.prompt, self._seat_of_table() if is_table else seat)
                inbox.put(Typed(message.text, stamp) if message.meaning is None else Tap(message.meaning, stamp))

    async def _say_codes(self, _: Request) -> After:
        self.invite(aloud=True)
        return After.ASK_AGAIN

    def _notice_full_table(self) -> None:
        inbox = self._talk.channels.inbox
        if ALL_SEATED in self._prompt.buttons_for(None) and all(map(self.access.has_joined, self._seats())):
            inbox.put(Tap(ALL_SEATED, Stamp(Source.PAGE, inbox.now(), self._number)))

    def _caption(self, line: dict[str, object]) -> None:
        self._said += 1
        self._captions.append({**line, "number": self._said})

    def _seats(self) -> dict[str, int]:
        seats = self._scenes[None].seats if self._scenes else []
        return {seat.name: place for place, seat in enumerate(seats) if not seat.bot}

    def _seat_of(self, viewer: Viewer) -> int | None:
        return self._seats().get(self.access.name_of(viewer.token) or "")

    def _seat_of_table(self) -> int | None:
        """With open hands, the table's page also has the buttons of whoever's turn it is."""
        return self._prompt.seat if self._scenes and self._scenes[None].open_hands else None

    def _commands_for(self, is_table: bool, seat: int | None) -> list[StrEnum]:
        if not is_table and seat is None:
            return []
        commands = [command for command in self._commands if is_table or command not in TABLE_ONLY]
        if self._talk.channels.ear is not None and (is_table or self._prompt.seat in (None, seat)):
            commands.append(Word.FINISHED)
        return commands

    def _join_address(self, code: str) -> str:
        return f"{self.address}#code={code}"

    def _publish(self) -> None:
        for viewer in self._viewers:
            viewer.send(self._state(viewer))

    def _state(self, viewer: Viewer) -> str:
        is_table, seat, talk = self.access.is_table(viewer.token), self._seat_of(viewer), self._talk
        keys, names = talk.wording.section("keys"), talk.wording.section("phrases")
        return _json(
            {
                "role": "table" if is_table else "guest" if self.is_guest(viewer.token) else "seat",
                "seat": seat,
                "scene": self._scenes.get(seat),
                "prompt": self._prompt_for(is_table, seat),
                "listening": self._listening,
                "push_to_talk": talk.settings.screen_reader,
                "has_voice": talk.has_voice,
                "captions": [line for line in self._captions if is_table or not line.get("local")],
                "verdict": self._verdict,
                "commands": [
                    {"meaning": name, "label": names[name][0], "key": keys.get(name, "")}
                    for name in self._commands_for(is_table, seat)
                ],
                "joins": [self._invitation(name) for name in self._seats() if is_table],
                "address": self.address,
            }
        )

    def _prompt_for(self, is_table: bool, seat: int | None) -> dict[str, Any] | None:
        if not is_table and seat is None:
            return None
        prompt, acting = self._prompt, self._seat_of_table() if is_table else seat
        key_of = {id_: key for key, id_ in prompt.keys_for(acting).items()}
        choices = [
            {"label": b.label, "meaning": id_, "picture": b.picture, "card": b.card, "key": key_of.get(id_, "")}
            for id_, b in prompt.buttons_for(acting).items()
        ]
        is_open_question = isinstance(prompt, Dictate) or (isinstance(prompt, Choose) and prompt.typed)
        has_the_floor = is_table or prompt.seat in (None, seat)
        takes_text = is_open_question and prompt.manner is Manner.REQUIRED and has_the_floor
        return {"number": self._number, "choices": choices, "takes_text": takes_text}

    def _invitation(self, name: str) -> dict[str, str | None]:
        code = self.access.codes.get(name)
        return {"name": name, "code": code, "qr": code and _qr(self._join_address(code))}


@lru_cache(32)
def _qr(text: str) -> str:
    return segno.make(text, micro=False).png_data_uri(scale=4, border=3)


def _json(message: object) -> str:
    return msgspec.json.encode(message).decode()
