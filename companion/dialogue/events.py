"""What screens, pages and --json are told. Public information only. Names and fields are part of the JSON output."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import ClassVar

from companion.dialogue.scenes import Look


@dataclass(frozen=True)
class Event:
    left_out_if_unset: ClassVar[tuple[str, ...]] = ()
    for_pages: ClassVar[tuple[str, ...]] = ()

    def as_json(self) -> dict[str, object]:
        name = re.sub("(?<=.)(?=[A-Z])", "_", type(self).__name__).lower()
        record: dict[str, object] = {"event": name}
        for own in fields(self):
            value = getattr(self, own.name)
            is_unset = own.name in self.left_out_if_unset and value == own.default
            if not is_unset and own.name not in self.for_pages:
                record[own.name] = value
        return record


@dataclass(frozen=True)
class Say(Event):
    left_out_if_unset = ("secret", "picture", "local")
    text: str
    secret: bool = False  # for everyone's ears now, but it is not repeated and does not stay on a screen
    picture: str = ""
    local: bool = False  # for the room, and not for whoever may be watching over the network


@dataclass(frozen=True)
class Tone(Event):
    name: str


@dataclass(frozen=True)
class Listening(Event):
    player: str | None
    microphone: bool


@dataclass(frozen=True)
class Heard(Event):
    player: str | None
    text: str
    spoken: bool
    secret: bool


@dataclass(frozen=True)
class Understood(Event):
    text: str
    kind: str
    about: Mapping[str, object] = field(default_factory=dict)  # `card`, `game` or `players`

    def as_json(self) -> dict[str, object]:
        return {"event": "understood", "text": self.text, "as": self.kind, **self.about}


@dataclass(frozen=True)
class Conceal(Event):
    pass


@dataclass(frozen=True)
class Rate(Event):
    rate: int


@dataclass(frozen=True)
class Picture(Event):
    emoji: str


@dataclass(frozen=True)
class Web(Event):
    url: str


@dataclass(frozen=True)
class Seat(Event):
    player: str
    code: str
    url: str


@dataclass(frozen=True)
class GameStarted(Event):
    game: str
    players: Sequence[str]
    saved_as: str


@dataclass(frozen=True)
class NextGame(Event):
    number: int


@dataclass(frozen=True)
class Turn(Event):
    player: str


@dataclass(frozen=True)
class Verdict(Event):
    left_out_if_unset = ("continuation",)
    for_pages = ("cards", "disputed")
    player: str
    verdict: str
    faulty: Sequence[int]
    pieces: Sequence[str] = ()
    continuation: str | None = None  # a bot has none
    cards: Sequence[Look | None] = ()  # of the pieces that the table has just heard, or is about to
    disputed: int | None = None


@dataclass(frozen=True)
class Overruled(Event):
    player: str
    verdict: str


@dataclass(frozen=True)
class Eliminated(Event):
    player: str


@dataclass(frozen=True)
class Call(Event):
    call: str


@dataclass(frozen=True)
class Undone(Event):
    pass


@dataclass(frozen=True)
class Redone(Event):
    pass


@dataclass(frozen=True)
class GameOver(Event):
    winners: Sequence[str]


@dataclass(frozen=True)
class MatchOver(Event):
    winners: Sequence[str]
