"""How far a sound stands out from the room. Each band has its own floor, so that hum spoils only its own."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from speech.audio import RATE, Samples

BAND_EDGES_HZ = (125, 250, 400, 600, 850, 1200, 1700, 2400, 3400, 4750)
MOMENT_FRAMES = 4  # the room is remembered in moments this long, so that one lucky frame does not set its floor
FAINTEST = 1e-5  # below any microphone's own noise
# Murmur comes and goes, so the floor is the room's usual level between phrases: at most this many times its quietest.
MOST_SWELL = 3.0

Powers = NDArray[np.float64]


class RoomNoise:
    def __init__(self, frame_length: int, frames_kept: int) -> None:
        self._window = np.hanning(frame_length) / np.sqrt(np.hanning(frame_length).sum() * frame_length / 3)
        self._edges = np.array(BAND_EDGES_HZ) * frame_length // RATE
        self._moment: list[Powers] = []
        self._moments: deque[Powers] = deque(maxlen=frames_kept // MOMENT_FRAMES)
        self._between_phrases: deque[Powers] = deque(maxlen=self._moments.maxlen)
        self._floor: Powers | None = None
        self.frames_heard = 0

    def measure(self, frame: Samples, in_phrase: bool) -> tuple[float, float]:
        """The frame's level in the bands of speech, and how many times the room's that is in a typical band."""
        spectrum = np.abs(np.fft.rfft(frame * self._window)) ** 2
        powers = np.add.reduceat(spectrum, self._edges)[:-1] + FAINTEST**2
        self.frames_heard += 1
        self._moment.append(powers)
        if len(self._moment) == MOMENT_FRAMES:
            self._remember(np.mean(self._moment, axis=0), in_phrase)
            self._moment = []
        ratios = np.maximum(powers / (powers if self._floor is None else self._floor), 1)
        return float(np.sqrt(powers.sum())), float(np.exp(np.log(ratios).mean() / 2))

    def _remember(self, moment: Powers, in_phrase: bool) -> None:
        self._moments.append(moment)
        if not in_phrase or not self._between_phrases:
            self._between_phrases.append(moment)
        quietest = np.min(self._moments, axis=0)
        usual = np.sort(self._between_phrases, axis=0)[(len(self._between_phrases) - 1) // 2]
        self._floor = usual.clip(quietest, quietest * MOST_SWELL**2)
