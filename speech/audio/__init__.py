"""Sound as the rest of the package takes it: mono float32 at 16 kHz."""

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE = 16_000
VOICE_RATE = 22_050  # of what goes to the loudspeaker


def pcm16(samples: Samples) -> bytes:
    return bytes((samples.clip(-1, 1) * 32767).astype("<i2").tobytes())


def silence(seconds: float, rate: int = RATE) -> Samples:
    return np.zeros(round(seconds * rate), np.float32)
