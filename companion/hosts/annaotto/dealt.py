"""The host of ANNAOTTO with dealt cards. Inward faces are told only through `hands`."""

from dataclasses import replace

from companion.hosts.annaotto.bots import bot_move, good_flip, good_sides
from companion.hosts.annaotto.calls import Calls
from companion.hosts.annaotto.common import AnnaottoHost
from companion.hosts.annaotto.move_phrases import Said, describes, discards_meant
from companion.hosts.annaotto.slaps import slowest
from companion.hosts.host import Rewound
from companion.saving.history import History
from companion.saving.setup import Setup
from companion.talk.conversation import MOST_REPROMPTS, Conversation
from companion.talk.prompt import Choice, Prompt, Reply
from rules.annaotto import moves
from rules.annaotto.faces import ANNA, COLOURS, DESIGNS, OTTO, WILD
from rules.annaotto.game import Annaotto
from rules.annaotto.moves import Discard
from rules.contract import Action, Event, Illegal, Pass, Passed, Seat
from speech.turn_ending import hangs, naming_silence

MOST_OFFERED = 3  # unasked; "cosa posso giocare" gives them all


class DealtHost(AnnaottoHost[Annaotto]):
    has_hands = True

    def __init__(self, talk: Conversation, history: History[Annaotto]) -> None:
        super().__init__(talk, history)
        self._calls = Calls(self)
        self._leave_sides_to_me: set[Seat] = set()
        self._same_breath = Said()
        self.commands["my_sides"] = lambda _: self._take_back_sides()

    @staticmethod
    def start(setup: Setup, game_number: int, before: Annaotto | None) -> tuple[Annaotto, list[Event]]:
        players = len(setup.players)
        return Annaotto.start(players, game_number % players, setup.seed_of(game_number), setup.house)

    def take_turn(self) -> None:
        kind, seat = self.state.step.kind, self.state.step.seat
        if kind == "race":
            self.play(moves.Slowest(slowest(self)), follows=not self.people)
        elif kind == "orient":
            self._choose_sides(seat)
        elif self.is_bot(seat):
            self.let_bot_think()
            self.play(move := bot_move(self.state, self.chance()), follows=True)
            if isinstance(move, Discard) and self.state.winners is None:
                self._calls.leave_room_for_challenge()
        else:
            {"flip": self._flip, "wild": self._decree}.get(kind, self._move)(seat)

    def answer_challenge(self, reply: Reply) -> None:
        before = self.history.now
        self._calls.challenge()
        if self.history.now is not before:
            raise Rewound

    def playable_line(self, seat: Seat) -> str:
        options = list(dict.fromkeys(self._option(move) for move in self.state.playable(seat)))
        return self.line("playable", cards=options) if options else self.line("nothing_fits")

    def line_for(self, event: Event) -> str:
        name = self.name_of(getattr(event, "seat", 0))
        match event:
            case moves.Discarded(seat, owner, face):
                return self.line(
                    "discarded" if seat == owner else "took",
                    name=name,
                    card=self.label(face),
                    owner=self.name_of(owner),
                )
            case moves.Called(_, call):
                return self.line(f"called_{call}", name=name)
            case moves.Received(_, count, cause):
                return self.line(f"drew_{cause}" if count else "nothing_drawn", name=name, count=count)
            case moves.Flipped(_, owner, outward):
                return self.line("flipped", name=name, owner=self.name_of(owner), card=self.label(outward))
            case moves.Decreed(seat, owner, colour):
                return self.line(
                    "decreed_own" if seat == owner else "decreed", name=name, owner=self.name_of(owner), colour=colour
                )
            case Passed() if self.state.drawable:
                return self.line("kept", name=name)
            case moves.Skipped():
                return self.line("skipped", name=name)
            case moves.Reversed():
                return self.line("reversed")
            case moves.OutOfTurns():
                return self.line("out_of_turns")
        return super().line_for(event)

    def _how(self) -> str:
        return self.line("how_drawn" if self.state.step.kind == "drawn" else "how")

    def _option(self, move: Discard) -> str:
        card = self.label(self.state.face_of(move))
        return card if move.owner == move.seat else self.line("of", card=card, owner=self.name_of(move.owner))

    def _listen(self, seat: Seat, question: str, choices: tuple[Choice, ...], *meanings: str) -> Reply:
        def silence(text: str) -> float:
            said = self.phrases.read(text)
            complete = bool(said.face.colour and said.face.design) or not said.names_a_card
            return naming_silence(complete) * (3 if hangs(self.wording.language, text) and not said.specials else 1)

        words = [self.wording.section("designs")[design][0] for design in DESIGNS]
        words += [self.wording.section("colours")[colour][0] for colour in COLOURS]
        answers, help_ = self.wording.phrases(*meanings), self._how()
        prompt = Prompt(question, self.name_of(seat), seat, answers, help_, silence, tuple(words), choices)
        return self.talk.ask(replace(prompt, private=self.hands.secret))

    def _choose_sides(self, seat: Seat) -> None:
        state = self.state
        if self.is_bot(seat) or seat in self._leave_sides_to_me or not self.asks:
            return self.play(*good_sides(state), follows=True)
        card, is_first = (
            state.received[seat][0],
            not any(isinstance(a, moves.Orient) and a.seat == seat for a in self.history.now.actions),
        )
        if is_first:
            self.say("choose_sides", name=self.name_of(seat))
        sides = self.line("two_sides", first=self.label(card.front), second=self.label(card.back))
        (self.hands.hand_over if is_first else self.hands.tell)(seat, sides)
        faces = (
            Choice(self.label(card.front), "first", seat, card=self.look(card.front)),
            Choice(self.label(card.back), "second", seat, card=self.look(card.back)),
        )
        answers = self.wording.phrases("first", "second", "you_choose")
        answers |= (
            {} if self.hands.secret else {choice.meaning: [*answers[choice.meaning], choice.label] for choice in faces}
        )
        choices = faces + self.talk.choices("you_choose", seat=seat)
        prompt = Prompt("", self.name_of(seat), seat, answers, self.line("how_sides"), choices=choices, private=True)
        if (meaning := self.talk.ask(prompt).meaning) == "you_choose":
            self._leave_sides_to_me.add(seat)
            self.say("sides_left_to_me")
        else:
            self.play(moves.Orient(seat, meaning == "second"))

    def _take_back_sides(self) -> None:
        self._leave_sides_to_me.clear()
        self.say("sides_are_yours")

    def _move(self, seat: Seat) -> None:
        state = self.state
        other = "keep" if state.step.kind == "drawn" else "settle" if state.chain else "draw"
        other = "pass" if other == "draw" and not state.drawable else other
        if (is_news := self.is_news()) and other == "keep":
            self.hands.offer(seat, self.line("you_drew", card=self.label(state.hands[seat][-1].front)))
        if other == "keep" and not self.hands.secret and not state.playable(seat) and not state.late_winner:
            return self.play(Pass(seat), follows=True)
        if is_news:
            self._introduce(seat)
        action = self._hear_move(seat, other)
        if not isinstance(action, Discard):
            return self.play(action)
        state.apply(action)  # a refusal comes before the wait for calls
        self.unsettled = True
        action, challenged = self._calls.completed(action)
        self.unsettled = False
        self.play(action)
        if challenged:
            self._calls.challenge()
        elif self.state.winners is None:
            self._calls.leave_room_for_challenge()

    def _introduce(self, seat: Seat) -> None:
        state, name = self.state, self.name_of(seat)
        if state.step.kind == "drawn":
            return self.say("play_or_keep", name=name)
        self.begin_turn(seat)
        if state.chain:
            penalty = self.line("draws", count=state.chain.draws) if state.chain.draws else self.line("flips")
            self.say("answer_plus" if state.chain.pluses else "answer_chain", name=name, penalty=penalty)
        elif any(isinstance(event, moves.Discarded | moves.Decreed) for event in self.history.now.events):
            self.talk.say("table.turn", name=name)
        elif state.colour:
            self.say("turn_in_colour", name=name, colour=state.colour)
        else:
            self.say("turn_on", name=name, card=self.label(state.top))
        own = list(dict.fromkeys(self._option(move) for move in state.playable(seat) if move.owner == seat))
        self.hands.offer(seat, self.line("playable", cards=own[:MOST_OFFERED]) if own else self.line("none_of_yours"))

    def _hear_move(self, seat: Seat, other: str) -> Action:
        state, question, among, misses = self.state, "", self.state.playable(seat), 0
        while True:
            options = {self._option(move): move for move in reversed(among)}
            choices = [
                Choice(label, label, seat, card=self.look(state.face_of(move)))
                for label, move in reversed(options.items())
            ]
            meanings = {"keep": ["keep", "play_it"], "settle": ["settle"]}.get(other, ["draw", "pass"])
            reply = self._listen(seat, question, (*choices, *self.talk.choices(other, seat=seat)), *meanings)
            if reply.meaning in options:
                return options[str(reply.meaning)]
            if reply.meaning == "play_it":
                return Discard(seat, seat, len(state.hands[seat]) - 1)
            if reply.meaning:
                return {"draw": moves.Draw, "settle": moves.Settle}.get(reply.meaning, Pass)(seat)
            said = self._same_breath = self.phrases.read(reply.text)
            if other == "keep" and said.mine is not None and state.hands[seat][-1].front.special == WILD:
                said = self._same_breath = replace(said, leading=(WILD,))
            if late := self._late_call(said):
                return late
            if not said.names_a_card and not (question and (said.mine or said.owner is not None)):
                misses += 1
                question = self._how() if misses <= MOST_REPROMPTS or not reply.live else ""
                continue
            meant = self._meant(said, among)
            if len(meant) == 1 or not self.asks:
                return meant[0]
            among = meant
            question = (
                self.line("which_secretly") if self.hands.secret else self.line("which", cards=map(self._option, meant))
            )

    def _late_call(self, said: Said) -> Action | None:
        state = self.state
        if not said.faces and said.specials == (ANNA,) and state.exposed is not None and not self.is_bot(state.exposed):
            return moves.LateCall(state.exposed, ANNA)
        if not said.faces and said.specials == (OTTO,) and state.late_winner:
            return moves.LateCall(state.late_winner[0], OTTO)
        return None

    def _meant(self, said: Said, among: list[Discard]) -> list[Discard]:
        state, seat = self.state, self.state.step.seat
        if not said.names_a_card:
            meant = [move for move in among if move.owner == (seat if said.mine else said.owner)]
        else:
            meant = discards_meant(said, state, among)
        if meant:
            return meant
        # With secret hands, only what everybody can see may shape the refusal.
        seen = [move for move in state.reachable(seat) if move.owner != seat or not self.hands.secret]
        for move in discards_meant(said, state, seen)[:1]:
            state.apply(move)
        raise Illegal("cannot_play_that" if self.hands.secret else "nobody_shows_it")

    def _flip(self, seat: Seat) -> None:
        step, hand = self.state.step, self.state.hands[self.state.step.victim]
        backs = {place: card.back for place, card in enumerate(hand) if place not in step.flipped}
        choices = [Choice(self.label(face), str(place), seat, card=self.look(face)) for place, face in backs.items()]
        question = self.line("flip_which", name=self.name_of(seat), owner=self.name_of(step.victim), count=step.count)
        if self.is_news() and not step.flipped:
            self.say("backs", owner=self.name_of(step.victim), cards=[choice.label for choice in choices])
        reply = self._listen(
            seat, question, (*choices, *self.talk.choices("you_choose", "none", seat=seat)), "you_choose", "none"
        )
        if reply.meaning == "you_choose":
            while self.state.step.kind == "flip":
                self.play(good_flip(self.state, self.chance()), follows=self.state.step != step)
        elif reply.meaning:
            self.play(Pass(seat) if reply.meaning == "none" else moves.Flip(seat, int(reply.meaning)))
        else:
            said, places = self.phrases.read(reply.text), []
            for partial in said.faces or [said.face] * bool(said.specials):
                fitting = [place for place, face in backs.items() if describes(partial, face) and place not in places]
                named = [place for place in fitting if backs[place].special in said.specials]
                places += (named or fitting * bool(said.faces))[:1]
            if not places:
                raise Illegal("not_among_backs", owner=self.name_of(step.victim))
            self.play(*(moves.Flip(seat, place) for place in places[: step.count]))

    def _decree(self, seat: Seat) -> None:
        said, self._same_breath = self._same_breath if WILD in self._same_breath.specials else Said(), Said()
        following = self.name_of(self.state.after(seat))
        colour, own = said.face.colour, said.mine
        while own is None:
            choices = (
                Choice(self.line("my_hand"), "mine", seat),
                Choice(self.line("their_hand", owner=following), "theirs", seat),
            )
            reply = self._listen(seat, self.line("whose_hand", name=self.name_of(seat), owner=following), choices)
            said = self.phrases.read(reply.text)
            colour = said.face.colour or colour
            own = reply.meaning == "mine" if reply.meaning else said.mine if said.owner is None else said.owner == seat
        colour = colour or self.ask_colour(self.wording.line("cards.which_colour"), COLOURS, seat)
        self.play(moves.Decree(seat, colour, own))
