"""The one derivation of marks. Words, cues and the therapist's decisions go in; marks and the kind of answer come out.

Free recall is what came before the first cue, whether it was heard, typed or ticked. Only a review can say otherwise.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.therapy.attempt import (
    RECALLED,
    RIGHT_OR_WRONG,
    Attempt,
    Heard,
    LiveMark,
    Mark,
    Response,
    Review,
    Scores,
    Segment,
)
from companion.therapy.marking.guesses import is_only_guessed
from companion.therapy.marking.least_cue import answer_to, help_needed, least_cue
from companion.therapy.marking.naming.responses import MARKS
from companion.therapy.marking.scoring import cued_marks, patients_words, proposal
from companion.therapy.marking.turns import BY_TURNS, marks_of_turns


def score(heard: Heard, review: Review) -> Scores:
    if heard.exercise in BY_TURNS:
        return marks_of_turns(heard, review)
    return _decided(_proposed(heard, review), heard, review)


def reviewed(attempt: Attempt, review: Review) -> Scores:
    """The machine's stored marks stay, whichever scorer gave them, unless the words or the cues have been changed."""
    heard, before = attempt.heard, attempt.review
    if heard.exercise in BY_TURNS:
        return score(heard, review)
    if review.segments is None and not review.removed_cues:
        return _decided(attempt.machine_scores, heard, review)
    if _only_adds_marks(before, review):
        return _decided(attempt.scores, heard, review)
    return score(heard, review)


def _only_adds_marks(before: Review, review: Review) -> bool:
    """What the machine made of corrected words is stored only under the therapist's marks, so none may be lifted."""
    same = (before.segments, before.removed_cues) == (review.segments, review.removed_cues)
    has_own_marks = before.free or before.cued or before.ticks or before.response or before.intrusions is not None
    is_unchanged = replace(review, note="", is_excluded=False) == replace(before, note="", is_excluded=False)
    return same and (is_unchanged or not has_own_marks)


def _proposed(heard: Heard, review: Review) -> Scores:
    words = patients_words(heard, review)
    free, *answers = (answer_to(level, words, review) for level in range(review.cues_kept(len(heard.cues)) + 1))
    scores = proposal(heard, free, _said_after(words, review, 0) if answers else None)
    if heard.exercise == "naming":
        return scores
    cued = (
        "uncertain" if mark == "reworded" and is_only_guessed(heard, unit, answers) else mark
        for unit, mark in zip(heard.units, scores.cued, strict=True)
    )
    return replace(scores, cued=tuple(cued))


def _decided(proposed: Scores, heard: Heard, review: Review) -> Scores:
    ticks = [[tick for tick in review.ticks if tick.unit == unit] for unit in range(len(heard.units))]
    by_hand = [
        review.free.get(unit) or _ticked_freely(own, proposed.free[unit], heard, review)
        for unit, own in enumerate(ticks)
    ]
    free, response = [own or mark for own, mark in zip(by_hand, proposed.free, strict=True)], proposed.response
    if heard.exercise == "naming" and (response := _kind(review.response or response, by_hand[0], review)):
        is_confirmed = review.is_checked or review.response or by_hand[0]
        free = ["omitted" if response == "sound_error" and is_confirmed else MARKS[response]]
    has_cues = review.cues_kept(len(heard.cues))
    cued = tuple(
        review.cued.get(unit) or _cued(unit, ticks[unit], proposed, heard, review)
        if has_cues and mark not in RECALLED
        else None
        for unit, mark in enumerate(free)
    )
    if heard.exercise == "naming" and review.is_checked and cued == ("uncertain",) and not review.cued:
        cued = ("omitted",)  # a sound error, as above
    intrusions = proposed.intrusions if review.intrusions is None else review.intrusions
    practised = range(len(free)) if heard.mode == "practice" else ()
    helped_by = tuple(help_needed(unit, free[unit], cued[unit], heard, review) for unit in practised)
    return replace(proposed, free=tuple(free), cued=cued, intrusions=intrusions, response=response, helped_by=helped_by)


def _ticked_freely(ticks: Sequence[LiveMark], proposed: Mark, heard: Heard, review: Review) -> Mark | None:
    """A cross denies all that was said so far. A tick after a cue says nothing about free recall."""
    counted = [tick for tick in ticks if not tick.is_recalled or not review.cues_kept(tick.after_cues)]
    if not counted:
        return None
    if counted[-1].is_recalled:
        return _as_recalled(proposed, heard)
    return "wrong" if heard.exercise in RIGHT_OR_WRONG else "omitted"


def _kind(proposed: Response | None, by_hand: Mark | None, review: Review) -> Response | None:
    """A picture's mark follows from its kind, so a mark by hand changes the kind. A kind that she chose stands."""
    if by_hand is None or (review.response and not review.free):
        return proposed
    if by_hand in RECALLED:
        return proposed if proposed and MARKS[proposed] in RECALLED else "right"
    return proposed if proposed and MARKS[proposed] not in RECALLED else "other"


def _cued(unit: int, ticks: Sequence[LiveMark], proposed: Scores, heard: Heard, review: Review) -> Mark:
    crossed_at = max((review.cues_kept(tick.after_cues) for tick in ticks if not tick.is_recalled), default=0)
    mark = proposed.cued[unit]
    if mark is None or crossed_at:
        text = _said_after(patients_words(heard, review), review, crossed_at)
        mark = cued_marks(heard, [heard.units[unit]], text)[0]
    is_ticked = bool(ticks) and ticks[-1].is_recalled and review.cues_kept(ticks[-1].after_cues)
    has_come = is_ticked or (heard.mode == "practice" and least_cue(unit, ticks, heard, review))
    return _as_recalled(mark, heard) if has_come else mark


def _as_recalled(mark: Mark, heard: Heard) -> Mark:
    return "right" if heard.exercise in RIGHT_OR_WRONG else "verbatim" if mark == "verbatim" else "reworded"


def _said_after(words: Sequence[Segment], review: Review, cues: int) -> str:
    """After more than so many cues."""
    return " ".join(segment.text for segment in words if review.cues_kept(segment.after_cues) > cues)
