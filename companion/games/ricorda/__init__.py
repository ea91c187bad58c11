"""Ricorda la storia: retell the whole story, add a piece, and be the last one in."""

from companion.games.kit.description import Game, wording_of
from companion.games.kit.labels import PictureLabels
from companion.games.ricorda.host import RicordaHost
from companion.games.ricorda.options import COOPERATIVE, LIVES, VISIBLE_ROW
from companion.saving.setup import Setup
from rules.cards import Name
from rules.contract import Event
from rules.ricorda import Forget, Ricorda
from rules.story import Amend, Tell


def _start(setup: Setup, number: int, before: Ricorda | None) -> tuple[Ricorda, list[Event]]:
    deal = setup.deal(number, before.stock if before else None)
    return Ricorda.start(deal, LIVES.of(setup), VISIBLE_ROW.of(setup), COOPERATIVE.of(setup))


GAME = Game(
    name="ricorda",
    emoji="🧠",
    seats=range(2, 9),
    options=(LIVES, VISIBLE_ROW, COOPERATIVE),
    start=_start,
    actions=(Name, Tell, Amend, Forget),
    labels=PictureLabels,
    host=RicordaHost,
    wording=wording_of(__name__),
    cards_a_player=1,
)
