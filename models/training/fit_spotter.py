"""Fits the regression and the thresholds in speech/recognition/call_odds.json, on Parakeet.

Give it the four tuning sets that the benchmark `make_clips` writes, and never a held-out one.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import astuple, fields
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from models.catalogue import model_for
from models.store import Store
from models.training.recitations import read_cases
from models.training.shipped import CALL_ODDS
from speech.audio import Samples
from speech.audio.files import read_audio
from speech.detection.phrases import PhraseBegan, PhraseCutter, PhraseEnded
from speech.language.language import language
from speech.recognition.call_odds import CallEvidence, CallOdds
from speech.recognition.engines.parakeet import ParakeetRecogniser

# Each threshold is the chance that this share of the clips with no call in them reach.
FALSE_ALARMS = {"worth_asking": 0.25, "called": 0.035, "certain": 0.01}


@cache
def parakeet(code: str) -> ParakeetRecogniser:
    return ParakeetRecogniser(Store().fetch(model_for("parakeet", code)), language(code))


def first_phrase(samples: Samples) -> Samples | None:
    cutter = PhraseCutter()
    blocks: list[Samples] = []
    for part in [*cutter.feed(samples), *cutter.finish()]:
        if isinstance(part, PhraseEnded):
            return np.concatenate(blocks)
        if not isinstance(part, PhraseBegan):
            blocks.append(part)
    return None


def examples(paths: Sequence[Path]) -> Iterator[tuple[tuple[float, ...], bool, str, bool]]:
    """For each candidate: its evidence, whether it was the first call, its clip, and whether that had any call."""
    for path in paths:
        for case in read_cases(path):
            lang, clip = case.get("lang", "it"), path.parent / case["audio"]
            if (phrase := first_phrase(read_audio(clip))) is not None:
                for candidate in CallOdds(language(lang), case["words"]).candidates(parakeet(lang).hear(phrase)):
                    is_right = [candidate.reading.phrases[0]] == case["expect"][:1]
                    yield astuple(candidate.evidence), is_right, str(clip), bool(case["expect"])


def make(paths: Sequence[Path]) -> None:
    evidence, is_right, clips, has_call = map(np.array, zip(*examples(paths), strict=True))
    model = make_pipeline(StandardScaler(), LogisticRegression())
    chances = cross_val_predict(model, evidence, is_right, groups=clips, cv=GroupKFold(5), method="predict_proba")[:, 1]
    best = [max(np.flatnonzero(clips == clip), key=chances.__getitem__) for clip in np.unique(clips)]
    chances, was_right, was_call = chances[best], is_right[best], has_call[best]
    thresholds = {name: np.quantile(chances[~was_call], 1 - share).round(3) for name, share in FALSE_ALARMS.items()}
    for name, least in thresholds.items():
        right, wrong = (100 * np.mean((chances >= least) & side, where=was_call) for side in (was_right, ~was_right))
        print(f"{name} from {least}: of the calls, {right:.1f}% right and {wrong:.1f}% wrong, cross-validated")
    scaler, regression = model.fit(evidence, is_right)
    weights = regression.coef_[0] / scaler.scale_
    bias = regression.intercept_[0] - weights @ scaler.mean_
    named = {field.name: round(weight, 4) for field, weight in zip(fields(CallEvidence), weights, strict=True)}
    fitted = {"weights": named, "bias": round(bias, 4)} | thresholds
    CALL_ODDS.write_text(json.dumps(fitted, indent=2) + "\n")
