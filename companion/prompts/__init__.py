"""What the companion can wait for: a choice, free speech, a race, or just a moment. Data only."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import ClassVar, Generic, TypeVar

from companion.prompts.intents import Intent
from companion.prompts.scenes import Look
from companion.prompts.wanted import Wanted
from speech.recognition.protocol import VoicePrint

Value = TypeVar("Value", covariant=True)


@dataclass(frozen=True)
class Button:
    label: str
    seat: int | None = None  # offered to this seat alone, and as secret as its hand
    key: str = ""  # by default, its number among the buttons
    picture: str = ""
    card: Look | None = None
    owner: int | None = None  # of the card, if it is another player's
    not_for: int | None = None  # a seat that has no use for it
    for_table: bool = False  # on no seat's page


@dataclass(frozen=True, eq=False)
class Answer(Generic[Value]):
    value: Value  # what the asker gets
    id: str  # what a page sends; unique in its prompt
    ways: Sequence[str] = ()  # of saying it; never read out
    button: Button | None = None
    about: Mapping[str, object] = field(default_factory=dict)  # for the `understood` event
    is_consent: bool = False  # only words that plainly say yes can give it
    description: str = ""  # what it is like, for whoever does not know its name
    decides: bool = False  # claiming it ends a race


@dataclass(frozen=True)
class Claim(Generic[Value]):
    """One answer in a race."""

    value: Value
    time: float  # from the start of the race
    sure: bool = True  # false when voices overlapped so much that the order is a guess
    near_miss: bool = False
    speaker: str | None = None
    voice_print: VoicePrint | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Turn:
    name: str
    seat: int


class Manner(Enum):
    REQUIRED = auto()  # asked again until it is answered
    OPTIONAL = auto()  # other talk is no answer, and a script keeps a line that is none for the next prompt
    CHECK = auto()  # optional, and any other talk lets it lapse
    UNANNOUNCED = auto()  # optional, with no tone and no `listening`: the companion just leaves room
    AMBIENT = auto()  # optional, while the table talks among itself: a script's line is used up in any case

    @property
    def is_asked(self) -> bool:
        """Whatever is said next is likely to be about it."""
        return self in (Manner.REQUIRED, Manner.OPTIONAL, Manner.CHECK)

    @property
    def may_be_skipped(self) -> bool:
        return self in (Manner.OPTIONAL, Manner.CHECK, Manner.UNANNOUNCED)


class Privacy(Enum):
    PUBLIC = auto()
    SECRET = auto()  # what is said must not be captioned
    PRIVATE = auto()  # what is typed is not even passed on


@dataclass(frozen=True, kw_only=True)
class Prompt(Generic[Value]):
    takes_speech: ClassVar[bool] = False
    is_race: ClassVar[bool] = False

    question: str = ""  # said first, and again on request
    turn: Turn | None = None  # None for anybody
    answers: Sequence[Answer[Value]] = ()
    help: str = ""  # how to answer, if the public buttons do not say it
    timeout: float | None = None  # how long to wait for anybody to begin
    manner: Manner = Manner.REQUIRED
    privacy: Privacy = Privacy.PUBLIC
    for_table: bool = False  # no seat's page can answer it
    typed: bool = False  # keys write a sentence at once
    exclusive: bool = False  # commands do not count
    waits_for_calm: bool = False  # after a race, fingers that are still tapping do not answer it
    read_as: Mapping[Intent, Value] = field(default_factory=dict)  # besides the answer whose id is the intent's name

    @property
    def seat(self) -> int | None:
        return self.turn.seat if self.turn else None

    @property
    def player(self) -> str | None:
        return self.turn.name if self.turn else None

    def buttons_for(self, seat: int | None) -> dict[str, Button]:
        """By their answers' ids. With no seat: the public ones."""
        owners = {seat, None} if self.seat in (None, seat) else {seat}
        own = {answer.id: answer.button for answer in self.answers if answer.button and answer.button.seat in owners}
        if seat is None:
            return own
        return {id_: button for id_, button in own.items() if not button.for_table and button.not_for != seat}

    def keys_for(self, seat: int | None) -> dict[str, str]:
        """The id of the answer that each key gives."""
        numbered = [id_ for id_, button in self.buttons_for(seat).items() if not button.key]
        lettered = {answer.button.key: answer.id for answer in self.answers if answer.button and answer.button.key}
        return dict(zip("123456789", numbered, strict=False)) | lettered


@dataclass(frozen=True, kw_only=True)
class Choose(Prompt[Value]):
    goes_by_own_words: bool = False  # the intents' examples know nothing of its subject
    is_first_of_several: bool = False  # what is said after "poi" is for the questions that follow


@dataclass(frozen=True, kw_only=True)
class Dictate(Prompt[Value]):
    takes_speech = True

    wanted: Wanted
    so_far: str = ""  # what the same speaker has already said in this turn
    hints: tuple[str, ...] = ()  # words that the recogniser may expect
    is_last_chance: bool = False  # no verdict follows after which the teller could carry on
    unfinished_s: float | None = None  # the silence that ends an unfinished answer, if it is not the usual one
    nudges: bool = True  # a soft tone in a long pause
    keep_audio: bool = False


@dataclass(frozen=True, kw_only=True)
class Compete(Prompt[Value]):
    """A race from the very end of the companion's voice. Nothing counts before, and nothing brings that forward."""

    is_race = True

    manner: Manner = Manner.AMBIENT
    everyone: bool = False  # it lasts until every deciding answer is claimed, and a script is asked for line after line
    starts_with_last_line: bool = False  # instead, where the ear can hear over the voice


@dataclass(frozen=True, kw_only=True)
class Pause(Prompt[None]):
    manner: Manner = Manner.UNANNOUNCED
