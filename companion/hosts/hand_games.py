"""The hosts of Continua la storia and Poker, where players choose a card from their hand and tell its part."""

from abc import abstractmethod
from collections import Counter
from typing import TypeVar

from companion.hosts.card_phrases import Saying
from companion.hosts.host import stock_left
from companion.hosts.story_host import StoryHost
from companion.saving.setup import Setup
from companion.talk.prompt import SILENCE, Choice, Prompt, Reply
from rules.cards import HAND_SIZE, JOKER, Card, Laid, Lay
from rules.continua import Continua
from rules.contract import Event, GameOver, Pass, Seat
from rules.poker import Poker
from rules.story import Tell

HandGame = TypeVar("HandGame", Continua, Poker)
JOKER_WINDOW_S = 2.5


class _HandHost(StoryHost[HandGame]):
    has_hands = True

    @staticmethod
    def cards_needed(players: int) -> int:
        return HAND_SIZE * players

    def take_turn(self) -> None:
        state, seat = self.state, self.state.turn
        if self.is_bot(seat):
            self._bot_turn(seat)
        elif state.laid is not None:
            question = self.invitation(not state.story, self._concludes())
            self.play(Tell(seat, self.hear_piece(question, seat, state.laid)))
        else:
            self._choose(seat)

    def playable_line(self, seat: Seat) -> str:
        if self.setup.real:
            return self.line("how")
        return self.wording.line("story.playable", cards=[self._label(card) for card in self._playable(seat)])

    def line_for(self, event: Event) -> str:
        if isinstance(event, Laid):
            key = "laid_joker" if event.card.joker else "laid"
            return self.wording.line(f"story.{key}", name=self.name_of(event.seat), card=self._label(event.card))
        return super().line_for(event)

    def _label(self, card: Card) -> str:
        return self.called(card)

    @abstractmethod
    def _concludes(self) -> bool: ...

    def _colour_for(self, seat: Seat) -> str | None:
        """Of a card whose player names none; None if they must."""
        return ""

    def _other_answers(self) -> dict[str, list[str]]:
        return {}

    def _playable(self, seat: Seat) -> list[Card]:
        return list(dict.fromkeys(self.state.hands[seat]))

    def _opening_line(self, seat: Seat) -> str:
        return self.wording.line("table.turn", name=self.name_of(seat))

    def _introduce(self, seat: Seat) -> None:
        self.begin_turn(seat)
        self.talk.speak(self._opening_line(seat))
        if not self.setup.real:
            self.hands.offer(seat, self.playable_line(seat))

    def _card_prompt(self, seat: Seat, question: str = "") -> Prompt:
        held = [] if self.setup.real else self._playable(seat)
        choices = tuple(Choice(self._label(card), f"card:{card.name}", seat, card=self.look(card)) for card in held)
        may_pass = ["pass"] * (Pass(seat) in self.state.legal_actions())
        return Prompt(
            question,
            self.name_of(seat),
            seat,
            answers=self._other_answers(),
            help=self.line("how"),
            closing_silence=self.silence_after,
            private=self.hands.secret,
            hints=tuple(card.name or self.called(card) for card in self.state.hands[seat] if not self.setup.real),
            choices=choices + self.talk.choices(*may_pass, seat=None if self.setup.real else seat),
        )

    def _choose(self, seat: Seat) -> None:
        if self.is_news():
            self._introduce(seat)
        self._answer(seat, self.talk.ask(self._card_prompt(seat)))

    def _answer(self, seat: Seat, reply: Reply) -> None:
        story = ""
        while reply.meaning != "pass":
            saying = self._saying(reply)
            story = saying.story or story
            if card := self._card_meant(seat, saying):
                return self.play(Lay(seat, card), *[Tell(seat, story)] * bool(story))
            reply = self.talk.ask(self._card_prompt(seat, self.wording.line("story.which_card")))
        self.play(Pass(seat))

    def _saying(self, reply: Reply) -> Saying:
        if reply.meaning is None:
            return self.phrases.read(reply.text)
        name = reply.meaning.removeprefix("card:")
        return Saying((self.deck.picture(Card(name)),)) if name else Saying(joker=True)

    def _card_meant(self, seat: Seat, saying: Saying) -> Card | None:
        if saying.joker and not self.setup.real and JOKER not in self.state.hands[seat]:
            return Card("", self.deck.colours[0], joker=True)  # for the rules to refuse
        if saying.joker or (self.setup.real and (saying.pictures or saying.subject)):
            return self.declared(saying, seat, saying.joker, self._colour_for(seat))
        named = [picture.card for picture in saying.pictures]
        fitting = [card for card in named if card in self._playable(seat)]
        if len(fitting) == 1 or (fitting and not self.asks):
            return fitting[0]
        # A story may well speak of cards that its teller does not hold; only a card named by itself is refused.
        return named[0] if len(named) == 1 and (not saying.story or named[0] in self.state.hands[seat]) else None

    def _bot_turn(self, seat: Seat) -> None:
        self.let_bot_think()
        if self.state.laid is None:
            playable = self._playable(seat)
            if not playable:
                return self.play(Pass(seat), follows=True)
            card = self.chance().choice([card for card in playable if not card.joker] or playable)
            self.begin_turn(seat)
            self.play(Lay(seat, self.bot_joker() if card.joker else card), follows=True)
        assert self.state.laid is not None
        self.play(Tell(seat, self.bot_piece(self.state.laid, not self.state.story, self._concludes())), follows=True)


