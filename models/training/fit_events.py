"""Fits the judge's opening_weights.json and event_weights.json, and tries them with whole stories left out."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from models.training.recitations import TUNING, Case, alignment_of, misheard_recitations, misrecognise, read_cases
from models.training.shipped import save_regression
from speech.judge.continuation import possible_ends, retelling_end
from speech.judge.decision import LIMITS
from speech.judge.events import event_features


def training_cases() -> Iterator[Case]:
    chance, tuning = Random(0), read_cases(TUNING / "recall-tuning.jsonl")
    written = read_cases(TUNING / "meaning-a.jsonl") + read_cases(TUNING / "meaning-b.jsonl")
    written += [case for case in tuning if case["verdict"] == "pass"]
    written = [case for case in written if case["kind"] != "nouns_only"]
    yield from written
    for case in (case for case in written if case["verdict"] == "pass"):
        yield case | {"said": misrecognise(case["said"], chance.choice([0.06, 0.15]), 0.15, chance), "kind": "misheard"}
    for number, case in enumerate(misheard_recitations(tuning, 40, 0.3, 0.1, seed=1)):
        yield case | {"id": f"long{number}"}


def fit_openings() -> None:
    cases = [
        case for name in ("meaning-a", "meaning-b", "recall-tuning") for case in read_cases(TUNING / f"{name}.jsonl")
    ]
    rows, labels, owners = [], [], []
    for number, case in enumerate(cases):
        alignment, begins = alignment_of(case), case["said"].rfind(case["continuation"])
        for first, after in reversed(alignment.openers):  # some writers leave the "e poi" out of the new piece
            if after < len(alignment.words) and alignment.words[after].start == begins:
                begins = alignment.words[first].start
        for place, features in possible_ends(alignment)[1].items() if begins > 0 else []:
            rows.append(features)
            labels.append(alignment.words[place].start == begins)
            owners.append(number)
    inputs, model = np.array([list(row.values()) for row in rows], float), LogisticRegression(C=1, max_iter=2000)
    stories, owner_of = [cases[number]["id"].split("-")[0] for number in owners], np.array(owners)
    odds = cross_val_predict(model, inputs, labels, groups=stories, cv=GroupKFold(5), method="decision_function")
    found = [np.array(labels)[owner_of == number][odds[owner_of == number].argmax()] for number in set(owners)]
    print(f"After a reworded piece, the exact first word of the next: {100 * np.mean(found):.0f}% of {len(found)}")
    save_regression("opening_weights", model.fit(inputs, labels), rows[0])


def fit_events() -> None:
    cases = list(training_cases())
    rows, labels, owners = [], [], []
    for number, case in enumerate(cases):
        alignment = alignment_of(case)
        for index, evidence in enumerate(alignment.evidence()):
            if features := event_features(alignment, index, evidence, retelling_end(alignment)):
                rows.append(features)
                labels.append(index in case["faulty"])
                owners.append(number)
    inputs, model = np.array([list(row.values()) for row in rows], float), LogisticRegression(C=3, max_iter=2000)
    stories = [cases[number]["id"].split("-")[0] for number in owners]
    chances = cross_val_predict(model, inputs, labels, groups=stories, cv=GroupKFold(5), method="predict_proba")[:, 1]
    doubted = {number for number, chance in zip(owners, chances, strict=True) if chance >= LIMITS["normal"].other_event}
    by_kind = defaultdict(list)
    for number, case in enumerate(cases):
        by_kind[f"{case['verdict']} {case['kind']}"].append(number in doubted)
    print("Per cent doubted:", {kind: round(100 * np.mean(flags)) for kind, flags in sorted(by_kind.items())})
    save_regression("event_weights", model.fit(inputs, labels), rows[0])


def make() -> None:
    fit_openings()
    fit_events()
