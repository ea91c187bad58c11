"""ANNAOTTO played with cardboard. The table applies the rules; only the placings are kept here."""

from dataclasses import dataclass, replace
from typing import Self

from rules.annaotto.faces import Face
from rules.annaotto.moves import Finished
from rules.contract import Action, Event, GameOver, Illegal, Seat, SeatView, View, require


@dataclass(frozen=True)
class GoOut(Action):
    seat: Seat


@dataclass(frozen=True)
class Boxed:
    players: int
    placings: bool
    places: tuple[tuple[Seat, ...], ...] = ()
    winners: tuple[Seat, ...] | None = None

    @property
    def playing(self) -> list[Seat]:
        return [seat for seat in range(self.players) if not any(seat in place for place in self.places)]

    def legal_actions(self) -> list[Action]:
        return [GoOut(seat) for seat in self.playing if self.winners is None]

    def apply(self, action: Action) -> tuple[Self, list[Event]]:
        require(self.winners is None, "game_is_over")
        if not isinstance(action, GoOut) or action.seat not in self.playing:
            raise Illegal("not_now")
        state = replace(self, places=(*self.places, (action.seat,)))
        finished = Finished(action.seat, len(state.places))
        if self.placings and len(state.playing) > 1:
            return state, [finished]
        places = (*state.places, tuple(state.playing))
        return replace(state, places=places, winners=places[0]), [finished, GameOver(places[0])]

    def view(self, seat: Seat | None = None) -> View[Face]:
        finishers = [place[0] for place in self.places[: None if self.winners is None else -1]]
        return View(turn=None, seats=tuple(SeatView(out=own in finishers) for own in range(self.players)))
