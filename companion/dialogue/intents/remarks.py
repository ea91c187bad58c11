"""Takes out of a turn what was said to somebody else in the middle of it: "Sara, stai composta"."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from companion.dialogue.intents import Intent
from companion.dialogue.intents.features import Cast
from companion.dialogue.intents.model import intent_model
from speech.language.language import Language, Word, occurrences

# Odds, as logarithms. Cutting a story is worse than keeping a remark, so both models must be fairly sure.
LEAST_ODDS, MOST_LIKE_STORY = 3.0, -2.5
SHORTEST_INSIDE, SHORTEST_REST = 3, 3  # words
MOST_REMARKS, STRETCHES_TRIED = 3, 4
LONGEST_TURN = 600  # words; only the end of a longer one is searched


@dataclass(frozen=True)
class Parted:
    story: str
    last_remark: str = ""  # if the turn ended with one


def parted(language: Language, cast: Cast, text: str, fit: Callable[[str], float]) -> Parted:
    """`fit` is how much likelier the game's knowledge makes it that some words are story."""
    last_remark = ""
    for _ in range(MOST_REMARKS):
        words = language.words(text)[-LONGEST_TURN:]
        stretches = intent_model(language).remarks(words, cast)[:STRETCHES_TRIED]
        remark = next((found for found in stretches if _is_remark(language, cast, text, words, found, fit)), None)
        if remark is None:
            break
        _, start, end = remark
        before, after = text[: words[start].start], text[words[end].start :] if end < len(words) else ""
        if not after:
            last_remark = last_remark or text[words[start].start :]
        text = f"{before.rstrip()} {after}".strip(" ,;")
    return Parted(text, last_remark)


def _is_remark(
    language: Language,
    cast: Cast,
    text: str,
    words: list[Word],
    stretch: tuple[float, int, int],
    fit: Callable[[str], float],
) -> bool:
    odds, start, end = stretch
    own = words[start:end]
    if odds < LEAST_ODDS or len(words) - len(own) < SHORTEST_REST:
        return False
    # "No, aspetta" tells the judge that a piece is being put right.
    is_repair = bool(occurrences([word.plain for word in own], language.repairs))
    if end < len(words) and (is_repair or len(own) < SHORTEST_INSIDE):
        return False
    scores = intent_model(language).scores(own, cast)
    like_story = scores.pop(Intent.STORY) - float(np.logaddexp.reduce(list(scores.values())))
    return like_story + max(fit(text[own[0].start : own[-1].end]), 0) < MOST_LIKE_STORY
