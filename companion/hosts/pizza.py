"""The host of Pizza! Throws are ordered by when each word began, never by when it was understood."""

from dataclasses import dataclass, replace

from companion.hosts.card_host import CardHost
from companion.saving.setup import Setup
from companion.talk.prompt import SILENCE, Choice, Prompt, Reply
from rules.cards import JOKER, UNKNOWN, Card, Name
from rules.contract import Event, Seat
from rules.pizza import Dealt, Pizza, Race, Revealed, Threw, Throw, Unclaimed

RACE_S = 4.0
SUSPENSE_S = 0.9  # between the colour and the name
LATER_THROWS_S = 0.4
BOT_REACTION_S = (1.3, 2.8)
JOKER_CALL = "card:"


@dataclass(frozen=True)
class _Shout:
    time: float  # from when the card was named
    card: Card
    seat: Seat | None = None  # known for a key, a tap or a bot
    sure: bool = True
    near_miss: bool = False


class PizzaHost(CardHost[Pizza]):
    name, emoji = "pizza", "🍕"
    table_sizes = range(3, 7)
    has_hands = has_points = True

    @staticmethod
    def start(setup: Setup, game_number: int, before: Pizza | None) -> tuple[Pizza, list[Event]]:
        return Pizza.start(setup.deal(game_number))

    @staticmethod
    def cards_needed(players: int) -> int:
        return 2 * players

    def take_turn(self) -> None:
        if self.is_news():
            self.talk.emit("turn", player=self.name_of(self.state.dealer))
            self._show_new_cards()
        shouts = self._name_the_card()
        if self.setup.untimed or not self.talk.settings.timers:
            throws = self._go_round()
        elif self.setup.unknown_deck_size:
            first = self.ask_who(self.line("who_was_first"), self.state.holders, nobody=True)
            throws = [] if first is None else [Throw(first), *self._other_throwers(first)]
        else:
            throws = self._throws(self._race(shouts))
        self.play(
            Race(tuple(throws)), follows=all(self.is_bot(throw.seat) for throw in throws) and not self._anyone_could()
        )

    def turn_line(self, seat: Seat) -> str:
        return self.line("dealer", name=self.name_of(seat))

    def playable_line(self, seat: Seat) -> str:
        state = self.state
        if self.setup.real or not state.hands[seat]:
            return self.line("how")
        fits = state.named and state.fits(state.hands[seat][0])
        return self.line("fits" if fits else "waits", card=self.called_in_colour(state.hands[seat][0]))

    def line_for(self, event: Event) -> str:
        match event:
            case Dealt(dealer, seats) if self.setup.real:
                return self.line("deal_cardboard", name=self.name_of(dealer), names=self.names_of(seats))
            case Threw(seat, card) if card != UNKNOWN:
                return self.line("threw", name=self.name_of(seat), card=self.called(card))
            case Unclaimed():
                return self.line("unclaimed")
        return super().line_for(event)

    def _anyone_could(self) -> bool:
        return any(self.state.fits(self.state.hands[seat][0]) for seat in self.state.holders if not self.is_bot(seat))

    def _show_new_cards(self) -> None:
        """After a resume or an undo, everybody is reminded."""
        events = self.history.now.events
        dealt = [seat for event in events if isinstance(event, Dealt) for seat in event.seats]
        for seat in dealt if any(isinstance(event, Revealed) for event in events) else self.state.holders:
            if not self.is_bot(seat) and not self.setup.real:
                card = self.called_in_colour(self.state.hands[seat][0])
                self.hands.hand_over(seat, self.line("your_card", name=self.name_of(seat), card=card))
                self.hands.take_back(seat)

    def _name_the_card(self) -> list[_Shout]:
        """Returns the shouts that came in the same breath as the dealer's word."""
        state, dealer, card = self.state, self.state.dealer, self.state.centre[-1]
        if not state.named and self.needs_naming(card):
            card = self._declare(dealer)
        if not state.named and self.setup.dealer_names and not self.is_bot(dealer) and card == state.centre[-1]:
            return self._hear_the_dealer(dealer, card)
        if not self.setup.real:
            self.talk.speak(self.line("colour", colour=card.colour))
            if self._shouts(self._suspense()):
                self.talk.say("refusals.too_early")
        if not state.named:
            self.record(Name(card), follows=True)
        self.is_news()
        if not self.setup.real:
            self.talk.speak(self.line("name", card=card.name), picture=self.look(card).emoji)
        return []

    def _suspense(self) -> Reply:
        if self.talk.channels.script or self.talk.channels.hurried:
            return Reply()
        return self.talk.ask(replace(self._race_prompt(), timeout=SUSPENSE_S, quiet=True, race=False))

    def _declare(self, dealer: Seat) -> Card:
        is_joker = self.state.centre[-1] == JOKER
        if is_joker and (self.is_bot(dealer) or not self.asks):
            return self.bot_joker()
        question = self.line("declare" if is_joker else "reveal_cardboard", name=self.name_of(dealer))
        saying = self.ask_about_card(question, dealer)
        return self.declared(saying, dealer, is_joker or saying.joker)

    def _hear_the_dealer(self, dealer: Seat, card: Card) -> list[_Shout]:
        self.talk.speak(
            self.line("dealer_names", name=self.name_of(dealer), colour=card.colour), picture=self.look(card).emoji
        )
        own = Choice(card.name, f"card:{card.name}", dealer, key="enter", card=self.look(card))
        prompt = replace(self._race_prompt(), choices=(own,), timeout=None, optional=False, race=False)
        while True:
            shouts = self._shouts(self.talk.ask(prompt))
            naming = next((shout for shout in shouts if shout.card == card), None)
            if shouts and shouts[0] is not naming:
                self.talk.say("refusals.too_early")
            if naming:
                self.record(Name(card), follows=True)
                self.is_news()
                return [replace(shout, time=shout.time - naming.time) for shout in shouts if shout.time > naming.time]

    def _race_prompt(self) -> Prompt:
        """The whole deck is listened for, so that no answer shows which cards are held."""
        names = {f"card:{picture.name}": picture.names for picture in self.deck.pictures}
        answers = names | {JOKER_CALL: self.wording.phrases("joker")["joker"]} | self.wording.phrases("pass")
        throwers = [seat for seat in self.state.holders if not self.is_bot(seat)]
        choices = tuple(Choice(self.line("throw"), f"seat:{seat}", seat, key=str(seat + 1)) for seat in throwers)
        prompt = Prompt(answers=answers, help=self.line("how"), choices=choices, optional=True, ambient=True, race=True)
        return self.talk.numbered(prompt)

    def _race(self, shouts: list[_Shout]) -> list[_Shout]:
        state, chance, prompt = self.state, self.chance(), self._race_prompt()
        pace = self.talk.settings.timers
        bots = [
            _Shout(chance.uniform(*BOT_REACTION_S) * pace, state.hands[seat][0], seat)
            for seat in state.holders
            if self.is_bot(seat) and state.fits(state.hands[seat][0])
        ]
        closes = min((bot.time for bot in bots), default=RACE_S * pace)
        if not prompt.choices:
            self.talk.rest(closes if bots else 1.0)
            return bots
        opened, waited = None, 0.0
        while waited < closes and not any(state.fits(shout.card) and not shout.near_miss for shout in shouts):
            reply = self.talk.ask(replace(prompt, timeout=closes - waited, quiet=opened is not None))
            opened = reply.opened if opened is None else opened
            shouts += self._shouts(reply, opened)
            if reply.meaning in (SILENCE, "pass") or self.talk.channels.script:
                break
            waited = self.talk.channels.inbox.now() - opened
        if shouts and shouts[-1].seat is not None:
            later = replace(prompt, timeout=LATER_THROWS_S, quiet=True)
            while not self.talk.channels.script and (more := self._shouts(self.talk.ask(later), opened)):
                shouts += more
        shouts = [shout for shout in shouts if not shout.near_miss or self._was_said(shout, shouts + bots)]
        first = min((shout.time for shout in shouts + bots if state.fits(shout.card)), default=0)
        return shouts + [bot for bot in bots if bot.time <= first + 1]

    def _was_said(self, doubt: _Shout, shouts: list[_Shout]) -> bool:
        """Asked only about a near miss that would win the trick."""
        state = self.state
        is_held = any(state.hands[seat][0] in (doubt.card, UNKNOWN) for seat in state.holders if seat in self.people)
        rivals = [shout for shout in shouts if state.fits(shout.card) and not shout.near_miss]
        is_beaten = any(shout.time < doubt.time or shout.card == doubt.card for shout in rivals)
        if not self.asks or not is_held or not state.fits(doubt.card) or is_beaten or doubt.card == state.centre[-1]:
            return False
        return self.talk.confirm("talk.did_you_say", phrase=doubt.card.name or self.called(doubt.card))

    def _shouts(self, reply: Reply, opened: float | None = None) -> list[_Shout]:
        opened = reply.opened if opened is None else opened
        if reply.utterance and (reply.utterance.calls or reply.utterance.near_misses):
            cards = {name: picture.card for picture in self.deck.pictures for name in picture.names}
            cards |= dict.fromkeys(self.wording.phrases("joker")["joker"], JOKER)
            doubts = reply.utterance.near_misses if reply.live else ()
            return [
                _Shout(call.start - opened, cards[call.phrase], sure=call.sure, near_miss=call in doubts)
                for call in (*reply.utterance.calls, *doubts)
                if call.phrase in cards
            ]
        time = 0 if self.talk.channels.script else self.talk.channels.inbox.now() - opened
        kind, _, which = (reply.meaning or "").partition(":")
        if kind == "seat":
            return [_Shout(time, self.state.hands[int(which)][0], int(which))]
        return [_Shout(time, self.deck.picture(Card(which)).card if which else JOKER)] if kind == "card" else []

    def _throws(self, shouts: list[_Shout]) -> list[Throw]:
        state, throws = self.state, dict[Seat, Throw]()
        shouts = sorted((shout for shout in shouts if shout.card != state.centre[-1]), key=lambda shout: shout.time)
        for shout in shouts:
            if not state.fits(shout.card):
                self.say(
                    "wrong_colour" if shout.seat is None else "not_yours",
                    card=self.called(shout.card),
                    colour=state.centre[-1].colour,
                )
            elif (seat := self._thrower(shout, throws)) is not None:
                throws.setdefault(seat, Throw(seat, card=shout.card if self.setup.real else UNKNOWN))
        if len(throws) > 1 and self.asks and not all(shout.sure for shout in shouts):
            first = self.ask_who(self.line("too_close"), throws)
            return sorted(throws.values(), key=lambda throw: throw.seat != first)
        return list(throws.values())

    def _thrower(self, shout: _Shout, throws: dict[Seat, Throw]) -> Seat | None:
        """A card's name identifies its holder, unless it is cardboard or one of several jokers."""
        if shout.seat is not None:
            return shout.seat
        people = [seat for seat in self.state.holders if not self.is_bot(seat) and seat not in throws]
        holders = [seat for seat in people if self.state.hands[seat][0] in (shout.card, UNKNOWN)]
        if len(holders) == 1 or (holders and not self.asks and not self.setup.real):
            return holders[0]
        said = shout.card.name or self.wording.phrases("joker")["joker"][0]
        seat = self.ask_who(self.line("who_said", card=said), people, nobody=True) if holders else None
        return seat if seat in holders else None

    def _other_throwers(self, first: Seat) -> list[Throw]:
        others: list[Seat] = []
        while left := [seat for seat in self.state.holders if seat not in (first, *others)]:
            if (seat := self.ask_who(self.line("anybody_else"), left, nobody=True)) is None:
                break
            others.append(seat)
        return [Throw(seat) for seat in others]

    def _go_round(self) -> list[Throw]:
        """Untimed: clockwise from the dealer, each says their card or passes, and the first that fits wins."""
        shouts: list[_Shout] = []
        for seat in self.state.holders:
            held = self.state.hands[seat][0]
            if self.is_bot(seat):
                shouts += [_Shout(len(shouts), held, seat)] * self.state.fits(held)
                continue
            race = self._race_prompt()
            choices = (Choice(self.line("throw"), f"seat:{seat}", key="enter"), *self.talk.choices("pass"))
            answers = {f"seat:{seat}": self.wording.phrases("throw")["throw"], **race.answers}
            question = self.line("your_go", name=self.name_of(seat))
            reply = self.talk.ask(
                Prompt(question, self.name_of(seat), seat, answers, self.line("how"), choices=choices)
            )
            for shout in self._shouts(replace(reply, utterance=None)):
                is_theirs = held in (shout.card, UNKNOWN)
                shouts += [replace(shout, time=len(shouts), seat=seat)] * is_theirs
        return self._throws(shouts)
