"""Listens to the microphone when told to, and reports speech and pauses. When a turn is over is not its to say.

One thread follows the sound, so that a voice is noticed at once; another decodes, in order.
"""

import queue
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Protocol

from speech.audio import RATE
from speech.engines import Recogniser
from speech.errors import SpeechError, explained
from speech.language.language import Language
from speech.microphone import Block
from speech.phrases import PhraseBegan, PhraseCutter, PhraseEnded, PhrasePart
from speech.utterance import Expectation, Utterance, UtteranceBuilder

ALREADY_SPEAKING_S = 0.1  # a voice this soon after opening began before it
ECHO_S = 0.25  # and if it is over this soon, it was the room's echo of the loudspeaker
BLOCKS_KEPT = 64  # two seconds, so that listening can start from a moment just past
DEAD_MICROPHONE_S = 5.0


class Source(Protocol):
    def read(self) -> Block: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class Speaking:
    tag: int


@dataclass(frozen=True)
class Paused:
    tag: int
    utterance: Utterance  # everything since listening began
    since: float  # when the voice stopped
    speaking: bool = False  # another phrase has begun meanwhile


@dataclass(frozen=True)
class Trouble:
    error: SpeechError
    fatal: bool


Report = Speaking | Paused | Trouble


@dataclass(eq=False)
class _Session:
    tag: int
    expectation: Expectation
    since: float
    started: bool = False
    clipped: bool = False
    phrases_begun: int = 0
    held: list[PhrasePart] = field(default_factory=list)  # a phrase that may turn out to be an echo
    builder: UtteranceBuilder | None = None


_Work = tuple[_Session, PhrasePart, int, float]


class Listener:
    def __init__(
        self, source: Source, load: Callable[[], Recogniser], language: Language, report: Callable[[Report], None]
    ) -> None:
        """`load` runs on the decoding thread, so the program can greet the table meanwhile."""
        self._source, self._load, self._language, self._report = source, load, language, report
        self._cutter = PhraseCutter()
        self._session: _Session | None = None
        self._work: queue.SimpleQueue[_Work | Callable[[], Recogniser] | None] = queue.SimpleQueue()
        self._loaded: Future[Recogniser | None] = Future()
        self._closed = False
        self._zeros_s: float | None = 0.0
        self._threads = [threading.Thread(target=job, daemon=True) for job in (self._follow, self._decode)]
        for thread in self._threads:
            thread.start()

    def listen(self, tag: int, expectation: Expectation, since: float) -> None:
        """Nothing captured before `since` reaches the recogniser, however long it has been queued."""
        self._session = _Session(tag, expectation, since)

    def unknown_words(self, phrases: Sequence[str]) -> list[str]:
        """Waits for the recogniser to be loaded."""
        recogniser = self._loaded.result()
        return recogniser.unknown_words(phrases) if recogniser else []

    def change_recogniser(self, load: Callable[[], Recogniser]) -> None:
        """From the next `listen` on. If this one cannot be loaded, the old one stays."""
        self._work.put(load)

    def stop(self) -> None:
        self._session = None

    def close(self) -> None:
        self._closed, self._session = True, None
        self._work.put(None)
        # However long it takes: a thread still inside a native library at exit can crash the process.
        for thread in self._threads:
            thread.join()

    def _follow(self) -> None:
        recent: deque[Block] = deque(maxlen=BLOCKS_KEPT)
        try:
            while not self._closed:
                recent.append(block := self._source.read())
                self._watch_for_zeros(block)
                if (session := self._session) is None:
                    continue
                for fresh in [block] if session.started else recent:
                    self._cut(session, fresh)
        except Exception as error:
            self._report(Trouble(explained(error, "listening_failed"), fatal=True))
        finally:
            with suppress(Exception):  # an unplugged device may refuse even this
                self._source.close()

    def _cut(self, session: _Session, block: Block) -> None:
        start = block.end - len(block.samples) / RATE
        if not session.started:
            if start < session.since:
                return
            session.started = True
            self._cutter.restart(start)
        session.clipped |= block.after_gap and session.phrases_begun > 0
        for part in self._cutter.feed(block.samples):
            for confirmed in self._without_echo(session, part):
                if isinstance(confirmed, PhraseBegan):
                    session.phrases_begun += 1
                    self._report(Speaking(session.tag))
                self._work.put((session, confirmed, session.phrases_begun, block.end - self._cutter.time))

    def _without_echo(self, session: _Session, part: PhrasePart) -> list[PhrasePart]:
        opens_at_once = isinstance(part, PhraseBegan) and part.time <= session.since + ALREADY_SPEAKING_S
        if not session.held and not opens_at_once:
            return [part]
        session.held.append(part)
        outlasts_echo = self._cutter.last_voice > session.since + ECHO_S
        if not outlasts_echo and not isinstance(part, PhraseEnded):
            return []
        held, session.held = session.held, []
        session.clipped |= outlasts_echo
        return held if outlasts_echo else []

    def _watch_for_zeros(self, block: Block) -> None:
        """A microphone without permission gives exact zeros from the start; no real room is that quiet."""
        if self._zeros_s is not None:
            self._zeros_s = None if block.samples.any() else self._zeros_s + len(block.samples) / RATE
        if self._zeros_s is not None and self._zeros_s >= DEAD_MICROPHONE_S:
            self._zeros_s = None
            self._report(Trouble(SpeechError("microphone_silent"), fatal=False))

    def _decode(self) -> None:
        recogniser = None
        try:
            recogniser = self._load()
        except Exception as error:
            self._report(Trouble(explained(error, "listening_failed"), fatal=True))
            return
        finally:
            self._loaded.set_result(recogniser)
        while (work := self._work.get()) is not None:
            if callable(work):
                recogniser = self._replacement(work) or recogniser
                continue
            session, part, phrases_begun, clock_drift = work
            if session is not self._session:
                continue
            try:
                session.builder = session.builder or UtteranceBuilder(recogniser, self._language, session.expectation)
                session.builder.take(part)
                # A story is worth decoding only at a pause that lasts; calls are reported as they come.
                overtaken = session.expectation.dictate and session.phrases_begun > phrases_begun
                if isinstance(part, PhraseEnded) and not overtaken:
                    utterance = replace(session.builder.utterance(), clipped=session.clipped)
                    speaking = session.phrases_begun > phrases_begun
                    if not (speaking and session.expectation.dictate):
                        self._report(Paused(session.tag, utterance, part.time + clock_drift, speaking))
            except Exception as error:  # whatever a native library throws, the game must outlive it
                self._session = None
                self._report(Trouble(SpeechError("recogniser_failed", cause=error), fatal=False))

    def _replacement(self, load: Callable[[], Recogniser]) -> Recogniser | None:
        try:
            return load()
        except Exception as error:
            self._report(Trouble(explained(error, "listening_failed"), fatal=False))
            return None
