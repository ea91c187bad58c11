"""Listens to the microphone when told to, and reports speech and pauses. When a turn is over is not its to say.

One thread follows the sound, so that a voice is noticed at once; another decodes, in order.
"""

import math
import queue
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field, replace

from speech.audio import RATE, Samples
from speech.audio.echo.playback import Playback
from speech.audio.microphone import Block, SoundSource
from speech.detection.background import Background
from speech.detection.interruption import SpeechWatch
from speech.detection.phrases import LEAD_IN_S, Moment, PhraseBegan, PhraseCutter, PhraseEnded, PhrasePart
from speech.errors import SpeechError, explained
from speech.language.language import Language
from speech.listening.own_words import OwnWords
from speech.listening.reports import Dismissed, Interrupting, Paused, Recovered, Report, Speaking, Trouble
from speech.recognition.protocol import Recogniser
from speech.recognition.utterance import Expectation, UtteranceBuilder
from speech.recognition.word_check import holds_words

ALREADY_SPEAKING_S = 0.1  # a voice this soon after opening began before it
ECHO_S = 0.25  # and if it is over this soon, it was the room's echo of the loudspeaker
BLOCKS_KEPT = 128  # four seconds, so that listening can start from a moment just past
DEAD_MICROPHONE_S = 5.0
LEVEL_FADING = 0.8
REOPEN_EVERY_S = 1.5
# A louder voice must last this long to show that what came before it was background: "bravo!" must not undo a story.
LOUDER_STORY_S, LOUDER_CALL_S = 0.8, 0.2
ONLY_BACKGROUND_S = 8.0  # then the table is told


@dataclass(eq=False)
class _Session:
    tag: int
    expectation: Expectation
    since: float
    is_second_hearing: bool = False  # of the same turn, without its background
    started: bool = False
    clipped: bool = False
    phrases_begun: int = 0
    has_interrupted: bool = False  # with its latest phrase
    watch: SpeechWatch = field(default_factory=SpeechWatch)
    held: list[PhrasePart] = field(default_factory=list)  # a phrase that may turn out to be an echo
    builder: UtteranceBuilder | None = None


_Work = tuple[_Session, PhrasePart, int, float]


@dataclass(frozen=True)
class _Doubt:
    """A sound over the voice that may or may not be speech."""

    session: _Session
    samples: Samples


