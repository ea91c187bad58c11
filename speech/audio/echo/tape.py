"""The last seconds of a stream of sound, addressed by the count of samples since its start."""

import numpy as np

from speech.audio import RATE, Samples, silence


class Tape:
    def __init__(self, seconds: float) -> None:
        self._ring = silence(seconds)
        self.length = 0

    def add(self, samples: Samples) -> None:
        self._ring.put(np.arange(self.length, self.length + len(samples)), samples, mode="wrap")
        self.length += len(samples)

    def between(self, start: int, stop: int) -> Samples:
        """Silence stands for what is not on it."""
        places = np.arange(start, stop)
        is_kept = (places >= max(self.length - len(self._ring), 0)) & (places < self.length)
        return np.asarray(self._ring[places % len(self._ring)] * is_kept, np.float32)

    def last(self, seconds: float) -> Samples:
        return self.between(self.length - round(seconds * RATE), self.length)
