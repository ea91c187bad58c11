"""Who sits at the table, and whether they can play the chosen game with the chosen deck."""

import re
from collections.abc import Sequence

from companion.errors import Problem
from companion.files import printable
from companion.games import GAMES
from companion.saving.setup import Player, Setup
from companion.wording import Wording
from speech.language.language import plain

LONGEST_NAME = 30


def names_in(text: str, wording: Wording, spoken: bool = False) -> list[str]:
    """ "Anna, Luca e Sara". A recogniser may give no commas, and then each word is a name."""
    words = wording.section("words")
    text = re.sub(rf"\b(?:{'|'.join(words['before_names'])})\b", "", text.rpartition(":")[2], flags=re.IGNORECASE)
    parts = re.split(rf"[,;.!?]|\s(?:{'|'.join(words['between_names'])})\s", text, flags=re.IGNORECASE)
    if spoken and "," not in text:
        parts = [word for part in parts for word in part.split()]
    for name in {part.strip().lower() for part in parts} & set(words["myself"]):
        raise Problem("name_needed", name=name)
    return [name.title() if name.islower() else name for part in parts if (name := part.strip())]


def seated(names: Sequence[str], bots: int, wording: Wording) -> tuple[Player, ...]:
    people = [printable(name) for name in names]
    for place, name in enumerate(people):
        if not re.search(r"\w", name) or len(name) > LONGEST_NAME:
            raise Problem("bad_name", name=name[:LONGEST_NAME], most=LONGEST_NAME)
        if plain(name) in map(plain, people[:place]):
            raise Problem("repeated_name", name=name)
    free = [name for name in wording.section("bots")["names"] if plain(name) not in map(plain, people)]
    return (*map(Player, people), *(Player(name, bot=True) for name in free[:bots]))


def check_setup(setup: Setup, wording: Wording) -> None:
    game, players = GAMES[setup.game], len(setup.players)
    title, needed = wording.section(game.section)["title"], game.cards_a_player * players
    if players not in game.seats:
        raise Problem("table_size", title=title, fewest=game.seats[0], most=game.seats[-1], count=players)
    if setup.real and any(player.bot for player in setup.players):
        raise Problem("bots_hold_no_cardboard")
    if len(setup.all_cards) < needed:
        raise Problem("deck_too_small", title=title, players=players, needed=needed, count=len(setup.all_cards))
