"""Finds where the companion is called by its name, however a recogniser has written it."""

import re
from dataclasses import replace

from companion.language.addressee.voices import Phrases, text_of
from companion.wording import Wording
from speech.language.language import Word
from speech.language.meaning import word_table
from speech.recognition.protocol import Phrase

SOUNDS_LIKE, ORDINARY_WORDS_SOUND_LIKE = 0.8, 0.9  # "quante storie" is no call
MOST_WORDS = 4  # "can't a story"
WORDS_BEFORE_A_REQUEST = 5  # with fewer before its name, they are part of the request
ARTICLES_REACH = 2  # words, as in "un vecchio cantastorie"
_BREAK = re.compile(r"[,.;:!?]")


def name_in(text: str, wording: Wording) -> tuple[int, int] | None:
    """Where it is last called by it."""
    language = wording.language
    words, names = language.words(text), [language.sound_of(name) for name in wording.section("words")["own_names"]]
    spans = [
        (start, end)
        for start in range(len(words))
        for end in range(start + 1, min(start + MOST_WORDS, len(words)) + 1)
        if _stands_as_a_call(text, words, start, end, wording)
    ]
    sounds = [language.sound("".join(word.plain for word in words[start:end])) for start, end in spans]
    likeness = language.likeness(sounds, names).max(axis=1) if spans else []
    is_common = [one.plain in language.function_words or word_table(language).is_common(one.written) for one in words]
    found = [
        (round(float(alike), 2), start, end)
        for (start, end), sound, alike in zip(spans, sounds, likeness, strict=True)
        if alike >= (ORDINARY_WORDS_SOUND_LIKE if all(is_common[start:end]) else SOUNDS_LIKE)
        and any(sound[0] == name[0] for name in names)
    ]
    if not found:
        return None
    _, start, end = max(found)
    return words[start].start, words[end - 1].end


def without_name(phrases: Phrases, wording: Wording) -> tuple[Phrases, bool, bool]:
    """Also whether it was there, and whether the last phrase is then a request after other words."""
    for place, phrase in reversed(list(enumerate(phrases))):
        if span := name_in(phrase.text, wording):
            before = f"{text_of(phrases[:place])} {phrase.text[: span[0]]}".strip(" ,")
            after = f"{phrase.text[span[1] :]} {text_of(phrases[place + 1 :])}".lstrip(" ,.:;!?").rstrip()
            whole = Phrase(f"{before} {after}".strip(), phrases[0].start, phrases[-1].end)
            whole = replace(whole, speaker=phrase.speaker, is_stranger=phrase.is_stranger)
            if not after or len(wording.language.words(before)) < WORDS_BEFORE_A_REQUEST:
                return (whole,), True, False
            told = Phrase(before, phrases[0].start, phrase.start, speaker=phrases[0].speaker)
            return (told, replace(whole, text=after, start=phrase.start)), True, True
    return phrases, False, False


def _stands_as_a_call(text: str, words: list[Word], start: int, end: int, wording: Wording) -> bool:
    """At either end of a phrase, or after a comma. Anywhere else it is somebody in a story."""
    language, lists, before = wording.language, wording.section("words"), [word.plain for word in words[:start]]
    if set(before) <= {*lists["calling"], *language.fillers, *language.politeness}:
        return True
    is_named_in_story = not set(before[-ARTICLES_REACH:]).isdisjoint({*lists["articles"], *language.prepositions})
    return bool(_BREAK.search(text[words[start - 1].end : words[start].start])) or (
        end == len(words) and not is_named_in_story
    )
