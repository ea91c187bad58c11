"""What the table asks of a game's host. A host turns replies into actions and events into lines; it holds no state."""

from abc import ABC, abstractmethod
from enum import StrEnum
from typing import Generic

from companion.dialogue.conversation import Handler
from companion.games.kit.stage import Stage
from companion.games.kit.storytelling import Storytelling
from companion.saving.history import GameState
from rules.cards import Captured
from rules.contract import Event, GameOver, Passed, Reshuffled, Seat


class Host(ABC, Generic[GameState]):
    def __init__(self, stage: Stage[GameState]) -> None:
        self.stage, self.talk, self.setup, self.wording = stage, stage.talk, stage.setup, stage.wording
        self.story: Storytelling | None = None  # in a game that has one

    @property
    def state(self) -> GameState:
        return self.stage.state

    @abstractmethod
    async def take_turn(self) -> None:
        """Gets the next move from whoever owes it, and plays it."""

    def commands(self) -> dict[StrEnum, Handler]:
        return self.story.commands() if self.story else {}

    def shows_scores(self) -> bool:
        """In a game without points."""
        return False

    def standings(self) -> str:
        """In a game without points."""
        return self.wording.line("status.no_scores")

    def turn_line(self, seat: Seat) -> str:
        return self.wording.line("status.turn", name=self.stage.name_of(seat))

    def playable_line(self, seat: Seat) -> str:
        return self.stage.line("how")

    def line_for(self, event: Event) -> str:
        """What the table is told of an event; empty if it needs no telling."""
        match event:
            case Passed(seat):
                return self.wording.line("table.passed", name=self.stage.name_of(seat))
            case Reshuffled():
                return self.wording.line("table.reshuffled")
            case Captured(seat, count):
                return self.wording.line("table.captured", name=self.stage.name_of(seat), count=count)
            case GameOver(winners) if winners:
                return self.wording.line("table.winners", names=self.stage.names_of(winners), count=len(winners))
        return ""

    def is_essential(self, event: Event) -> bool:
        """Whether the next player cannot do without its line."""
        return False

    def recap(self, event: Event) -> str:
        """The event's line in the history of the game."""
        return (self.story.recap(event) if self.story else "") or self.line_for(event)

    def announce(self, event: Event) -> None:
        if self.story:
            self.story.announce(event)
        if line := self.line_for(event):
            self.talk.speak(line, essential=self.is_essential(event))
