"""Each file in playthroughs/ is a typed game or exercise, as it reads at the table.

A line with "$" is a command, one with ">" is typed, and the rest is what the program says. After a change that is meant
to alter them, run these tests with RECORD=1 and read the difference.
"""

import json
import os
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from companion.cli import app
from companion.talk.scripts import TextScript

FILES = sorted(Path(__file__).with_name("playthroughs").glob("*.txt"))
UNREMARKABLE = {"say", "listening", "heard", "understood", "turn", "tone", "conceal", "game_started"}


def shown(event):
    if event["event"] == "say":
        return [event["text"]]
    details = " ".join(f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in list(event.items())[1:])
    return [] if event["event"] in UNREMARKABLE else [f"[{event['event']} {details}".strip() + "]"]


def played(command, lines, monkeypatch):
    told, left = [f"$ {command}"], list(lines)

    def request(script, *_):
        from companion.talk.inbox import InputEnded, Typed

        told.extend([f"> {left[0]}".strip()] if left else [])
        script.last = left.pop(0) if left else None
        script._inbox.put(InputEnded() if script.last is None else Typed(script.last))

    def put_back(script):
        told.pop()
        left.insert(0, script.last)

    monkeypatch.setattr(TextScript, "request", request)
    monkeypatch.setattr(TextScript, "put_back", put_back)
    monkeypatch.setattr("companion.talk.displays.print_json", lambda event: told.extend(shown(event)))
    CliRunner().invoke(app, [*shlex.split(command), "--text", "--mute", "--json"], catch_exceptions=False)
    return told


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_it_plays_as_recorded(file, monkeypatch):
    CliRunner().invoke(app, ["patients", "add", "Girasole"])
    recorded, told = file.read_text(encoding="utf-8"), []
    for part in f"\n{recorded}".split("\n$ ")[1:]:
        command, *rest = part.split("\n")
        told += played(command, [line[2:] for line in rest if line.startswith(">")], monkeypatch)
    if os.environ.get("RECORD"):
        file.write_text(recorded := "\n".join(told) + "\n", encoding="utf-8")
    assert told == recorded.splitlines()
