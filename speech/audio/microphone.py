"""The microphone as a stream of timed blocks at 16 kHz."""

import queue
import time
from dataclasses import dataclass
from typing import Any, Protocol

import soxr

from speech.audio import RATE, Samples
from speech.audio.channels import Mixer
from speech.audio.devices import open_stream, portaudio
from speech.errors import SpeechError

BLOCK_S = 0.032
LOST_AFTER_S = 3.0  # unplugging gives no dependable notice: the blocks just stop


@dataclass(frozen=True)
class Block:
    samples: Samples
    end: float  # when its last sample was captured, on the monotonic clock
    after_gap: bool = False  # audio was lost before it
    own: float = 0.0  # the level that the companion's own sound may have in it; infinite if that cannot be removed


class SoundSource(Protocol):
    def read(self) -> Block: ...

    def close(self) -> None: ...


class Microphone:
    def __init__(self, device: str | None = None) -> None:
        self._captured: queue.SimpleQueue[Block] = queue.SimpleQueue()
        self._stream = open_stream("input", device, RATE, self._make_stream)
        self._resampler = soxr.ResampleStream(self._stream.samplerate, RATE, 1, quality="LQ")
        self._mixer = Mixer(self._stream.channels)

    def read(self) -> Block:
        try:
            block = self._captured.get(timeout=LOST_AFTER_S)
        except queue.Empty:
            raise SpeechError("microphone_lost") from None
        return Block(self._resampler.resample_chunk(self._mixer.mixed(block.samples)), block.end, block.after_gap)

    def close(self) -> None:
        self._stream.close()

    def _make_stream(self, **settings: Any) -> Any:
        blocksize = round(settings["samplerate"] * BLOCK_S)
        # A roomy buffer: decoding keeps every core busy, and the callback must wait for its turn.
        return portaudio().InputStream(callback=self._capture, blocksize=blocksize, latency=0.12, **settings)

    def _capture(self, samples: Samples, _frames: int, _times: object, status: Any) -> None:
        self._captured.put(Block(samples.copy(), time.monotonic(), bool(status.input_overflow)))