class ContinuaHost(_HandHost[Continua]):
    name, emoji = "continua", "📖"

    @staticmethod
    def start(setup: Setup, game_number: int, before: Continua | None) -> tuple[Continua, list[Event]]:
        return Continua.start(setup.deal(game_number))

    def line_for(self, event: Event) -> str:
        return self.line("the_end") if isinstance(event, GameOver) else super().line_for(event)

    def _introduce(self, seat: Seat) -> None:
        super()._introduce(seat)
        if sum(map(len, self.state.hands)) == 1:
            self.say("last_card")
        elif not self.state.story:
            self.say("how")

    def _concludes(self) -> bool:
        return self.state.must_conclude


class PokerHost(_HandHost[Poker]):
    name, emoji = "poker", "🎴"
    has_points = True

    @staticmethod
    def start(setup: Setup, game_number: int, before: Poker | None) -> tuple[Poker, list[Event]]:
        return Poker.start(setup.deal(game_number, stock_left(before)))

    def playable_line(self, seat: Seat) -> str:
        return super().playable_line(seat) if self._playable(seat) else self.line("nothing_fits")

    def _label(self, card: Card) -> str:
        return (
            self.called(card) if self.state.story and card.colour == self.state.colour else self.called_in_colour(card)
        )

    def _other_answers(self) -> dict[str, list[str]]:
        lacking = [self.line("lacking", colour=self.state.colour)] if self.state.colour else []
        return {"pass": self.wording.phrases("pass")["pass"] + lacking}

    def _playable(self, seat: Seat) -> list[Card]:
        return self.state.playable(seat)

    def _concludes(self) -> bool:
        """Only open hands can show that nobody will follow."""
        seats = range(len(self.state.hands))
        hidden = self.hands.secret or len(self.people) < len(seats)
        return not any(self.state.hands) or not (hidden or any(self.state.playable(seat) for seat in seats))

    def _colour_for(self, seat: Seat) -> str | None:
        held = Counter(card.colour for card in self.state.hands[seat] if not card.joker and card.colour)
        return self.state.colour or (None if self.asks or not held else held.most_common(1)[0][0])

    def _opening_line(self, seat: Seat) -> str:
        return self.line("follow" if self.state.story else "lead", name=self.name_of(seat), colour=self.state.colour)

    def _choose(self, seat: Seat) -> None:
        state = self.state
        if self.setup.real or not state.story or state.holds_colour(seat):
            return super()._choose(seat)
        if not self.hands.secret or not self.deck.jokers:
            return super()._choose(seat) if self._playable(seat) else self.play(Pass(seat), follows=True)
        # Everybody without the colour gets the same moment, so that it does not give a joker away.
        self.say("must_pass", name=self.name_of(seat), colour=state.colour)
        prompt = self._card_prompt(seat)
        answers = {"card:": self.wording.phrases("joker")["joker"], **prompt.answers}
        timeout = self.talk.time_limit(JOKER_WINDOW_S)
        reply = self.talk.ask(
            Prompt("", prompt.player, seat, answers, choices=prompt.choices, timeout=timeout, optional=True)
        )
        if reply.meaning in (SILENCE, "pass"):
            self.record(Pass(seat), follows=True)
            return self.announce_move(skip=1)
        self._answer(seat, reply)
