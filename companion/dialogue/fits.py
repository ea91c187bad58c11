"""What a game knows about some words, as the log odds that they are the story it is waiting for."""

from collections.abc import Iterable

from speech.judge import shared_words
from speech.language.language import Language

FOR_THE_CARD, FOR_EACH_WORD, MOST = 2.2, 1.5, 6.0
NOTHING_IN_COMMON = -2.5  # a retelling with no word of its story


def fit_of_piece(language: Language, text: str, card_names: Iterable[str]) -> float:
    return FOR_THE_CARD * min(shared_words(language, " ".join(card_names), text), 1)


def fit_of_retelling(language: Language, text: str, story: str) -> float:
    return min(FOR_EACH_WORD * shared_words(language, story, text), MOST) or NOTHING_IN_COMMON
