"""What knowing the wanted speech adds to the reading of some words."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from companion.prompts.intents import Intent
from speech.listening.turn_ending import Closure

PLAINLY_FITS = 1.0  # as words do that name the card


class SpeechReader(ABC):
    intents: tuple[Intent, ...] = (Intent.STORY,)  # that count as the wanted speech
    is_story = True  # remarks made in the middle of it are taken out
    keeps_everything = False  # but a clear request

    @abstractmethod
    def fit(self, text: str) -> float:
        """How much likelier these words are to be the wanted speech, as log odds."""

    @abstractmethod
    def closure(self, text: str) -> Closure: ...

    def adds_to(self, told: str, more: str) -> bool:
        """Whether `more` plainly has something of the wanted speech that `told` lacks."""
        return self.fit(more) >= PLAINLY_FITS > (self.fit(told) if told else 0)

    def about(self, text: str) -> Mapping[str, object]:
        """For the `understood` event."""
        return {}

    def seams(self, text: str) -> Mapping[int, float]:
        """Places where something new is known to begin, with the log odds that this adds."""
        return {}

    def known_until(self, text: str) -> int:
        """Nothing before this place is a remark."""
        return 0

    def is_quoted(self, request: str, is_set_phrase: bool) -> bool:
        """Whether what looks like a request is only the story being retold."""
        return False
