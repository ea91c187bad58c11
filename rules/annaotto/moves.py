"""What players do in ANNAOTTO, what then happens, and the steps that a game can be waiting at."""

from dataclasses import dataclass
from typing import Literal

from rules.annaotto.faces import Face
from rules.contract import Action, Event, Seat

Cause = Literal["deal", "turn", "chain", "slowest", "no_tutti", "no_anna", "no_otto", "replacement"]
StepKind = Literal["draw", "effect", "orient", "turn", "drawn", "flip", "wild", "race"]


@dataclass(frozen=True)
class HouseRules:
    hand_size: int = 8
    placings: bool = False  # A16
    otto_on_otto: bool = False  # A6, read literally
    late_otto: bool = False  # A14
    safe_last_card: bool = False  # A15
    most_turns: int = 1000  # A18


@dataclass(frozen=True)
class Step:
    """One item of the game's agenda. "draw" and "effect" run by themselves; the others wait for `seat`."""

    kind: StepKind
    seat: Seat
    count: int = 0  # cards to draw, or flips left
    cause: Cause = "turn"
    victim: Seat = 0
    flipped: tuple[int, ...] = ()
    called: bool = False  # TUTTI


@dataclass(frozen=True)
class Orient(Action):
    """Takes the first of the cards just received into the hand."""

    seat: Seat
    turn_over: bool


@dataclass(frozen=True)
class Discard(Action):
    seat: Seat
    owner: Seat  # one's own card goes by its inward face, another's by its outward one
    place: int
    calls: tuple[str, ...] = ()


@dataclass(frozen=True)
class Draw(Action):
    seat: Seat


@dataclass(frozen=True)
class Settle(Action):
    seat: Seat


@dataclass(frozen=True)
class Flip(Action):
    seat: Seat
    place: int


@dataclass(frozen=True)
class Decree(Action):
    """The two choices that come with the ANNAOTTO card."""

    seat: Seat
    colour: str
    own_hand: bool


@dataclass(frozen=True)
class Slowest(Action):
    seat: Seat


@dataclass(frozen=True)
class LateCall(Action):
    seat: Seat
    call: str


@dataclass(frozen=True)
class Challenge(Action):
    seat: Seat  # who is said to have forgotten ANNA


@dataclass(frozen=True)
class Discarded(Event):
    seat: Seat
    owner: Seat
    face: Face


@dataclass(frozen=True)
class Called(Event):
    seat: Seat
    call: str


@dataclass(frozen=True)
class Received(Event):
    seat: Seat
    count: int
    cause: Cause


@dataclass(frozen=True)
class Flipped(Event):
    seat: Seat
    owner: Seat
    outward: Face


@dataclass(frozen=True)
class Decreed(Event):
    seat: Seat
    owner: Seat  # whose hand was flipped
    colour: str


@dataclass(frozen=True)
class Reversed(Event):
    pass


@dataclass(frozen=True)
class Skipped(Event):
    seat: Seat


@dataclass(frozen=True)
class Finished(Event):
    seat: Seat
    place: int  # from one


@dataclass(frozen=True)
class OutOfTurns(Event):
    pass
