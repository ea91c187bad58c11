"""The mel bands that both Parakeet and Whisper hear by."""

from functools import cache

import numpy as np

from speech.audio import RATE
from speech.language.language import Matrix


@cache
def mel_filters(bands: int, fft: int) -> Matrix:
    # Slaney's scale is linear up to 15 mels at 1 kHz, and logarithmic above.
    log_step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / log_step, bands + 2)
    corners = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * log_step))
    low, middle, high = corners[:-2, None], corners[1:-1, None], corners[2:, None]
    hertz = np.fft.rfftfreq(fft, 1 / RATE)
    triangles = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle)).clip(min=0)
    return np.asarray(triangles * 2 / (high - low), np.float32)
