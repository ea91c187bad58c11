"""The game as each page may see it, built from that seat's view alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from companion.hosts.host import Host, Look
from rules.contract import Seat


@dataclass(frozen=True)
class SeatScene:
    name: str
    bot: bool
    holds: int
    score: int | None
    out: bool
    hand: list[Look]
    showing: list[Look]


@dataclass(frozen=True)
class Scene:
    game: str
    title: str
    turn: Seat | None
    seats: list[SeatScene]
    centre: list[Look]
    stocks: tuple[int, ...] = ()
    stock_top: Look | None = None
    colour: str = ""
    winners: tuple[Seat, ...] | None = None
    story: Sequence[dict[str, str]] = ()
    open_hands: bool = False


def scenes(host: Host[Any]) -> dict[Seat | None, Scene]:
    return {seat: _scene(host, seat) for seat in (None, *host.people)}


def _scene(host: Host[Any], seat: Seat | None) -> Scene:
    view, setup = host.state.view(seat), host.setup

    def hand_of(own: Seat) -> list[Look]:
        seen = host.state.view(own) if setup.open_hands and own in host.people else view
        return [] if setup.real else [host.look(card) for card in seen.seats[own].hand]

    story = [
        {"teller": host.name_of(piece.seat), "text": piece.text, "emoji": host.look(piece.card).emoji}
        for piece in host.open_story()
    ]
    has_score = host.has_points or setup.lives > 1
    seats = [
        SeatScene(
            player.name,
            player.bot,
            about.holds,
            about.score if has_score else None,
            about.out,
            hand_of(own),
            [host.look(card) for card in about.showing],
        )
        for own, (player, about) in enumerate(zip(setup.players, view.seats, strict=True))
    ]
    centre, stock_top = [host.look(card) for card in view.centre], view.stock_top and host.look(view.stock_top)
    return Scene(
        host.name,
        host.line("title"),
        view.turn,
        seats,
        centre,
        view.stocks,
        stock_top,
        view.colour,
        host.state.winners,
        story,
        setup.open_hands,
    )
