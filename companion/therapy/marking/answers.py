"""The mark of an answer to a question about a story. What is neither clearly right nor clearly wrong is left to her."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.meaning import installed_meaning
from companion.therapy.attempt import Heard, Mark
from companion.wording import catalogue
from speech.judge import RIGHT, ToldPiece
from speech.judge.retelling import judge_retelling
from speech.language.language import Language, language, occurrences
from speech.language.phonology import restored

LONGEST_WRONG_NAME = 2  # content words; anything longer may be the right answer in other words
_NO = re.compile(r"\bno[,.…!]* (?=\w)", re.IGNORECASE)


def answer_mark(heard: Heard, text: str) -> Mark:
    """The unit's key word and other names are the right answer, and its foils the wrong ones."""
    spoken, unit, patterns = language(heard.lang), heard.units[0], frozenset(heard.patterns)
    ways = (unit.keyword, *unit.other_names)
    text = restored(spoken, text, [*ways, *unit.foils], patterns).text
    if option := _option_said(spoken, text, [*ways, *unit.foils]):
        return "right" if option in ways else "wrong"
    question, text = _Question(spoken, unit.text), _settled(spoken, text)
    said, right = question.new_in(text), [word for way in ways for word in question.new_in(way)]
    wrong = question.without([word for foil in unit.foils for word in question.new_in(foil)[-1:]], right)
    has_wrong = question.without(said, wrong) != said
    if not has_wrong and any(question.gives(clause, way) for clause in _clauses(spoken, text) for way in ways):
        return "right"
    if question.without(said, right) != said:
        return "uncertain"
    if has_wrong or not said or occurrences(spoken.plain_words(text), spoken.surrenders):
        return "wrong"
    if question.is_open or len(said) > LONGEST_WRONG_NAME:
        return "uncertain"
    found = judge_retelling(spoken, [ToldPiece(unit.keyword, "")], text, patterns, installed_meaning()).findings[0]
    is_other_sex = any(spoken.is_of_other_sex(word, other) for word in said for other in right)
    return "uncertain" if found.status in (*RIGHT, "uncertain") and not is_other_sex else "wrong"


@dataclass(frozen=True)
class _Question:
    spoken: Language
    text: str

    @property
    def is_open(self) -> bool:
        """A reason can be put in more ways than any list holds."""
        return self.spoken.plain_words(self.text)[:1] in _listed(self.spoken, "open_questions")

    def new_in(self, text: str) -> list[str]:
        """The content words that do not echo the question."""
        return self.without(_content(self.spoken, text), _content(self.spoken, self.text))

    def without(self, words: Sequence[str], others: Sequence[str]) -> list[str]:
        return [word for word in words if not any(self._is_same(word, other) for other in others)]

    def gives(self, clause: str, way: str) -> bool:
        """All of it, or its last word and nothing else: "la chiave" will do, and "ha trovato la chiave" will not."""
        said, wanted = _content(self.spoken, clause), self.new_in(way) or _content(self.spoken, way)
        lacking = self.without(wanted, said)
        is_cut_short = not self.without(wanted[-1:], said) and not self.without(self.new_in(clause), wanted)
        agrees = _is_negative(self.spoken, clause) == _is_negative(self.spoken, way)
        return bool(wanted) and agrees and (not lacking or is_cut_short)

    def _is_same(self, word: str, other: str) -> bool:
        return bool(self.spoken.roots(word) & self.spoken.roots(other)) and not self.spoken.is_of_other_sex(word, other)


def _option_said(spoken: Language, text: str, options: Sequence[str]) -> str:
    """Word for word, as a tap gives it. One such as "sì" need only open the answer."""
    words = tuple(word for word in spoken.plain_words(text) if word not in spoken.fillers)
    bare = (
        one
        for one in options
        if (own := spoken.plain_words(one)) and not _content(spoken, one) and words[: len(own)] == own
    )
    return next((one for one in options if words and spoken.plain_words(one) == words), "") or next(bare, "")


def _settled(spoken: Language, text: str) -> str:
    """Of "il vigile, no, Marta" only the second."""
    text = _NO.split(text)[-1]
    words = spoken.words(text)
    ends = [end for _, end in occurrences([word.plain for word in words], spoken.repairs) if end < len(words)]
    return text[words[max(ends)].start :] if ends else text


def _clauses(spoken: Language, text: str) -> Iterator[str]:
    """The whole too. A "non" holds for its own clause alone."""
    joining, start = _listed(spoken, "between_clauses"), 0
    for word in spoken.words(text):
        if (word.plain,) in joining:
            yield text[start : word.start]
            start = word.start
    yield from (text[start:], text)


def _listed(spoken: Language, name: str) -> set[tuple[str, ...]]:
    return set(map(spoken.plain_words, catalogue(spoken.code)["answer_words"][name]))


def _content(spoken: Language, text: str) -> list[str]:
    return [word.written for word in spoken.words(text) if word.plain not in spoken.function_words | spoken.fillers]


def _is_negative(spoken: Language, text: str) -> bool:
    words = spoken.plain_words(text)
    return not spoken.negations.isdisjoint(words) or words[-1:] == (spoken.no,)