class Listener:
    def __init__(
        self,
        source: SoundSource,
        load: Callable[[], Recogniser],
        language: Language,
        report: Callable[[Report], None],
        *,
        playback: Playback | None = None,
        players_only: bool = False,
        reopen: Callable[[], SoundSource] | None = None,
    ) -> None:
        """`load` runs on the decoding thread, so the program can greet the table meanwhile.

        `playback` goes with a source that removes its echo. With `players_only`, speech in the background is left out.
        """
        self._source, self._load, self._language, self._report = source, load, language, report
        self._own_words = OwnWords(playback, language) if playback else None
        self._players_only, self._reopen = players_only, reopen
        self.cancels_echo, self.level = playback is not None, 0.0
        self._moments: list[Moment] = []
        self._cutter, self._background = PhraseCutter(self._moments.append), Background()
        self._session: _Session | None = None
        self._changing_session = threading.Lock()
        self._work: queue.SimpleQueue[_Work | _Doubt | Callable[[], Recogniser] | None] = queue.SimpleQueue()
        self._loaded: Future[Recogniser | None] = Future()
        self._closed = threading.Event()
        self._zeros_s: float | None = 0.0
        self._was_a_player = self._has_told_of_background = False
        self._threads = [threading.Thread(target=job, daemon=True) for job in (self._follow, self._decode)]
        for thread in self._threads:
            thread.start()

    def listen(self, tag: int, expectation: Expectation, since: float) -> None:
        """Nothing captured before `since` reaches the recogniser, however long it has been queued."""
        with self._changing_session:
            self._session = _Session(tag, expectation, since)

    def note_player(self) -> None:
        """What has been heard since `listen` was a player's, so a voice that loud is never background."""
        self._was_a_player = True

    def unknown_words(self, phrases: Sequence[str]) -> list[str]:
        """Waits for the recogniser to be loaded."""
        recogniser = self._loaded.result()
        return recogniser.unknown_words(phrases) if recogniser else []

    def change_recogniser(self, load: Callable[[], Recogniser]) -> None:
        """From the next `listen` on. If this one cannot be loaded, the old one stays."""
        self._work.put(load)

    def stop(self) -> None:
        with self._changing_session:
            self._session = None

    def close(self) -> None:
        self._closed.set()
        self.stop()
        self._work.put(None)
        # However long it takes: a thread still inside a native library at exit can crash the process.
        for thread in self._threads:
            thread.join()

    def _follow(self) -> None:
        while True:
            try:
                return self._follow_source()
            except Exception as error:
                trouble = explained(error, "listening_failed")
                self._report(Trouble(trouble, fatal=True))
            finally:
                with suppress(Exception):  # an unplugged device may refuse even this
                    self._source.close()
            if trouble.reason != "microphone_lost" or not self._wait_for_microphone():
                return None
            self._report(Recovered())

    def _wait_for_microphone(self) -> bool:
        while self._reopen and not self._closed.wait(REOPEN_EVERY_S):
            with suppress(Exception):
                self._source = self._reopen()
                return True
        return False

    def _follow_source(self) -> None:
        recent: deque[Block] = deque(maxlen=BLOCKS_KEPT)
        while not self._closed.is_set():
            recent.append(block := self._source.read())
            self._watch_for_zeros(block)
            is_own = block.own > 0 and block.samples.size and block.samples.std() <= block.own
            self.level = max(
                0.0 if is_own or not block.samples.size else float(block.samples.std()), self.level * LEVEL_FADING
            )
            if (session := self._session) is None:
                continue
            for fresh in [block] if session.started else recent:
                self._cut(session, fresh)
            if self._players_only and session.started:
                self._watch_background(session, block.end - self._cutter.time)

    def _cut(self, session: _Session, block: Block) -> None:
        start = block.end - len(block.samples) / RATE
        if math.isinf(block.own) and not session.phrases_begun:
            session.started, session.held, session.since = False, [], max(session.since, block.end)
        if not session.started:
            if start < session.since:
                return
            session.started = True
            self._cutter.restart(start)
            if not session.is_second_hearing:
                self._background.begin_turn(self._was_a_player)
                self._was_a_player = False
        session.clipped |= block.after_gap and session.phrases_begun > 0
        self._cutter.faintest = max(self._background.faintest_player, 0 if math.isinf(block.own) else block.own)
        for part in self._cutter.feed(block.samples):
            session.watch.take(part)
            if isinstance(part, PhraseBegan):
                session.has_interrupted = False
            for confirmed in self._without_echo(session, part):
                if isinstance(confirmed, PhraseBegan):
                    session.phrases_begun += 1
                    self._report(Speaking(session.tag))
                self._work.put((session, confirmed, session.phrases_begun, block.end - self._cutter.time))
        for moment in self._moments:
            self._background.note(moment, is_over_own_voice=block.own > 0 or session.clipped)
            self._watch_for_interruption(session, moment, is_over_own_voice=block.own > 0)
        self._moments.clear()

    def _without_echo(self, session: _Session, part: PhrasePart) -> list[PhrasePart]:
        opens_at_once = isinstance(part, PhraseBegan) and part.time <= session.since + ALREADY_SPEAKING_S
        if session.is_second_hearing or (not session.held and not opens_at_once):
            return [part]
        session.held.append(part)
        outlasts_echo = self._cutter.last_voice > session.since + ECHO_S
        if not outlasts_echo and not isinstance(part, PhraseEnded):
            return []
        held, session.held = session.held, []
        session.clipped |= outlasts_echo
        return held if outlasts_echo else []

    def _watch_for_interruption(self, session: _Session, moment: Moment, is_over_own_voice: bool) -> None:
        is_sure = session.watch.is_sure_after(moment)
        if session.has_interrupted or session.held or not self.cancels_echo:
            return
        if is_sure and self._background.may_be_a_player(moment.level):
            self._interrupt(session)
        elif not is_sure and is_over_own_voice and (samples := session.watch.sound_to_ask_about()) is not None:
            self._work.put(_Doubt(session, samples))

    def _interrupt(self, session: _Session) -> None:
        if not session.has_interrupted:
            session.has_interrupted = True
            self._report(Interrupting(session.tag))

    def _watch_background(self, session: _Session, clock_drift: float) -> None:
        dictates = session.expectation.dictate
        until = self._background.discover(LOUDER_STORY_S if dictates else LOUDER_CALL_S)
        with self._changing_session:
            if until is not None and session is self._session:
                since = until + clock_drift - 2 * LEAD_IN_S
                self._session = _Session(session.tag, session.expectation, since, is_second_hearing=True)
                self._report(Dismissed(session.tag))
        is_only_background = dictates and not session.phrases_begun and self._background.heard_s > ONLY_BACKGROUND_S
        if is_only_background and not self._has_told_of_background:
            self._has_told_of_background = True
            self._report(Trouble(SpeechError("background_talk"), fatal=False))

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
            self._reopen = None
            self._report(Trouble(explained(error, "listening_failed"), fatal=True))
            return
        finally:
            self._loaded.set_result(recogniser)
        while (work := self._work.get()) is not None:
            if callable(work):
                recogniser = self._replacement(work) or recogniser
                continue
            if isinstance(work, _Doubt):
                self._settle(work, recogniser)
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
                    self._report_pause(session, session.builder, phrases_begun, part.time + clock_drift)
            except Exception as error:  # whatever a native library throws, the game must outlive it
                self.stop()
                self._report(Trouble(SpeechError("recogniser_failed", cause=error), fatal=False))

    def _settle(self, doubt: _Doubt, recogniser: Recogniser) -> None:
        with suppress(Exception):  # a recogniser that has failed is reported with the phrase itself
            if doubt.session is self._session and holds_words(recogniser, doubt.samples):
                self._interrupt(doubt.session)

    def _report_pause(self, session: _Session, builder: UtteranceBuilder, phrases_begun: int, since: float) -> None:
        utterance = builder.utterance()
        amid_talk = self._background.heard_s > sum(end - start for start, end in utterance.voiced)
        utterance = replace(utterance, clipped=session.clipped, amid_talk=amid_talk)
        if self._own_words:
            utterance = self._own_words.removed_from(utterance, session.has_interrupted)
        with self._changing_session:
            speaking = session.phrases_begun > phrases_begun
            if session is self._session and not (speaking and session.expectation.dictate):
                self._report(Paused(session.tag, utterance, since, speaking))
        if self.cancels_echo and self._own_words and self._own_words.keeps_hearing_itself:
            self.cancels_echo = False
            self._report(Trouble(SpeechError("echo_uncancelled"), fatal=False))

    def _replacement(self, load: Callable[[], Recogniser]) -> Recogniser | None:
        try:
            return load()
        except Exception as error:
            self._report(Trouble(explained(error, "listening_failed"), fatal=False))
            return None
