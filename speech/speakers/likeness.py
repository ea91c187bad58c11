"""How much likelier some prints are to be of a known voice than of a new one.

Each number of a print is taken as the sum of three Gaussian parts: the table's (its language, microphone and room),
the person's, and chance, which shrinks as more is heard. That is probabilistic LDA, with the table's part added.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from speech.language.language import Matrix
from speech.recognition.protocol import VoicePrint

SPREADS = Path(__file__).with_name("spreads.npz")
SENTENCE_S, MOST_SENTENCES = 2.5, 5  # beyond these, what a person's prints share by chance no longer averages out
SHORTEST_S, EDGES_S = 0.1, 0.3  # a frame also hears a little of its neighbours
TABLES_SHARE = 0.2  # the variance of the table's part, against that of a sentence's print
TRUST = 0.45  # the numbers are not truly independent, so their log odds are scaled down


def seconds_of(voice_print: VoicePrint) -> float:
    return max(voice_print.end - voice_print.start, SHORTEST_S)


def log_odds(voices: Sequence[Sequence[VoicePrint]], heard: Sequence[VoicePrint]) -> list[float]:
    """For each of a table's voices."""
    of_people, of_sentences, of_seconds = _spreads()
    means, doubts = map(np.array, zip(*map(_pooled, voices), strict=True))
    vector, doubt = _pooled(heard)

    precisions = 1 / (of_people + doubts)
    of_tables = TABLES_SHARE * (of_people + of_sentences + of_seconds / SENTENCE_S)
    table_doubt = 1 / (1 / of_tables + precisions.sum(axis=0))
    table = table_doubt * (precisions * means).sum(axis=0)

    believed = of_people * precisions
    spread = doubt + of_people * (1 - believed) + table_doubt * (1 - believed) ** 2
    as_known = _log_density(vector - table - believed * (means - table), spread)
    as_new = _log_density(vector - table, doubt + of_people + table_doubt)
    return [TRUST * float(each) for each in as_known - as_new]


def _pooled(prints: Sequence[VoicePrint]) -> tuple[Matrix, Matrix]:
    """Their mean, and the variance that chance leaves in it."""
    _, of_sentences, of_seconds = _spreads()
    seconds = np.array([seconds_of(each) for each in prints])
    sentences = np.clip(seconds.sum() / SENTENCE_S, 1, MOST_SENTENCES)
    doubt = (of_sentences + of_seconds / (min(seconds.sum(), SENTENCE_S) + EDGES_S)) / sentences
    return seconds @ np.array([each.vector for each in prints]) / seconds.sum(), doubt


def _log_density(deviations: Matrix, variances: Matrix) -> Matrix:
    return np.asarray(-0.5 * (np.log(variances) + deviations**2 / variances).sum(axis=-1))


@cache
def _spreads() -> tuple[Matrix, Matrix, Matrix]:
    """Variances: between people, between one person's sentences, and what a short print adds, times its seconds."""
    with np.load(SPREADS) as file:
        return file["people"], file["sentences"], file["seconds"]
