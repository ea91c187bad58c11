"""The TUTTI race: everybody presses their key, taps their page or calls their own name, and the last one loses."""

from dataclasses import replace

from companion.hosts.annaotto.bots import SLAP_S
from companion.hosts.host import Host
from companion.talk.prompt import SILENCE, Choice, Prompt
from rules.annaotto.game import Annaotto
from rules.contract import Seat

RACE_S = 5.0


def slowest(host: Host[Annaotto]) -> Seat:
    racers, chance, pace = host.state.playing, host.chance(), host.talk.settings.timers
    people = [seat for seat in racers if not host.is_bot(seat)]
    if people and (host.setup.untimed or not pace):
        host.say("lots")
        return chance.choice(racers)
    times = {seat: chance.uniform(*SLAP_S) * pace for seat in racers if host.is_bot(seat)}
    slaps, sure = _slaps(host, people, RACE_S * pace) if people else ({}, True)
    times |= slaps
    unheard = [seat for seat in people if seat not in slaps]
    if not unheard and (sure or not host.asks):
        return max(times, key=times.__getitem__)
    # A key or a tap cannot be missed, but a voice can.
    by_voice = host.talk.channels.ear is not None or host.talk.channels.script is not None
    if unheard and (not host.asks or (len(unheard) == 1 and not by_voice)):
        return chance.choice(unheard)
    seat = host.ask_who(host.line("who_was_last"), racers)
    assert seat is not None
    return seat


def _slaps(host: Host[Annaotto], people: list[Seat], limit: float) -> tuple[dict[Seat, float], bool]:
    """When each person slapped, and whether their order is certain."""
    talk, seat_named = host.talk, {host.name_of(seat): seat for seat in people}
    answers = {str(seat): [name] for name, seat in seat_named.items()}
    choices = tuple(Choice(host.line("slap"), str(seat), seat, key=str(seat + 1)) for seat in people)
    prompt = Prompt(answers=answers, help=host.line("race"), choices=choices, optional=True, ambient=True, race=True)
    prompt, opened, waited, sure = talk.numbered(prompt), None, 0.0, True
    slaps: dict[Seat, float] = {}
    host.say("race")
    while len(slaps) < len(people) and waited < limit:
        reply = talk.ask(replace(prompt, timeout=limit - waited, quiet=opened is not None))
        if reply.meaning == SILENCE:
            break
        opened = reply.opened if opened is None else opened
        calls = [call for call in reply.utterance.calls if call.phrase in seat_named] if reply.utterance else []
        waited = 0.1 * len(slaps) if talk.channels.script else talk.channels.inbox.now() - opened
        for order, call in enumerate(calls):
            slaps.setdefault(seat_named[call.phrase], call.start - opened if reply.live else waited + order / 100)
        if not calls and reply.meaning:
            slaps.setdefault(int(str(reply.meaning)), waited)
        sure &= all(call.sure for call in calls)
    return slaps, sure
