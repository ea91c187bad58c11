"""Finds which command or answer an utterance is. A phrase inside a story means nothing."""

from collections.abc import Mapping, Sequence
from typing import Generic

from companion.language.slots import Lexicon, Meant, entries_of, meanings_by
from companion.prompts.question import KeyPhrases
from speech.language.language import Language

MISHEARD_PHRASE = 0.84
LONGEST_ANSWER = 8  # words


class Phrasebook(Generic[Meant]):
    def __init__(
        self,
        language: Language,
        *tables: Mapping[Meant, Sequence[str]],
        keyed: Mapping[Meant, KeyPhrases] | None = None,
    ) -> None:
        """The first table holds the answers to the question. Where tables share a phrase, the earlier one has it."""
        self._language, self.answers = language, Lexicon(language, tables[0])
        self._keyed, entries = keyed or {}, entries_of(tables)
        self.vocabulary = tuple(dict.fromkeys(phrase for _, phrase in entries))
        self._meanings = meanings_by(language.sound_of, entries)

    def meaning(self, text: str, spoken: bool = False) -> Meant | None:
        """Of the whole utterance, give or take an "allora" or a "per favore"."""
        language = self._language
        said = language.plain_words(text[:200])
        words = [word for word in said if word not in language.fillers] or list(said)  # "boh" may be an answer
        sounds = [language.sound("".join(kept)) for kept in (words, [w for w in words if w not in language.politeness])]
        if exact := next(filter(None, map(self._meanings.get, sounds)), None):
            return exact
        if asked := next((meant for meant, key in self._keyed.items() if self._holds(text, key)), None):
            return asked
        if not spoken or len(sounds[0]) < 6 or not self._meanings:
            return None
        likeness = language.likeness(sounds[:1], list(self._meanings))[0]
        return list(self._meanings.values())[likeness.argmax()] if likeness.max() >= MISHEARD_PHRASE else None

    def _holds(self, text: str, key: KeyPhrases) -> bool:
        """Not where it is denied, as in "non i soliti"."""
        language = self._language
        if key.only_beside:
            tokens = Lexicon(language, {"key": key.phrases, "beside": key.only_beside}).tokens(text)
            tokens = [token for token in tokens if token.meaning or token.words[0].plain not in language.politeness]
            is_all_known = all(token.meaning and token.exact for token in tokens)
            return is_all_known and any(token.meaning == "key" for token in tokens)
        lexicon = Lexicon(language, {"key": key.phrases})
        return bool(lexicon.chosen(text)) and not set(key.unless) & set(language.plain_words(text))

    def answer_in(self, text: str, other_words: int) -> Meant | None:
        """The answer that a short reply holds. The longest phrase decides: "no, l'ha detto" is not "no"."""
        if len(self._language.words(text[:200])) > LONGEST_ANSWER:
            return None
        tokens = self.answers.tokens(text)
        found = [token for token in tokens if token.meaning and token.exact]
        is_negated = any(not token.meaning and token.words[0].plain in self._language.negations for token in tokens)
        longest = max((len(token.words) for token in found), default=0)
        meanings = {token.meaning for token in found if len(token.words) == longest}
        is_clear = (
            len(meanings) == 1 and not is_negated and sum(map(self.answers.says_something, tokens)) <= other_words
        )
        return meanings.pop() if is_clear else None

    def denies_an_answer(self, text: str) -> bool:
        """As "non a destra" does."""
        tokens = self.answers.tokens(text)
        found = [token for token in tokens if token.meaning and token.exact]
        return (
            bool(found)
            and not self.answers.settled_on(tokens, found)
            and not any(map(self.answers.says_something, tokens))
        )

    def answers_in_a_row(self, text: str) -> list[Meant]:
        """For a typed race: the answers in order, if the text is nothing else."""
        tokens = self.answers.tokens(text)
        found = [token.meaning for token in tokens if token.meaning]
        return [] if any(map(self.answers.says_something, tokens)) else list(dict.fromkeys(found))

    def split_ending(self, text: str, meaning: Meant) -> str | None:
        """The text before a closing phrase with this meaning; None if it does not close exactly so."""
        for first in self._language.words(text)[-4:]:
            if self._meanings.get(self._language.sound_of(text[first.start :])) == meaning:
                return text[: first.start].rstrip(" ,;")
        return None
