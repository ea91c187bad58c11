"""What --json is told of an exercise."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.dialogue.events import Event


@dataclass(frozen=True)
class Attempt(Event):
    id: int
    exercise: str
    phase: str
    free: Sequence[str]
    cued: Sequence[str | None]


@dataclass(frozen=True)
class Cue(Event):
    unit: int
    kind: str


@dataclass(frozen=True)
class Span(Event):
    span: int


@dataclass(frozen=True)
class Naming(Event):
    named: int
    pictures: int
