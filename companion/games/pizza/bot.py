"""Bots throw whenever they can, at a human pace."""

from companion.games.kit.stage import Stage
from companion.games.pizza.shouts import Shout
from companion.prompts import Claim
from rules.pizza import Pizza

REACTION_S = (1.3, 2.8)


def bots_shouts(stage: Stage[Pizza]) -> list[Claim[Shout]]:
    state, chance = stage.state, stage.chance()
    return [
        Claim(Shout(state.hands[seat][0], seat), chance.uniform(*REACTION_S) * stage.dialogue.settings.timers)
        for seat in state.holders
        if stage.is_bot(seat) and state.fits(state.hands[seat][0])
    ]
