"""Due mazzi: draw from either stock and go on with the story, until three piles show one colour."""

from companion.games.due_mazzi.host import DueMazziHost
from companion.games.kit.description import Game, wording_of
from companion.games.kit.labels import PictureLabels
from rules.cards import Name, RunOut
from rules.due_mazzi import DrawFrom, DueMazzi
from rules.story import Amend, Tell

GAME = Game(
    name="due-mazzi",
    emoji="🥞",
    seats=range(3, 9),
    start=lambda setup, number, _: DueMazzi.start(setup.deal(number)),
    actions=(DrawFrom, Name, Tell, Amend, RunOut),
    labels=PictureLabels,
    host=DueMazziHost,
    wording=wording_of(__name__),
    cards_a_player=2,
    has_points=True,
)
