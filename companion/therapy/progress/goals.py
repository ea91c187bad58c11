"""A measurable goal, and how each visit stands against it. docs/practice.md defines the figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from msgspec import Struct

from companion.therapy.attempt import Attempt, Mode
from companion.therapy.progress.history import after_practice, first_tries

GoalExercise = Literal["naming", "retell", "pictures", "order", "question"]


class Goal(Struct, frozen=True):
    """So many `right` unaided `out_of` so many, in so many `visits` running. It is stored as JSON."""

    exercise: GoalExercise
    right: int
    out_of: int
    visits: int
    targets: tuple[str, ...] = ()  # words, or stories' titles; with none, any will do
    mode: Mode = "test"

    def is_about(self, attempt: Attempt) -> bool:
        return not self.targets or attempt.heard.item in self.targets


@dataclass(frozen=True)
class Tally:
    right: int
    of: int

    @property
    def share(self) -> float:
        return self.right / self.of


@dataclass(frozen=True)
class Standing:
    visit: int
    counted: Tally | None
    practised: Tally | None
    unpractised: Tally | None
    is_met: bool | None  # None with too few items, which neither adds to a run nor breaks it
    is_open: bool  # some of it awaits her review


@dataclass(frozen=True)
class Progress:
    goal: Goal
    standings: list[Standing]
    given_away_at: list[int]  # the visits of which something does not count, having been practised first

    @property
    def run(self) -> int:
        """The latest visits running that have met it."""
        return next((run for _, run in reversed(self._runs)), 0)

    @property
    def reached_at(self) -> int | None:
        return next((visit for visit, run in self._runs if run >= self.goal.visits), None)

    @property
    def _runs(self) -> list[tuple[int, int]]:
        judged = [standing for standing in self.standings if standing.is_met is not None]
        runs = accumulate(judged, lambda run, standing: run + 1 if standing.is_met else 0, initial=0)
        return list(zip((standing.visit for standing in judged), list(runs)[1:], strict=True))


def progress_of(goal: Goal, attempts: Sequence[Attempt], visits: Sequence[int]) -> Progress:
    """What was done at home is unsupervised, so it only makes an item a practised one."""
    practised, standings = after_practice(attempts), []
    # Practice gives the answers away for the rest of its visit, but a test tells practice nothing.
    given_away = {id_ for visit in visits for id_ in after_practice(one for one in attempts if one.visit == visit)}
    in_its_mode = (one for one in attempts if one.heard.mode == goal.mode)
    tries = [one for one in first_tries(in_its_mode, goal.exercise) if not one.heard.homework]
    for visit in visits:
        if own := [one for one in tries if one.visit == visit and one.id not in given_away]:
            aimed = list(filter(goal.is_about, own))
            counted = _tally(aimed)
            is_enough = counted and counted.of >= goal.out_of
            is_met = counted.right * goal.out_of >= goal.right * counted.of if counted and is_enough else None
            known, new = ([one for one in own if (one.id in practised) == wanted] for wanted in (True, False))
            is_open = any(one.awaits_review for one in aimed)
            standings.append(Standing(visit, counted, _tally(known), _tally(new), is_met, is_open))
    spoilt = {one.visit for one in tries if one.id in given_away and goal.is_about(one)}
    return Progress(goal, standings, [visit for visit in visits if visit in spoilt])


def _tally(attempts: Sequence[Attempt]) -> Tally | None:
    units = sum(len(attempt.heard.units) for attempt in attempts)
    return Tally(sum(attempt.recalled for attempt in attempts), units) if units else None
