"""A voice print from what the encoder's first layers have worked out. The later ones forget who is speaking."""

from functools import cache
from math import ceil
from pathlib import Path

import numpy as np

from speech.language.language import Matrix
from speech.recognition.engines.parakeet.network import FRAME_S, Memory

PROJECTION = Path(__file__).with_name("voice_projection.npz")
LAYERS = range(1, 6)


def voice_statistics(memory: Memory, start: float, end: float) -> Matrix:
    """Between two times of the clip that was encoded."""
    first = min(max(int(start / FRAME_S), 0), memory["values0"].shape[1] - 1)
    frames = slice(first, max(ceil(end / FRAME_S), first + 2))
    return np.concatenate([memory[f"values{layer}"][:, frames].mean(axis=1).ravel() for layer in LAYERS])


def projected(statistics: Matrix) -> Matrix:
    """Onto the directions in which people differ most, and one person's sentences and rooms least."""
    mean, weights = _projection()
    return (statistics - mean) @ weights


@cache
def _projection() -> tuple[Matrix, Matrix]:
    with np.load(PROJECTION) as file:
        return file["mean"], file["weights"].astype(np.float32)
