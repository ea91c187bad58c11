"""Plays sound through sounddevice, and knows when it has really been heard."""

import time
from collections.abc import Callable
from contextlib import closing
from typing import Any

import numpy as np
import soxr

from speech.audio import VOICE_RATE, Samples
from speech.audio.devices import open_stream, portaudio
from speech.errors import SpeechError

CHUNK_S = 0.04  # how often playback checks whether it has been cut short
BUFFER_S = 0.1


class Loudspeaker:
    def __init__(
        self,
        device: str | None = None,
        record: Callable[[Samples, float, float], None] | None = None,
        note_gap: Callable[[], None] | None = None,
    ) -> None:
        """`record` is given each piece that is played, its rate, and the time at which it will have been heard.

        `note_gap` is called when the device has run out of sound, as it does on a busy machine.
        """
        self._device, self._record, self._note_gap = device, record, note_gap
        self._stream: Any = None
        self._open()
        self.drain()

    def play(self, samples: Samples, wanted: Callable[[], bool]) -> None:
        stream = self._stream or self._open()
        resampled = (
            samples if stream.samplerate == VOICE_RATE else soxr.resample(samples, VOICE_RATE, stream.samplerate)
        )
        frames, step = np.repeat(resampled[:, None], stream.channels, axis=1), int(CHUNK_S * stream.samplerate)
        try:
            for start in range(0, len(frames), step):
                if not wanted():
                    break
                ran_out = stream.write(frames[start : start + step])
                if ran_out and self._note_gap:
                    self._note_gap()
                if self._record:
                    self._record(resampled[start : start + step], stream.samplerate, time.monotonic() + stream.latency)
        except portaudio().PortAudioError as error:
            self._stream = None
            stream.close()
            raise SpeechError("no_loudspeaker") from error

    def drain(self) -> float:
        """Waits for the buffered sound, and returns when it ended on the monotonic clock."""
        stream, self._stream = self._stream, None
        if stream is None:
            return time.monotonic()
        with closing(stream):
            stream.stop()
            return time.monotonic()

    def _open(self) -> Any:
        self._stream = open_stream(
            "output",
            self._device,
            VOICE_RATE,
            lambda **settings: portaudio().OutputStream(latency=BUFFER_S, **settings),
        )
        return self._stream
