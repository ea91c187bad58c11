"""The details of a request: a number, a name for something, or a thing that is described."""

from collections.abc import Mapping
from typing import TypeVar

from companion.language.intents.features import given_names
from companion.language.slots import Lexicon, found
from companion.wording import Wording
from speech.judge import shared_words
from speech.language.language import Language

LARGEST_NUMBER = 20
LEAST_LEAD = 0.2  # in shared words, over the next description
LONGEST_TITLE = 80

Thing = TypeVar("Thing")


def number_in(text: str, wording: Wording) -> int | None:
    """The last one above one, since "una" is mostly an article."""
    numbers = Lexicon(wording.language, {number: [str(number)] for number in range(2, LARGEST_NUMBER + 1)})
    return next((token.meaning for token in reversed(numbers.said(text))), None)


def says(text: str, wording: Wording, key: str) -> bool:
    """Whether it holds one of that list's phrases."""
    return bool(found(wording.language, text, wording.section("words")[key]))


def title_in(text: str, wording: Wording) -> str:
    """What follows "chiamiamola" or the like; empty if there is no such phrase."""
    openings = found(wording.language, text, wording.section("words")["before_a_title"])
    return as_title(text[openings[-1].end :]) if openings else ""


def as_title(text: str) -> str:
    title = text.strip(" .,:\"'«»“”")[:LONGEST_TITLE]
    return title[:1].upper() + title[1:]


def people_in(language: Language, written: str) -> list[str]:
    """The given names that have a capital, in lower case."""
    names = (word for word in language.words(written) if word.plain in given_names(language.code))
    return [word.written for word in names if written[word.start].isupper()]


def steps_in(text: str, wording: Wording) -> list[str]:
    """The parts of "prima la bambina, poi la palla"."""
    spoken = wording.language
    joints = found(spoken, text, wording.section("answer_words")["between_steps"])
    starts, ends = [0, *(joint.end for joint in joints)], [*(joint.start for joint in joints), len(text)]
    parts = (text[start:end] for start, end in zip(starts, ends, strict=True))
    return [part for part in parts if set(spoken.plain_words(part)) - spoken.call_padding - spoken.fillers] or [text]


def best_described(language: Language, text: str, descriptions: Mapping[Thing, str]) -> Thing | None:
    shared = described_shares(language, text, descriptions)
    first, second = sorted(shared, key=shared.__getitem__, reverse=True)[:2]
    return first if shared[first] - shared[second] >= LEAST_LEAD else None


def described_shares(language: Language, text: str, descriptions: Mapping[Thing, str]) -> dict[Thing, float]:
    """In words. One counts for less the more descriptions have it."""
    shared = dict.fromkeys(descriptions, 0.0)
    for word in language.words(text):
        weights = {thing: shared_words(language, told, word.written) for thing, told in descriptions.items()}
        for thing, weight in weights.items():
            shared[thing] += weight / max(sum(map(bool, weights.values())), 1)
    return shared
