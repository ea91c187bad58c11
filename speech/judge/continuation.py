"""Finds where the retelling stops and the new piece begins."""

import numpy as np

from speech.judge.evidence import ANCHORED, MATCHED, Recitation

REWORDING_SLACK = 3  # a rewording may run this many words longer than what it rewords


def continuation_start(recitation: Recitation, also_retold_until: int) -> int:
    """A word position. `also_retold_until` covers a piece that was put right after the last one."""
    anchored = [index for index, cover in enumerate(recitation.covers) if cover >= ANCHORED / 2]
    if not anchored:
        return 0
    index = anchored[-1]
    piece, match, (start, end) = recitation.pieces[index], recitation.matches[index], recitation.spans[index]
    if also_retold_until > end:
        return also_retold_until
    openers = [place for place, _ in recitation.openers]
    # The span may have reached into the new piece for a word that the retelling left out.
    for place in openers:
        if start < place < end and _gain(recitation, index, place) < 0.35 and _is_new(recitation, index, place):
            return place
    recalled = np.flatnonzero((match >= MATCHED)[piece.told] & piece.content[piece.told])
    untold = int(piece.told.sum() - 1 - recalled.max(initial=0))
    untold += sum(int(later.told.sum()) for later in recitation.pieces[index + 1 :])
    if untold == 0 and recitation.covers[index] > 0.9:
        return end
    named = next((place for place in recitation.new_card_places if place >= end), len(recitation.words))
    reach = min(named, end + untold + REWORDING_SLACK)
    near = next((place for place in openers if end <= place <= reach), None)
    if near is None:
        return end + untold if end + untold <= named else end
    # A relative clause may still be part of the rewording, if another opener comes before the new card.
    if recitation.plain[near] in recitation.language.relatives and recitation.new_card_places:
        return next((place for place in openers if near < place <= named), near)
    return near


def _gain(recitation: Recitation, index: int, place: int) -> float:
    """The share of the piece's cover that it owes to words from `place` on."""
    piece, start = recitation.pieces[index], recitation.spans[index][0]
    before = piece.weights @ piece.similarity[:, start:place].max(axis=1)
    return float(1 - before / max(piece.weights @ recitation.matches[index], 1e-6))


def _is_new(recitation: Recitation, index: int, place: int) -> bool:
    """Whether the opener at `place` starts something that is more news than retelling."""
    end = recitation.spans[index][1]
    exact = recitation.pieces[index].sameness[:, place:end].max(axis=0) * recitation.content[place:end]
    return bool(exact.sum() < 0.5)
