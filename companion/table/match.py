"""Tells how a match of several games stands."""

from typing import Any

from companion.games.kit.description import Game
from companion.games.kit.stage import Stage
from companion.prompts import events
from rules.contract import SeatView
from rules.match import match_scores, match_winners


def tell_match(game: Game, stage: Stage[Any]) -> None:
    dialogue, setup, results = stage.dialogue, stage.setup, stage.history.results()
    latecomers = (SeatView[Any](),) * len(setup.players)
    games = [
        [
            view.score if game.counts_points(setup) else seat in state.winners
            for seat, view in enumerate((*state.view().seats, *latecomers)[: len(setup.players)])
        ]
        for state in results[-1 - setup.games_played_of_match(len(results) - 1) :]
    ]
    key = "table.match_points" if setup.match_by == "points" else "table.match_wins"
    scores = enumerate(match_scores(games, setup.match_by))
    lines = [dialogue.wording.line(key, name=stage.name_of(seat), count=score) for seat, score in scores]
    dialogue.say("table.match_so_far", count=len(games), scores=lines)
    if len(games) == setup.games:
        winners = stage.names_of(match_winners(games, setup.match_by))
        dialogue.say("table.match_winners", names=winners, count=len(winners))
        dialogue.emit(events.MatchOver(winners))
