"""Fits speech/judge/retelling_CODE.json, and says how it does when whole stories are left out.

A case has `units`, `said` and the places of the `recalled` ones. docs/credits.md names the English data.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import cohen_kappa_score
from sklearn.model_selection import GroupKFold

from models.training.recitations import Case, read_cases
from models.training.shipped import save_regression
from speech.judge import ToldPiece
from speech.judge.comparison import spoken_words
from speech.judge.retelling import RECALLED, WORTH_CHECKING, claims_of
from speech.language.language import language

# English has only three stories to learn from, so its weights are held back more.
# Crediting an omission is the worse mistake, since the therapist is shown the doubtful units and not the credited ones.
MODELS = {
    "it": LogisticRegression(C=1, max_iter=3000, class_weight={False: 2, True: 1}),
    "en": LogisticRegression(C=0.1, max_iter=3000),
}


def table_of(cases: list[Case], code: str) -> Iterator[tuple[dict[str, float] | None, bool, int]]:
    """For each unit: its features or None, whether it was recalled, and its case's number."""
    for number, case in enumerate(cases):
        words = spoken_words(language(code), case["said"])
        for index, claim in enumerate(claims_of(language(code), [ToldPiece(unit) for unit in case["units"]], words)):
            yield claim.features if claim else None, index in case["recalled"], number


def agreement(chances: NDArray[np.float64], marks: NDArray[np.bool_], owners: NDArray[np.int_]) -> dict[str, float]:
    credited = chances >= RECALLED
    totals = [[side[owners == owner].mean() for owner in set(owners)] for side in (credited, marks)]
    return {
        "kappa": round(cohen_kappa_score(credited, marks), 3),
        "total_r": round(float(np.corrcoef(totals)[0, 1]), 3),
        "wrongly_credited": round(100 * float(credited[~marks].mean()), 1),
        "uncertain": round(100 * float((~credited & (chances >= WORTH_CHECKING)).mean()), 1),
    }


def make(code: str, paths: Sequence[Path]) -> None:
    sets = [read_cases(path) for path in paths]
    cases = [case | {"set": place} for place, found in enumerate(sets) for case in found]
    rows, recalled, numbers = zip(*table_of(cases, code), strict=True)
    names = list(next(filter(None, rows)))
    marks, owners = np.array(recalled), np.array(numbers)
    inputs = np.array([list(row.values()) if row else [0] * len(names) for row in rows], float)
    has_claim, stories = (
        np.array([bool(row) for row in rows]),
        np.array([cases[number]["units"][0] for number in numbers]),
    )
    chances = np.zeros(len(rows))
    for others, left_out in GroupKFold(min(len(set(stories)), 6)).split(inputs, marks, stories):
        fitted = others[has_claim[others]]
        chances[left_out] = MODELS[code].fit(inputs[fitted], marks[fitted]).predict_proba(inputs[left_out])[:, 1]
    for place, path in enumerate(paths):
        own = np.array([cases[owner]["set"] == place for owner in owners])
        print(path.name, agreement((chances * has_claim)[own], marks[own], owners[own]))
    save_regression(f"retelling_{code}", MODELS[code].fit(inputs[has_claim], marks[has_claim]), names)
