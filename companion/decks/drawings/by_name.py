"""The picture that a name calls for. A wrong one is worse than none, so only a whole name counts."""

import json
import re
import tomllib
import unicodedata
from dataclasses import replace
from functools import cache

from companion.decks.deck import JOKER_EMOJI, Picture
from companion.decks.drawings import FOLDER, JOINER, is_own, key_of
from companion.wording import catalogue

NAMES = FOLDER / "names"


def emoji_named(name: str, code: str) -> str:
    """Such as "vulcano", "Il Vulcano" or "un vulcano gigante". Empty if nothing surely shows it."""
    emoji, adjectives = _names(code)
    words = _without_article(name, code)
    return emoji.get(words) or emoji.get(tuple(word for word in words if word not in adjectives), "")


def names_of(emoji: str, code: str) -> list[str]:
    return [" ".join(words) for words, own in _names(code)[0].items() if key_of(own) == key_of(emoji)]


def illustrated(picture: Picture, code: str) -> Picture:
    """With the emoji that its card shows, or with none if that is the initial of its name.

    A deck's choice stands, unless it is one part of an own drawing of that very name, as the rod is of the fisherman.
    """
    if picture.image or not picture.name:
        return picture
    named = emoji_named(picture.name, code)
    stands_in = is_own(named) and _parts(picture.emoji) < _parts(named)
    return replace(picture, emoji=named) if stands_in or picture.emoji in ("", JOKER_EMOJI) else picture


def initial_of(name: str, code: str) -> str:
    return "".join(_without_article(name, code))[:1].upper() or name[:1]


def _without_article(name: str, code: str) -> tuple[str, ...]:
    words = _words(name)
    return words[1:] if len(words) > 1 and words[0] in catalogue(code)["words"]["articles"] else words


def _parts(emoji: str) -> set[str]:
    return set(key_of(emoji).split(JOINER))


def _words(name: str) -> tuple[str, ...]:
    """Accents stay: "papà" is not "papa"."""
    return tuple(re.findall(r"\w+", unicodedata.normalize("NFC", name).casefold()))


@cache
def _names(code: str) -> tuple[dict[tuple[str, ...], str], frozenset[str]]:
    official = json.loads((NAMES / f"cldr-{code}.json").read_bytes())
    everyday = tomllib.loads((NAMES / f"{code}.toml").read_text(encoding="utf-8"))
    emoji = {_without_article(name, code): own for name, own in official.items()}
    emoji |= {_words(name): own for own, names in everyday["names"].items() for name in names.split(",")}
    return emoji, frozenset(everyday["adjectives"].split())
