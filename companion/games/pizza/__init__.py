"""Pizza!: when a card of your colour is named, be the first to shout your own."""

from companion.games.kit.description import Game, wording_of
from companion.games.kit.labels import PictureLabels
from companion.games.kit.options import OPEN_HANDS, UNTIMED
from companion.games.pizza.by_ear import ByEarHost
from companion.games.pizza.host import DEALER_NAMES, PizzaHost
from companion.saving.setup import Setup
from rules.cards import Name, RunOut
from rules.contract import Event
from rules.pizza import Pizza, Race
from rules.pizza_by_ear import Calls, Finish, PizzaByEar


def _is_by_ear(setup: Setup) -> bool:
    """Going round the table, or a match by points, needs to know whose each card is."""
    return setup.real and not setup.counts_cardboard and not UNTIMED.of(setup) and setup.match_by == "wins"


def _start(setup: Setup, number: int, _: object) -> tuple[Pizza | PizzaByEar, list[Event]]:
    return (PizzaByEar(len(setup.players)), []) if _is_by_ear(setup) else Pizza.start(setup.deal(number))


GAME = Game(
    name="pizza",
    emoji="🍕",
    seats=range(3, 7),
    options=(OPEN_HANDS, UNTIMED, DEALER_NAMES),
    start=_start,
    actions=(Name, Race, RunOut, Calls, Finish),
    labels=PictureLabels,
    host=lambda stage: ByEarHost(stage) if isinstance(stage.state, PizzaByEar) else PizzaHost(stage),
    wording=wording_of(__name__),
    cards_a_player=2,
    has_hands=True,
    has_points=True,
    leaves_points_to_players=_is_by_ear,
)
