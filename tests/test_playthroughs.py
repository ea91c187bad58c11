"""Each file in playthroughs/ is a typed game or exercise, as it reads at the table.

A line with "$" is a command, one with ">" is typed, and the rest is what the program says. After a change that is meant
to alter them, run these tests with RECORD=1 and read the difference. Those that it rewrites still fail, that once.
"""

import json
import os
import shlex
from pathlib import Path

import pytest

from companion.devices.terminal.displays import JsonLines
from companion.dialogue.inputs import Typed
from tests.support.program import run
from tests.support.table import script_of

FILES = sorted(Path(__file__).with_name("playthroughs").glob("*.txt"))
UNREMARKABLE = {"say", "listening", "heard", "understood", "turn", "tone", "conceal", "game_started", "next_game"}


def shown(event):
    if event["event"] == "say":
        return [event["text"]]
    details = " ".join(f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in list(event.items())[1:])
    return [] if event["event"] in UNREMARKABLE else [f"[{event['event']} {details}".strip() + "]"]


def played(command, lines, monkeypatch):
    told = [f"$ {command}"]

    def watched(_, inbox):
        script, put = script_of(inbox, lines), inbox.put
        keep = script.keep_for_later

        def note(item):
            if isinstance(item, Typed) and not script._has_ended:
                told.append(f"> {item.text}".strip())
            put(item)

        inbox.put, script.keep_for_later = note, lambda: (told.pop(), keep())
        return script

    monkeypatch.setattr("companion.devices.room.reading", watched)
    monkeypatch.setattr(JsonLines, "show", lambda _, event: told.extend(shown(event.as_json())))
    run(*shlex.split(command), "--text", "--mute", "--json")
    return told


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_it_plays_as_recorded(file, monkeypatch):
    run("patients", "add", "Girasole")
    recorded, told = file.read_text(encoding="utf-8"), []
    for part in f"\n{recorded}".split("\n$ ")[1:]:
        command, *rest = part.split("\n")
        told += played(command, [line[2:] for line in rest if line.startswith(">")], monkeypatch)
    if os.environ.get("RECORD") == "1":
        file.write_text("\n".join(told) + "\n", encoding="utf-8")
    assert told == recorded.splitlines()
