"""Whether a sound holds a speaking voice's pitch from one frame to the next. A cough or a plate has none to hold."""

import numpy as np

from speech.audio import RATE, Samples, silence

WINDOW, PADDED = 640, 1024  # samples; enough for two periods of a deep voice
LOWEST_HZ, HIGHEST_HZ, SHRIEK_HZ = 70, 420, 2000
PERIODIC = 0.78  # the correlation of one period with the next
NEARLY_AS_GOOD = 0.93  # twice the period fits as well as the period does
GLIDE = 0.1  # speech changes pitch by less than this in a frame

_TAPER = np.hanning(WINDOW)
_PERIODS = np.arange(RATE // SHRIEK_HZ, RATE // LOWEST_HZ)


def _autocorrelation(samples: np.ndarray) -> np.ndarray:
    correlation = np.fft.irfft(np.abs(np.fft.rfft(samples, PADDED)) ** 2)
    return np.asarray(correlation[_PERIODS] / (correlation[0] + 1e-20))


_OF_TAPER = _autocorrelation(_TAPER)


class PitchFollower:
    def __init__(self) -> None:
        self._latest, self._period = silence(WINDOW / RATE), 0

    def holds_pitch(self, frame: Samples) -> bool:
        self._latest = np.concatenate([self._latest, frame])[-WINDOW:]
        before, self._period = self._period, self._found_period()
        return self._period > RATE / HIGHEST_HZ and abs(self._period - before) < GLIDE * before

    def _found_period(self) -> int:
        """Zero if there is none."""
        fits = _autocorrelation((self._latest - self._latest.mean()) * _TAPER) / _OF_TAPER
        is_peak = (fits[1:-1] > fits[:-2]) & (fits[1:-1] >= fits[2:])
        best = fits[1:-1][is_peak].max(initial=0)
        if best < PERIODIC:
            return 0
        return int(_PERIODS[1:-1][is_peak & (fits[1:-1] >= best * NEARLY_AS_GOOD)][0])
