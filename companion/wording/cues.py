"""The ladder of memory cues for one thing to recall, from the weakest. Exercises and Ricorda's hints share it."""

import re
from collections.abc import Iterator
from typing import Literal, get_args

from companion.wording import Wording

CueKind = Literal["category", "syllable", "card", "whole"]

_FIRST_SYLLABLE = re.compile(r"[^aeiouàèéìòù]*[iu]?[aeiouàèéìòù]")


def cues_for(wording: Wording, keyword: str, category: str, whole: str) -> Iterator[tuple[CueKind, str]]:
    syllable = _FIRST_SYLLABLE.match(keyword)
    hints = {"category": category, "syllable": syllable[0] if syllable else "", "card": keyword, "whole": whole}
    for kind in get_args(CueKind):
        if hints[kind]:
            yield kind, wording.line(f"cues.{kind}", hint=hints[kind].rstrip("."))
