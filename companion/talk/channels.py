"""The ways in and out that one run of the program has."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from companion.talk.displays import Display, Terminal
from companion.talk.inbox import Inbox
from companion.talk.keyboard import Keyboard
from companion.talk.prompt import Prompt
from companion.talk.scripts import Script
from speech.utterance import Expectation
from speech.voice.speaker import Speaker


class Ear(Protocol):
    def listen(self, tag: int, expectation: Expectation, since: float) -> None: ...

    def stop(self) -> None: ...


@dataclass
class Channels:
    inbox: Inbox
    displays: list[Display] = field(default_factory=list)
    speaker: Speaker | None = None
    ear: Ear | None = None
    script: Script | None = None
    keyboard: Keyboard | None = None
    screen: Terminal | None = None  # a terminal that one player at a time can look at
    unknown_words: Callable[[list[str]], list[str]] = lambda _: []
    prompt_watchers: list[Callable[[int, Prompt], None]] = field(default_factory=list)
    hurried: bool = False  # nobody is following in real time, so pauses are skipped

    def emit(self, event: str, /, **fields: object) -> None:
        for display in self.displays:
            display.show({"event": event, **fields})
