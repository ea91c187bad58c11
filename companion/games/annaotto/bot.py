"""How a bot plays ANNAOTTO, and how sides are chosen for whoever leaves that to the companion."""

from collections import Counter
from dataclasses import replace
from random import Random

from rules.annaotto.faces import ANNA, COLOURS, Face
from rules.annaotto.game import Annaotto
from rules.annaotto.moves import Decree, Discard, Flip, Orient
from rules.contract import Action, Pass

FORGETS_ANNA = 0.2
NOTICES_NO_ANNA = 0.6
SLAP_S = (0.9, 2.4)


def good_sides(state: Annaotto) -> list[Action]:
    """A face that can be played now goes inward; failing that a special, out of the others' reach."""
    seat = state.step.seat

    def worth(face: Face) -> tuple[bool, bool]:
        return state.step.cause == "turn" and state.refusal(face) is None, bool(face.special)

    return [Orient(seat, worth(card.back) > worth(card.front)) for card in state.received[seat]]


def good_flip(state: Annaotto, chance: Random) -> Action:
    return chance.choice(
        [action for action in state.legal_actions() if isinstance(action, Flip)] or [Pass(state.step.seat)]
    )


def bot_move(state: Annaotto, chance: Random) -> Action:
    seat, legal = state.step.seat, state.legal_actions()
    if state.step.kind == "flip":
        return good_flip(state, chance)
    if state.step.kind == "wild":
        held = Counter(card.front.colour for card in state.hands[seat] if card.front.colour)
        return Decree(seat, held.most_common(1)[0][0] if held else chance.choice(COLOURS), own_hand=False)
    discards = [action for action in legal if isinstance(action, Discard)]
    own = [move for move in discards if move.owner == seat]
    # Another's card helps its owner, so it is taken only to dodge a penalty or from a hand no smaller than the bot's.
    others = [move for move in discards if state.chain or len(state.hands[move.owner]) > len(state.hands[seat]) + 1]
    if not own and not others:
        return legal[-1]
    move = chance.choice(own or others)
    return replace(move, calls=tuple(call for call in move.calls if call != ANNA or chance.random() > FORGETS_ANNA))
