"""What --json is told of an exercise."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.prompts.events import PublicEvent


@dataclass(frozen=True)
class AttemptSaved(PublicEvent):
    json_name = "attempt"
    id: int
    exercise: str
    phase: str
    free: Sequence[str]
    cued: Sequence[str | None]
    mode: str
    helped_by: Sequence[str]


@dataclass(frozen=True)
class CueGiven(PublicEvent):
    json_name = "cue"
    unit: int
    kind: str


@dataclass(frozen=True)
class Span(PublicEvent):
    span: int
    mode: str


@dataclass(frozen=True)
class Naming(PublicEvent):
    named: int
    pictures: int
    mode: str
