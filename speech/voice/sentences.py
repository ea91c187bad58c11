"""A line as a voice should get it: in sentences, with nothing that it would spell out or describe."""

import re
import unicodedata

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=\D)|(?<=[.!?][»”])\s+")
_HAS_VOWEL = re.compile("[AEIOUÀÈÉÌÒÙ]")
_PICTURE_PARTS = "\u200d\ufe0e\ufe0f\u20e3"


def sentences_of(text: str) -> list[str]:
    text = "".join(letter for letter in text if not _is_picture(letter))
    text = re.sub(r"\w\w+", lambda word: _as_a_word(word[0]), text)
    return [sentence.strip() for sentence in _SENTENCE_END.split(text) if re.search(r"\w", sentence)]


def _is_picture(letter: str) -> bool:
    return unicodedata.category(letter) in ("So", "Sk") or letter in _PICTURE_PARTS


def _as_a_word(word: str) -> str:
    """UGO is a name, but TV has to be spelt."""
    return word.capitalize() if word.isupper() and _HAS_VOWEL.search(word) else word
