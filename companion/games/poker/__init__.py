"""Poker: a story goes round for as long as somebody can follow its colour."""

from companion.games.kit.description import Game, wording_of
from companion.games.kit.labels import PictureLabels
from companion.games.kit.options import OPEN_HANDS
from companion.games.poker.host import PokerHost
from rules.cards import HAND_SIZE, Lay
from rules.contract import Pass
from rules.poker import Poker
from rules.story import Amend, Tell

GAME = Game(
    name="poker",
    emoji="🎴",
    seats=range(2, 9),
    options=(OPEN_HANDS,),
    start=lambda setup, number, before: Poker.start(setup.deal(number, before and before.stock)),
    actions=(Lay, Tell, Amend, Pass),
    labels=PictureLabels,
    host=PokerHost,
    wording=wording_of(__name__),
    cards_a_player=HAND_SIZE,
    has_hands=True,
    has_points=True,
)
