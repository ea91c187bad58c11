"""How a microphone hears its own loudspeaker."""

import numpy as np

from models.training.rooms import DECAY_S
from speech.audio import RATE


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
