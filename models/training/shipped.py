"""Where the shipped weights and tables are, in the checkout."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2]
JUDGE = ROOT / "speech/judge"
WORD_TABLES = ROOT / "speech/language/data"
WORDING = ROOT / "companion/wording"
CALL_ODDS = ROOT / "speech/recognition/call_odds.json"
LANGUAGES = ("it", "en")


def save_regression(name: str, model: Any, features: Iterable[str]) -> None:
    """One of the judge's. The feature called bias takes the intercept."""
    weights = dict(zip(features, model.coef_[0].round(2).tolist(), strict=True))
    weights["bias"] = round(weights["bias"] + float(model.intercept_[0]), 2)
    (JUDGE / f"{name}.json").write_text(json.dumps(weights, indent=2) + "\n")
