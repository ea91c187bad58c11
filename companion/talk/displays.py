"""Where events are shown: a terminal, or one JSON object a line."""

import json
import sys
from collections.abc import Mapping
from typing import Any, Protocol

from companion.files import printable
from companion.wording import Wording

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
    def __init__(self, wording: Wording, redraws: bool, shows_everything: bool = False) -> None:
        """Without `redraws` it writes plain lines and never takes one back, as screen readers and logs need."""
        self._wording, self.redraws, self._shows_everything = wording, redraws, shows_everything
        self._kept: list[str] = []  # what survives clearing the screen

    def show(self, event: Shown) -> None:
        match event["event"]:
            case "say":
                line = f"{event.get('picture', '') * self.redraws} {event['text']}".strip()
                self._write(line)
                self._kept += [] if event.get("secret") else [line]
            case "heard":
                self._kept = []
                if event["spoken"] and (self._shows_everything or not event["secret"]):
                    self._write(self._wording.line("talk.caption", text=event["text"]), style="2")
            case "picture":
                self._write(event["emoji"])
            case "verdict":
                line = self._wording.line(f"verdicts.{event['verdict']}", name=event["player"])
                self._write(line, style="1")
                self._kept.append(line)
                if event.get("continuation") and event["verdict"] == "pass" and self.redraws:
                    self._write(self._wording.line("talk.new_piece", text=event["continuation"]), style="2")
            case "listening" if event["microphone"] and self.redraws:
                self._write(self._wording.line("talk.listening"), style="32")
            case "conceal" if not self._shows_everything:
                self.clear()

    def show_privately(self, text: str) -> None:
        self._write(text, style="1")

    def clear(self) -> None:
        if self.redraws:
            sys.stdout.write("\x1b[2J\x1b[3J\x1b[H")  # the scrollback too
            for line in self._kept[-6:]:
                self._write(line)

    def _write(self, line: str, style: str = "") -> None:
        line = printable(line)
        print(f"\x1b[{style}m{line}\x1b[0m" if style and self.redraws else line, flush=True)
