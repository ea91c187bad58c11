"""What is done to every recogniser's phrases before anybody reads them."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import accumulate

from speech.language.decency import near_words, offensive_words
from speech.language.language import Language, Word
from speech.recognition.engines.unwritten import is_too_short_for
from speech.recognition.protocol import Phrase

LEFT_OUT = "…"
SHORTEST_UNWRITTEN_S = 0.7  # a shorter sound with no word is a cough or an "eh"

Span = tuple[float, float]


def made_decent(phrase: Phrase, language: Language, spared: Collection[str]) -> Phrase:
    """An offensive word gives way to a near one, which then has no confidence, so that it proves nothing."""
    text, words = phrase.text, list(phrase.words)
    ends = list(accumulate(len(word.text) + 1 for word in words))
    for found in reversed(offensive_words(language, text, spared)):
        other = _in_place_of(found, text, phrase, near_words(language, found.written, spared))
        text = text[: found.start] + other + text[found.end :]
        for place, end in enumerate(ends):
            if (start := end - len(phrase.words[place].text) - 1) <= found.start < end:
                old = words[place].text
                new = old[: found.start - start] + other + old[found.end - start :]
                words[place] = replace(words[place], text=new, confidence=0.0)
    if text == phrase.text:
        return phrase
    return replace(phrase, text=text, words=tuple(words), confidence=0.0 if words else None)


def _in_place_of(found: Word, text: str, phrase: Phrase, near: list[str]) -> str:
    if text[found.start].isupper():
        near = [word.capitalize() for word in near]
    if near and (likelihood := phrase.log_likelihood):
        return max(near, key=lambda word: likelihood(text[: found.start] + word + text[found.end :]))
    return near[0] if near else LEFT_OUT


def with_unwritten_marked(phrases: Sequence[Phrase], voiced: Sequence[Span]) -> list[Phrase]:
    """Voice that no phrase covers is marked on its neighbour, and a phrase too short for its voice all over."""
    marks: list[set[int]] = [set() for _ in phrases]
    seconds = [0.0] * len(phrases)
    for start, end in voiced if phrases else ():
        middle = (start + end) / 2
        place = max((place for place, phrase in enumerate(phrases) if phrase.start <= middle), default=0)
        if phrases[place].start <= middle <= phrases[place].end:
            seconds[place] += end - start
        elif end - start >= SHORTEST_UNWRITTEN_S:
            marks[place].add(0 if middle < phrases[place].start else len(phrases[place].text))
    for phrase, own, voice_s in zip(phrases, marks, seconds, strict=True):
        if not phrase.words and is_too_short_for(phrase.text, voice_s):
            own.update(range(len(phrase.text) + 1))
    return [replace(phrase, unwritten_at=frozenset(own)) for phrase, own in zip(phrases, marks, strict=True)]
