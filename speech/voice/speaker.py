"""Speaks sentences and tones in order, in the background, and can be cut short."""

import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

import numpy as np

from speech.audio import Samples, silence
from speech.errors import SpeechError, explained
from speech.voice import VOICE_RATE, Synthesiser
from speech.voice.tones import Tone, tone

BETWEEN_SOUNDS_S = 0.15
SENTENCES_KEPT = 48


class Output(Protocol):
    def play(self, samples: Samples, wanted: Callable[[], bool]) -> None: ...

    def drain(self) -> float: ...


@dataclass(frozen=True)
class _Sound:
    samples: "Future[Samples]"
    lead_in_s: float
    round: int  # hushing starts a new round


class Speaker:
    def __init__(
        self,
        synthesiser: Synthesiser | None,
        output: Output,
        words_per_minute: int,
        report: Callable[[SpeechError], None],
    ) -> None:
        """Without a synthesiser it plays tones only."""
        self.words_per_minute = words_per_minute
        self._synthesiser, self._output, self._report = synthesiser, output, report
        self._render = lru_cache(SENTENCES_KEPT)(synthesiser.render) if synthesiser else None
        self._rendering = ThreadPoolExecutor(1)
        self._queue: queue.SimpleQueue[_Sound | Callable[[float], None] | None] = queue.SimpleQueue()
        self._round = 0
        self.has_begun = threading.Event()
        self._thread = threading.Thread(target=self._play, daemon=True)
        self._thread.start()

    def say(self, text: str) -> None:
        if self._render:
            rendered = self._rendering.submit(self._rendered, text, self._round)
            self._queue.put(_Sound(rendered, BETWEEN_SOUNDS_S, self._round))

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
        self._render = None

    def when_quiet(self, callback: Callable[[float], None]) -> None:
        """Calls back, from another thread, with the time at which everything queued so far was over."""
        self._queue.put(callback)

    def hush(self) -> None:
        self._round += 1

    def close(self) -> None:
        """Finishes what is queued, unless hushed."""
        self._queue.put(None)
        self._thread.join()
        self._rendering.shutdown(cancel_futures=True)
        if self._synthesiser:
            self._synthesiser.close()

    def _enqueue(self, samples: Samples) -> None:
        ready: Future[Samples] = Future()
        ready.set_result(samples)
        self._queue.put(_Sound(ready, 0.03, self._round))

    def _rendered(self, text: str, round_: int) -> Samples:
        if self._render is None or round_ != self._round:
            raise CancelledError
        return self._render(text, self.words_per_minute)

    def _play(self) -> None:
        sounding, quiet_since = False, time.monotonic()
        while (item := self._queue.get()) is not None:
            if isinstance(item, _Sound):
                self._play_sound(item, item.lead_in_s if sounding else 0.03)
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
            if sound.round == self._round:
                samples = np.concatenate([silence(lead_in_s, VOICE_RATE), sound.samples.result()])
                self.has_begun.set()
                self._output.play(samples, lambda: sound.round == self._round)
        except CancelledError:
            pass
        except Exception as error:
            self._report(explained(error, "voice_failed"))
