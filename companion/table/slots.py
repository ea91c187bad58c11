"""Reads the details of a request: a number, a game, a name for something."""

from companion.games import GAMES
from companion.language.slots import Lexicon
from companion.wording import Wording
from speech.judge import shared_words
from speech.language.language import occurrences

LARGEST_NUMBER = 20
BY_NAME, BY_DESCRIPTION = 4.0, 1.0  # log odds that the words choose the game
LEAST_LEAD = 0.2  # in shared words, over the next game
LONGEST_TITLE = 80


def number_in(text: str, wording: Wording) -> int | None:
    """The last one above one, since "una" is mostly an article."""
    language = wording.language
    values = {language.plain_words(str(number))[0]: number for number in range(2, LARGEST_NUMBER + 1)}
    return next((values[word] for word in reversed(language.plain_words(text)) if word in values), None)


def says(text: str, wording: Wording, key: str) -> bool:
    """Whether it holds one of that list's phrases."""
    language = wording.language
    phrases = frozenset(map(language.plain_words, wording.section("words")[key]))
    return bool(occurrences(language.plain_words(text), phrases))


def game_in(text: str, wording: Wording) -> tuple[str, float] | None:
    """By its name or by what it is like, with the log odds that this adds."""
    lexicon = Lexicon(wording.language, {name: game.names(wording) for name, game in GAMES.items()})
    tokens = lexicon.tokens(text)
    named = {
        token.meaning for token in lexicon.settled_on(tokens, [one for one in tokens if one.meaning and one.exact])
    }
    if len(named) == 1:
        return str(named.pop()), BY_NAME
    about = {name: " ".join(wording.section(game.section).get("about", [])) for name, game in GAMES.items()}
    shared = dict.fromkeys(about, 0.0)
    for word in wording.language.words(text):
        weights = {name: shared_words(wording.language, told, word.written) for name, told in about.items()}
        for name, weight in weights.items():
            shared[name] += weight / max(sum(map(bool, weights.values())), 1)
    first, second = sorted(shared, key=shared.__getitem__, reverse=True)[:2]
    return (first, BY_DESCRIPTION) if shared[first] - shared[second] >= LEAST_LEAD else None


def about_game(wording: Wording, text: str) -> dict[str, object]:
    found = game_in(text, wording)
    return {"game": found[0]} if found else {}


def title_in(text: str, wording: Wording) -> str:
    """What follows "chiamiamola" or the like; empty if there is no such phrase."""
    language, words = wording.language, wording.language.words(text)
    phrases = frozenset(map(language.plain_words, wording.section("words")["before_a_title"]))
    end = max((end for _, end in occurrences([word.plain for word in words], phrases)), default=len(words))
    return as_title(text[words[end].start :]) if end < len(words) else ""


def as_title(text: str) -> str:
    title = text.strip(" .,:\"'«»“”")[:LONGEST_TITLE]
    return title[:1].upper() + title[1:]
