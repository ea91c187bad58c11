"""Two echo cancellers in a row.

Speex's subtracts the echo and leaves a player's voice whole. WebRTC's then suppresses what is left. Alone, it also
suppresses a player who is fainter than the echo, and for too long to stop in time.
"""

import numpy as np

from speech.audio import RATE, Samples, silence

FRAME = RATE // 100  # what both take
ECHO_LENGTH_S = 0.3
FULL_SCALE = 2**15 - 1


class Cancellers:
    def __init__(self) -> None:
        # Imported here, since most commands never listen.
        from pyaec import Aec
        from pywebrtc_audio import EchoCanceller

        self._speex = Aec(FRAME, round(ECHO_LENGTH_S * RATE), RATE, enable_preprocess=False)
        self._webrtc = EchoCanceller(RATE)

    def cleaned(self, heard: Samples, played: Samples) -> tuple[Samples, Samples]:
        """Of whole frames: the sound without its echo, and the echo."""
        frames = zip(_as_frames(heard), _as_frames(played), strict=True)
        parts = [np.array(self._speex.cancel_echo(near, far), np.float32) / FULL_SCALE for near, far in frames]
        subtracted = np.concatenate([silence(0), *parts])
        return self._webrtc.process(subtracted, played), heard - subtracted


def _as_frames(samples: Samples) -> list[list[int]]:
    frames: list[list[int]] = (samples.clip(-1, 1) * FULL_SCALE).astype(np.int16).reshape(-1, FRAME).tolist()
    return frames
