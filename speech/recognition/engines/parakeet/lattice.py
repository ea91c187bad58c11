"""How likely any text is, given one encoding of a clip: the sum over all ways of laying its tokens on the frames."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from speech.language.language import Matrix
from speech.recognition.engines.parakeet.network import BLANK, Network, Prediction

Chances = NDArray[np.float64]
Text = tuple[int, ...]

NEGLIGIBLE = 1e-4  # of a text's chance; frames that hold less of it are not looked at
FRAMES_AT_ONCE = 8
LEAST_LOG_LIKELIHOOD = -20.0


@dataclass(frozen=True)
class Prefix:
    """A text, and all that may follow it."""

    prediction: Prediction
    first: int  # the frame at which the rows of the next three begin
    presence: Chances  # of being at each frame with just this text
    tokens: Matrix
    durations: Matrix
    following: Chances  # of the text going on with each token
    complete: float  # of its being all that was said


class Lattice:
    """A lone word often comes out as nothing at all, so every chance but `silence` is given that something was said."""

    def __init__(self, network: Network, mask: Matrix, frames: Matrix) -> None:
        self._network, self._mask, self._frames = network, mask, frames
        self.length = len(frames)
        arrivals = np.zeros(self.length + 1)
        arrivals[0] = 1
        empty = self._followed(network.no_text, arrivals)
        self.silence, anything = empty.complete, max(float(empty.following.sum()), 1e-12)
        said = replace(empty, presence=empty.presence / anything, following=empty.following / anything, complete=0)
        self._prefixes: dict[Text, Prefix] = {(): said}

    def prefix(self, text: Text) -> Prefix:
        if text not in self._prefixes:
            before = self.prefix(text[:-1])
            departures = (before.presence * before.tokens[:, text[-1]])[:, None] * before.durations
            landings = (before.first + np.indices(departures.shape).sum(axis=0)).clip(max=self.length)
            arrivals = np.bincount(landings.ravel(), departures.ravel(), minlength=self.length + 1)
            self._prefixes[text] = self._followed(self._network.predict(before.prediction, text[-1]), arrivals)
        return self._prefixes[text]

    def log_likelihood(self, text: Text) -> float:
        return floored_log(self.prefix(text).complete)

    def timing(self, text: Text) -> tuple[int, float]:
        """The frame at which the text's last token is likeliest, and its chance after the tokens before."""
        before = self.prefix(text[:-1])
        frame = before.first + int((before.presence * before.tokens[:, text[-1]]).argmax())
        return frame, float(before.following[text[-1]] / (before.following.sum() + before.complete))

    def _followed(self, prediction: Prediction, arrivals: NDArray[np.number]) -> Prefix:
        """`arrivals` has a chance for each frame, and one for the end of the clip."""
        presence = arrivals.astype(np.float64)
        least = presence.sum() * NEGLIGIBLE
        first = end = min(int(np.argmax(presence >= least)), self.length - 1)
        batches: list[tuple[Matrix, Matrix]] = []
        while not batches or presence[end : self.length].sum() > least:
            tokens, durations = self._network.chances(self._frames[end : end + FRAMES_AT_ONCE], prediction, self._mask)
            for skips in (tokens[:, BLANK, None] * durations).tolist():
                for length, chance in enumerate(skips):
                    presence[min(end + max(length, 1), self.length)] += presence[end] * chance
                end += 1
            batches.append((tokens[:, :BLANK], durations))
        tokens, durations = (np.concatenate(parts) for parts in zip(*batches, strict=True))
        here = presence[first:end]
        return Prefix(prediction, first, here, tokens, durations, here @ tokens, float(presence[-1]))


def floored_log(chance: float) -> float:
    return max(float(np.log(chance + 1e-300)), LEAST_LOG_LIKELIHOOD)
