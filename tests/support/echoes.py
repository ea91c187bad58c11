"""A simulated room: as much reverberation as direct sound, and a rumble."""

import numpy as np

from speech.audio import RATE

DECAY_S = 0.45  # to 60 dB down


def across_a_room(samples, noise_db=-15, seed=0):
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
    return (mixed * 0.5 / np.abs(mixed).max()).astype(np.float32)


def laptop_response(lag_s, seed=1):
    """A small loudspeaker beside the microphone: no bass, a ringing case, and the room 12 dB down."""
    chance, length = np.random.default_rng(seed), round(DECAY_S * RATE)
    case = chance.normal(size=48) * np.exp(-np.arange(48) / 8)
    room = chance.normal(size=length) * 10 ** (-3 * np.arange(length) / length)
    room[:80] = 0
    response = room / np.linalg.norm(room) / 4
    response[: len(case)] += case / np.linalg.norm(case)
    hertz = np.fft.rfftfreq(2 * length, 1 / RATE)
    response = np.fft.irfft(np.fft.rfft(response, 2 * length) * hertz**2 / (hertz**2 + 300**2))[:length]
    return np.concatenate([np.zeros(round(lag_s * RATE)), response / np.linalg.norm(response)])
