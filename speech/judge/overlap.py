"""Quick questions about what two texts have in common."""

from speech.judge.comparison import NAMES_CARD, content_weights, mentions, spoken_words, word_similarity
from speech.language.language import Language

_MOST_SHARED = 300  # different words


def names(language: Language, text: str, thing: str) -> bool:
    """Whether the text speaks of the thing, in any form of its name or by a close synonym."""
    return bool(mentions(language, thing, spoken_words(language, text)))


def shared_words(language: Language, text: str, other: str) -> float:
    """How many of the text's words come back in the other, in any form. A very common word counts for less."""
    words, others = (list({w.written: w for w in spoken_words(language, side)}.values()) for side in (text, other))
    similarity = word_similarity(language, words[:_MOST_SHARED], others[:_MOST_SHARED])[0]
    is_shared = similarity.max(axis=0, initial=0) >= NAMES_CARD
    return float(content_weights(language, others[:_MOST_SHARED]) @ is_shared)
