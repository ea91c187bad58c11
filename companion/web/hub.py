"""Keeps every open page up to date, and takes their taps. The one place that decides what each page is sent."""

import threading
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import msgspec
import segno

from companion.table.scenes import Scene
from companion.talk.channels import ALL_SEATED
from companion.talk.conversation import Conversation
from companion.talk.displays import Shown
from companion.talk.inbox import Tap
from companion.talk.prompt import Prompt
from companion.web.access import Access

CAPTIONS_KEPT = 6
TABLE_ONLY = ("quit", "faster", "slower", "hush", "help", "repeat", "codes")  # a seat's page has its own voice and help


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
        self._prompt, self._commands = Prompt(), list[str]()
        self._captions: deque[dict[str, Any]] = deque(maxlen=CAPTIONS_KEPT)
        self._whispers: dict[int, str] = {}
        self._verdict: Shown | None = None
        self._listening = False
        self._said = 0
        talk.commands["codes"] = lambda _: self.invite(aloud=True)

    def show(self, event: Shown) -> None:
        with self._lock:
            match event["event"]:
                case "say":
                    self._caption(event)
                case "heard" if not event["secret"]:
                    self._caption({"text": event["text"], "player": event["player"], "heard": True})
                case "verdict":
                    self._verdict = {name: event[name] for name in ("player", "verdict", "pieces")}
                case "overruled" | "undone" | "game_started":
                    self._verdict = None
                case "conceal":
                    self._captions = deque((line for line in self._captions if not line.get("secret")), CAPTIONS_KEPT)
                case "listening":
                    self._listening = event["microphone"]
                case _:
                    return
            self._publish()

    def offer(self, prompt: Prompt) -> None:
        with self._lock:
            self._prompt, self._commands, self._listening = prompt, list(self._talk.commands), False
            self._publish()
            self._notice_full_table()

    def show_game(self, scenes: Mapping[int | None, Scene]) -> None:
        with self._lock:
            self._scenes, self._prompt, self._listening, self._whispers = scenes, Prompt(), False, {}
            self.access.seat(self._seats())
            self._publish()

    def whisper(self, seat: int, text: str) -> None:
        with self._lock:
            self._whispers[seat] = text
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
            self._talk.emit("seat", player=name, code=code, url=self._join_address(code))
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
            if seat in self._whispers:
                viewer.send(_json({"whisper": self._whispers[seat]}))

    def remove(self, viewer: Viewer) -> None:
        with self._lock:
            self._viewers.discard(viewer)

    def is_guest(self, token: str) -> bool:
        with self._lock:
            return not self.access.is_table(token) and self.access.name_of(token) is None

    def take(self, viewer: Viewer, message: Message) -> None:
        with self._lock:
            is_table, seat = self.access.is_table(viewer.token), self._seat_of(viewer)
            if is_table and message.reopen in self._seats():
                self.access.reopen(message.reopen)
                self._publish()
            elif message.command in self._commands_for(is_table, seat):
                self._talk.channels.inbox.put(Tap(None, seat, message.command))
            elif message.prompt is not None and (is_table or seat is not None):
                acting = self._seat_of_table() if is_table else seat
                self._talk.channels.inbox.put(Tap(message.prompt, acting, message.meaning, message.text))

    def _notice_full_table(self) -> None:
        if self._prompt.accepts(ALL_SEATED) and all(map(self.access.has_joined, self._seats())):
            self._talk.channels.inbox.put(Tap(self._prompt.number, None, ALL_SEATED))

    def _caption(self, line: Shown) -> None:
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

    def _commands_for(self, is_table: bool, seat: int | None) -> list[str]:
        may_talk = self._talk.channels.ear is not None and (is_table or self._prompt.seat in (None, seat))
        commands = self._commands + ["finished"] * may_talk
        return commands if is_table else [] if seat is None else [name for name in commands if name not in TABLE_ONLY]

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
                "push_to_talk": talk.pace.push_to_talk,
                "has_voice": talk.has_voice,
                "captions": [line for line in self._captions if is_table or not line.get("local")],
                "verdict": self._verdict,
                "commands": [
                    {"meaning": name, "label": names[name][0], "key": keys[name]}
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
        key_of = {choice.meaning: key for key, choice in prompt.keyed_choices(acting).items()}
        choices = [
            {
                "label": c.label,
                "meaning": c.meaning,
                "picture": c.picture,
                "card": c.card,
                "key": key_of.get(c.meaning, ""),
            }
            for c in prompt.choices_for(acting)
        ]
        takes_text = (prompt.closing_silence is not None or prompt.typing) and not prompt.optional
        return {
            "number": prompt.number,
            "choices": choices,
            "takes_text": takes_text and (is_table or prompt.seat in (None, seat)),
        }

    def _invitation(self, name: str) -> dict[str, str | None]:
        code = self.access.codes.get(name)
        return {"name": name, "code": code, "qr": code and _qr(self._join_address(code))}


@lru_cache(32)
def _qr(text: str) -> str:
    return segno.make(text, micro=False).png_data_uri(scale=4, border=3)


def _json(message: object) -> str:
    return msgspec.json.encode(message).decode()
