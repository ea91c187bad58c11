"""Continua la storia: each player lays a card and tells its part, until the hands are empty."""

from companion.games.continua.host import ContinuaHost
from companion.games.kit.description import Game, wording_of
from companion.games.kit.labels import PictureLabels
from companion.games.kit.options import OPEN_HANDS
from rules.cards import HAND_SIZE, Lay
from rules.continua import Continua
from rules.contract import Pass
from rules.story import Amend, Tell

GAME = Game(
    name="continua",
    emoji="📖",
    seats=range(2, 9),
    options=(OPEN_HANDS,),
    start=lambda setup, number, _: Continua.start(setup.deal(number)),
    actions=(Lay, Tell, Amend, Pass),
    labels=PictureLabels,
    host=ContinuaHost,
    wording=wording_of(__name__),
    cards_a_player=HAND_SIZE,
    has_hands=True,
)
