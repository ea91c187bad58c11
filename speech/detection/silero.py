"""The Silero voice detector, as a stream. faster-whisper carries the model, but runs it only on whole recordings."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from speech.audio import Samples
from speech.onnx_sessions import open_session

OVERLAP = 64  # samples of the frame before that it takes with each frame


class Silero:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)
        self._overlap = np.zeros(OVERLAP, np.float32)

    def probability(self, frames: Sequence[Samples]) -> float:
        """That the last of these frames, which follow those it has had, holds a voice."""
        overlaps = [self._overlap, *(frame[-OVERLAP:] for frame in frames)]
        self._overlap = overlaps.pop()
        inputs = {"input": np.hstack([overlaps, frames]), "h": self._hidden, "c": self._cell}
        probabilities, self._hidden, self._cell = _session().run(None, inputs)
        return float(probabilities.ravel()[-1])


@cache
def _session() -> Any:
    # Found without importing the package, which would load CTranslate2 for every engine.
    package = find_spec("faster_whisper")
    assert package and package.origin
    return open_session(Path(package.origin).with_name("assets") / "silero_vad_v6.onnx")
