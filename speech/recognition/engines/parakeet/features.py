"""Sound as Parakeet's encoder takes it: 128 Slaney mel bands every 10 ms, each normalised over the clip."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from speech.audio import Samples
from speech.language.language import Matrix
from speech.recognition.engines.mel import mel_filters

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
    mel = np.log(power @ mel_filters(BANDS, FFT).T + FLOOR)
    return np.asarray((mel - mel.mean(axis=0)) / (mel.std(axis=0, ddof=1) + 1e-5), np.float32)
