"""Gives each piece of the story its span of the turn, keeping the story's order."""

from collections.abc import Sequence

import numpy as np

from speech.judge.comparison import Terms
from speech.language.language import Matrix

Span = tuple[int, int]  # word positions in the turn, the end excluded

WORD_COST = 0.09  # keeps a span from reaching far for one weak match
GAP_COST = 0.02  # asides between pieces are nearly free


def span_scores(similarity: Matrix, weights: Matrix) -> Matrix:
    """The score of every span, by [length - 1, start]: the weight of the words it recalls, less its length."""
    terms, words = similarity.shape
    longest = min(2 * terms + 6, words)
    scores = np.full((longest, words), -np.inf, np.float32)
    best = similarity
    for length in range(1, longest + 1):
        scores[length - 1, : best.shape[1]] = weights @ best - WORD_COST * length
        best = np.maximum(best[:, :-1], similarity[:, length:])
    return scores


def best_span(similarity: Matrix, weights: Matrix) -> Span:
    scores = span_scores(similarity, weights)
    length, start = np.unravel_index(scores.argmax(), scores.shape)
    return int(start), int(start + length + 1)


def spans_in_order(story: Sequence[Terms], words: int) -> list[Span]:
    """A piece that is nowhere in its place gets an empty span."""
    positions = np.arange(words + 1)
    total = np.zeros(words + 1)  # the best score of the pieces so far, by where the latest one ends
    steps = []
    for piece in story:
        reached = total + GAP_COST * positions
        best_before = np.maximum.accumulate(reached)
        previous_end = np.maximum.accumulate(np.where(reached == best_before, positions, 0))
        at_start = best_before - GAP_COST * positions
        scores = span_scores(piece.similarity, piece.weights)
        by_length = np.full((len(scores) + 1, words + 1), -np.inf)
        by_length[0] = total
        for length, row in enumerate(scores, 1):
            by_length[length, length:] = (at_start[:-1] + row)[: words + 1 - length]
        steps.append((by_length.argmax(axis=0).astype(np.int16), previous_end.astype(np.int32)))
        total = by_length.max(axis=0)

    spans, end = [], int(total.argmax())
    for lengths, previous_end in reversed(steps):
        start = end - int(lengths[end])
        spans.append((start, end))
        end = int(previous_end[start]) if start < end else end
    return spans[::-1]


def with_last_words(story: Sequence[Terms], spans: list[Span], words: int) -> list[Span]:
    """A span takes in the next word if it is its piece's last, even when an earlier one has stood in for it."""
    limits = [*(start for start, _ in spans[1:]), words]
    return [
        (start, end + 1) if start < end < limit and _ends_with(piece, start, end) else (start, end)
        for piece, (start, end), limit in zip(story, spans, limits[: len(spans)], strict=True)
    ]


def _ends_with(piece: Terms, start: int, place: int) -> bool:
    last = piece.sameness[np.flatnonzero(piece.told)[-1:]]
    return bool(last[:, place].max(initial=0) == 1 and last[:, start:place].max() < 1)
