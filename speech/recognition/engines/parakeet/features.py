"""Sound as Parakeet's encoder takes it: 128 Slaney mel bands every 10 ms, each normalised over the clip."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from speech.audio import RATE, Samples
from speech.language.language import Matrix

BANDS = 128
HOP, WINDOW, FFT = 160, 400, 512
PRE_EMPHASIS = 0.97
FLOOR = 2.0**-24
PEAK = 0.5  # so that a faint voice does not sink to the floor
ROOM_TONE = 10 ** (-50 / 20)  # of the peak


def with_room_tone(samples: Samples) -> Samples:
    """Dead silence around a lone word upsets the normalisation, and the word then often comes out as nothing."""
    hiss = np.convolve(np.random.default_rng(0).normal(size=len(samples)), [1, 0.8, 0.5], "same")
    return np.asarray(samples + hiss * np.abs(samples).max() * ROOM_TONE, np.float32)


def log_mel(samples: Samples) -> Matrix:
    samples = samples * (PEAK / max(float(np.abs(samples).max()), 1e-6))
    emphasised = np.concatenate([samples[:1], samples[1:] - PRE_EMPHASIS * samples[:-1]])
    windows = sliding_window_view(np.pad(emphasised, FFT // 2), FFT)[::HOP][: len(samples) // HOP]
    power = np.abs(np.fft.rfft(windows * np.pad(np.hanning(WINDOW), (FFT - WINDOW) // 2))) ** 2
    mel = np.log(power @ _filters().T + FLOOR)
    return np.asarray((mel - mel.mean(axis=0)) / (mel.std(axis=0, ddof=1) + 1e-5), np.float32)


@cache
def _filters() -> Matrix:
    # Slaney's scale is linear up to 15 mels at 1 kHz, and logarithmic above.
    log_step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / log_step, BANDS + 2)
    corners = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * log_step))
    low, middle, high = corners[:-2, None], corners[1:-1, None], corners[2:, None]
    hertz = np.fft.rfftfreq(FFT, 1 / RATE)
    triangles = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle)).clip(min=0)
    return np.asarray(triangles * 2 / (high - low), np.float32)
