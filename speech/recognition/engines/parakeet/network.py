"""Runs Parakeet's three graphs on onnxruntime. Knows tokens by number, and no text."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from speech.language.language import Matrix
from speech.onnx_sessions import open_session

FRAME_S = 0.08
BLANK = 8192
MOST_THREADS = 4
PREDICTIONS_KEPT = 512  # 13 kB each; every call is searched for the same few words

Memory = dict[str, Matrix]  # the encoder's keys and values for some sound, each by head and frame


@dataclass(frozen=True, eq=False)
class Prediction:
    """What the network makes of a text."""

    summary: Matrix
    state: Matrix


class Network:
    def __init__(self, folder: Path) -> None:
        self._encoder = open_session(folder / "encoder.onnx", min(os.cpu_count() or 1, MOST_THREADS))
        # These two take less time than waking another thread would.
        self._predictor, self._joint = (open_session(folder / f"{name}.onnx") for name in ("predictor", "joint"))
        self._memory_names = [output.name for output in self._encoder.get_outputs()[1:]]
        self._heads, _, head_width = self._encoder.get_inputs()[-1].shape
        self.no_memory: Memory = dict.fromkeys(self._memory_names, np.zeros((self._heads, 0, head_width), np.float32))
        self.predict = lru_cache(PREDICTIONS_KEPT)(self._predict)
        blank_state = np.zeros((1, self._predictor.get_inputs()[1].shape[1]), np.float32)
        self.no_text = self.predict(Prediction(blank_state, blank_state), BLANK)

    def encode(self, mel: Matrix, earlier: Memory) -> tuple[Matrix, Memory]:
        """The frames of this sound, heard as coming straight after the earlier one, and its own memory."""
        own, before = -(-len(mel) // 8), earlier[self._memory_names[0]].shape[1]
        distances = np.arange(1 - own, before + own, dtype=np.int64)
        places = np.subtract.outer(before + np.arange(own), np.arange(before + own)) - distances[0]
        inputs = {"mel": mel[None, None], "distances": distances, "places": np.tile(places, (self._heads, 1, 1))}
        inputs |= {f"earlier_{name}": memory for name, memory in earlier.items()}
        frames, *memories = self._encoder.run(None, inputs)
        return frames, dict(zip(self._memory_names, memories, strict=True))

    def encode_both(self, plain: Matrix, other: Matrix, earlier: Memory) -> tuple[Matrix, Memory]:
        """The mean of two views of one sound: the plain one by itself, whose memory this is, and the other as
        coming after the earlier sound. They run side by side, since a short clip makes poor use of a second core.
        """
        with ThreadPoolExecutor(1) as beside:
            following = beside.submit(self.encode, other, earlier)
            frames, memory = self.encode(plain, self.no_memory)
        return np.asarray((frames + following.result()[0]) / 2, np.float32), memory

    def _predict(self, text: Prediction, token: int) -> Prediction:
        return Prediction(*self._predictor.run(None, {"tokens": np.array([token], np.int64), "states": text.state}))

    def chances(self, frames: Matrix, text: Prediction, mask: Matrix) -> tuple[Matrix, Matrix]:
        """At each frame: the chance of each next token, and of its lasting 0 to 4 frames."""
        tokens, durations = self._joint.run(None, {"sums": frames + text.summary, "mask": mask})
        return tokens, durations
