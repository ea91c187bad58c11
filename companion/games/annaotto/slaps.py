"""The TUTTI race: everybody presses their key, taps their page or calls their own name, and the last one loses."""

from companion.games.annaotto.bot import SLAP_S
from companion.games.kit.options import UNTIMED
from companion.games.kit.stage import Stage
from companion.prompts import Answer, Button, Claim, Compete
from rules.annaotto.game import Annaotto
from rules.contract import Seat

RACE_S = 5.0
HAND = "✋"


async def slowest(stage: Stage[Annaotto]) -> Seat:
    dialogue, racers, chance = stage.dialogue, stage.state.playing, stage.chance()
    people, pace = [seat for seat in racers if not stage.is_bot(seat)], dialogue.settings.timers
    if people and (UNTIMED.of(stage.setup) or not pace):
        stage.say("lots")
        return chance.choice(racers)
    times = {seat: chance.uniform(*SLAP_S) * pace for seat in racers if stage.is_bot(seat)}
    slaps = await _slaps(stage, people, RACE_S * pace) if people else []
    for slap in slaps:
        times.setdefault(slap.value, slap.time)
    unheard = [seat for seat in people if seat not in times]
    if not unheard and (all(slap.sure for slap in slaps) or not dialogue.asks):
        return max(times, key=times.__getitem__)
    # A tap cannot be missed, but a name can.
    only_taps = dialogue.channels.pages is not None and dialogue.channels.ear is None
    if unheard and (not dialogue.asks or (len(unheard) == 1 and only_taps)):
        return chance.choice(unheard)
    return await stage.ask_who(stage.line("who_was_last"), racers)


async def _slaps(stage: Stage[Annaotto], people: list[Seat], limit: float) -> list[Claim[Seat]]:
    label = stage.line("slap")
    answers = [
        Answer(seat, str(seat), [stage.name_of(seat)], Button(label, seat, str(seat + 1), HAND), decides=True)
        for seat in people
    ]
    stage.say("race")
    prompt = Compete(answers=answers, help=stage.line("race"), timeout=limit, everyone=True)
    return [claim for claim in await stage.dialogue.race(prompt) if not claim.near_miss]
