"""The host of Ricorda la storia. The judge proposes a verdict; the table has the last word."""

from dataclasses import replace

from companion.hosts.host import Rewound, stock_left
from companion.hosts.recital import Recital, Recited
from companion.hosts.story_host import StoryHost
from companion.saving.history import History, Position
from companion.saving.setup import Setup
from companion.talk.conversation import Conversation
from companion.talk.prompt import Prompt, Reply
from rules.cards import JOKER, UNKNOWN, Name
from rules.contract import Event, GameOver, Seat
from rules.ricorda import Eliminated, Forget, LifeLost, Ricorda
from rules.story import Tell
from speech.judge import Judgement, Piece

OBJECTION_S = 5.0
BOT_SPAN = 5  # a bot remembers this many pieces, and then grows forgetful
BOT_FORGETS_PER_PIECE = 0.12


class _Objection(Exception):
    """The table has overruled a verdict before it took effect."""


class RicordaHost(StoryHost[Ricorda]):
    name, emoji = "ricorda", "🧠"
    story_is_secret = True

    def __init__(self, talk: Conversation, history: History[Ricorda]) -> None:
        super().__init__(talk, history)
        self.commands["overrule"] = lambda _: self._overrule()
        self.record_to_beat = 0
        self._awaiting_piece = False

    @staticmethod
    def start(setup: Setup, game_number: int, before: Ricorda | None) -> tuple[Ricorda, list[Event]]:
        deal = setup.deal(game_number, stock_left(before))
        return Ricorda.start(deal, setup.lives, setup.visible_row, setup.cooperative)

    @staticmethod
    def cards_needed(players: int) -> int:
        return players

    def take_turn(self) -> None:
        seat = self.state.turn
        if self.is_bot(seat):
            return self._bot_turn(seat)
        self.talk.conceal()
        if self.is_news():
            self._introduce(seat)
        begun = self._name_card(seat) if self.needs_naming(self.state.card) and self.asks else None
        recital = self._recital(seat)
        self._decide(seat, recital, recital.hear(begun))

    def scores_line(self) -> str:
        state = self.state
        if state.cooperative:
            return self.line("shared_lives", count=state.lives[0], pieces=len(state.story))
        lives = [
            self.line("lives", name=self.name_of(seat), count=left) for seat, left in enumerate(state.lives) if left
        ]
        playing = self.names_of(seat for seat, left in enumerate(state.lives) if left)
        return self.line("still_in", names=lives if self.setup.lives > 1 else playing)

    def line_for(self, event: Event) -> str:
        match event:
            case Eliminated(seat):
                return self.line("eliminated", name=self.name_of(seat))
            case LifeLost(_, left) if self.setup.cooperative:
                return self.line("shared_life_lost", count=left) if left else ""
            case LifeLost(seat, left):
                return self.line("life_lost", name=self.name_of(seat), count=left)
            case GameOver() if self.setup.cooperative:
                pieces = len(self.state.story)
                best = max([self.record_to_beat, *(len(game.story) for game in self.history.results()[:-1])])
                return self.line("record_beaten" if pieces > best else "record_stands", count=pieces, record=best)
        return super().line_for(event)

    def announce(self, event: Event) -> None:
        super().announce(event)
        if isinstance(event, Eliminated):
            self.talk.emit("eliminated", player=self.name_of(event.seat))

    def _introduce(self, seat: Seat) -> None:
        state = self.state
        self.begin_turn(seat)
        if state.visible_row and state.story:
            self.say("row", cards=[self.called(piece.card) for piece in state.story])
        how = "draw" if state.card == UNKNOWN and not state.inherited else "inherits" if state.inherited else "card"
        line = self.line(how, name=self.name_of(seat), card=self.called(state.card))
        self.talk.speak(line, picture=self.look(state.card).emoji)
        if len(state.story) < 2 and not state.inherited and not (self.needs_naming(state.card) and self.asks):
            self.say("retell" if state.story else "open")

    def _name_card(self, seat: Seat) -> Reply | None:
        """Returns the reply if the player went straight on to the story."""
        recital, is_joker = self._recital(seat), self.state.card == JOKER
        question = self.wording.line("cards.joker_picture" if is_joker else "cards.which_is_it")

        def silence(text: str) -> float:
            return (
                recital.closing_silence(text)
                if self.phrases.read(text, asked_for_name=True).story
                else self.silence_after(text)
            )

        reply = self.talk.ask(Prompt(question, self.name_of(seat), seat, closing_silence=silence, secret=True))
        saying = self.phrases.read(reply.text, asked_for_name=True)
        if saying.story and not (saying.subject and (saying.joker or saying.pictures)):
            return reply
        card = self.declared(replace(saying, story=""), seat, is_joker or saying.joker, colour="")
        self.record(Name(card), follows=bool(saying.story))
        self.is_news()
        if saying.story:
            return replace(reply, text=saying.story)
        self.say("named", card=self.called(card))
        self.say("retell" if self.state.story else "open")
        return None

    def _recital(self, seat: Seat) -> Recital:
        state, card = self.state, self.state.card
        # Whisper is shown the new card alone: shown the story, it might supply what the player forgot.
        hints = (card.name,) if card.name else ()
        choices = self.talk.choices("give_up") if state.story else ()
        prompt = Prompt("", self.name_of(seat), seat, help=self.line("how"), hints=hints, choices=choices, secret=True)
        story = [Piece(piece.text, piece.card.name) for piece in state.story]
        level = self.setup.players[seat].level
        return Recital(
            self.talk, prompt, story, card.name, level, self.asks, lambda text: self.silence_after_piece(text, card)
        )

    def _decide(self, seat: Seat, recital: Recital, recited: Recited) -> None:
        """A verdict that needs nobody's word is journalled at once, and replaced if the player carries on."""
        before, state, verdict = len(self.history.positions), self.state, None
        longer: Recited | None = recited
        try:
            while longer:
                if len(self.history.positions) > before:
                    self.history.undo_from(before)
                judgement = longer.judgement
                if judgement.verdict != verdict:
                    self._give_verdict(seat, judgement)
                verdict = judgement.verdict
                self.unsettled = self.asks and not (verdict == "pass" and judgement.continuation)
                if not self.unsettled:
                    self._record_verdict(seat, verdict != "fail", judgement.continuation)
                longer = recital.carried_on(longer)
            if self.unsettled:
                self._settle(seat, verdict == "pass" or self._table_accepts(seat, judgement), judgement.continuation)
            elif verdict == "fail":
                self._explain(seat, judgement, state)
        except _Objection:
            self._acknowledge(seat, verdict != "pass")
            self._settle(seat, verdict != "pass", judgement.continuation)
        self.announce_move()

    def _give_verdict(self, seat: Seat, judgement: Judgement) -> None:
        pieces = [finding.status for finding in judgement.findings]
        self.talk.emit(
            "verdict",
            player=self.name_of(seat),
            verdict=judgement.verdict,
            faulty=judgement.faulty,
            pieces=pieces,
            continuation=judgement.continuation,
        )
        if judgement.verdict != "unsure" or not self.asks:
            self.talk.tone("wrong" if judgement.verdict == "fail" else "right")

    def _table_accepts(self, seat: Seat, judgement: Judgement) -> bool:
        self._explain(seat, judgement, self.state)
        if judgement.verdict == "unsure":
            return self.talk.choose(self.line("does_it_count"), "valid", "invalid").meaning == "valid"
        if judgement.gave_up:
            return False
        question, timeout = self.line("any_objection"), self.talk.time_limit(OBJECTION_S)
        if self.talk.choose(question, "object", "agreed", timeout=timeout, optional=True).meaning == "object":
            raise _Objection
        return False

    def _settle(self, seat: Seat, passed: bool, continuation: str, replacing: int | None = None) -> None:
        """`replacing` is the position of an overruled verdict, which stands until the new one is complete."""
        card = self.history.positions[-1 if replacing is None else replacing - 1].state.card
        self.unsettled = self._awaiting_piece = True
        try:
            if passed and not continuation and self.asks:
                continuation = self.hear_piece(self.line("and_then", card=self.called(card)), seat, card)
        finally:
            self.unsettled = self._awaiting_piece = False
        if replacing is not None:
            self.history.undo_from(replacing)
        self._record_verdict(seat, passed, continuation)

    def _record_verdict(self, seat: Seat, passed: bool, continuation: str) -> None:
        if not passed:
            return self.record(Forget(seat), heard=continuation)
        pictures = self.phrases.read(continuation).pictures
        naming = [Name(pictures[0].card)] if self.state.card == UNKNOWN and pictures else []
        self.record(*naming, Tell(seat, continuation))

    def _explain(self, seat: Seat, judgement: Judgement, state: Ricorda) -> None:
        """Only the first disputed piece: the rest of the story is still the others' to remember."""
        if not judgement.faulty:
            return
        doubts = [judgement.findings[index].doubt for index in judgement.faulty]
        index = judgement.faulty[doubts.index(max(doubts)) if judgement.verdict == "unsure" else 0]
        finding, piece = judgement.findings[index], state.story[index]
        fault: str = "gave_up" if judgement.gave_up else finding.status
        fault = "unheard" if fault == "uncertain" and not finding.heard else fault
        text = piece.text.rstrip(" .!") or self.called(piece.card)
        self.talk.speak(self.line(fault, name=self.name_of(seat), text=text, heard=finding.heard), secret=True)

    def _acknowledge(self, seat: Seat, passed: bool) -> None:
        self.talk.emit("overruled", player=self.name_of(seat), verdict="pass" if passed else "fail")
        self.say("overruled_to_pass" if passed else "overruled_to_fail", name=self.name_of(seat))

    def _overrule(self) -> None:
        def is_verdict(position: Position[Ricorda]) -> bool:
            return not position.follows and any(isinstance(action, Tell | Forget) for action in position.actions)

        if self._awaiting_piece:
            return self.say("nothing_to_overrule")
        if self.unsettled:
            raise _Objection
        index = self.history.latest(is_verdict)
        if index is None or not self.history.positions[index - 1].state.story:
            return self.say("nothing_to_overrule")
        position = self.history.positions[index]
        verdict = position.actions[-1]
        assert isinstance(verdict, Tell | Forget)
        self._acknowledge(verdict.seat, passed := isinstance(verdict, Forget))
        self._settle(verdict.seat, passed, verdict.text if isinstance(verdict, Tell) else position.heard, index)
        self.announce_move()
        raise Rewound

    def _bot_turn(self, seat: Seat) -> None:
        self.let_bot_think()
        self.begin_turn(seat)
        if self.needs_naming(self.state.card):
            self.record(Name(self.bot_joker()), follows=True)
        state, name = self.state, self.name_of(seat)
        self.talk.speak(
            self.line("bot_card", name=name, card=self.called(state.card)), picture=self.look(state.card).emoji
        )
        if self.chance().random() < (len(state.story) - BOT_SPAN + 1) * BOT_FORGETS_PER_PIECE:
            self.say("bot_forgets")
            self.talk.emit("verdict", player=name, verdict="fail", faulty=list(range(len(state.story))), pieces=[])
            return self.play(Forget(seat), follows=True)
        if state.story:
            self.talk.speak(" ".join(piece.text for piece in state.story), secret=True)
        self.talk.emit("verdict", player=name, verdict="pass", faulty=[], pieces=[])
        self.play(Tell(seat, self.bot_piece(state.card, opens=not state.story)), follows=True)
