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


def quotes(language: Language, text: str, story: str, in_any_form: bool = False) -> bool:
    """The text says something, and only in the story's words."""
    said = [word for word in language.words(text) if word.plain not in language.fillers]
    content, told = [word for word in said if word.plain not in language.function_words], language.words(story)
    if in_any_form:
        lemmas = {language.lemma(word.written) for word in told}
        return bool(content) and all(language.lemma(word.written) in lemmas for word in content)
    return bool(content) and {word.plain for word in said} <= {word.plain for word in told}
