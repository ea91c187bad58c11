"""What is known of the things that pictures show, and of how people talk about them. It is in CODE.toml."""

import tomllib
from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from companion.decks.deck import Picture
from companion.language.details import people_in
from speech.language.language import Language, plain
from speech.language.meaning import SYNONYM, word_table

RELATED, SAME_THING = 0.35, 0.45  # cosines


class Knowledge:
    def __init__(self, language: Language) -> None:
        data = tomllib.loads(files(__package__).joinpath(f"{language.code}.toml").read_text(encoding="utf-8"))
        self._language, self._loose, self._head = language, data["loose"], 0 if data["head"] == "first" else -1
        self.alternatives, self.joiners, self.vague, self._qualities = (
            frozenset(data[name].split()) for name in ("alternatives", "joiners", "vague", "qualities")
        )
        self._people = frozenset(map(plain, data["people"].split()))
        self.verbs: dict[str, Any] = data["verbs"]
        self.describing = frozenset(data["describing"])
        self.withdrawals = frozenset(map(language.plain_words, data["withdrawals"]))
        self.asides = language.hedges | language.surrenders | set(map(language.plain_words, data["searching"]))
        self._things: dict[str, str] = {}  # each name, with the first name of the same thing
        self._fields: dict[str, set[str]] = defaultdict(set)
        self._general = {word for field in data["fields"] for word in field.split()}
        for field, things in data["fields"].items():
            self._things |= {name: names.split("/")[0] for names in things.split() for name in names.split("/")}
            for name in [*field.split(), *things.replace("/", " ").split()]:
                self._fields[name].add(field)

    def accepted_names(self, picture: Picture) -> tuple[str, ...]:
        """A game takes "pesce" for the fisherman's card, but naming does not. "Maria" will do for "zia Maria"."""
        close = (name for name in picture.other_names if name not in self._loose.get(picture.name, ()))
        return (*close, *(name for name in people_in(self._language, picture.name) if name != picture.name.lower()))

    def head_of(self, name: str) -> str:
        words = self._language.words(name)
        content = [word for word in words if word.plain not in self._language.function_words] or words
        return content[self._head].written if content else name

    def is_a_person(self, name: str) -> bool:
        first = name.partition(" ")[0]
        return plain(first) in self._people or bool(people_in(self._language, first))

    def is_quality(self, word: str) -> bool:
        return bool({word, self._language.lemma(word)} & self._qualities)

    def is_thing(self, word: str) -> bool:
        return self._entry(word) in self._things

    def is_thing_by_itself(self, word: str) -> bool:
        """A "tamburello" is no small "tamburo"."""
        return word in self._things

    def is_general(self, word: str) -> bool:
        return self._entry(word) in self._general

    def relation(self, word: str, name: str) -> Literal["synonym", "related", "other"]:
        table, entry, other_entry = word_table(self._language), self._entry(word), self._entry(name)
        thing, other_thing = self._things.get(entry), self._things.get(other_entry)
        if thing and thing == other_thing:
            return "synonym"
        cosine, link = (matrix[0, 0] for matrix in table.compare([word], [name]))
        if link == SYNONYM and cosine >= SAME_THING and not (thing and other_thing) and entry not in self._general:
            return "synonym"
        if self._fields.get(entry, set()) & self._fields.get(other_entry, set()):
            return "related"
        is_near = link > 0 or cosine >= RELATED or table.of_one_kind([word], [name]).any()
        return "related" if is_near and table.knows(word) else "other"

    def _entry(self, word: str) -> str:
        base = self._language.without_alteration(word)
        forms = (word, plain(word), self._language.lemma(word), *(base + vowel for vowel in word[-1:] + "eo" if base))
        return next((form for form in forms if form in self._fields), word)


@cache
def knowledge(language: Language) -> Knowledge:
    return Knowledge(language)
