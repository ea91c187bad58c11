"""Waits for one reply: opens the microphone when the loudspeaker is quiet, runs the timers and ends the turn."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from companion.files import printable
from companion.talk.channels import Channels
from companion.talk.inbox import Input, InputEnded, Key, Quiet, Stop, Tap, Typed
from companion.talk.phrasebook import Phrasebook
from companion.talk.prompt import SILENCE, Prompt, Reply
from speech.listener import ALREADY_SPEAKING_S, Paused, Speaking, Trouble
from speech.spotting import Call
from speech.utterance import Expectation, Utterance

ECHO_TAIL_S = 0.17  # after the tone, which itself covers most of the voice's echo
AFTER_UTTERANCE_S = 0.25
AFTER_COMMAND_S = 0.6  # "pausa" may yet turn out to be the first word of a story
AFTER_CALL_S = 0.5  # in a race, another voice may follow
NUDGE_S = 5.5
ALONE_AFTER_S = 2.5  # in mid-turn a command counts only after this much silence; sooner, it is story
LONGEST_TURN_S = 900.0
LONGEST_TEXT = 20_000

Timer = Literal["announce", "nudge", "end", "timeout", "limit"]


class Leaving(Exception):
    """The players have left, or their input has run out."""


@dataclass
class Pace:
    patience: float = 1.0
    push_to_talk: bool = False  # a screen reader is a voice that cannot be muted
    keys: Callable[[str], str | None] = lambda _: None  # the meaning of a single key
    on_trouble: Callable[[Trouble], None] = lambda _: None
    # Commands that a seat's page may give without interrupting whoever is speaking.
    asides: Mapping[str, Callable[[Reply], None]] = field(default_factory=dict)
    own_sound: bool = False  # the loudspeaker has been used since the last wait
    deaf_until: float = 0.0
    tag: int = 0


class Wait:
    def __init__(self, channels: Channels, pace: Pace, prompt: Prompt, book: Phrasebook, so_far: str = "") -> None:
        pace.tag += 1
        self._channels, self._pace, self._prompt, self._book, self._so_far = channels, pace, prompt, book, so_far
        self._tag, self._now = pace.tag, channels.inbox.now
        self._timers: dict[Timer, float] = {}
        self._timeout_at: float | None = None
        self._heard: Reply | None = None
        self._pressed: Reply | None = None
        self._speaking = False
        self._awaits_push = pace.push_to_talk and channels.ear is not None
        self._opened = self._now()
        self._expectation = Expectation(
            book.vocabulary, prompt.closing_silence is not None, prompt.hints, prompt.keep_audio, prompt.race
        )

    def reply(self) -> Reply:
        channels, prompt = self._channels, self._prompt
        if channels.pages:
            channels.pages.offer(prompt)
        if channels.keyboard:
            channels.keyboard.prefers_typing = prompt.typing or not channels.ear
            channels.keyboard.racing = prompt.race
        self._await_quiet()
        try:
            while True:
                item = channels.inbox.take(min(self._timers.values(), default=None))
                if reply := self._on_timer() if item is None else self._on_input(item):
                    return replace(reply, opened=reply.opened or self._opened)
        finally:
            if channels.ear:
                channels.ear.stop()

    def _await_quiet(self) -> None:
        channels, prompt, pace = self._channels, self._prompt, self._pace
        if channels.speaker and channels.ear and not (prompt.quiet or prompt.race or self._awaits_push):
            channels.speaker.sound("listening")
            pace.own_sound = True
        if channels.speaker and pace.own_sound:
            channels.speaker.when_quiet(lambda since: channels.inbox.put(Quiet(self._tag, since)))
        else:
            self._open(max(pace.deaf_until, self._now() - 1.5) if prompt.quiet else self._now())

    def _open(self, since: float) -> None:
        self._pace.own_sound, self._opened = False, since
        if self._channels.ear and not self._awaits_push:
            self._channels.ear.listen(self._tag, self._expectation, since)
        # Whoever begins once they are told to is then never taken for having begun too soon.
        settling = ALREADY_SPEAKING_S if self._channels.ear and not self._prompt.race else 0
        self._timers["announce"] = since + settling

    def _on_timer(self) -> Reply | None:
        timer = min(self._timers, key=self._timers.__getitem__)
        del self._timers[timer]
        match timer:
            case "announce":
                self._announce()
            case "nudge" if self._channels.speaker:
                self._channels.speaker.sound("nudge")
            case "end":
                return self._heard
            case "limit":
                return Reply(utterance=Utterance(clipped=True), live=True)
            case "timeout":
                return Reply(meaning=SILENCE)
        return None

    def _announce(self) -> None:
        channels, prompt = self._channels, self._prompt
        only_a_pause = prompt.quiet and not prompt.answers
        if not prompt.quiet:
            channels.emit("listening", player=prompt.player, microphone=bool(channels.ear and not self._awaits_push))
        if channels.script and not only_a_pause:
            channels.script.request(self._tag, self._expectation)
        if prompt.timeout is not None:
            self._timeout_at = self._now() + (0 if only_a_pause and channels.hurried else prompt.timeout)
            if not self._speaking and not self._heard:
                self._timers["timeout"] = self._timeout_at

    def _on_input(self, item: Input) -> Reply | None:
        match item:
            case Quiet(self._tag, since):
                self._pace.deaf_until = since + (0 if self._prompt.race else ECHO_TAIL_S)
                self._open(self._pace.deaf_until)
            case Speaking(self._tag):
                self._speaking = True
                for timer in ("nudge", "end", "timeout"):
                    self._timers.pop(timer, None)
                self._timers.setdefault("limit", self._now() + LONGEST_TURN_S)
            case Paused(self._tag):
                return self._from_recording(item.utterance) if self._channels.script else self._on_pause(item)
            case Typed(text):
                return self._on_text(text, None)
            case Tap():
                return self._on_tap(item)
            case Key(key):
                return self._on_key(key)
            case Trouble():
                self._pace.on_trouble(item)
                return Reply(meaning="trouble")
            case InputEnded() if self._prompt.optional and self._channels.script and not self._prompt.ambient:
                return Reply(meaning=SILENCE)
            case InputEnded() if not self._channels.ear and not self._channels.pages:
                raise Leaving
            case Stop():
                for speaker in filter(None, (self._channels.speaker, self._channels.headphones)):
                    speaker.hush()
                raise Leaving
        return None

    def _on_text(self, text: str, seat: int | None) -> Reply | None:
        script = self._channels.script
        if script and self._prompt.quiet and not self._prompt.answers:
            script.put_back()
            return None
        self._hush()
        text = printable(text[: LONGEST_TEXT + 1])
        if len(text) > LONGEST_TEXT:
            return Reply(meaning="too_long")
        if not text:
            return Reply(meaning=SILENCE if self._prompt.optional else "nothing")
        meaning = self._book.meaning(text) or (self._pace.keys(text.lower()) if len(text) == 1 else None)
        if meaning is None and self._prompt.race and (called := self._book.answers_in_a_row(text)):
            calls = tuple(Call(phrase, self._opened + order / 100) for order, phrase in enumerate(called))
            return Reply(text, self._book.meaning(called[0]), Utterance(calls=calls), seat=seat)
        return self._closed(Reply(text, meaning or self._answer_in(text), seat=seat))

    def _answer_in(self, text: str) -> str | None:
        """Only for a closed question. While the table may just be talking, an answer must stand nearly alone."""
        if self._prompt.closing_silence or self._prompt.ambient or self._prompt.quiet:
            return None
        return self._book.answer_in(text, other_words=0 if self._prompt.optional else 2)

    def _on_tap(self, tap: Tap) -> Reply | None:
        prompt = self._prompt
        has_the_floor = tap.seat is None or prompt.seat in (None, tap.seat)
        if tap.prompt is None:
            if tap.meaning == "finished":
                return self._on_button(tap.meaning, tap.seat) if has_the_floor else None
            if tap.seat is not None and (aside := self._pace.asides.get(tap.meaning or "")):
                return aside(Reply(meaning=tap.meaning, seat=tap.seat))
            self._hush()
            return self._on_button(tap.meaning, tap.seat)
        if tap.prompt != prompt.number:
            return None
        if tap.meaning is None:
            return self._on_text(tap.text, tap.seat) if has_the_floor else None
        if any(choice.meaning == tap.meaning for choice in prompt.choices_for(tap.seat)):
            self._hush()
            return Reply(meaning=tap.meaning, seat=tap.seat)
        return None

    def _on_key(self, key: str) -> Reply | None:
        self._hush()
        return self._on_button(self._pace.keys(key), None)

    def _on_button(self, meaning: str | None, seat: int | None) -> Reply | None:
        if meaning == "finished" and self._awaits_push:
            self._awaits_push = False
            self._await_quiet()
            return None
        if meaning in (None, "hush"):
            return None
        self._pressed = Reply(meaning=meaning, seat=seat)
        # A key that answers a turn waits for the phrase under way to be decoded, so that no word is lost.
        ends_speech = self._prompt.closing_silence and (meaning == "finished" or self._prompt.accepts(meaning))
        return None if ends_speech and self._speaking else self._with_key(self._pressed)

    def _with_key(self, pressed: Reply) -> Reply:
        if self._heard is None:
            return pressed
        if pressed.meaning == "finished":
            return replace(self._heard, finished=True)
        return replace(self._heard, meaning=pressed.meaning, seat=pressed.seat)

    def _from_recording(self, utterance: Utterance) -> Reply:
        reply = replace(self._understood(utterance), live=False, opened=1e-9)
        is_speech = utterance.text or (utterance.voiced and not self._expectation.dictate)
        return reply if is_speech else Reply(meaning=SILENCE if self._prompt.optional else "nothing")

    def _on_pause(self, pause: Paused) -> Reply | None:
        prompt, reply = self._prompt, self._understood(pause.utterance)
        self._speaking = pause.speaking
        self._pace.deaf_until = pause.since + AFTER_UTTERANCE_S
        if self._pressed:
            self._heard = reply if reply.text else self._heard
            return self._with_key(self._pressed)
        is_near = bool(pause.utterance.near_misses) and not prompt.closing_silence and (prompt.race or not prompt.quiet)
        if (
            not reply.meaning
            and not is_near
            and (not pause.utterance.text or (prompt.optional and not prompt.closing_silence))
        ):
            self._timers.pop("limit", None)
            if self._timeout_at is not None:
                self._timers["timeout"] = max(self._timeout_at, self._now() + (3 if pause.speaking else 0.5))
            return None
        self._heard = reply
        silence = self._silence_needed(self._heard) + (2 if pause.speaking else 0)
        self._timers["end"] = pause.since + silence
        if prompt.nudges and silence > NUDGE_S * self._pace.patience + 1:
            self._timers["nudge"] = pause.since + NUDGE_S * self._pace.patience
        return None

    def _silence_needed(self, reply: Reply) -> float:
        prompt = self._prompt
        if reply.finished:
            return 0
        if prompt.closing_silence is None:
            return AFTER_CALL_S if prompt.race else 0
        if reply.meaning:
            return AFTER_COMMAND_S * self._pace.patience
        return prompt.closing_silence(f"{self._so_far} {reply.text}".strip()) * self._pace.patience

    def _understood(self, utterance: Utterance) -> Reply:
        reply = Reply(printable(utterance.text), utterance=utterance, live=True)
        if utterance.calls:
            return replace(reply, meaning=self._book.meaning(utterance.calls[0].phrase))
        if self._prompt.closing_silence is None:
            return replace(reply, meaning=self._book.meaning(reply.text) or self._answer_in(reply.text))
        phrases = utterance.phrases
        alone = len(phrases) > 1 and phrases[-1].start - phrases[-2].end >= ALONE_AFTER_S
        if alone and (meaning := self._book.meaning(phrases[-1].text, spoken=True)) not in (None, "finished"):
            before = replace(utterance, phrases=phrases[:-1])
            return Reply(before.text, meaning, before, live=True)
        return self._closed(replace(reply, meaning=self._book.meaning(reply.text, spoken=True)))

    def _closed(self, reply: Reply) -> Reply:
        """Takes a closing "ho finito" off free speech."""
        if reply.meaning is None and (text := self._book.split_ending(reply.text, "finished")):
            return replace(reply, text=text, finished=True)
        return reply

    def _hush(self) -> None:
        if self._channels.speaker and not self._channels.script:
            self._channels.speaker.hush()
