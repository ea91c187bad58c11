"""Chooses the next cue: the weakest that has not yet been given for the unit that the patient is stuck on."""

from companion.therapy.attempt import RECALLED, Cue, Heard, Review
from companion.therapy.marking.marks import score
from companion.wording import Wording
from companion.wording.cues import cues_for


def next_cue(heard: Heard, review: Review, wording: Wording, requested: bool, at: float | None) -> Cue | None:
    scores = score(heard, review)
    marks = list(zip(scores.free, scores.cued, strict=True))
    lacking = [index for index, both in enumerate(marks) if not set(both) & set(RECALLED)]
    reached = max(set(range(len(marks))) - set(lacking), default=-1)
    for index in sorted(lacking, key=lambda index: index < reached):
        unit, given = heard.units[index], [cue.kind for cue in heard.cues if cue.unit == index]
        whole = "" if heard.exercise == "naming" else unit.text
        for kind, text in cues_for(wording, unit.keyword, unit.category, whole):
            if kind not in given:
                return Cue(index, kind, text, requested, at)
    return None
