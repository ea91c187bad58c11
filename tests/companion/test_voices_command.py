import json

import pytest

from tests.support.clips import clip, joined, saved
from tests.support.program import records, run

KNOWN = {"Anna": [str(clip("anna-1"))], "Luca": [str(clip("luca-2"))]}


def cases_in(folder, *cases):
    (path := folder / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
    return path


@pytest.mark.slow
def test_parakeet_names_the_players_and_nobody_else(parakeet_folder, tmp_path):
    saved(tmp_path / "silence.wav", joined(1))
    files = [*(str(clip(name)) for name in ("anna-leaves", "luca-1a", "heckler-1")), "silence.wav"]
    path = cases_in(tmp_path, *({"id": n, "known": KNOWN, "audio": file} for n, file in enumerate(files)))
    found = records("voices", path, "--engine", "parakeet")
    assert found == [{"id": n, "player": player} for n, player in enumerate(["Anna", "Luca", None, None])]


@pytest.mark.slow
def test_whisper_names_nobody(whisper_folder, tmp_path):
    path = cases_in(tmp_path, {"id": "a", "known": {"Anna": KNOWN["Anna"]}, "audio": KNOWN["Anna"][0]})
    assert records("voices", path, "--engine", "whisper") == [{"id": "a", "player": None}]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"known": {}}, "known"),
        ({"known": {"Anna": "anna.wav"}}, "known"),
        ({"audio": None}, "audio"),
        ({"known": {"Anna": ["gone.wav"]}}, "gone.wav"),
        ({"known": {"Anna": ["cases.jsonl"]}}, "cases.jsonl"),
        ({"known": {"Anna": ["anna.wav"] * 201}}, "200"),
    ],
)
def test_a_bad_case_is_refused_with_its_cause(tmp_path, change, cause):
    path = cases_in(tmp_path, {"id": 1, "known": KNOWN, "audio": "turn.wav"} | change)
    assert cause in run("voices", path, status=1).stderr
