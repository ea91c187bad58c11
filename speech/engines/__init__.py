"""The small interface that both recognisers offer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from speech.audio import Samples


@dataclass(frozen=True)
class Phrase:
    text: str
    start: float  # seconds, on the clock of whoever fed the audio
    end: float


class Dictation(Protocol):
    """One turn of open speech, fed phrase by phrase while it is being spoken."""

    def begin(self, time: float) -> None: ...

    def feed(self, samples: Samples) -> None: ...

    def end(self, time: float) -> None: ...

    def phrases(self) -> list[Phrase]:
        """Everything said up to the last `end`."""


class Hearing(Protocol):
    """One short clip, which can be questioned several ways. Times count from the clip's start."""

    def freely(self) -> list[Phrase]:
        """Its words, one each, with nothing expected."""

    def expecting(self, phrases: Sequence[str]) -> list[Phrase]:
        """Its words, one each, leaning towards these phrases."""

    def prefers(self, phrase: str, decoys: Sequence[str]) -> bool:
        """Whether the clip is this phrase and none of the sound-alike decoys."""

    def voices(self, phrase: str, others: Sequence[str]) -> list[str]:
        """The phrase and, if a second voice under it says one of the others, that one too. The earlier comes first."""


class Recogniser(Protocol):
    name: str

    def dictation(self, hints: Sequence[str] = ()) -> Dictation:
        """`hints` are words likely to come up. Never pass a story that is being checked: it may be filled in."""

    def hear(self, clip: Samples) -> Hearing: ...

    def unknown_words(self, phrases: Sequence[str]) -> list[str]:
        """The words that this recogniser can never write."""
