"""What the companion is waiting for, and what it gets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from speech.utterance import Utterance

SILENCE = "silence"  # the meaning of a reply when time ran out


@dataclass(frozen=True)
class Choice:
    """An answer that has a button and a key."""

    label: str
    meaning: str
    seat: int | None = None  # offered to this seat alone, and as secret as its hand
    key: str = ""  # by default, its number among the choices
    picture: str = ""
    card: object = None  # how it looks, for the button


@dataclass(frozen=True)
class Prompt:
    question: str = ""  # said first, and again on request
    player: str | None = None  # whose turn it is to speak; None for anybody
    seat: int | None = None
    answers: Mapping[str, Sequence[str]] = field(default_factory=dict)  # meaning: ways of saying it; never read out
    help: str = ""  # how to answer, if the public choices do not say it
    # For free speech: how much silence ends it, given the text so far. Without it, only `answers` count.
    closing_silence: Callable[[str], float] | None = None
    hints: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = ()
    timeout: float | None = None  # how long to wait for anybody to begin
    optional: bool = False  # other talk is no answer, and a typed line that is none waits for the next prompt
    ambient: bool = False  # with `optional`: a scripted line is used up even if it is no answer
    quiet: bool = False  # no tone and no `listening`: the companion just leaves room
    race: bool = False  # listens from the very end of its own voice, and waits a moment for further calls
    secret: bool = False  # what is said must not be captioned
    private: bool = False  # what is typed is not even passed on
    typing: bool = False  # keys write a sentence at once
    nudges: bool = True  # a soft tone in a long pause
    keep_audio: bool = False
    number: int = 0  # a tap carries the number of the prompt that it answers, so that a late one is dropped

    def choices_for(self, seat: int | None) -> list[Choice]:
        """With no seat: the public ones."""
        open_to_all = seat is None or self.seat in (None, seat)
        return [choice for choice in self.choices if choice.seat == seat or (choice.seat is None and open_to_all)]

    def keyed_choices(self, seat: int | None) -> dict[str, Choice]:
        numbered = [choice for choice in self.choices_for(seat) if not choice.key]
        by_number = dict(zip("123456789", numbered, strict=False))
        return by_number | {choice.key: choice for choice in self.choices if choice.key}

    def accepts(self, meaning: str | None) -> bool:
        return meaning in self.answers or any(choice.meaning == meaning for choice in self.choices)


@dataclass(frozen=True)
class Reply:
    text: str = ""
    meaning: str | None = None
    utterance: Utterance | None = None  # when it was spoken
    live: bool = False  # from the microphone, where a turn may go on after a pause
    finished: bool = False  # the speaker said that they were done
    seat: int | None = None  # known only for a tap
    earlier: str = ""  # the start of `text` that `utterance` does not hold: it came before an interruption
    opened: float = 0.0  # when listening began, on the utterance's clock

    @property
    def clipped(self) -> bool:
        return self.utterance is not None and self.utterance.clipped
