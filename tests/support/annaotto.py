"""ANNAOTTO positions written out card by card. `python -m tests.support.annaotto ARGS` runs the program from ENDING."""

from dataclasses import replace

from companion.cli import main
from companion.games import GAMES
from companion.games.annaotto.options import house_rules
from rules.annaotto.faces import COLOURS, DESIGNS, SPECIALS, Face, TwoSided
from rules.annaotto.game import Annaotto
from rules.annaotto.moves import HouseRules, Step


def face(text):
    return Face(*(next((word for word in text.split() if word in kind), "") for kind in (COLOURS, DESIGNS, SPECIALS)))


def card(text):
    """ "red star/blue moon" has a red star inward. The back is a black triangle unless given."""
    front, _, back = text.partition("/")
    return TwoSided(face(front), face(back or "black triangle"))


def position(top, *hands, stock=12, **house):
    """Each hand is its cards with commas between. Seat 0 is to move."""
    state = Annaotto.start(len(hands), 0, "seed", HouseRules(**house))[0]
    return replace(
        state,
        hands=tuple(tuple(map(card, hand.split(","))) for hand in hands),
        received=((),) * len(hands),
        discards=(card(top),),
        stock=(card("white heart/white triangle"),) * stock,
        agenda=(Step("turn", 0),),
    )


def dealing(state):
    """The game's description, but starting from this position."""
    return replace(GAMES["annaotto"], start=lambda setup, *_: (replace(state, house=house_rules(setup)), []))


ENDING = position("red star", "red moon, blue moon", "green moon, yellow heart")

if __name__ == "__main__":
    GAMES["annaotto"] = dealing(ENDING)
    main()
