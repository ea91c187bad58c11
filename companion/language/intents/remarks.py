"""Takes out of a turn what was said to somebody else in the middle of it: "Sara, stai composta"."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from companion.language.intents.features import Cast
from companion.language.intents.model import intent_model
from companion.prompts.intents import Intent
from speech.language.language import Language, Word, occurrences

# Log odds, of the two models together. Cutting a story is worse than keeping a remark.
LEAST_ODDS = 10.0
MOST_FROM_SENTENCE = 9.0  # it knows what a stretch is, but not where it begins
BREAKS = {".": 3.0, "!": 3.0, "?": 3.0, ",": 1.5}  # where there is any punctuation
AT_A_SEAM = 4.5  # after a pause, or where a retelling ends
IN_MID_STORY = 9.5  # where a retelling breaks off
INSIDE = -3.0  # both ends of such a stretch are guesses
THIRD_PERSON = -6.0  # "la zia ha tirato fuori la tombola" is as likely story as news
FIT_COUNTS = 3.0  # times: a stretch with the story's or the card's words in it is hardly a remark
SHORTEST_REMARK, SHORTEST_REST, QUOTE_REACH = 2, 4, 5  # words
MOST_REMARKS, ENDINGS_TRIED, OTHERS_TRIED = 2, 5, 3
LONGEST_TURN = 300  # words; only the end of a longer one is searched


@dataclass(frozen=True)
class Parted:
    story: str
    last_remark: str = ""  # if the turn ended with one


def parted(
    language: Language, cast: Cast, text: str, fit: Callable[[str], float], seams: Mapping[int, float], known: int = 0
) -> Parted:
    """`fit` is how much likelier the game's knowledge makes it that some words are story.

    `seams` are places in the text where something new is known to begin, with the log odds that this adds.
    The first `known` characters are never cut.
    """
    last_remark = ""
    for _ in range(MOST_REMARKS):
        words = language.words(text)[-LONGEST_TURN:]
        if not (remark := _likeliest_remark(language, cast, text, words, fit, seams, known)):
            break
        start, end = remark
        before, after = text[: words[start].start], text[words[end].start :] if end < len(words) else ""
        begins_anew = bool(after) and (
            _break_between(text, words[end - 1], words[end], seams) > 0 or _opens(language, words[end:])
        )
        if not begins_anew and fit(after) <= 0 < fit(before):
            after = ""  # nothing shows that the story was taken up again
        if not after:
            last_remark = last_remark or text[words[start].start :]
        text = f"{before.rstrip()} {after}".strip(" ,;")
        seams = {place: odds for place, odds in seams.items() if place < len(before)}
    return Parted(text, last_remark)


def _likeliest_remark(
    language: Language,
    cast: Cast,
    text: str,
    words: list[Word],
    fit: Callable[[str], float],
    seams: Mapping[int, float],
    known: int,
) -> tuple[int, int] | None:
    model = intent_model(language)
    breaks = [0.0, *(_break_between(text, one, other, seams) for one, other in pairwise(words)), 0.0]
    first_new = next((place for place, word in enumerate(words) if word.start >= known), len(words))

    def leaves_a_scrap(start: int) -> bool:
        """Of the new piece, with no break to show that it stopped there."""
        is_short = bool(known) and first_new < start < first_new + SHORTEST_REST
        return is_short and not breaks[start] and fit(text[words[first_new].start : words[start].start]) > 0

    # Where a break is known, a reason such as "che suona il telefono" is not held against the remark before it.
    stretches = [
        ((max(odds, 0) if breaks[start] >= AT_A_SEAM else odds) + breaks[start] + breaks[end], start, end)
        for odds, start, end in model.remarks(words, cast)
        if start >= first_new and not leaves_a_scrap(start)
    ]
    possible = (found for found in sorted(stretches, reverse=True) if _may_be_cut(language, words, *found[1:]))
    endings, others = list[tuple[float, int, int]](), list[tuple[float, int, int]]()
    for odds, start, end in possible:
        if end == len(words) and len(endings) < ENDINGS_TRIED:
            endings.append((odds, start, end))
        elif end < len(words) and len(others) < OTHERS_TRIED and odds > 0:
            others.append((odds + INSIDE, start, end))
    best, best_odds = None, LEAST_ODDS
    for odds, start, end in endings + others:
        if best and best[1] > end:
            break  # a remark that may run to the end of the turn mostly does
        scores = model.scores(words[start:end], cast)
        story = scores.pop(Intent.STORY)
        odds += min(float(np.logaddexp.reduce(list(scores.values()))) - story, MOST_FROM_SENTENCE)
        odds += THIRD_PERSON * _opens_like_story(language, words[start:end])
        if odds > best_odds:
            odds -= FIT_COUNTS * max(fit(text[words[start].start : words[end - 1].end]), 0)
        if odds > best_odds:
            best, best_odds = (start, end), odds
    return best


def _break_between(text: str, one: Word, other: Word, seams: Mapping[int, float]) -> float:
    marks = [BREAKS.get(mark, 0.0) for mark in text[one.end : other.start]]
    return max([0.0, *marks, *(odds for place, odds in seams.items() if one.end <= place <= other.start)])


def _may_be_cut(language: Language, words: list[Word], start: int, end: int) -> bool:
    if end - start < SHORTEST_REMARK or len(words) - (end - start) < SHORTEST_REST:
        return False
    before = words[max(start - QUOTE_REACH, 0) : start]
    if any(language.lemma(word.written) in language.speech_verbs for word in before):
        return False  # somebody in the story says it
    if end == len(words):
        last = words[start - 1].written
        return last not in language.hanging or (words[start - 1].plain,) in language.openers  # "e poi... aiutami"
    # "No, aspetta" tells the judge that a piece is being put right.
    is_repair = bool(occurrences([word.plain for word in words[start:end]], language.repairs))
    return not is_repair and words[end - 1].written not in language.hanging


def _opens(language: Language, words: list[Word]) -> bool:
    return any(start == 0 for start, _ in occurrences([word.plain for word in words[:4]], language.openers))


def _opens_like_story(language: Language, words: list[Word]) -> bool:
    return words[0].plain in language.third_person_openings
