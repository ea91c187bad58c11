"""Speaks sentences and tones in order, in the background. It can be held, and cut short."""

import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Protocol

import numpy as np
import soxr

from speech.audio import VOICE_RATE, Samples, silence
from speech.audio.echo.playback import Playback
from speech.audio.loudspeaker import BUFFER_S
from speech.errors import SpeechError, explained
from speech.voice import Synthesiser
from speech.voice.sentences import sentences_of
from speech.voice.tones import Tone, tone

BETWEEN_SOUNDS_S = 0.15
BEFORE_FIRST_SOUND_S = 0.03
SENTENCES_KEPT = 128
NEARLY_SAID_S = 0.15  # a sentence that is held this near its end is not said again


class Output(Protocol):
    def play(self, samples: Samples, wanted: Callable[[], bool]) -> None: ...

    def drain(self) -> float: ...


@dataclass(eq=False)
class Line:
    """What one `say` has queued."""

    sentences_left: int
    round: int
    began: "Future[float]" = field(default_factory=Future)


@dataclass(frozen=True)
class _Sound:
    samples: "Future[Samples]"
    round: int  # hushing starts a new round
    line: Line | None = None  # a tone has none
    text: str = ""


class Speaker:
    def __init__(
        self,
        synthesiser: Synthesiser | None,
        output: Output,
        words_per_minute: int,
        report: Callable[[SpeechError], None],
        playback: Playback | None = None,
    ) -> None:
        """Without a synthesiser it plays tones only. `playback` is told which sentence is being played."""
        self.words_per_minute = words_per_minute
        self._synthesiser, self._output, self._report, self._playback = synthesiser, output, report, playback
        self._render = lru_cache(SENTENCES_KEPT)(self._synthesised)
        self._has_voice = synthesiser is not None
        self._rendering = ThreadPoolExecutor(1)
        self._queue: queue.SimpleQueue[_Sound | Callable[[float], None] | None] = queue.SimpleQueue()
        self._round = 0
        self._last_line = Line(0, 0)
        self._may_speak, self.has_begun = threading.Event(), threading.Event()
        self._may_speak.set()
        self._thread = threading.Thread(target=self._play, daemon=True)
        self._thread.start()

    def say(self, text: str, pitch: float = 1.0, pace: float = 1.0) -> Line:
        """Another `pitch`, as a multiple of the voice's own, makes it sound like somebody else."""
        sentences = sentences_of(text) if self._has_voice else []
        line = Line(len(sentences), self._round)
        for sentence in sentences:
            self._last_line = line
            rendered = self._rendering.submit(self._rendered, sentence, pitch, pace, self._round)
            self._queue.put(_Sound(rendered, self._round, line, sentence))
        return line

    def prepare(self, text: str) -> None:
        """Renders what may soon have to be said."""
        for sentence in sentences_of(text):
            self._rendering.submit(self._rendered, sentence, 1.0, 1.0, self._round)

    def sound(self, name: Tone) -> None:
        self._enqueue(tone(name))

    def play_through(self, samples: Samples) -> None:
        """Returns when they have been heard."""
        self._enqueue(samples)
        over = threading.Event()
        self.when_quiet(lambda _: over.set())
        over.wait()

    def drop_voice(self) -> None:
        """From now on, tones only."""
        self._has_voice = False

    def change_voice(self, synthesiser: Synthesiser) -> None:
        """For whatever is said from now on."""
        self._rendering.submit(self._use, synthesiser)

    def when_quiet(self, callback: Callable[[float], None]) -> None:
        """Calls back, from another thread, with the time at which everything queued so far was over."""
        self._queue.put(callback)

    def when_last_line_begins(self, callback: Callable[[float], None]) -> None:
        """Never, if it is hushed first."""
        self._last_line.began.add_done_callback(lambda began: callback(began.result()))

    def hold(self) -> None:
        """Stops speaking until `release`, which takes the broken sentence up from its start."""
        if self._last_line.sentences_left and self._last_line.round == self._round:
            self._may_speak.clear()

    def release(self) -> None:
        self._may_speak.set()

    def hush(self) -> None:
        self._round += 1
        self.release()

    def close(self) -> None:
        """Finishes what is queued, unless hushed."""
        self.release()
        self._queue.put(None)
        self._thread.join()
        self._rendering.shutdown(cancel_futures=True)
        if self._synthesiser:
            self._synthesiser.close()

    def _enqueue(self, samples: Samples) -> None:
        ready: Future[Samples] = Future()
        ready.set_result(samples)
        self._queue.put(_Sound(ready, self._round))

    def _use(self, synthesiser: Synthesiser) -> None:
        if self._synthesiser:
            self._synthesiser.close()
        self._synthesiser = synthesiser
        self._render.cache_clear()

    def _rendered(self, text: str, pitch: float, pace: float, round_: int) -> Samples:
        if not self._has_voice or round_ != self._round:
            raise CancelledError
        return self._render(text, round(self.words_per_minute * pace), pitch)

    def _synthesised(self, text: str, words_per_minute: int, pitch: float) -> Samples:
        """Resampling changes pitch and pace together, so the pace is changed the other way first."""
        assert self._synthesiser
        samples = self._synthesiser.render(text, round(words_per_minute / pitch))
        return samples if pitch == 1 else soxr.resample(samples, VOICE_RATE * pitch, VOICE_RATE)

    def _play(self) -> None:
        sounding, quiet_since = False, time.monotonic()
        while (item := self._queue.get()) is not None:
            if isinstance(item, _Sound):
                self._play_sound(item, BETWEEN_SOUNDS_S if sounding and item.line else BEFORE_FIRST_SOUND_S)
                sounding = True
            if sounding and (self._queue.empty() or not isinstance(item, _Sound)):
                sounding, quiet_since = False, self._drain()
            if not isinstance(item, _Sound):
                item(quiet_since)
        self._drain()

    def _drain(self) -> float:
        try:
            return self._output.drain()
        except Exception as error:
            self._report(explained(error, "no_loudspeaker"))
            return time.monotonic()

    def _play_sound(self, sound: _Sound, lead_in_s: float) -> None:
        try:
            is_over = False
            while not is_over and self._may_speak.wait() and sound.round == self._round:
                is_over = self._play_once(sound, lead_in_s)
        except CancelledError:
            pass
        except Exception as error:
            self._report(explained(error, "voice_failed"))
        if sound.line and sound.round == self._round:
            sound.line.sentences_left -= 1

    def _play_once(self, sound: _Sound, lead_in_s: float) -> bool:
        """False if it was held, and has to be said again."""
        samples = sound.samples.result()
        began, seconds = time.monotonic() + BUFFER_S + lead_in_s, len(samples) / VOICE_RATE
        self.has_begun.set()
        if sound.line and not sound.line.began.done():
            sound.line.began.set_result(began)
        played = self._playback.begin_sentence(sound.text, began, seconds) if self._playback and sound.line else None
        was_stopped = False

        def is_wanted() -> bool:
            nonlocal was_stopped
            was_stopped |= sound.round != self._round or not self._may_speak.is_set()
            return not was_stopped

        self._output.play(np.concatenate([silence(lead_in_s, VOICE_RATE), samples]), is_wanted)
        ended = time.monotonic() + BUFFER_S
        if played:
            played.ended = ended
        return not was_stopped or ended > began + seconds - NEARLY_SAID_S
