"""The ways in and out that one run of the program has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from companion.talk.displays import Display, Terminal
from companion.talk.inbox import Inbox
from companion.talk.keyboard import Keyboard
from companion.talk.prompt import Prompt
from companion.talk.scripts import Script
from speech.utterance import Expectation
from speech.voice.speaker import Speaker

ALL_SEATED = "all_seated"  # an answer that the pages give by themselves, once everybody has joined


class Ear(Protocol):
    def listen(self, tag: int, expectation: Expectation, since: float) -> None: ...

    def stop(self) -> None: ...


class Pages(Protocol):
    """The web pages of the table and of its seats."""

    def offer(self, prompt: Prompt) -> None: ...

    def show_game(self, scenes: Mapping[int | None, Any]) -> None:
        """What each seat may see; under None, what everyone may."""

    def whisper(self, seat: int, text: str) -> None: ...

    def has_seat(self, seat: int) -> bool: ...

    def invite(self, aloud: bool) -> None:
        """Gives out the codes of the seats that nobody has joined."""


class BetterEar(Protocol):
    """A more accurate recogniser, which can be fetched during a game."""

    def offer(self) -> None: ...

    def take_over(self) -> None:
        """Between games: if it has arrived, listening goes on with it."""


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
    headphones: Speaker | None = None  # a second device, worn by one player at a time
    pages: Pages | None = None
    better_ear: BetterEar | None = None
    hurried: bool = False  # nobody is following in real time, so pauses are skipped

    def emit(self, event: str, /, **fields: object) -> None:
        for display in self.displays:
            display.show({"event": event, **fields})
