"""A voice's pitch, and whether a sound holds one from frame to frame. A cough or a plate has none to hold."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from speech.audio import RATE, Samples, silence

WINDOW, PADDED = 640, 1024  # samples; enough for two periods of a deep voice
LOWEST_HZ, HIGHEST_HZ, SHRIEK_HZ = 70, 420, 2000
PERIODIC = 0.78  # the correlation of one period with the next
ROUGHLY_PERIODIC, LOUD = 0.5, 0.3  # enough for a sound that is known to be a voice; of its loudest part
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
        before, self._period = self._period, _period_of(self._latest, PERIODIC)
        return self._period > RATE / HIGHEST_HZ and abs(self._period - before) < GLIDE * before


def usual_pitch(clip: Samples) -> float:
    """In hertz, over the loud parts of a clip. Zero if they have none."""
    windows = sliding_window_view(clip, WINDOW)[:: WINDOW // 2]
    levels = windows.std(axis=1)
    periods = [_period_of(window, ROUGHLY_PERIODIC) for window in windows[levels >= levels.max() * LOUD]]
    pitches = [RATE / period for period in periods if period > RATE / HIGHEST_HZ]
    return float(np.median(pitches)) if pitches else 0.0


def _period_of(window: Samples, least_fit: float) -> int:
    """Zero if there is none."""
    fits = _autocorrelation((window - window.mean()) * _TAPER) / _OF_TAPER
    is_peak = (fits[1:-1] > fits[:-2]) & (fits[1:-1] >= fits[2:])
    best = fits[1:-1][is_peak].max(initial=0)
    if best < least_fit:
        return 0
    return int(_PERIODS[1:-1][is_peak & (fits[1:-1] >= best * NEARLY_AS_GOOD)][0])
