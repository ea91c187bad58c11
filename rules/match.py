"""P8: the score over several games."""

from collections.abc import Sequence
from typing import Literal

from rules.contract import Seat, leaders

Method = Literal["wins", "points"]


def match_scores(games: Sequence[Sequence[int]], method: Method) -> list[int]:
    """`games` holds each game's points by seat. G3: tied leaders are each credited a win."""
    seats = range(len(games[0]))
    if method == "points":
        return [sum(points[seat] for points in games) for seat in seats]
    return [sum(seat in leaders(points) for points in games) for seat in seats]


def match_winners(games: Sequence[Sequence[int]], method: Method) -> tuple[Seat, ...]:
    return leaders(match_scores(games, method))
