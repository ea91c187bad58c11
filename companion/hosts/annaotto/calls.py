"""The ANNA, OTTO and TUTTI calls around a discard. No call is held against a player before the table has been asked."""

from dataclasses import replace

from companion.hosts.annaotto.bots import NOTICES_NO_ANNA
from companion.hosts.host import Host
from companion.talk.prompt import Choice, Prompt
from rules.annaotto.faces import ANNA
from rules.annaotto.game import Annaotto
from rules.annaotto.moves import Challenge, Discard, LateCall
from rules.contract import Seat

CALL_S = 2.5  # for a call made alone, before the companion speaks and so stops listening
CHALLENGE_S = 3.0


class Calls:
    def __init__(self, host: Host[Annaotto]) -> None:
        self._host, self._talk, self._names = host, host.talk, host.wording.section("specials")

    def completed(self, move: Discard) -> tuple[Discard, bool]:
        """The move with the calls that follow it, and whether somebody challenged it meanwhile."""
        host, heard = self._host, None
        while missing := [call for call in host.state.calls_due(move) if call not in move.calls]:
            if (heard := self._leave_room(move.seat, missing, CALL_S)) not in missing:
                break
            move = replace(move, calls=(*move.calls, str(heard)))
        granted = [call for call in missing if call != ANNA and self._was_said(move.seat, call)]
        return replace(move, calls=(*move.calls, *granted)), heard == "challenge"

    def leave_room_for_challenge(self) -> None:
        host = self._host
        if (seat := host.state.exposed) is None:
            return
        heard = self._leave_room(seat, [] if host.is_bot(seat) else [ANNA], CHALLENGE_S) if host.people else None
        bots = [other for other in host.state.playing if other != seat and host.is_bot(other)]
        if heard == ANNA:
            host.play(LateCall(seat, ANNA), follows=True)
        elif heard == "challenge":
            self.challenge()
        elif bots and host.chance().random() < NOTICES_NO_ANNA:
            host.say("bot_challenges", bot=host.name_of(bots[0]), name=host.name_of(seat))
            self.challenge(follows=True)

    def challenge(self, follows: bool = False) -> None:
        if (seat := self._host.state.exposed) is None:
            self._talk.say("refusals.nothing_to_challenge")
        else:
            self._host.play(LateCall(seat, ANNA) if self._was_said(seat, ANNA) else Challenge(seat), follows=follows)

    def _was_said(self, seat: Seat, call: str) -> bool:
        host = self._host
        if not host.asks or host.is_bot(seat):
            return False
        return self._talk.confirm("annaotto.was_it_said", name=host.name_of(seat), call=self._names[call][0])

    def _leave_room(self, seat: Seat, calls: list[str], seconds: float) -> str | None:
        talk, keys = self._talk, self._talk.wording.section("keys")
        timeout = talk.time_limit(seconds)
        others = ["challenge"] + ["go_on"] * (timeout is None)
        answers = {call: self._names[call] for call in calls} | talk.wording.phrases(*others)
        choices = (*(Choice(self._names[call][0], call, seat, keys[call]) for call in calls), *talk.choices(*others))
        answers["challenge"] = answers["challenge"] + talk.more_phrases["challenge"]
        question = "" if timeout else self._host.line("untimed_calls")
        prompt = Prompt(question, answers=answers, choices=choices, timeout=timeout, optional=True, quiet=bool(timeout))
        return talk.ask(prompt).meaning
