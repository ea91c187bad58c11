"""What a listener reports. `tag` is the one that it was given when it was told to listen."""

from dataclasses import dataclass

from speech.errors import SpeechError
from speech.recognition.utterance import Utterance


@dataclass(frozen=True)
class Speaking:
    tag: int


@dataclass(frozen=True)
class Interrupting:
    """The sound under way is surely a player's speech, and reason enough for the voice to stop."""

    tag: int


@dataclass(frozen=True)
class Paused:
    tag: int
    utterance: Utterance  # everything since listening began
    since: float  # when the voice stopped
    speaking: bool = False  # another phrase has begun meanwhile


@dataclass(frozen=True)
class Dismissed:
    """All that has been reported under this tag was background."""

    tag: int


@dataclass(frozen=True)
class Trouble:
    error: SpeechError
    fatal: bool


@dataclass(frozen=True)
class Recovered:
    """A lost microphone is back."""


Report = Speaking | Interrupting | Paused | Dismissed | Trouble | Recovered
