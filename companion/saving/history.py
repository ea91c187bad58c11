"""Every position of a sitting, from its first deal to now. A step is written down before it takes effect."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec

from companion.saving.journal import Move, NextGame, Step, Undo
from companion.saving.rulebook import Rulebook
from companion.saving.setup import Setup
from rules.contract import Action, Event, State

GameState = TypeVar("GameState", bound=State)


@dataclass(frozen=True)
class Position(Generic[GameState]):
    game_number: int
    state: GameState
    events: tuple[Event, ...]  # those that led here
    actions: tuple[Action, ...] = ()
    follows: bool = False
    heard: str = ""


class History(Generic[GameState]):
    def __init__(self, setup: Setup, rulebook: Rulebook) -> None:
        self.setup, self._start = setup, rulebook.start
        self._kinds = {kind.__name__: kind for kind in rulebook.actions}
        self.write: Callable[[Step], None] = lambda _: None
        state, events = self._start(setup, 0, None)
        self.positions: list[Position[GameState]] = [Position(0, state, tuple(events))]

    @property
    def now(self) -> Position[GameState]:
        return self.positions[-1]

    def play(self, actions: Iterable[Action], follows: bool = False, heard: str = "") -> None:
        """All of the actions or, if one is Illegal, none."""
        written = tuple({"type": type(action).__name__, **msgspec.to_builtins(action)} for action in actions)
        self.take(Move(written, follows, heard))

    def next_game(self) -> None:
        self.take(NextGame())

    def latest(self, wanted: Callable[[Position[GameState]], bool]) -> int | None:
        """The index of the latest such position, the first deal aside."""
        return next((index for index in range(len(self.positions) - 1, 0, -1) if wanted(self.positions[index])), None)

    def undo_from(self, index: int) -> None:
        self.take(Undo(len(self.positions) - index))

    def events(self, this_game_only: bool = False) -> list[Event]:
        first = self.now.game_number if this_game_only else 0
        return [event for position in self.positions if position.game_number >= first for event in position.events]

    def results(self) -> list[GameState]:
        """The last state of each finished game."""
        last = {position.game_number: position.state for position in self.positions}
        return [state for state in last.values() if state.winners is not None]

    def take(self, step: Step) -> None:
        if isinstance(step, Undo):
            if not 0 < step.count < len(self.positions):
                raise ValueError(step)
            self.write(step)
            del self.positions[-step.count :]
        else:
            position = self._after(step)
            self.write(step)
            self.positions.append(position)

    def _after(self, step: Move | NextGame) -> Position[GameState]:
        number, state = self.now.game_number, self.now.state
        if isinstance(step, NextGame):
            state, events = self._start(self.setup, number + 1, state)
            return Position(number + 1, state, tuple(events), follows=bool((number + 1) % self.setup.games))
        actions, events = tuple(map(self._action_from, step.actions)), []
        for action in actions:
            state, caused = state.apply(action)
            events += caused
        return Position(number, state, tuple(events), actions, step.follows, step.heard)

    def _action_from(self, fields: dict[str, Any]) -> Action:
        return msgspec.convert(fields, self._kinds[fields["type"]])
