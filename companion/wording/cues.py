"""The ladder of memory cues for one thing to recall, from the weakest. Exercises and Ricorda's hints share it."""

import re
from collections.abc import Iterator
from typing import Literal

from companion.wording import Wording

CueKind = Literal["category", "lead_in", "syllable", "choice", "card", "whole"]

_VOWELS = "aeiouyàèéìòù"
# With the l, m, n or r that closes it, as in "om" and "bar", but not with half of a double letter.
_FIRST_SYLLABLE = re.compile(rf"(y?[^{_VOWELS}]*)(?:au|[iu]?[{_VOWELS}])(?:([lmnr])(?!\2)(?=[^{_VOWELS}].))?")


def cues_for(wording: Wording, keyword: str, category: str, whole: str) -> Iterator[tuple[CueKind, str]]:
    hints: dict[CueKind, str] = {"category": category, "syllable": onset_of(keyword), "card": keyword, "whole": whole}
    for kind, hint in hints.items():
        if hint:
            yield kind, wording.line(f"cues.{kind}", hint=hint.rstrip("."))


def onset_of(word: str) -> str:
    """Never the whole word, which is a later cue. Of "zia Maria" it is the name that is hard to find."""
    parts = word.split(" ")[:2]
    first = (parts[-1] if parts[0].islower() and parts[-1].istitle() else parts[0]).lower()
    if not (syllable := _FIRST_SYLLABLE.match(first)):
        return ""
    return syllable[1] if syllable[0] == first else syllable[0]
