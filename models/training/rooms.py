"""A simulated room: as much reverberation as direct sound, and a rumble."""

import numpy as np

from speech.audio import RATE, Samples

DECAY_S = 0.45  # to 60 dB down


def across_a_room(samples: Samples, noise_db: float = -15, seed: int = 0) -> Samples:
    chance, length = np.random.default_rng(seed), round(DECAY_S * RATE)
    echoes = np.convolve(chance.normal(size=length) * 10 ** (-3 * np.arange(length) / length), [0.5, 0.5], "same")
    echoes[:40] = 0
    echoes /= np.linalg.norm(echoes)
    echoes[0], size = 1, len(samples) + length
    wet = np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(echoes, size), size)[: len(samples)]
    white = np.fft.rfft(chance.normal(size=len(wet)))
    rumble = np.fft.irfft(white / np.sqrt(np.fft.rfftfreq(len(wet), 1 / RATE) + 100), len(wet))
    speech_level = wet[np.abs(samples) > np.abs(samples).max() / 50].std()
    mixed = wet + rumble / rumble.std() * speech_level * 10 ** (noise_db / 20)
    return np.asarray(mixed * 0.5 / np.abs(mixed).max(), np.float32)
