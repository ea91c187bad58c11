"""Takes a room's late echoes out of a clip, by weighted prediction error (Nakatani and others, 2010).

In each band, whatever can be predicted from the sound of 24 ms before and earlier is the room's, and is subtracted.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from speech.audio import Samples

WINDOW, HOP = 512, 128
DELAY, TAPS = 3, 30  # frames
ROUNDS = 2
QUIETEST = 1e-4  # of a band's mean power, so that dead silence does not outweigh the speech
STEADYING = 1e-3  # added to the covariance's diagonal, as a share of it
ECHOING_BANDS = 128  # up to 4 kHz; a furnished room soon swallows what is higher
TRIAL_BANDS, LEAST_ECHO_DB = slice(16, 80, 4), 0.05
BANDS_AT_ONCE = 16  # keeps the work in the processor's cache

Spectra = NDArray[np.complex64]  # by band and frame

_TAPER = np.hanning(WINDOW + 1)[:-1].astype(np.float32)


def dereverberated(samples: Samples) -> Samples:
    """A clip from near the microphone comes back as it is, and costs little."""
    spectra = _spectra(samples)
    if _echo_db(spectra[TRIAL_BANDS]) < LEAST_ECHO_DB:
        return samples
    for first in range(0, ECHOING_BANDS, BANDS_AT_ONCE):
        spectra[first : first + BANDS_AT_ONCE] = _unpredictable(spectra[first : first + BANDS_AT_ONCE])
    return _sound(spectra)[: len(samples)]


def _echo_db(heard: Spectra) -> float:
    before, after = (np.square(np.abs(bands)).sum(axis=1) + 1e-20 for bands in (heard, _unpredictable(heard)))
    return float(10 * np.log10(before / after).mean())


def _unpredictable(heard: Spectra) -> Spectra:
    past = sliding_window_view(np.pad(heard, ((0, 0), (DELAY + TAPS - 1, 0))), TAPS, axis=1)[:, : heard.shape[1]]
    past, direct = np.ascontiguousarray(past), heard
    conjugate = past.conj().transpose(0, 2, 1)
    for _ in range(ROUNDS):
        power = np.abs(direct) ** 2
        weighted = conjugate / (power + QUIETEST * power.mean(axis=1, keepdims=True) + 1e-20)[:, None]
        covariance = weighted @ past
        size = np.trace(covariance, axis1=1, axis2=2).real / TAPS
        covariance += (STEADYING * size + 1e-9)[:, None, None] * np.eye(TAPS, dtype=np.float32)
        direct = heard - (past @ np.linalg.solve(covariance, weighted @ heard[..., None]))[..., 0]
    return direct


def _spectra(samples: Samples) -> Spectra:
    frames = sliding_window_view(np.pad(samples, (WINDOW - HOP, WINDOW)), WINDOW)[::HOP]
    return np.ascontiguousarray(np.fft.rfft(frames * _TAPER).T, np.complex64)


def _sound(spectra: Spectra) -> Samples:
    hops = (np.fft.irfft(spectra.T) * _TAPER).reshape(-1, WINDOW // HOP, HOP)
    total = np.zeros((len(hops) + WINDOW // HOP, HOP), np.float32)
    for place in range(WINDOW // HOP):
        total[place : place + len(hops)] += hops[:, place]
    return np.asarray(total.ravel()[WINDOW - HOP :] / (np.square(_TAPER).sum() / HOP), np.float32)
