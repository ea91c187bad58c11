"""Compares every word of a story with every word of a turn, by form, sound and meaning. Knows nothing of order."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from speech.language.clock_times import with_times_as_in
from speech.language.language import Language, Matrix, Word
from speech.language.meaning import BROADER, SYNONYM, word_table

Flags = NDArray[np.bool_]

SAME_ROOT = 0.95
DERIVED = 0.7
FUNCTION_WORD_WEIGHT = 0.12  # little evidence each, but they hold a badly heard piece in its place
KEY_WORD_WEIGHT = 1.5  # the pictured thing is what a piece is about
UNSAID_CARD_WEIGHT = 0.7  # "va pedalando" may come back as "prende la bici"
NAMES_CARD = 0.6
MOST_CELLS, STEPS = 500_000, 200
MOST_WORDS_IN_A_PIECE = 150  # of a longer one, its beginning stands for it
CARDS_AT_ONCE = 12


@dataclass(frozen=True)
class ToldPiece:
    text: str
    card: str = ""


class _Table:
    """Similarity, sameness and likeness of every word of a story with every word of a turn."""

    def __init__(self, language: Language, rows: Sequence[Word], columns: Sequence[Word]) -> None:
        self._columns: NDArray[np.intp] | None = None
        if len(rows) * len(columns) <= MOST_CELLS:
            self._rows, self._matrices = np.arange(len(rows)), word_similarity(language, rows, columns)
            return
        # Far beyond any real story. Each different word is kept once, in a byte, and no split words are looked for.
        (rows, self._rows), (columns, self._columns) = _different(rows), _different(columns)
        self._bytes, step = np.zeros((3, len(rows), len(columns)), np.uint8), max(MOST_CELLS // len(columns), 1)
        for start in range(0, len(rows), step):
            block = word_similarity(language, rows[start : start + step], columns, in_a_row=False)
            self._bytes[:, start : start + step] = np.round(np.array(block) * STEPS)

    def of(self, measure: int, rows: slice) -> Matrix:
        if self._columns is None:
            return self._matrices[measure][rows]
        return np.asarray(self._bytes[measure, self._rows[rows]][:, self._columns] / np.float32(STEPS))


@dataclass(frozen=True)
class Terms:
    """One piece against the whole turn: a row for each of its words, a column for each word of the turn."""

    words: list[str]
    weights: Matrix
    content: Flags
    told: Flags  # false for a card's name that the piece's text does not hold
    key: int | None  # the row that names the card
    similarity: Matrix
    sameness: Matrix  # 1 for the same sound, SAME_ROOT for another form of the word, else 0
    likeness: Matrix  # by sound alone

    def weightless(self) -> "Terms":
        other = copy(self)
        vars(other)["weights"] = np.zeros_like(self.weights)
        return other


class _TabledTerms(Terms):
    """Its matrices are looked up when they are wanted, since those of every piece at once may not fit in memory."""

    _table: _Table
    _rows: slice

    def __init__(self, table: _Table, rows: slice, **others: object) -> None:
        vars(self).update(others, _table=table, _rows=rows)

    similarity = property(lambda self: self._table.of(0, self._rows))
    sameness = property(lambda self: self._table.of(1, self._rows))
    likeness = property(lambda self: self._table.of(2, self._rows))


def _different(words: Sequence[Word]) -> tuple[list[Word], NDArray[np.intp]]:
    _, firsts, places = np.unique([word.written for word in words], return_index=True, return_inverse=True)
    return [words[first] for first in firsts], places


def spoken_words(language: Language, text: str) -> list[Word]:
    return [word for word in language.words(text) if word.plain not in language.fillers]


def content_weights(language: Language, words: Sequence[Word]) -> Matrix:
    """How much each word says: nothing for grammar, little for "fare", fully for "gabbiano"."""
    commonness = np.array([word_table(language).commonness(word.written) for word in words])
    content = np.array([word.plain not in language.function_words for word in words], bool)
    return np.asarray(np.interp(commonness, [4.8, 6.3], [1.0, 0.35]) * content, np.float32)


def compare(language: Language, story: Sequence[ToldPiece], turn: Sequence[Word]) -> list[Terms]:
    told = [spoken_words(language, piece.text)[:MOST_WORDS_IN_A_PIECE] for piece in story]
    told = with_times_as_in(language, told, turn)
    cards = [[w for w in language.words(piece.card) if w.plain not in language.function_words][:1] for piece in story]
    words = [word for text, card in zip(told, cards, strict=True) for word in (*text, *card)]
    table = _Table(language, words, turn)
    weights = content_weights(language, words)
    pieces_with = Counter(root for text in told for root in {language.stem(word.written) for word in text})
    # A name that recurs through the story does not say which piece is being told.
    weights /= np.array([max(pieces_with[language.stem(word.written)], 1) for word in words]) ** 0.6

    found, start = list[Terms](), 0
    for text, card, key in zip(told, cards, _key_words(language, told, cards), strict=True):
        own = slice(start, start + len(text) + (len(card) if key is None else 0))
        rows = np.arange(own.start, own.stop)
        start += len(text) + len(card)
        is_told = np.arange(len(rows)) < len(text)
        piece_weights = np.where(is_told, np.maximum(weights[rows], FUNCTION_WORD_WEIGHT), UNSAID_CARD_WEIGHT)
        if key is not None:
            piece_weights[key] *= KEY_WORD_WEIGHT
        found.append(
            _TabledTerms(
                table,
                own,
                words=[words[row].written for row in rows],
                weights=piece_weights.astype(np.float32),
                content=weights[rows] > 0,
                told=is_told,
                key=key,
            )
        )
    return found


def mentions(language: Language, name: str, words: Sequence[Word]) -> list[int]:
    """Where the words name this thing, in any form or by a close synonym."""
    named = [word for word in language.words(name) if word.plain not in language.function_words][:1]
    if not named or not words:
        return []
    return np.flatnonzero(word_similarity(language, named, words)[0][0] >= NAMES_CARD).tolist()


def word_similarity(
    language: Language, rows: Sequence[Word], columns: Sequence[Word], in_a_row: bool = True
) -> tuple[Matrix, Matrix, Matrix]:
    """Similarity, sameness and likeness, as `Terms` describes them. Words `in_a_row` may be one word split in two."""
    if not rows or not columns:
        empty = np.zeros((len(rows), len(columns)), np.float32)
        return empty, empty, empty
    row_sounds, column_sounds = ([language.sound(word.plain) for word in side] for side in (rows, columns))
    likeness = language.likeness(row_sounds, column_sounds)
    in_rows, in_columns = ([word.plain not in language.function_words for word in side] for side in (rows, columns))
    content = np.outer(in_rows, in_columns)

    sameness = np.maximum(likeness == 1, _shared_roots(language, rows, columns) * content * SAME_ROOT)
    # Short words sound alike by chance.
    length = np.minimum.outer(*([len(sound) for sound in side] for side in (row_sounds, column_sounds)))
    by_sound = _ramp(likeness, 0.55, 0.85) * np.interp(length, [2, 5], [0.3, 0.9]) * content
    by_parts = np.zeros_like(likeness)
    if in_a_row:
        by_parts = np.maximum(
            _split_words(language, row_sounds, column_sounds, likeness),
            _split_words(language, column_sounds, row_sounds, likeness.T).T,
        )
    derived = np.maximum(_derivations(language, rows, columns), _derivations(language, columns, rows).T) * DERIVED
    by_meaning = np.maximum(derived, _by_meaning(language, rows, columns)) * content
    similarity = np.maximum.reduce([sameness, by_sound, by_parts, by_meaning])
    return similarity.astype(np.float32), sameness.astype(np.float32), likeness


def _key_words(language: Language, told: list[list[Word]], cards: list[list[Word]]) -> list[int | None]:
    if len(told) > CARDS_AT_ONCE:
        parts = [slice(start, start + CARDS_AT_ONCE) for start in range(0, len(told), CARDS_AT_ONCE)]
        return [key for part in parts for key in _key_words(language, told[part], cards[part])]
    all_cards = [word for card in cards for word in card]
    similarity = word_similarity(language, all_cards, [word for text in told for word in text])[0]
    keys: list[int | None] = []
    row = column = 0
    for text, card in zip(told, cards, strict=True):
        scores = similarity[row : row + len(card), column : column + len(text)].ravel()
        keys.append(int(scores.argmax()) if scores.size and scores.max() >= NAMES_CARD else None)
        row, column = row + len(card), column + len(text)
    return keys


def _shared_roots(language: Language, rows: Sequence[Word], columns: Sequence[Word]) -> Flags:
    columns_of_root = defaultdict(list)
    for column, word in enumerate(columns):
        for root in language.roots(word.written):
            columns_of_root[root].append(column)
    shared = np.zeros((len(rows), len(columns)), bool)
    for row, word in enumerate(rows):
        for root in language.roots(word.written):
            shared[row, columns_of_root.get(root, [])] = True
    return shared


def _derivations(language: Language, bases: Sequence[Word], others: Sequence[Word]) -> Flags:
    """Where a word holds another's stem: "insaponano" holds that of "sapone". Short stems would fit by chance."""
    stems = np.array([language.stem(word.written) for word in bases])
    holds = np.char.find(np.array([word.written for word in others])[None, :], stems[:, None]) >= 0
    return np.asarray(holds & (np.char.str_len(stems) >= 5)[:, None])


