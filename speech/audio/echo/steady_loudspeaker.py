"""A loudspeaker that plays silence between sounds. Opened afresh for each, its echo would never come equally late."""

import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

import numpy as np

from speech.audio import VOICE_RATE, Samples, silence
from speech.audio.echo.playback import Playback
from speech.audio.echo.source import MEASURED_AFTER_S, pause_before
from speech.audio.loudspeaker import BUFFER_S, CHUNK_S, Loudspeaker

_Job = tuple[Samples, Callable[[], bool], "Future[None]"]


class SteadyLoudspeaker:
    def __init__(self, device: str | None, playback: Playback) -> None:
        self._playback, self._loudspeaker = playback, Loudspeaker(device, playback.add, playback.note_gap)
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._keep_playing, daemon=True)
        self._thread.start()

    def play(self, samples: Samples, wanted: Callable[[], bool]) -> None:
        done: Future[None] = Future()
        pause_s = pause_before(len(samples) / VOICE_RATE, self._playback, time.monotonic() + BUFFER_S)
        self._jobs.put((np.concatenate([silence(pause_s, VOICE_RATE), samples]), wanted, done))
        done.result()

    def drain(self) -> float:
        """When the sound ends in the room, which a lag puts in the future."""
        playback = self._playback
        if playback.is_needed and playback.first_sound is not None:
            playback.is_measured.wait(max(playback.first_sound + MEASURED_AFTER_S - time.monotonic(), 0))
        time.sleep(max(playback.last_sound - time.monotonic(), 0))
        return playback.last_sound + (playback.lag_s or 0)

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()

    def _keep_playing(self) -> None:
        is_working = True
        while True:
            if self._jobs.empty() and is_working and self._playback.is_needed:
                is_working = self._play(silence(CHUNK_S, VOICE_RATE), lambda: True, Future())
                continue
            if self._jobs.empty():
                self._rest()
            if (job := self._jobs.get()) is None:
                return self._rest()
            is_working = self._play(*job)

    def _play(self, samples: Samples, wanted: Callable[[], bool], done: "Future[None]") -> bool:
        try:
            self._loudspeaker.play(samples, wanted)
        except Exception as error:
            done.set_exception(error)
            return False
        done.set_result(None)
        return True

    def _rest(self) -> None:
        with suppress(Exception):  # the next sound reports a device that has gone
            self._loudspeaker.drain()
