"""Listens beside ANNAOTTO played with cardboard: it notes the calls, settles disputes and keeps the placings."""

from collections import deque

from companion.hosts.annaotto.common import AnnaottoHost
from companion.hosts.annaotto.move_phrases import CALLS
from companion.saving.history import History
from companion.saving.setup import Setup
from companion.talk.conversation import Conversation
from companion.talk.prompt import SILENCE, Choice, Prompt, Reply
from rules.annaotto.boxed import Boxed, GoOut
from rules.annaotto.faces import ANNA, OTTO, TUTTI
from rules.contract import Event, Seat
from speech.turn_ending import naming_silence

LISTENING_SPELL_S = 120.0  # then listening starts afresh, so that nothing piles up
RECENT_S = 90.0  # an older ANNA belongs to another turn


class BoxedHost(AnnaottoHost[Boxed]):
    def __init__(self, talk: Conversation, history: History[Boxed]) -> None:
        super().__init__(talk, history)
        self._annas: deque[float] = deque(maxlen=1)
        self._has_spoken = True
        self.commands["chain"] = lambda _: self._work_out_chain()

    @staticmethod
    def start(setup: Setup, game_number: int, before: Boxed | None) -> tuple[Boxed, list[Event]]:
        return Boxed(len(setup.players), setup.house.placings), []

    def playable_line(self, seat: Seat) -> str:
        return self.line("boxed_how")

    def take_turn(self) -> None:
        if self.is_news() and not self.state.places:
            self.say("boxed_how")
        keys = self.wording.section("keys")
        prompt = Prompt(
            answers={call: self.specials[call] for call in CALLS},
            help=self.line("boxed_how"),
            choices=tuple(Choice(self.specials[call][0], call, key=keys[call]) for call in CALLS),
            timeout=LISTENING_SPELL_S,
            optional=True,
            ambient=True,
            quiet=not self._has_spoken,
        )
        reply = self.talk.ask(prompt)
        self._has_spoken = reply.meaning != SILENCE or self.talk.channels.script is not None
        if reply.meaning in CALLS:
            self.talk.emit("call", call=reply.meaning)
        if reply.meaning == ANNA:
            spoken = reply.utterance.calls[0].start if reply.live and reply.utterance else None
            self._annas.append(spoken or self.talk.channels.inbox.now())
            self.say("heard_anna")
        elif reply.meaning == TUTTI:
            self.say("heard_tutti")
        elif reply.meaning == OTTO:
            known = reply.seat in self.state.playing
            seat = reply.seat if known else self.ask_who(self.line("who_went_out"), self.state.playing, nobody=True)
            if seat is not None:
                self.play(GoOut(seat))

    def answer_challenge(self, reply: Reply) -> None:
        seat = self.phrases.first_player_in(reply.text)
        name = self.line("whoever") if seat is None else self.name_of(seat)
        ago = self.talk.channels.inbox.now() - self._annas[-1] if self._annas else None
        if ago is not None and ago <= RECENT_S:
            return self.say("anna_was_heard", count=max(round(ago), 1))
        self.say("anna_never_heard" if ago is None else "anna_long_ago", count=round((ago or 0) / 60))
        if self.asks:
            self.say("no_penalty" if self.talk.confirm("annaotto.did_anyone_hear") else "penalty", name=name)

    def _work_out_chain(self) -> None:
        prompt = Prompt(self.line("which_chain"), closing_silence=lambda _: 1.5 * naming_silence(complete=False))
        chain = self.phrases.chain_in(self.talk.ask(prompt).text)
        if not chain or (chain.pluses and (chain.annas or chain.ottos)):
            return self.say("no_such_chain")
        if chain.draws:
            self.say("chain_draws", count=chain.draws)
        if chain.flips:
            self.say("chain_flips", count=chain.flips)