def _split_words(language: Language, whole: list[str], parts: list[str], likeness: Matrix) -> Matrix:
    """Credit where two neighbours together sound like one word: "papà gallo" for "pappagallo"."""
    credit = np.zeros_like(likeness)
    if len(parts) > 1:
        joined = language.likeness(whole, [first + second for first, second in pairwise(parts)])
        better = (joined > np.maximum(likeness[:, :-1], likeness[:, 1:])) & (joined > 0.7)
        score = _ramp(joined, 0.7, 0.95) * 0.9 * better * np.array([[len(sound) > 3] for sound in whole])
        credit[:, :-1] = score
        credit[:, 1:] = np.maximum(credit[:, 1:], score)
    return credit


def _by_meaning(language: Language, rows: Sequence[Word], columns: Sequence[Word]) -> Matrix:
    """Vectors and the wordnet each make mistakes, so the most credit needs both."""
    cosines, links = word_table(language).compare([w.written for w in rows], [w.written for w in columns])
    near = _ramp(cosines, 0.1, 0.6)
    linked = np.where(links == SYNONYM, 0.45 + 0.45 * near, np.where(links == BROADER, 0.25 + 0.55 * near, 0))
    return np.asarray(np.maximum(linked, 0.8 * _ramp(cosines, 0.3, 0.8)), np.float32)


def _ramp(values: Matrix, zero_at: float, one_at: float) -> Matrix:
    return np.asarray(((values - zero_at) / (one_at - zero_at)).clip(0, 1), np.float32)
