"""How close two words are in meaning, from the table that `python -m models.training word-tables` makes."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from importlib.resources import files

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

from speech.language.language import Language, Matrix, plain

SYNONYM, BROADER = 2, 1
COMMON = 3.3  # on the Zipf scale: words that a family may well call out
_ROWS_PER_WORD = 3  # "porta" may be a door, a port or "carries"


class WordTable:
    def __init__(self, language: Language) -> None:
        with files(__package__).joinpath(f"data/words-{language.code}.npz").open("rb") as file, np.load(file) as table:
            words, stems = (table[name].tobytes().decode().split("\n") for name in ("words", "stems"))
            self._vectors, self._zipf, links = table["vectors"], table["zipf"], table["links"]
        self._language = language
        self._row_of_word = {word: row for row, word in enumerate(words)}
        self._rows_of_stem = defaultdict(list)
        for row, stem in enumerate(stems):
            self._rows_of_stem[stem].append(row)
        both_ways = np.concatenate([links, links[:, [1, 0, 2]]])
        self._links = both_ways[np.argsort(both_ways[:, 0], kind="stable")]
        self._first_link = np.searchsorted(self._links[:, 0], np.arange(len(words) + 1))
        self._rows = lru_cache(20_000)(self._find_rows)

    def warm_up(self) -> None:
        """Loads what the first verdict and the first call would otherwise wait for."""
        self.sounds_known("qz")
        self.are_opposites("a", "b")
        self.sound_alikes("a", at_least=1)

    def knows(self, word: str) -> bool:
        return word in self._row_of_word or self._language.lemma(word) in self._row_of_word

    def sounds_known(self, text: str) -> bool:
        """However it is spelt: "camelo" is "cammello"."""
        return self.knows(text) or self._language.sound_of(text) in self._all_sounds

    def is_common(self, word: str) -> bool:
        return plain(word) in self._language.function_words or (self.knows(word) and self.commonness(word) >= COMMON)

    def sound_alikes(self, text: str, at_least: float) -> list[str]:
        """The few common words that sound most like the text, the nearest first."""
        words, sounds = self._common_sounds
        sound = self._language.sound_of(text)
        near = [index for _, _, index in extract(sound, sounds, scorer=Levenshtein.normalized_similarity, limit=12)]
        likeness = self._language.likeness([sound], [sounds[index] for index in near])[0]
        return [words[near[place]] for place in np.argsort(-likeness, kind="stable") if likeness[place] >= at_least]

    @cached_property
    def _common_sounds(self) -> tuple[list[str], list[str]]:
        words = [word for word, row in self._row_of_word.items() if self._zipf[row] >= COMMON]
        return words, self._language.sounds_of_many(words)

    @cached_property
    def _all_sounds(self) -> frozenset[str]:
        return frozenset(self._language.sounds_of_many(list(self._row_of_word)))

    def commonness(self, word: str) -> float:
        """On the Zipf scale: 7 for "the", 5 for "house", 3 for "seagull", 0 for no known word."""
        return max((float(self._zipf[row]) for row in self._rows(word)), default=0.0)

    def gist_likeness(self, words: Sequence[str], others: Sequence[str]) -> float:
        """The cosine of the sums of their vectors."""
        one, other = (np.sum([self.vector(word) for word in ("", *side)], axis=0) for side in (words, others))
        return float(one @ other / max(float(np.linalg.norm(one) * np.linalg.norm(other)), 1e-6))

    def of_one_kind(self, words: Sequence[str], others: Sequence[str]) -> np.ndarray:
        """For each pair: whether the wordnet has a word that is broader or narrower than both, as for two weekdays."""

        def kinds(word: str) -> set[int]:
            links = [self._links[self._first_link[row] : self._first_link[row + 1]] for row in self._rows(word)[:2]]
            return {int(target) for found in links for _, target, kind in found if kind == BROADER}

        other_kinds = [kinds(other) for other in others]
        return np.array([[bool(own & theirs) for theirs in other_kinds] for own in map(kinds, words)])

    def may_be_verb(self, word: str) -> bool:
        """Out of context, "porta" may."""
        language, endings = self._language, self._language.infinitives
        if not endings:
            return language.lemma(word) != word
        return language.lemma(word).endswith(endings) or any(
            word[:-1] + ending in self._row_of_word for ending in endings
        )

    def are_opposites(self, word: str, other: str) -> bool:
        rows = ((row, other_row) for row in self._rows(word) for other_row in self._rows(other))
        return any((min(pair), max(pair)) in self._opposites for pair in rows)

    @cached_property
    def _opposites(self) -> frozenset[tuple[int, ...]]:
        path = files(__package__).joinpath(f"data/opposites-{self._language.code}.npz")
        with path.open("rb") as file, np.load(file) as table:
            return frozenset(map(tuple, table["pairs"].tolist()))

    def vector(self, word: str) -> Matrix:
        """Zeros for an unknown word."""
        return np.asarray(self._unit(np.array(self._rows(word)[:1] or [-1]))[0], np.float32)

    def compare(self, words: Sequence[str], others: Sequence[str]) -> tuple[Matrix, Matrix]:
        """For each pair: the cosine of their vectors, and SYNONYM, BROADER or 0 as the wordnet links them."""
        rows, other_rows = self._padded_rows(words), self._padded_rows(others)
        used, places = np.unique(rows, return_inverse=True)
        other_used, other_places = np.unique(other_rows, return_inverse=True)
        cosines = self._unit(used) @ self._unit(other_used).T
        links = np.zeros_like(cosines)
        for place, row in enumerate(used):
            if row >= 0:
                _, targets, kinds = self._links[self._first_link[row] : self._first_link[row + 1]].T
                columns = np.searchsorted(other_used, targets).clip(max=len(other_used) - 1)
                present = other_used[columns] == targets
                links[place, columns[present]] = kinds[present]

        def best_reading(matrix: Matrix) -> Matrix:
            by_word = matrix[places.reshape(rows.shape)].max(axis=1)
            return np.asarray(by_word[:, other_places.reshape(other_rows.shape)].max(axis=2), np.float32)

        return best_reading(cosines), best_reading(links)

    def _find_rows(self, word: str) -> tuple[int, ...]:
        language = self._language
        rows = [self._row_of_word[form] for form in (word, language.lemma(word)) if form in self._row_of_word]
        rows += self._rows_of_stem.get(language.stem(word), [])[:2]
        if not rows:
            rows = [row for root in sorted(language.roots(word)) for row in self._rows_of_stem.get(plain(root), [])]
        return tuple(dict.fromkeys(rows))[:_ROWS_PER_WORD]

    def _padded_rows(self, words: Sequence[str]) -> np.ndarray:
        return np.array([(*self._rows(word), *[-1] * _ROWS_PER_WORD)[:_ROWS_PER_WORD] for word in words])

    def _unit(self, rows: np.ndarray) -> Matrix:
        return np.asarray(self._vectors[rows] * (rows >= 0)[:, None] / 127, np.float32)


@cache
def word_table(language: Language) -> WordTable:
    return WordTable(language)
