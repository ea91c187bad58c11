"""Chooses the next cue: the weakest that has not yet been given for the unit that the patient is stuck on."""

import re
from typing import get_args

from companion.therapy.attempt import RECALLED, Cue, CueKind, Heard, Review
from companion.therapy.scoring import score
from companion.wording import Wording

_FIRST_SYLLABLE = re.compile(r"[^aeiouàèéìòù]*[iu]?[aeiouàèéìòù]")


def next_cue(heard: Heard, wording: Wording, requested: bool, at: float | None) -> Cue | None:
    scores = score(heard, Review())
    marks = list(zip(scores.free, scores.cued, strict=True))
    lacking = [index for index, both in enumerate(marks) if not set(both) & set(RECALLED)]
    reached = max(set(range(len(marks))) - set(lacking), default=-1)
    for index in sorted(lacking, key=lambda index: index < reached):
        unit, given = heard.units[index], [cue.kind for cue in heard.cues if cue.unit == index]
        syllable = _FIRST_SYLLABLE.match(unit.keyword)
        hints = {
            "category": unit.category,
            "syllable": syllable[0] if syllable else "",
            "card": unit.keyword,
            "whole": "" if heard.exercise == "naming" else unit.text.rstrip("."),
        }
        for kind in get_args(CueKind):
            if hints[kind] and kind not in given:
                return Cue(index, kind, wording.line(f"cues.{kind}", hint=hints[kind]), requested, at)
    return None
