"""Fits the judge's opening_weights.json and event_weights.json, and tries them with whole stories left out.

python -m tests.benchmarks.fit_events
"""

import json
import random
from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

import speech.judge
from speech.judge import ToldPiece
from speech.judge.alignment import Alignment
from speech.judge.continuation import possible_ends, retelling_end
from speech.judge.decision import LIMITS
from speech.judge.events import event_features
from speech.language.language import language
from tests.benchmarks.recitations import CASES, misheard_recitations, misrecognise, read_cases


def training_cases():
    chance, tuning = random.Random(0), read_cases(CASES / "recall-tuning.jsonl")
    written = read_cases(CASES / "meaning-a.jsonl") + read_cases(CASES / "meaning-b.jsonl")
    written += [case for case in tuning if case["verdict"] == "pass"]
    written = [case for case in written if case["kind"] != "nouns_only"]
    yield from written
    for case in (case for case in written if case["verdict"] == "pass"):
        yield case | {"said": misrecognise(case["said"], chance.choice([0.06, 0.15]), 0.15, chance), "kind": "misheard"}
    for number, case in enumerate(misheard_recitations(tuning, 40, 0.3, 0.1, seed=1)):
        yield case | {"id": f"long{number}"}


def save_weights(name, model, features):
    """The feature called bias takes the intercept."""
    weights = dict(zip(features, model.coef_[0].round(2).tolist(), strict=True))
    weights["bias"] = round(weights["bias"] + float(model.intercept_[0]), 2)
    Path(speech.judge.__file__).with_name(f"{name}.json").write_text(json.dumps(weights, indent=2) + "\n")


def recitation_of(case):
    story = [ToldPiece(piece["text"], piece["card"]) for piece in case["story"]]
    return Alignment(language("it"), story, case["said"], case["new_card"])


def fit_openings():
    cases = [
        case for name in ("meaning-a", "meaning-b", "recall-tuning") for case in read_cases(CASES / f"{name}.jsonl")
    ]
    rows, labels, owners = [], [], []
    for number, case in enumerate(cases):
        recitation, begins = recitation_of(case), case["said"].rfind(case["continuation"])
        for first, after in reversed(recitation.openers):  # some writers leave the "e poi" out of the new piece
            if after < len(recitation.words) and recitation.words[after].start == begins:
                begins = recitation.words[first].start
        for place, features in possible_ends(recitation)[1].items() if begins > 0 else []:
            rows.append(features)
            labels.append(recitation.words[place].start == begins)
            owners.append(number)
    inputs, model = np.array([list(row.values()) for row in rows], float), LogisticRegression(C=1, max_iter=2000)
    stories, owners = [cases[number]["id"].split("-")[0] for number in owners], np.array(owners)
    odds = cross_val_predict(model, inputs, labels, groups=stories, cv=GroupKFold(5), method="decision_function")
    found = [np.array(labels)[owners == number][odds[owners == number].argmax()] for number in set(owners)]
    print(f"After a reworded piece, the exact first word of the next: {100 * np.mean(found):.0f}% of {len(found)}")
    save_weights("opening_weights", model.fit(inputs, labels), rows[0])


def fit_events():
    cases, rows, labels, owners = list(training_cases()), [], [], []
    for number, case in enumerate(cases):
        recitation = recitation_of(case)
        for index, evidence in enumerate(recitation.evidence()):
            if features := event_features(recitation, index, evidence, retelling_end(recitation)):
                rows, labels, owners = [*rows, features], [*labels, index in case["faulty"]], [*owners, number]
    inputs, model = np.array([list(row.values()) for row in rows], float), LogisticRegression(C=3, max_iter=2000)
    stories = [cases[number]["id"].split("-")[0] for number in owners]
    chances = cross_val_predict(model, inputs, labels, groups=stories, cv=GroupKFold(5), method="predict_proba")[:, 1]
    doubted = {number for number, chance in zip(owners, chances, strict=True) if chance >= LIMITS["normal"].other_event}
    by_kind = defaultdict(list)
    for number, case in enumerate(cases):
        by_kind[f"{case['verdict']} {case['kind']}"].append(number in doubted)
    print("Per cent doubted:", {kind: round(100 * np.mean(flags)) for kind, flags in sorted(by_kind.items())})
    save_weights("event_weights", model.fit(inputs, labels), rows[0])


if __name__ == "__main__":
    fit_openings()
    fit_events()
