"""In practice: the weakest cue after which a unit came."""

from collections.abc import Sequence

from companion.therapy.attempt import RECALLED, Cue, Heard, Help, LiveMark, Mark, Review, Segment, Unit
from companion.therapy.marking.guesses import is_only_guessed
from companion.therapy.marking.naming.responses import MARKS, response_to
from companion.therapy.marking.scoring import cued_marks, patients_words
from companion.wording.cues import CueKind
from speech.judge import names
from speech.language.language import language


def least_cue(unit: int, ticks: Sequence[LiveMark], heard: Heard, review: Review) -> CueKind | None:
    """The answer to each cue is marked alone: together, three honest tries would be a list of guesses."""
    words = patients_words(heard, review)
    crossed_at = max((tick.after_cues for tick in ticks if not tick.is_recalled), default=0)
    for place, cue in enumerate(heard.cues):
        if cue.unit == unit and place >= crossed_at and place not in review.removed_cues:
            level = review.cues_kept(place + 1)
            is_ticked = any(tick.is_recalled and review.cues_kept(tick.after_cues) == level for tick in ticks)
            if is_ticked or _answers(heard, cue, answer_to(level, words, review)):
                return cue.kind
    return None


def answer_to(level: int, words: Sequence[Segment], review: Review) -> str:
    """What was said after that many cues, and before the next."""
    return " ".join(segment.text for segment in words if review.cues_kept(segment.after_cues) == level)


def help_needed(unit: int, free: Mark, cued: Mark | None, heard: Heard, review: Review) -> Help:
    if free in RECALLED:
        return "none"
    kept = (cue for place, cue in enumerate(heard.cues) if place not in review.removed_cues)
    own = [cue.kind for cue in kept if cue.unit == unit]
    if cued not in RECALLED:
        return "uncertain" if "uncertain" in (free, cued) else "missed" if own else "uncued"
    found = least_cue(unit, [tick for tick in review.ticks if tick.unit == unit], heard, review)
    return found or (own[-1] if own else "indirect")


def _answers(heard: Heard, cue: Cue, said: str) -> bool:
    """A cue for a story's key word asks for no more than that word."""
    unit, is_of_a_story = heard.units[cue.unit], heard.exercise not in ("naming", "question")
    spoken = language(heard.lang)
    if is_of_a_story and cue.kind != "whole" and names(spoken, said, unit.keyword):
        as_a_name = response_to(spoken, Unit(unit.keyword), said)
        if MARKS[as_a_name] in RECALLED or as_a_name == "list":
            return not is_only_guessed(heard, unit, [said])
    return cued_marks(heard, [unit], said)[0] in RECALLED
