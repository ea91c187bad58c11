"""Mixes a recording's or a microphone's channels into one, whichever of them are dead or wired the wrong way round."""

import numpy as np
from numpy.typing import NDArray

OPPOSED = -0.3  # a channel that correlates less than this with the strongest is inverted
ALIVE = 0.01  # of the strongest channel's energy
LOUDEST_SAMPLE = 1e5  # beyond any format's full scale: a damaged sample


class Mixer:
    def __init__(self, channels: int) -> None:
        self._products = np.zeros((channels, channels))

    def mixed(self, block: NDArray[np.float32]) -> NDArray[np.float32]:
        """`block` has a column for each channel."""
        block = np.where(np.abs(block) < LOUDEST_SAMPLE, block, 0)
        if len(self._products) == 1:
            return block[:, 0]
        changes = np.diff(block, axis=0)  # so that hum and offsets count for little
        self._products += changes.T @ changes
        energies = self._products.diagonal() + 1e-20
        strongest = energies.argmax()
        correlations = self._products[strongest] / np.sqrt(energies * energies[strongest])
        signs = np.where(correlations < OPPOSED, -1, 1)
        return np.asarray(block @ signs / np.sum(energies > ALIVE * energies[strongest]), np.float32)
