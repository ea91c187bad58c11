"""Finds where the retelling stops and the new piece begins."""

import numpy as np

from speech.judge.alignment import ANCHORED, MATCHED, Alignment
from speech.judge.odds import chance_from
from speech.judge.openings import opening_features
from speech.language.language import Matrix

ENDING_WORDS = 3
REWORDING_SLACK = 3  # a rewording may run this many words longer than what it rewords


def continuation_in(alignment: Alignment, start: int, repaired_until: int) -> str:
    """`start` is the word position at which the retelling ends, and `repaired_until` that of a piece put right."""
    said, end = alignment.said, len(alignment.words)
    if repaired_until > start and alignment.content[repaired_until:].any():
        start = repaired_until
    elif repaired_until > start:
        end = next((place for place, _ in alignment.repairs if place >= start), start)
    if not alignment.content[start:end].any():
        return ""
    stop = alignment.words[end].start if end < len(alignment.words) else len(said)
    return said[alignment.words[start].start if start else 0 : stop].strip().rstrip(",")


def retelling_end(alignment: Alignment) -> int:
    by_rule, options = possible_ends(alignment)
    chances = {place: chance_from("opening_weights", features) for place, features in options.items()}
    return max(chances, key=chances.__getitem__, default=by_rule)


def possible_ends(alignment: Alignment) -> tuple[int, dict[int, dict[str, float]]]:
    """The likeliest by rule of thumb and, where the last piece was reworded, what speaks for each of the others."""
    anchored = [index for index, cover in enumerate(alignment.covers) if cover >= ANCHORED / 2]
    if not anchored:
        return 0, {}
    index = anchored[-1]
    if (ending := _exact_ending(alignment, index)) is not None:
        return ending, {}
    return _end_by_rule(alignment, index), opening_features(alignment, index)


def _end_by_rule(alignment: Alignment, index: int) -> int:
    piece, match, (start, end) = alignment.pieces[index], alignment.matches[index], alignment.spans[index]
    openers = [place for place, _ in alignment.openers]
    # The span may have reached into the new piece for a word that the retelling left out.
    for place in openers:
        if (
            start < place < end
            and _gain(alignment, index, place, piece.weights) < 0.35
            and _is_new(alignment, index, place)
        ):
            return place
    recalled = np.flatnonzero((match >= MATCHED)[piece.told] & piece.content[piece.told])
    untold = int(piece.told.sum() - 1 - recalled.max(initial=0))
    untold += sum(int(later.told.sum()) for later in alignment.pieces[index + 1 :])
    if untold == 0 and alignment.covers[index] > 0.9:
        return end
    named = next((place for place in alignment.new_card_places if place >= end), len(alignment.words))
    reach = min(named, end + untold + REWORDING_SLACK)
    near = next((place for place in openers if end <= place <= reach), None)
    if near is None:
        return end + untold if end + untold <= named else end
    # A relative clause may still be part of the rewording, if another opener comes before the new card.
    if alignment.plain[near] in alignment.language.relatives and alignment.new_card_places:
        return next((place for place in openers if near < place <= named), near)
    return near


def _exact_ending(alignment: Alignment, index: int) -> int | None:
    """Where the story's last words were said just as they stand, if they were."""
    piece, (start, end) = alignment.pieces[index], alignment.spans[index]
    tail = np.flatnonzero(piece.told)[-ENDING_WORDS:]
    if index < len(alignment.pieces) - 1:
        return None
    ends = [
        place + len(tail)
        for place in range(start, min(end + ENDING_WORDS, len(alignment.words) - len(tail) + 1))
        if (piece.sameness[tail, place + np.arange(len(tail))] == 1).all()
    ]
    # A rewording may have moved those words forward, and then the piece goes on after them.
    # Only its own words count: a card that it never named may turn up in the new piece.
    own = piece.weights * piece.told
    return next((place for place in ends if place > start and _gain(alignment, index, place, own) < 0.1), None)


def _gain(alignment: Alignment, index: int, place: int, weights: Matrix) -> float:
    """The share of the piece's cover that it owes to words from `place` on."""
    piece, start = alignment.pieces[index], alignment.spans[index][0]
    before = weights @ piece.similarity[:, start:place].max(axis=1)
    return float(1 - before / max(float(weights @ alignment.matches[index]), 1e-6))


def _is_new(alignment: Alignment, index: int, place: int) -> bool:
    """Whether the opener at `place` starts something that is more news than retelling."""
    end = alignment.spans[index][1]
    exact = alignment.pieces[index].sameness[:, place:end].max(axis=0) * alignment.content[place:end]
    return bool(exact.sum() < 0.5)
