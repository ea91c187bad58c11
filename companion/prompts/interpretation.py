"""What some words were taken to mean. It is all that the floor learns of them."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from companion.prompts import Answer, Claim
from speech.listening.turn_ending import Closure
from speech.recognition.utterance import Utterance


class Remark(StrEnum):
    ASIDE = auto()
    UNCLEAR = auto()


Meaning = Answer[Any] | StrEnum  # the second is a command, a remark, or Keyword.FINISHED


@dataclass(frozen=True)
class Interpretation:
    words: str = ""  # all of them, as heard or typed
    meaning: Meaning | None = None
    speech: str = ""  # the free speech among them
    request: str = ""  # the words that gave the meaning, if they are not all
    closure: Closure = Closure.DECLARED
    finished: bool = False  # it closed with "ho finito"
    is_set_phrase: bool = True  # false where the meaning is only the likeliest one
    is_sure: bool = True  # enough to act on it unasked
    may_be_speech: bool = False  # of an unclear one
    likeliest: Meaning | None = None  # of an unclear one, where that is not the wanted speech
    was_nearly_taken: bool = False  # of an aside: in a quiet room it would have been a request
    guess: Answer[Any] | None = None  # a near miss
    claims: tuple[Claim[Any], ...] = ()  # in a race; their times are on the table's clock
    utterance: Utterance | None = None  # of the free speech
    began: float | None = None  # of a call
    speaker: str | None = None
    cuts_short: bool = False  # over the voice, it would be about the talking and not about the game
    is_bare_yes_or_no: bool = False

    @property
    def is_command(self) -> bool:
        return self.meaning is not None and not isinstance(self.meaning, Answer)
