"""Pizza!: when a card of your colour is named, be the first to shout your own."""

from companion.games.kit.description import Game, wording_of
from companion.games.kit.labels import PictureLabels
from companion.games.kit.options import OPEN_HANDS, UNTIMED
from companion.games.pizza.host import DEALER_NAMES, PizzaHost
from rules.cards import Name
from rules.pizza import Pizza, Race

GAME = Game(
    name="pizza",
    emoji="🍕",
    seats=range(3, 7),
    options=(OPEN_HANDS, UNTIMED, DEALER_NAMES),
    start=lambda setup, number, _: Pizza.start(setup.deal(number)),
    actions=(Name, Race),
    labels=PictureLabels,
    host=PizzaHost,
    wording=wording_of(__name__),
    cards_a_player=2,
    has_hands=True,
    has_points=True,
)
