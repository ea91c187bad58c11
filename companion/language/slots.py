"""The one reader of slots: cards, moves, numbers, games and the like, given as tables of phrases.

It finds them anywhere in a sentence, as a recogniser or a quick typist may have written them, and knows which of
them were denied or taken back.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Generic, TypeVar

from speech.language.language import Language, Word, occurrences
from speech.language.meaning import word_table

MISHEARD = 0.78
DENIAL_REACH = 3  # words, as in "non gioco la torta"
LONGEST_TEXT = 2000  # nobody names a card this far into a sentence

Meant = TypeVar("Meant", bound=Hashable)  # never false, so that None alone stands for no meaning


@dataclass(frozen=True)
class Token(Generic[Meant]):
    meaning: Meant | None  # None for a word that is not in the lexicon
    words: tuple[Word, ...]
    exact: bool = True

    @property
    def start(self) -> int:
        return self.words[0].start

    @property
    def end(self) -> int:
        return self.words[-1].end


def entries_of(tables: Iterable[Mapping[Meant, Sequence[str]]]) -> list[tuple[Meant, str]]:
    """Every meaning with each of its phrases."""
    return [(meaning, phrase) for table in tables for meaning, phrases in table.items() for phrase in phrases]


def meanings_by(key: Callable[[str], str], entries: list[tuple[Meant, str]]) -> dict[str, Meant]:
    """Where phrases share a key, the first one has it."""
    return {key(phrase): meaning for meaning, phrase in reversed(entries)}


class Lexicon(Generic[Meant]):
    def __init__(self, language: Language, *tables: Mapping[Meant, Sequence[str]]) -> None:
        self._language, self._entries = language, entries_of(tables)
        self._by_sound = meanings_by(language.sound_of, self._entries)
        # One more than the longest phrase, since a recogniser may split a word in two.
        self._longest = max((len(language.plain_words(phrase)) for _, phrase in self._entries), default=0) + 1

    @cached_property
    def _by_lemma(self) -> dict[str, Meant]:
        """Only when needed: loading the dictionary would delay the first spoken word."""
        return meanings_by(lambda phrase: self._language.lemma(phrase.lower()), self._entries)

    @cached_property
    def _by_base(self) -> dict[str, Meant]:
        """Each word without its last letter, which is what a diminutive keeps of it."""
        return meanings_by(lambda phrase: phrase.lower()[:-1], self._entries)

    def tokens(self, text: str) -> list[Token[Meant]]:
        words = [word for word in self._language.words(text[:LONGEST_TEXT]) if word.plain not in self._language.fillers]
        found: list[Token[Meant]] = []
        while words:
            found.append(self._first(words))
            words = words[len(found[-1].words) :]
        return found

    def meanings(self, text: str) -> list[Meant]:
        return [token.meaning for token in self.tokens(text) if token.meaning]

    def said(self, text: str) -> list[Token[Meant]]:
        """Only those that were said as the table has them."""
        return [token for token in self.tokens(text) if token.meaning and token.exact]

    def chosen(self, text: str) -> Meant | None:
        """The one meaning that a sentence of any length settles on."""
        tokens = self.tokens(text)
        kept = {
            token.meaning for token in self.settled_on(tokens, [one for one in tokens if one.meaning and one.exact])
        }
        return kept.pop() if len(kept) == 1 else None

    def says_something(self, token: Token[Meant]) -> bool:
        """Whether it is an unknown word that is more than grammar."""
        return token.meaning is None and token.words[0].plain not in self._language.function_words

    def settled_on(self, tokens: list[Token[Meant]], options: list[Token[Meant]]) -> list[Token[Meant]]:
        """Those of the options that are left after "non la torta" and "no, anzi"."""
        language = self._language
        words = [word for token in tokens for word in token.words]
        plain = [word.plain for word in words]
        changes = [words[end - 1].end for _, end in occurrences(plain, language.changes_of_mind)]
        last_change = max((end for end in changes if any(option.start >= end for option in options)), default=0)

        def is_denied(option: Token[Meant]) -> bool:
            place = words.index(option.words[0])
            return self.is_refused(tokens, option) or bool(
                language.negations & set(plain[max(place - DENIAL_REACH, 0) : place])
            )

        return [option for option in options if option.start >= last_change and not is_denied(option)]

    def is_refused(self, tokens: list[Token[Meant]], option: Token[Meant]) -> bool:
        """By the words that follow it, as in "la torta no"."""
        after = [word.plain for token in tokens[tokens.index(option) + 1 :] for word in token.words]
        return any(start == 0 for start, _ in occurrences(after, self._language.refusals))

    def _first(self, words: list[Word]) -> Token[Meant]:
        language, first = self._language, words[0]
        for length in range(min(self._longest, len(words)), 0, -1):
            if meaning := self._by_sound.get(language.sound("".join(word.plain for word in words[:length]))):
                return Token(meaning, tuple(words[:length]))
        if first.plain in language.function_words or len(first.plain) < 4 or not self._by_sound:
            return Token(None, (first,))
        meaning = self._by_lemma.get(language.lemma(first.written))
        if meaning is None and (base := language.without_alteration(first.written)):
            meaning = self._by_base.get(base)
        if meaning is None and not word_table(language).is_common(first.written):
            likeness = language.likeness([language.sound(first.plain)], list(self._by_sound))[0]
            meaning = list(self._by_sound.values())[likeness.argmax()] if likeness.max() >= MISHEARD else None
        return Token(meaning, (first,), exact=False)


def found(language: Language, text: str, phrases: Sequence[str]) -> list[Token[str]]:
    """Where the text holds one of these phrases."""
    return _lexicon_of(language, tuple(phrases)).said(text)


@lru_cache(64)
def _lexicon_of(language: Language, phrases: tuple[str, ...]) -> Lexicon[str]:
    return Lexicon(language, {phrase: [phrase] for phrase in phrases})
