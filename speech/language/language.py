"""Splits text into words and gives each its sound and its roots. The rules themselves are in data/CODE.toml."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from speech.language.invisible import INVISIBLE, visible
from speech.language.numerals import Numerals

Matrix = NDArray[np.float32]

_WORD = re.compile(rf"(?:[^\W\d_][\u0300-\u036f{INVISIBLE}]*)+")
_REMEMBERED_WORDS = 20_000
_LONGEST_PHRASE = 60  # letters; commands and names come up at every question, so their words are remembered


@dataclass(frozen=True)
class Word:
    written: str  # lower case, numbers spelled out
    plain: str  # the same without accents
    start: int  # offsets in the text it came from
    end: int


def plain(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", visible(text).casefold())
    return "".join(char for char in decomposed if not unicodedata.combining(char))


class Language:
    def __init__(self, code: str) -> None:
        data = tomllib.loads(files(__package__).joinpath(f"data/{code}.toml").read_text(encoding="utf-8"))
        self.code = code
        self._plain_phrase = lru_cache(_REMEMBERED_WORDS)(self._plain_words)
        self.letters: str = data["letters"]
        self.numerals = Numerals(code, data["numerals"])
        self.function_words = frozenset(data["function_words"].split())
        self.fillers = frozenset(data["fillers"].split())
        self.hanging = frozenset(data["hanging"].split())
        self.relatives = frozenset(data["relatives"].split())
        self.exclamations: list[str] = data["exclamations"]
        self.call_padding = frozenset(data["call_padding"].split())
        self.politeness = frozenset(data["politeness"].split())
        grammar = data["clause"]
        self.deniers, self.modals, self.before_nouns, self.prepositions, self.clitics, self.passive_marks = (
            frozenset(grammar[name].split())
            for name in ("deniers", "modals", "before_nouns", "prepositions", "clitics", "passive_marks")
        )
        self.conjunctions = frozenset(grammar["conjunctions"].split())
        self.infinitives = tuple(grammar["infinitives"].split())
        self.opposite_prefixes: list[str] = grammar["opposite_prefixes"].split()
        self._couples = [set(couple.split("/")) for couple in grammar["couples"].split()]
        self.no: str = data["no"]
        self.negations = frozenset(data["negations"].split())
        self.openers = self._phrases(data["openers"])
        self.repairs = self._phrases(data["repairs"])
        self.corrections = self._phrases(data["corrections"])
        self.correction_padding = self._phrases(data["correction_padding"])
        self.changes_of_mind = self._phrases(data["changes_of_mind"])
        self.refusals = self._phrases(data["refusals"])
        self.speech_verbs = frozenset(data["speech_verbs"].split())
        self.third_person_openings = frozenset(data["third_person_openings"].split())
        self.hedges = self._phrases(data["hedges"])
        self.surrenders = self._phrases(data["surrenders"])
        self.phantoms = self._phrases(data["phantoms"])
        self.whole_phantoms = self._phrases(data["whole_phantoms"])
        self.offensive = re.compile(f"(?:{'|'.join(data['offensive'])})(?![^ ])")
        self._stemmer_name = data["stemmer"]
        self._sound_rules = [(re.compile(spelling, re.MULTILINE), sound) for spelling, sound in data["sounds"]]
        self._confusions = {ord(other): group[0] for group in data["confusions"] for other in group[1:]}
        self._verb = re.compile(data["verbs"])
        self._third_person = re.compile(data["third_person"])
        self._alteration = re.compile(data["alterations"])
        self.sound = lru_cache(_REMEMBERED_WORDS)(self._sound)
        self.has_word = lru_cache(_REMEMBERED_WORDS)(self._has_word)
        self.stem = lru_cache(_REMEMBERED_WORDS)(self._stem)
        self.roots = lru_cache(_REMEMBERED_WORDS)(self._roots)

    def words(self, text: str) -> list[Word]:
        spans, resume = [], 0
        for start, end, said in [*self.numerals.found_in(text), (len(text), len(text), "")]:
            spans += [(match.start(), match.end(), match[0]) for match in _WORD.finditer(text, resume, start)]
            spans.append((start, end, said))
            resume = end
        return [
            Word(written, plain(written), start, end)
            for start, end, said in spans
            for written in _WORD.findall(unicodedata.normalize("NFC", visible(said)).lower())
        ]

    def plain_words(self, text: str) -> tuple[str, ...]:
        return self._plain_phrase(text) if len(text) <= _LONGEST_PHRASE else self._plain_words(text)

    def content_words(self, text: str) -> list[str]:
        """As they are written, without the function words."""
        return [word.written for word in self.words(text) if word.plain not in self.function_words]

    def lemma(self, written: str) -> str:
        import simplemma  # here, like the stemmer, since most commands never need it

        return simplemma.lemmatize(written, self.code).lower() if written.strip() else written

    def _has_word(self, written: str) -> bool:
        """In any of its forms."""
        import simplemma

        return plain(written) in self.function_words or simplemma.is_known(written.lower(), self.code)

    def without_alteration(self, written: str) -> str:
        """ "farfall" for "farfallina"; empty for a word that has no such ending."""
        base = self._alteration.sub("", written)
        return "" if base == written else base

    def is_verb(self, written: str) -> bool:
        """True only for a conjugated form that can be nothing else."""
        return bool(self._verb.fullmatch(f"{written} {self.lemma(written)}"))

    def is_third_person(self, written: str) -> bool:
        return self.is_verb(written) and bool(self._third_person.search(written))

    def is_of_other_sex(self, word: str, other: str) -> bool:
        return {word, other} in self._couples

    def sound_of(self, text: str) -> str:
        """Word breaks cannot be heard, so "l'ana" sounds as "lana"."""
        return self.sound("".join(self.plain_words(text)))

    def sounds_of_many(self, words: Sequence[str]) -> list[str]:
        return self._sound(plain("\n".join(words))).split("\n")

    def likeness(self, sounds: Sequence[str], others: Sequence[str]) -> Matrix:
        """From 0 to 1 for each pair of sounds. An easily confused sound costs half an edit."""
        blurred, other_blurred = ([sound.translate(self._confusions) for sound in side] for side in (sounds, others))
        exact = cdist(sounds, others, scorer=Levenshtein.normalized_similarity, dtype=np.float32)
        loose = cdist(blurred, other_blurred, scorer=Levenshtein.normalized_similarity, dtype=np.float32)
        return np.asarray((exact + loose) / 2, np.float32)

    def sounds_like(self, text: str, other: str) -> float:
        return float(self.likeness([self.sound_of(text)], [self.sound_of(other)])[0, 0])

    def _plain_words(self, text: str) -> tuple[str, ...]:
        return tuple(word.plain for word in self.words(text))

    def _sound(self, plain_word: str) -> str:
        for spelling, sound in self._sound_rules:
            plain_word = spelling.sub(sound, plain_word)
        return plain_word

    def _stem(self, written: str) -> str:
        import snowballstemmer

        # A stemmer holds state, so threads cannot share one.
        return str(snowballstemmer.stemmer(self._stemmer_name).stemWord(written))

    def _roots(self, written: str) -> frozenset[str]:
        """Stems that the word shares with its other forms: "dimenticò" with "dimentica", "trenino" with "treno"."""
        stems = (self.stem(written), self.stem(self.lemma(written)), self._alteration.sub("", written))
        return frozenset(plain(stem).removesuffix("h") for stem in stems)

    def _phrases(self, texts: Iterable[str]) -> frozenset[tuple[str, ...]]:
        return frozenset(self.plain_words(text) for text in texts)


@cache
def language(code: str) -> Language:
    return Language(code)


def occurrences(words: Sequence[str], phrases: frozenset[tuple[str, ...]]) -> list[tuple[int, int]]:
    """Start and end of every place where one of the phrases stands in the words."""
    lengths = sorted({len(phrase) for phrase in phrases})
    return [
        (start, start + length)
        for start in range(len(words))
        for length in lengths
        if start + length <= len(words) and tuple(words[start : start + length]) in phrases
    ]
