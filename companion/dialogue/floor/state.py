"""All that the floor remembers, and the inputs that come to it from the companion's own side."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from companion.language.interpret import Meaning, Question, Sense
from companion.prompts import Claim
from companion.prompts.replies import Source


@dataclass(frozen=True)
class Circumstances:
    has_ear: bool = False
    has_speaker: bool = False
    has_pages: bool = False
    push_to_talk: bool = False  # a screen reader is a voice that cannot be muted
    hears_over_voice: bool = False
    patience: float = 1.0
    least_silence: float = 0.0  # that may end this player's story
    idle_s: float | None = None  # how long a required question waits, hands-free, before a reminder


@dataclass(frozen=True)
class Kept:
    """What a question had gathered when it was interrupted. It is handed back when the question is put again."""

    speech: str = ""
    clipped: bool = False
    claims: tuple[Claim[Any], ...] = ()
    raced_s: float = 0.0


@dataclass(frozen=True)
class Ask:
    question: Question
    circumstances: Circumstances
    kept: Kept
    is_quiet: bool = False  # it is put again after an aside, with no tone


@dataclass(frozen=True)
class Spoke:
    """The companion has given the loudspeaker something to say."""


@dataclass(frozen=True)
class Tick:
    """The earliest timer is due."""


class Timer(Enum):
    ANNOUNCE = auto()
    NUDGE = auto()
    END = auto()
    TIMEOUT = auto()
    LIMIT = auto()
    TAKE_UP = auto()
    REMIND = auto()


@dataclass(frozen=True)
class Pressed:
    meaning: Meaning
    source: Source
    seat: int | None = None
    words: str = ""  # if it was typed
    sense: Sense | None = None  # of those words


@dataclass
class Listening:
    """One question, from when it is put until it is answered or interrupted."""

    question: Question
    kept: Kept
    awaits_push: bool
    is_quiet: bool = False
    opened: float | None = None  # None until the loudspeaker is quiet
    ear_opened: float | None = None  # if that was before then
    asked: float | None = None  # when the last line began to be heard
    first_session: int = 0  # the loudspeaker's reports carry it
    is_holding: bool = False  # the voice has stopped for somebody whose words are not known yet
    needless_holds: int = 0
    has_reminded: bool = False
    deadline: float | None = None  # for anybody to begin
    typing_until: float = 0.0
    timers: Mapping[Timer, float] = field(default_factory=dict)
    is_speaking: bool = False  # a phrase has begun that is not yet decoded
    heard: Sense | None = None
    pressed: Pressed | None = None  # it waits for the phrase under way
    called: tuple[Claim[Any], ...] = ()  # in a race, by voice
    keyed: tuple[Claim[Any], ...] = ()  # and by any other means


@dataclass
class Floor:
    circumstances: Circumstances = field(default_factory=Circumstances)
    listening: Listening | None = None
    session: int = 0  # the ear's and the loudspeaker's reports carry it, so that a late one is dropped
    has_spoken: bool = False  # the loudspeaker has been used since the ear last opened
    free_since: float | None = None  # sound from here on is neither the companion's nor part of an answer
    last_key: tuple[str, float] | None = None  # that answered a question, and when
    rush_until: float = 0.0  # fingers may still be tapping for a race that is over

    @property
    def next_timer(self) -> float | None:
        return min(self.listening.timers.values(), default=None) if self.listening else None
