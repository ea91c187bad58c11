"""Who sits at the table, and whether they can play the chosen game with the chosen deck."""

import re
from collections.abc import Sequence
from dataclasses import replace

from companion.errors import Problem
from companion.files import printable
from companion.games import GAMES
from companion.saving.household import load_household
from companion.saving.setup import Player, Setup
from companion.wording import Wording
from speech.language.language import plain

LONGEST_NAME = 30


def seated(names: Sequence[str], bots: int, wording: Wording) -> tuple[Player, ...]:
    people = [printable(name) for name in names]
    for place, name in enumerate(people):
        if not re.search(r"\w", name) or len(name) > LONGEST_NAME:
            raise Problem("bad_name", name=name[:LONGEST_NAME])
        if plain(name) in map(plain, people[:place]):
            raise Problem("repeated_name", name=name)
    free = [name for name in wording.section("bots")["names"] if plain(name) not in map(plain, people)]
    return (*map(Player, people), *(Player(name, bot=True) for name in free[:bots]))


def with_known_levels(players: Sequence[Player]) -> tuple[Player, ...]:
    levels = load_household().levels
    return tuple(replace(player, level=levels.get(plain(player.name), player.level)) for player in players)


def next_table(setup: Setup) -> tuple[Player, ...]:
    """Without those who have left, and with those who are waiting."""
    return (*(player for player in setup.players if not player.is_away), *setup.waiting)


def check_setup(setup: Setup, wording: Wording) -> None:
    game, players = GAMES.of(setup), len(setup.players)
    title, needed = game.title(wording), game.cards_a_player * players
    if players not in game.seats:
        raise Problem("table_size", title=title, fewest=game.seats[0], most=game.seats[-1], count=players)
    if setup.real and any(player.bot for player in setup.players):
        raise Problem("bots_hold_no_cardboard")
    if len(setup.all_cards) < needed:
        raise Problem("deck_too_small", title=title, players=players, needed=needed, count=len(setup.all_cards))


def with_enough_bots(setup: Setup, wording: Wording) -> Setup:
    lacking = GAMES.of(setup).seats[0] - len(setup.players)
    return with_more_bots(setup, lacking, wording) if lacking > 0 and setup.players and not setup.real else setup


def with_more_bots(setup: Setup, more: int, wording: Wording) -> Setup:
    people = tuple(player for player in setup.players if not player.bot)
    everybody = seated([player.name for player in people], len(setup.players) - len(people) + more, wording)
    return replace(setup, players=people + everybody[len(people) :])


def bots_asked_for(setup: Setup) -> int:
    """Not those that only make up the number."""
    game, people = GAMES.chosen_in(setup), sum(not player.bot for player in setup.players)
    return max(len(setup.players) - max(people, game.seats[0] if game else 0), 0)


def with_bots_that_fit(setup: Setup, bots: int, wording: Wording) -> Setup:
    game = GAMES.chosen_in(setup)
    room = game.seats[-1] - len(setup.players) if game else bots
    return with_more_bots(setup, max(min(bots, room), 0), wording) if setup.players else setup
