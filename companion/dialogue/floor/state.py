"""All that the floor remembers: the state of the voice, that of the ear, and what a question has gathered."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from companion.dialogue.floor.effects import Effect
from companion.dialogue.floor.inputs import Ask, Kept
from companion.dialogue.inputs import Stamp
from companion.prompts import Claim
from companion.prompts.interpretation import Interpretation


class VoiceState(Enum):
    ASKING = auto()
    HELD = auto()  # it has stopped asking, for somebody whose words are not known yet
    HELD_AT_END = auto()  # the same, but it had nothing left to say
    COUNTING_DOWN = auto()  # its last words before a race, which no voice stops
    QUIET = auto()
    REMINDING = auto()  # it may be saying again what was talked over
    REMINDER_HELD = auto()


ON_HOLD = (VoiceState.HELD, VoiceState.HELD_AT_END, VoiceState.REMINDER_HELD)


class EarState(Enum):
    SHUT = auto()  # until somebody pushes to talk
    OPEN = auto()
    HEARING = auto()  # a phrase has begun that is not yet decoded
    PRESS_WAITS = auto()  # a key or a tap waits for that phrase, so that no word is lost


class Timer(Enum):
    ANNOUNCE = auto()
    NUDGE = auto()
    END = auto()
    TIMEOUT = auto()
    LIMIT = auto()
    TAKE_UP = auto()
    REMIND = auto()


@dataclass
class Times:
    opened: float | None = None  # when the loudspeaker fell quiet
    ear_opened: float | None = None  # if that was before then
    last_line: float | None = None  # when the question itself began to be heard
    deadline: float | None = None  # for anybody to begin
    typing_until: float = 0.0


@dataclass
class Gathered:
    kept: Kept
    heard: Interpretation | None = None
    silence_s: float = 0.0  # that ends what was heard
    press: tuple[Interpretation, Stamp] | None = None
    called: tuple[Claim[Any], ...] = ()  # in a race, by voice
    keyed: tuple[Claim[Any], ...] = ()  # and by any other means


@dataclass
class OpenQuestion:
    """From when it is put until it is answered or interrupted."""

    ask: Ask
    voice: VoiceState
    ear: EarState
    first_session: int  # the loudspeaker's reports carry it
    gathered: Gathered
    times: Times = field(default_factory=Times)
    timers: Mapping[Timer, float] = field(default_factory=dict)
    needless_holds: int = 0


@dataclass
class Floor:
    question: OpenQuestion | None = None
    session: int = 0  # the ear's reports carry it, so that a late one is dropped
    has_spoken: bool = False  # the loudspeaker has been used since the ear last opened
    free_since: float | None = None  # sound from here on is neither the companion's nor part of an answer
    last_press: tuple[str, float] | None = None  # that answered a question, and when
    rush_until: float = 0.0  # fingers may still be tapping for a race that is over

    @property
    def next_timer(self) -> float | None:
        return min(self.question.timers.values(), default=None) if self.question else None


class FloorStep:
    """The state to come and the effects so far. It works on copies, so the state that it was given stays as it was."""

    def __init__(self, floor: Floor, question: OpenQuestion, now: float) -> None:
        self.times, self.gathered = replace(question.times), replace(question.gathered)
        self.question = replace(question, times=self.times, gathered=self.gathered)
        self.floor = replace(floor, question=self.question)
        self.prompt, self.circumstances, self.now = question.ask.prompt, question.ask.circumstances, now
        self.effects: list[Effect] = []

    @property
    def is_mid_phrase(self) -> bool:
        return self.question.ear in (EarState.HEARING, EarState.PRESS_WAITS)

    def set_timer(self, timer: Timer, time: float) -> None:
        self.question.timers = {**self.question.timers, timer: time}

    def cancel(self, *timers: Timer) -> None:
        self.question.timers = {timer: time for timer, time in self.question.timers.items() if timer not in timers}
