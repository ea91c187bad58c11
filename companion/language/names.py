"""Finds people's names in what is said: "allora io sono la mamma poi giulia che ha sei anni e nonno gigi"."""

import re
from collections.abc import Sequence

from companion.language.intents.features import given_names
from companion.language.intents.model import intent_model
from companion.language.slots import found
from companion.wording import Wording
from speech.language.language import Word
from speech.language.meaning import word_table

_BREAK = re.compile(r"[,;.:!?]")
_ELIDED = re.compile(r"['’]\w")  # "anch'io", "quest'anno"
_SURNAME = re.compile(r"[A-Z]\w*['’][A-Z]\w+")  # "D'Angelo"
A_FORM_OF = 0.9  # "alora" is how somebody says "allora"
SHORTEST_VERB = 3  # letters
MOST_WORDS_TYPED = 3  # between two commas, so few words are one name, whatever they are


def names_in(text: str, wording: Wording, spoken: bool = False) -> list[str]:
    """A recogniser's commas and capitals mean little, but those of a typed list are believed."""
    between = "|".join(wording.section("words")["between_names"])
    parts = [part.strip(" .!") for part in re.split(rf"[,;:]|\s(?:{between})\s", text, flags=re.IGNORECASE)]
    if not spoken and all(_is_one_typed_name(part, wording, is_listed=len(parts) > 1) for part in parts if part):
        return [part.title() if part.islower() else part for part in parts if part]  # a repeat is a fault to be told
    names = [
        (place, name)
        for place, part in enumerate(parts)
        for name in ([part] if not spoken and _SURNAME.fullmatch(part) else _names_among(part, wording))
    ]
    is_a_list = any(_is_listed(name, wording) for _, name in names)
    kept = [
        name
        for place, name in names
        if _is_listed(name, wording) or _stands_as_a_name(name, parts[place], wording, is_a_list)
    ]
    kept = list(dict.fromkeys(kept))
    return [name for name in kept if not _is_withdrawn(name, kept, text, wording)]


def _is_listed(name: str, wording: Wording) -> bool:
    language, lists = wording.language, wording.section("words")
    words = set(language.plain_words(name))
    return bool(
        words & given_names(language.code) or words & {*lists["titles"], *lists["parents"], *lists["nicknames"]}
    )


def _stands_as_a_name(name: str, part: str, wording: Wording, is_a_list: bool) -> bool:
    """A rare name is in no list, and no more is a word of dialect. So it must end its part of the list, or fill it."""
    language = wording.language
    words = [word.plain for word in language.words(part) if not _is_talk(word, wording)]
    others = set(words) - language.function_words - language.fillers - set(language.plain_words(name))
    ends_it = is_a_list and part.lower().endswith(name.lower()) and not language.has_word(name.lower())
    return (ends_it or not others) and not any(
        language.sounds_like(name, word) >= A_FORM_OF for word in language.politeness
    )


def has_a_name(text: str, wording: Wording) -> bool:
    return any(_is_listed(name, wording) for name in names_in(text, wording, spoken=True))


def players_in(text: str, players: Sequence[str], wording: Wording) -> list[int]:
    """By their whole names, or by a word that only one of them has."""
    language = wording.language
    said = {language.sound(word) for word in language.plain_words(text)}
    names = [
        {language.sound(word) for word in language.plain_words(player) if word not in language.function_words}
        for player in players
    ]
    whole = [place for place, name in enumerate(names) if name and name <= said]
    used = {sound for place in whole for sound in names[place]}
    sounds = [sound for sound in said - used if sum(sound in name for name in names) == 1]
    return [place for place, name in enumerate(names) if place in whole or name & set(sounds)]


