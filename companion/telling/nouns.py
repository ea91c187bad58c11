"""What a card or a story's word is: its kind, gender and number. The article decides, then the lists of words."""

import re
from dataclasses import replace
from functools import cache, lru_cache

from companion.decks.deck import Picture
from companion.telling.grammar import ANYTHING, Noun
from companion.telling.material import listed, material
from companion.wording import Wording
from speech.language.language import Language
from speech.language.meaning import word_table

AKIN = 0.6  # the cosine from which an unlisted word is of a listed one's kind
HANDY = ("food", "clothing", "instrument", "container")


@cache
def _lexicon(code: str) -> dict[str, tuple[str, str]]:
    """Each word's kind and gender."""
    by_kind: dict[str, dict[str, str]] = material(code)["words"]
    return {
        word.replace("_", " "): (kind, gender.strip("-"))
        for kind, by_gender in reversed(by_kind.items())
        for gender, words in by_gender.items()
        for word in words.split()
    }


def entry_for(language: Language, word: str) -> str:
    """The listed word that this is a form of, as "gatto" for "gattine"; empty if there is none."""
    base = language.without_alteration(word)
    forms = [word, language.lemma(word), *(base + ending for ending in (word[-1:], "o", "a", "e") if base)]
    return next((form for form in forms if form in _lexicon(language.code)), "")


@lru_cache(4096)
def _kind_of_word(language: Language, word: str) -> str:
    lexicon = _lexicon(language.code)
    if entry := entry_for(language, word):
        return lexicon[entry][0]
    if any(phrase.endswith((f" {word}", f"'{word}")) for phrase in material(language.code)["reading"]["places"]):
        return ANYTHING  # "mare" is close to "marinaio", but is nobody
    closeness = word_table(language).compare([word], list(lexicon))[0][0]
    return list(lexicon.values())[closeness.argmax()][0] if closeness.max() >= AKIN else ANYTHING


def kind_of(language: Language, picture: Picture) -> str:
    name = language.content_words(picture.name)
    for spelling in (" ".join(name), *name[:1], *name[-1:]):
        if entry := spelling and entry_for(language, spelling):
            return _lexicon(language.code)[entry][0]
    if category := set(language.plain_words(picture.category)):
        by_kind = material(language.code)["categories"]
        return str(next((kind for kind, words in by_kind.items() if category & set(words.split())), ANYTHING))
    return _kind_of_word(language, name[0]) if name else ANYTHING


def noun_of(language: Language, phrase: str, word: str, gender: str, is_plural: bool | None) -> Noun | None:
    """With its definite article; None if that would be a guess. `word` is the phrase's noun, and `gender` and
    `is_plural` are what its own article showed.
    """
    entry, lemma = entry_for(language, word), language.lemma(word)
    if is_plural is None:
        is_plural = lemma != word and word.endswith(tuple(listed(language.code, "plural_endings")))
    if not gender and entry in (word, lemma if is_plural else word):
        gender = _lexicon(language.code)[entry][1]
    rules = material(language.code)["agreement"]["definite"]
    articles = (article for pattern, article in rules if re.match(pattern, f"{gender}{'p' * is_plural} {phrase}"))
    if (article := next(articles, None)) is None:
        return None
    kind = _kind_of_word(language, word)
    is_handy = bool(entry) and kind in (*HANDY, ANYTHING)
    return Noun(article + phrase, entry or lemma, kind, gender, is_plural, is_handy=is_handy)


def card_noun(wording: Wording, picture: Picture) -> Noun:
    """A deck may give no articles, and a joker or a piece of cardboard has whatever its player said."""
    language, called = wording.language, picture.with_article
    words, determiners = language.words(called), material(wording.code)["determiners"]
    has_article = len(words) > 1 and words[0].plain in wording.section("words")["articles"]
    gender, is_plural = shown_by(determiners[words[0].plain], called[words[0].end :]) if has_article else ("", None)
    phrase, own = (called[words[1].start :], words[1:]) if has_article else (called, words)
    head = own[material(wording.code)["agreement"]["head"]].written if own else ""
    if not head or (noun := noun_of(language, phrase, head, gender, is_plural)) is None:
        return Noun(wording.line("bots.without_article", name=phrase), head, gender="f")
    kind = kind_of(language, picture)
    return replace(
        noun, called=called if has_article else noun.called, kind=kind, is_handy=noun.is_handy or kind in HANDY
    )


def shown_by(determiner: str, after: str) -> tuple[str, bool | None]:
    """The gender and number in a determiner's marks. "Un'" is feminine."""
    marks = determiner.split()[0]
    gender = "f" if "e" in marks and after.startswith(("'", "’")) else marks[0].strip("-")
    return gender, None if "?" in marks else "p" in marks


def made_definite(wording: Wording, noun: Noun) -> Noun:
    """A joker was "un vulcano" when it was played, and is "il vulcano" afterwards."""
    words = wording.language.words(noun.called)
    if noun.is_name or len(words) < 2 or words[0].plain not in wording.section("words")["indefinite_articles"]:
        return noun
    definite = noun_of(wording.language, noun.called[words[1].start :], noun.head, noun.gender, noun.is_plural)
    return replace(noun, called=definite.called) if definite else noun


def another(wording: Wording, noun: Noun) -> Noun:
    """For a card that shows what the hero is."""
    words, rules = wording.language.words(noun.called), material(wording.code)["agreement"]["another"]
    if noun.gender not in rules or len(words) < 2:
        return noun
    return replace(noun, called=f"{rules[noun.gender][noun.is_plural]} {noun.called[words[1].start :]}")
