"""Where events are shown: a terminal, or one JSON object a line."""

import json
import sys
from collections.abc import Mapping
from typing import Any, Protocol

from companion.files import printable

Shown = Mapping[str, Any]  # the name is in "event"


class Display(Protocol):
    def show(self, event: Shown) -> None:
        """Public information only."""


def print_json(record: Shown) -> None:
    print(json.dumps(record, ensure_ascii=False), flush=True)


class JsonLines:
    def show(self, event: Shown) -> None:
        print_json(event)


class Terminal:
    def __init__(self, listening_line: str, redraws: bool) -> None:
        """Without `redraws` it writes plain lines and never takes one back, as screen readers and logs need."""
        self._listening_line, self._redraws = listening_line, redraws
        self._kept: list[str] = []  # what survives clearing the screen

    def show(self, event: Shown) -> None:
        match event["event"]:
            case "say":
                line = " ".join(filter(None, (self._redraws and event.get("picture"), event["text"])))
                self._write(line)
                self._kept += [] if event.get("secret") else [line]
            case "heard":
                self._kept = []
                if event.get("spoken") and not event.get("secret"):
                    self._write(f"  “{event['text']}”", style="2")
            case "listening" if event["microphone"] and self._redraws:
                self._write(self._listening_line, style="32")
            case "conceal":
                self.clear()

    def show_privately(self, text: str) -> None:
        self._write(text, style="1")

    def clear(self) -> None:
        if self._redraws:
            sys.stdout.write("\x1b[2J\x1b[3J\x1b[H")  # the scrollback too
            for line in self._kept[-6:]:
                self._write(line)

    def _write(self, line: str, style: str = "") -> None:
        line = printable(line)
        print(f"\x1b[{style}m{line}\x1b[0m" if style and self._redraws else line, flush=True)
