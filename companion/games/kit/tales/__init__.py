"""Sentences that use a card as the kind of thing it is: a bot's piece of story, or an idea for a stuck child."""

import random
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from companion.decks.deck import Picture
from companion.language.intents.features import given_names
from companion.wording import Wording, read_catalogue
from speech.language.meaning import word_table

ANYTHING = "thing"
ALIVE = ("person", "animal", "creature")
GENERAL_WORDS = 5  # each kind's list begins with the words that a deck's categories use
AKIN = 0.6  # the cosine from which an unlisted word is of a listed one's kind
PRESENT, PAST = 0, 1  # places in a verb's brackets; a language may have more


@cache
def _material(code: str) -> dict[str, Any]:
    return read_catalogue(files(__package__).joinpath(f"{code}.toml"))


class Tales:
    def __init__(self, wording: Wording, chance: random.Random, used: set[str]) -> None:
        """No pattern in `used` comes again while there is another."""
        self._wording, self._language, self._chance, self._used = wording, wording.language, chance, used
        self._material = _material(wording.code)

    def opening(self, card: str) -> str:
        hero = self._fresh([indefinite for indefinite, _ in self._material["heroes"]])
        return self._filled(self._fresh(self._material["openings"]), PAST, hero=hero, card=card)

    def next_piece(self, told: Sequence[str], card: str, kind: str, previous: tuple[str, str] | None) -> str:
        """`previous` is the card before and its kind, to pick up."""
        pattern, hero = f"{self._fresh(self._material['deeds'][kind])}.", self.hero_of(told[0])
        if previous and self._language.plain_words(previous[0])[-1:] != self._language.plain_words(hero)[-1:]:
            pattern = f"{self._fresh(self._material['links'][previous[1]])}, {pattern}"
        return self._filled(
            pattern, self.tense_of(told), hero=hero, card=card, previous=self._definite(previous[0]) if previous else ""
        )

    def ending(self, told: Sequence[str], card: str) -> str:
        pattern = self._fresh(self._material["endings"])
        return self._filled(pattern, self.tense_of(told), hero=self.hero_of(told[0]), card=card)

    def idea(self, card: str, kind: str) -> str:
        return self._filled(self._fresh(self._material["ideas"][kind]), PRESENT, card=card)

    def kind_of(self, picture: Picture) -> str:
        kinds, language = self._material["words"], self._language
        name = [word.written for word in language.words(picture.name) if word.plain not in language.function_words]
        category = {word.written for word in language.words(picture.category)}
        for spellings in ([" ".join(name)], name[:1], name[-1:]):
            if kind := next((kind for kind, words in kinds.items() if set(spellings) & set(words)), None):
                return str(kind)
        if category or not name:
            return str(next((kind for kind, words in kinds.items() if category & set(words[:GENERAL_WORDS])), ANYTHING))
        closeness = {kind: word_table(language).compare(name[:1], words)[0].max() for kind, words in kinds.items()}
        return str(max(closeness, key=closeness.__getitem__)) if max(closeness.values()) >= AKIN else ANYTHING

    def hero_of(self, first_piece: str) -> str:
        """With its definite article: the first somebody in the story, or failing that the first something."""
        material, language = self._material, self._language
        if known := next((definite for one, definite in material["heroes"] if one in first_piece.lower()), None):
            return str(known)
        words, things = language.words(first_piece), []
        for place, word in enumerate(words):
            if word.plain in language.function_words or word.plain in material["never_heroes"]:
                continue
            before = [other.plain for other in words[max(place - 2, 0) : place]]
            if before and (forms := material["definite"].get(before[-1])):
                hero = forms[word.plain[0] in "aeiou"] + word.written
                if self.kind_of(Picture(word.written, "")) in ALIVE:
                    return str(hero)
                things += [] if before[0] in material["prepositions"] else [hero]
            elif word.plain in given_names(language.code) and (
                first_piece[word.start].isupper() or not word_table(language).is_common(word.written)
            ):
                return word.written.capitalize()
        return str(things[0] if things else material["somebody"])

    def tense_of(self, told: Sequence[str]) -> int:
        """That of the latest piece."""
        tenses = (place for pattern, place in self._material["tenses"] if re.search(pattern, told[-1].lower()))
        return int(next(tenses, PRESENT))

    def _definite(self, called: str) -> str:
        """A joker was "un vulcano" when it was played, and is "il vulcano" afterwards."""
        words = self._language.words(called)
        forms = self._material["definite"].get(words[0].plain) if len(words) > 1 else None
        return forms[words[1].plain[0] in "aeiou"] + called[words[1].start :] if forms else called

    def _fresh(self, patterns: list[str]) -> str:
        if self._used.issuperset(patterns):
            self._used.difference_update(patterns)
        pattern = self._chance.choice([pattern for pattern in patterns if pattern not in self._used])
        self._used.add(pattern)
        return pattern

    def _filled(self, pattern: str, tense: int, **values: str) -> str:
        in_tense = re.sub(r"\[(.*?)\]", lambda forms: forms[1].split("|")[tense], pattern)
        return self._wording.format("{:cap}", self._wording.format(in_tense, **values))
