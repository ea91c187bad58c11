"""ANNAOTTO's house rules."""

from companion.games.kit.options import Option
from companion.saving.setup import Setup
from rules.annaotto.moves import HouseRules

HAND_SIZE = Option("hand_size", 8, "cards each.", range(6, 9, 2))
PLACINGS = Option("placings", False, "play on for the later places.")
OTTO_ON_OTTO = Option("otto_on_otto", False, "OTTO may go on OTTO.")
LATE_OTTO = Option("late_otto", False, "a late OTTO call still wins.")
SAFE_LAST_CARD = Option("safe_last_card", False, "a last card cannot be taken.")
MOST_TURNS = Option("most_turns", 1000, "then fewest cards wins.", range(1, 100_001))


def house_rules(setup: Setup) -> HouseRules:
    return HouseRules(
        HAND_SIZE.of(setup),
        PLACINGS.of(setup),
        OTTO_ON_OTTO.of(setup),
        LATE_OTTO.of(setup),
        SAFE_LAST_CARD.of(setup),
        MOST_TURNS.of(setup),
    )