def _is_one_typed_name(part: str, wording: Wording, is_listed: bool) -> bool:
    language, written = wording.language, part.split()
    words = language.words(part)
    if not words or len(written) > MOST_WORDS_TYPED or _BREAK.search(part):
        return bool(part) and not words  # for its fault to be named
    is_grammar = words[0].plain in language.function_words | language.fillers
    if len(written) == 1:
        is_any_word = (is_listed and len(words) == 1) or part[0].isupper()
        return (is_any_word and not (is_grammar and len(words) == 1) and not _is_talk(words[0], wording)) or (
            len(words) > 1 and part[0].isupper() and words[-1].plain not in language.function_words
        )
    return (
        is_listed and not is_grammar and all(word[0].isupper() for word in written) and not _is_talk(words[0], wording)
    )


def _names_among(text: str, wording: Wording) -> list[str]:
    lists, words = wording.section("words"), wording.language.words(text)
    names: list[list[str]] = []
    for place, word in enumerate(words):
        before = words[place - 1] if place else None
        is_next_to = before is not None and bool(names) and names[-1][-1] == before.written
        is_next_to = is_next_to and before is not None and not _BREAK.search(text[before.end : word.start])
        if word.plain in lists["titles"] or word.plain in lists["parents"]:
            names.append([word.written])
        elif _ELIDED.match(text, word.end) or not _is_given_name(word, wording):
            continue
        elif is_next_to and before and (before.plain in lists["titles"] or _is_double(before, word, wording)):
            names[-1].append(word.written)
        elif names and _is_said_of(words[:place], names[-1], wording):
            names[-1] = [word.written]
        else:
            names.append([word.written])
    return [" ".join(name).title() for name in names]


def _is_given_name(word: Word, wording: Wording) -> bool:
    """One that the list lacks is taken for a name if it is no common word."""
    language = wording.language
    if word.plain in language.function_words | language.fillers or len(word.plain) < 3 or _is_talk(word, wording):
        return False
    if word.plain in wording.section("words")["nicknames"]:
        return True
    if word.plain in given_names(language.code):
        return word.written == word.plain or not language.is_verb(word.written)  # "sarà" is not Sara
    if not language.has_word(word.written):
        endings = wording.section("words")["verb_endings"]  # "mettici" is no nickname
        stems = [word.written.removesuffix(ending) for ending in endings if word.written.endswith(ending)]
        return not any(len(stem) > SHORTEST_VERB and language.has_word(stem) for stem in stems)
    is_everyday = word_table(language).is_common(word.written) or intent_model(language).has_seen(word.plain)
    return not is_everyday and not language.is_verb(word.written)


def _is_talk(word: Word, wording: Wording) -> bool:
    """Ages and counts among them."""
    numbers = (wording.language.plain_words(str(number))[0] for number in range(2, 21))
    return word.plain in wording.section("words")["around_names"] or word.plain in numbers


def _is_withdrawn(name: str, names: list[str], text: str, wording: Wording) -> bool:
    """As in "Paolo no", "togli Paolo" or "Paolo, anzi Piero", unless he is named again."""
    language, lists = wording.language, wording.section("words")
    denials = [f"{name} {way}" for way in lists["is_not_playing"]] + [f"{way} {name}" for way in lists["taking_back"]]
    denials += [f"{name} {way} {other}" for way in lists["instead"] for other in names[names.index(name) + 1 :]]
    last_denial = max((token.end for token in found(language, text, denials)), default=0)
    return bool(last_denial) and not found(language, text[last_denial:], [name])


def _is_double(first: Word, second: Word, wording: Wording) -> bool:
    halves = wording.section("words")["double_names"]
    return second.plain in halves.get(first.plain, "").split() or halves.get(first.plain) == "*"


def _is_said_of(before: list[Word], name: list[str], wording: Wording) -> bool:
    """As in "la zia che si chiama Rita"."""
    naming = [list(wording.language.plain_words(way)) for way in wording.section("words")["is_called"]]
    plain = [word.plain for word in before]
    return any(plain[-len(way) - 1 :] == [*wording.language.plain_words(name[-1]), *way] for way in naming)
