"""Plays a sentence and listens to it, to tell how late its echo comes and how well that is removed."""

import math
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass

import numpy as np

from speech.audio import Samples
from speech.audio.echo.playback import Playback
from speech.audio.echo.source import EchoFreeSource
from speech.audio.echo.steady_loudspeaker import SteadyLoudspeaker
from speech.audio.microphone import Block, SoundSource
from speech.detection.phrases import PhraseBegan, PhraseCutter

MOST_DB = 60.0  # more is not to be told from silence


@dataclass(frozen=True)
class EchoCheck:
    lag_s: float | None  # None if the microphone does not hear the loudspeaker
    removed_db: float
    hears_itself: bool


class _Tapped:
    def __init__(self, source: SoundSource) -> None:
        self._source, self.power = source, 0.0

    def read(self) -> Block:
        block = self._source.read()
        self.power = float(np.sum(block.samples**2))
        return block

    def close(self) -> None:
        self._source.close()


def check_echo(microphone: SoundSource, loudspeaker_device: str | None, sentence: Samples) -> EchoCheck:
    playback, tapped, cutter = Playback(), _Tapped(microphone), PhraseCutter()
    source, before, after, hears_itself = EchoFreeSource(tapped, playback), 0.0, 0.0, False
    with closing(SteadyLoudspeaker(loudspeaker_device, playback)) as loudspeaker, ThreadPoolExecutor(1) as background:

        def play() -> None:
            loudspeaker.play(sentence, lambda: True)
            time.sleep(max(loudspeaker.drain() - time.monotonic(), 0))

        playing = background.submit(play)
        while not playing.done():
            block = source.read()
            cutter.faintest = block.own
            parts = list(cutter.feed(block.samples))
            if 0 < block.own < math.inf:
                before, after = before + tapped.power, after + float(np.sum(block.samples**2))
                hears_itself |= any(isinstance(part, PhraseBegan) for part in parts)
        playing.result()
    removed_db = 10 * math.log10(before / after) if before and after else MOST_DB
    return EchoCheck(playback.lag_s, min(removed_db, MOST_DB), hears_itself)
