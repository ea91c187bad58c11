import json
import sys

import pytest

from models.training import __main__ as training
from models.training import shipped


def train(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["training", *arguments])
    training.main()


def test_what_cannot_be_made_is_named_with_what_it_needs(monkeypatch, tmp_path):
    with pytest.raises(SystemExit) as stopped:
        train(monkeypatch, "calls", "retelling-en", "--clips", str(tmp_path / "gone.jsonl"))
    assert stopped.value.code.splitlines() == [
        "retelling-en was not made. It needs --recalls.",
        f"calls was not made. It needs the file {tmp_path / 'gone.jsonl'}.",
    ]


@pytest.mark.slow
@pytest.mark.long
def test_a_refit_gives_the_shipped_weights(monkeypatch, tmp_path):
    weights = json.loads((shipped.JUDGE / "opening_weights.json").read_bytes())
    monkeypatch.setattr(shipped, "JUDGE", tmp_path)
    train(monkeypatch, "openings")
    refitted = json.loads((tmp_path / "opening_weights.json").read_bytes())
    assert refitted == pytest.approx(weights, abs=0.05)
