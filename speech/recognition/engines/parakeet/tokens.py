"""Parakeet's tokens: which of them a language uses, and the ways in which it may spell a phrase."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from speech.language.language import Language
from speech.recognition.engines.parakeet.network import BLANK

WORD_START = "▁"
MARKS = ".!?,"
FORBIDDEN = -1e4  # added to a token's logit
LONGEST_WORD_TOKENS = 12
LARGEST_NUMBER = 100  # up to here, a number that is listened for is also spelt in digits


@dataclass
class Spellings:
    """A tree of tokens. A path from the root to a branch with a `phrase` spells that phrase."""

    branches: dict[int, "Spellings"] = field(default_factory=dict)
    phrase: str | None = None


class Tokens:
    def __init__(self, file: Path, language: Language) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(file))
        self.texts = [str(self._tokenizer.id_to_token(token)) for token in range(BLANK)]
        self.marks = [self.texts.index(mark) for mark in MARKS]
        # The model guesses the language for itself. Without the letters of the others it has to stay nearer to ours.
        is_ours = re.compile(rf"[{WORD_START}{language.letters}0-9'{MARKS}:%€$-]+", re.IGNORECASE).fullmatch
        self.mask = np.array([0 if is_ours(text) else FORBIDDEN for text in self.texts] + [0], np.float32)
        self._digits_of = {language.sound_of(str(number)): str(number) for number in range(LARGEST_NUMBER + 1)}
        self._language = language

    def of(self, text: str) -> tuple[int, ...]:
        return tuple(token for token in self._tokenizer.encode(text, add_special_tokens=False).ids if token < BLANK)

    def spellings(self, phrases: Sequence[str]) -> Spellings:
        ways = [(phrase, way) for phrase in phrases for way in self._ways_to_write(phrase)]
        root = Spellings()
        for phrase, way in ways:
            branch = root
            for token in self._tokenizer.encode(way, add_special_tokens=False).ids:
                branch = branch.branches.setdefault(token, Spellings())
            branch.phrase = branch.phrase or phrase
        return root

    def ends_in_unknown_word(self, text: Sequence[int], following: int | None) -> bool:
        """False while the word may still go on. An elided word, such as the "dell'" of "dell'acqua", is let be."""
        if following is not None and following not in self.marks and self.texts[following][0] != WORD_START:
            return False
        written = "".join(self.texts[token] for token in text[-LONGEST_WORD_TOKENS:])
        word = re.split(f"[{WORD_START}']", written)[-1]
        return word.isalpha() and not self._language.has_word(word)

    def _ways_to_write(self, phrase: str) -> list[str]:
        written = " ".join(re.findall(r"[^\W_]+(?:'[^\W_]*)*", phrase.replace("’", "'")))
        ways = [written, written.lower(), written[:1].upper() + written[1:], written.title()]
        if digits := self._digits_of.get(self._language.sound_of(written)):
            ways.append(digits)
        return [way for way in dict.fromkeys(ways) if way]
