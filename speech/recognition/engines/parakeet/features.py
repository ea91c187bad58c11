"""Sound as Parakeet's encoder takes it: 128 Slaney mel bands every 10 ms, each normalised over the clip."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from speech.audio import Samples
from speech.detection.pitch import usual_pitch
from speech.language.language import Matrix
from speech.recognition.engines.mel import mel_filters

BANDS = 128
HOP, WINDOW, FFT = 160, 400, 512
PRE_EMPHASIS = 0.97
FLOOR = 2.0**-24
PEAK = 0.5  # so that a faint voice does not sink to the floor
ROOM_TONE = 10 ** (-50 / 20)  # of the peak
HIGH_PITCH_HZ, MOST_LOWERING = (210, 280), 1.17
LOWERED_SHARE = 2 / 3  # of the spectrum; the rest is stretched to fill it


def with_room_tone(samples: Samples) -> Samples:
    """Dead silence around a lone word upsets the normalisation, and the word then often comes out as nothing."""
    hiss = np.convolve(np.random.default_rng(0).normal(size=len(samples)), [1, 0.8, 0.5], "same")
    return np.asarray(samples + hiss * np.abs(samples).max() * ROOM_TONE, np.float32)


def log_mel(samples: Samples) -> Matrix:
    """As the model was trained."""
    mel = _centred_bands(_powers(samples, FFT))
    return np.asarray(mel / (mel.std(axis=0, ddof=1) + 1e-5), np.float32)


def word_mel(samples: Samples) -> Matrix:
    """Another view, for a word or two. A child's formants are brought down to an adult's, and the bands share one
    scale, since so short a clip would make as much of a band that holds only noise as of one that holds a vowel.
    """
    lowering, top = np.interp(usual_pitch(samples), HIGH_PITCH_HZ, (1, MOST_LOWERING)), FFT // 2
    bend = LOWERED_SHARE * top
    sources = np.interp(np.arange(top + 1), (0, bend, top), (0, bend * lowering, top))
    mel = _centred_bands(_powers(samples, 2 * FFT)[:, np.round(2 * sources).astype(int)])
    return np.asarray(mel / (mel.std() + 1e-5), np.float32)


def _powers(samples: Samples, fft: int) -> NDArray[np.floating]:
    samples = samples * (PEAK / max(float(np.abs(samples).max()), 1e-6))
    emphasised = np.concatenate([samples[:1], samples[1:] - PRE_EMPHASIS * samples[:-1]])
    windows = sliding_window_view(np.pad(emphasised, FFT // 2), FFT)[::HOP][: len(samples) // HOP]
    return np.abs(np.fft.rfft(windows * np.pad(np.hanning(WINDOW), (FFT - WINDOW) // 2), fft)) ** 2


def _centred_bands(powers: NDArray[np.floating]) -> NDArray[np.floating]:
    mel = np.log(powers @ mel_filters(BANDS, FFT).T + FLOOR)
    return np.asarray(mel - mel.mean(axis=0))
