"""The host of Pizza! Throws are ordered by when each word began, never by when it was understood."""

from dataclasses import replace
from enum import StrEnum

from companion.dialogue.dialogue import Handler
from companion.games.kit.cards import Cards, needs_naming
from companion.games.kit.host import Host
from companion.games.kit.options import UNTIMED, Option
from companion.games.kit.running_out import running_out
from companion.games.kit.stage import Stage
from companion.games.kit.story_bot import bot_joker
from companion.games.pizza.bot import bots_shouts
from companion.games.pizza.shouts import SLICE, Called, PizzaWord, Shout, Shouts, shouts_in
from companion.prompts import Answer, Button, Choose, Claim, Compete, Manner, events
from companion.prompts.keywords import Keyword
from rules import pizza
from rules.cards import JOKER, UNKNOWN, Card, Name
from rules.contract import Event, Seat
from rules.pizza import Dealt, Pizza, Revealed, Threw, Throw, Unclaimed

DEALER_NAMES = Option("dealer_names", False, "the dealer names each card.")

RACE_S = 4.0
SUSPENSE_S = 0.9  # between the colour and the name
EMPTY_RACE_S = 1.0  # among bots that cannot throw
LATEST_BOT_S = 1.0  # after the winner; a slower bot has not thrown yet


class PizzaHost(Host[Pizza]):
    def __init__(self, stage: Stage[Pizza]) -> None:
        super().__init__(stage)
        self._cards = Cards(stage)
        self._shouts = Shouts(stage, self._cards)

    async def take_turn(self) -> None:
        stage = self.stage
        if stage.needs_introducing:
            stage.mark_introduced()
            self.dialogue.emit(events.TurnBegan(stage.name_of(self.state.dealer)))
            await self._show_new_cards()
        same_breath = await self._name_the_card()
        if UNTIMED.of(self.setup) or not self.dialogue.settings.timers:
            throws = await self._go_round()
        elif self.setup.unknown_deck_size:
            throws = await self._ask_who_threw()
        else:
            throws = await self._race(same_breath)
        anyone_could = any(self.state.fits(self.state.hands[seat][0]) for seat in self._shouts.people_holding())
        stage.play(pizza.Race(tuple(throws)), follows=not anyone_could)

    def commands(self) -> dict[StrEnum, Handler]:
        return running_out(self.stage)

    def turn_line(self, seat: Seat) -> str:
        return self.stage.line("dealer", name=self.stage.name_of(seat))

    def playable_line(self, seat: Seat) -> str:
        state = self.state
        if self.setup.real or not state.hands[seat]:
            return self.stage.line("how")
        fits = state.named and state.fits(state.hands[seat][0])
        return self.stage.line("fits" if fits else "waits", card=self._cards.in_colour(state.hands[seat][0]))

    def line_for(self, event: Event) -> str:
        stage = self.stage
        match event:
            case Dealt(dealer, seats) if self.setup.real:
                return stage.line("deal_cardboard", name=stage.name_of(dealer), names=stage.names_of(seats))
            case Threw(seat, card) if card != UNKNOWN:
                return stage.line("threw", name=stage.name_of(seat), card=self._cards.called(card))
            case Unclaimed():
                return stage.line("unclaimed")
        return super().line_for(event)

    async def _show_new_cards(self) -> None:
        """After a resume or an undo in mid-trick, everybody is reminded."""
        stage, happened = self.stage, self.stage.history.now.events
        seats = [seat for event in happened if isinstance(event, Dealt) for seat in event.seats]
        if not any(isinstance(event, Revealed) for event in happened):
            seats = self.state.holders
        for seat in seats:
            if not stage.is_bot(seat) and not self.setup.real:
                card = self._cards.in_colour(self.state.hands[seat][0])
                await stage.hands.hand_over(seat, stage.line("your_card", name=stage.name_of(seat), card=card))
                await stage.hands.take_back(seat)

    async def _name_the_card(self) -> list[Claim[Shout]]:
        """Returns the shouts that came in the same breath as the dealer's word."""
        stage, state, card = self.stage, self.state, self.state.centre[-1]
        dealer_is_person = not stage.is_bot(state.dealer)
        if not state.named and needs_naming(card):
            is_asked = dealer_is_person and (self.dialogue.asks or card != JOKER)
            card = await self._declare(state.dealer) if is_asked else bot_joker(stage)
            self._record_name(card, follows=not is_asked)
        elif not state.named and DEALER_NAMES.of(self.setup) and dealer_is_person:
            return await self._hear_the_dealer(state.dealer, card)
        if not self.setup.real:
            stage.say("colour", colour=card.colour)
            self.dialogue.prepare([stage.line("name", card=card.name)])
            early = Compete(answers=self._shouts.spoken(), timeout=SUSPENSE_S, manner=Manner.UNANNOUNCED)
            if any(not claim.near_miss for claim in await self.dialogue.race(early)):
                self.dialogue.say("refusals.too_early")
        if not self.state.named:
            self._record_name(card, follows=True)
        if not self.setup.real:
            self.dialogue.speak(stage.line("name", card=card.name), picture=self._cards.look(card).emoji)
        return []

    def _record_name(self, card: Card, follows: bool) -> None:
        self.stage.record(Name(card), follows=follows)
        self.stage.mark_introduced()

    async def _declare(self, dealer: Seat) -> Card:
        is_joker = self.state.centre[-1] == JOKER
        question = self.stage.line("declare" if is_joker else "reveal_cardboard", name=self.stage.name_of(dealer))
        saying = await self._cards.ask_about(question, dealer)
        return await self._cards.declared(saying, dealer, is_joker or saying.joker)

    async def _hear_the_dealer(self, dealer: Seat, card: Card) -> list[Claim[Shout]]:
        stage, look = self.stage, self._cards.look(card)
        self.dialogue.speak(
            stage.line("dealer_names", name=stage.name_of(dealer), colour=card.colour), picture=look.emoji
        )
        button = Button(card.name, dealer, "enter", card=look)
        answers = [replace(a, button=button) if a.value == Shout(card) else a for a in self._shouts.spoken()]
        answers = [replace(answer, decides=True) for answer in answers]
        prompt = Compete(answers=answers, help=stage.line("how"), manner=Manner.REQUIRED)
        while True:
            shouts = shouts_in(await self.dialogue.race(prompt))
            naming = next((shout for shout in shouts if shout.value.card == card), None)
            if shouts and shouts[0] is not naming and not shouts[0].near_miss:
                self.dialogue.say("refusals.too_early")
            if naming:
                self._record_name(card, follows=True)
                return [replace(shout, time=shout.time - naming.time) for shout in shouts if shout.time > naming.time]

    async def _race(self, shouts: list[Claim[Shout]]) -> list[Throw]:
        bots = bots_shouts(self.stage)
        closes = min((bot.time for bot in bots), default=RACE_S * self.dialogue.settings.timers)
        claims: list[Claim[Called]] = []
        if not self._shouts.people_holding():
            await self.dialogue.rest(closes if bots else EMPTY_RACE_S)
        elif not any(self._decides(shout.value) for shout in shouts if not shout.near_miss):
            answers = [*self._shouts.spoken(), *self._shouts.buttons(), *self.dialogue.spoken_answers(Keyword.PASS)]
            if self.setup.real:
                answers += self.dialogue.answers(PizzaWord.UNNAMED)
            prompt = Compete(
                answers=[replace(answer, decides=self._decides(answer.value)) for answer in answers],
                help=self.stage.line("how"),
                timeout=closes,
                starts_with_last_line=not self.setup.real and not self._dealer_has_named,
            )
            claims = await self.dialogue.race(prompt)
        shouts = await self._shouts.confirmed(shouts + shouts_in(claims) + bots)
        first = min((shout.time for shout in shouts if self._shouts.could_win(shout.value)), default=0)
        throws = await self._shouts.throws([s for s in shouts if s not in bots or s.time <= first + LATEST_BOT_S])
        if any(claim.value is PizzaWord.UNNAMED and not claim.near_miss for claim in claims):
            throws += await self._ask_who_else(throws, self.stage.line("who_was_silent"), named=False)
        return throws

    @property
    def _dealer_has_named(self) -> bool:
        return bool(DEALER_NAMES.of(self.setup)) and not self.stage.is_bot(self.state.dealer)

    def _decides(self, called: Called) -> bool:
        return called is Keyword.PASS or (isinstance(called, Shout) and self._shouts.could_win(called))

    async def _ask_who_threw(self) -> list[Throw]:
        """The names of an unknown deck cannot be listened for."""
        first = await self.stage.ask_who_if_anybody(self.stage.line("who_was_first"), self.state.holders)
        throws = [] if first is None else [Throw(first)]
        while throws and (later := await self._ask_who_else(throws, self.stage.line("anybody_else"), named=True)):
            throws += later
        return throws

    async def _ask_who_else(self, throws: list[Throw], question: str, named: bool) -> list[Throw]:
        left = [seat for seat in self.state.holders if all(throw.seat != seat for throw in throws)]
        seat = await self.stage.ask_who_if_anybody(question, left) if left else None
        return [] if seat is None else [Throw(seat, named)]

    async def _go_round(self) -> list[Throw]:
        """Untimed: clockwise from the dealer, each says their card or passes, and the first that fits wins."""
        stage, shouts, misnamed = self.stage, list[Claim[Shout]](), list[Throw]()
        for seat in self.state.holders:
            held = self.state.hands[seat][0]
            if stage.is_bot(seat):
                card = held if self.state.fits(held) else None
            else:
                card = await self._confirmed_throw(seat, held)
            if card is None:
                continue
            if held in (card, UNKNOWN):
                shouts.append(Claim(Shout(card, seat), time=len(shouts)))
            elif self.dialogue.asks and self.state.fits(held) and self.state.fits(card):
                stage.say("misnamed", name=stage.name_of(seat))
                misnamed.append(Throw(seat, named=False))
        return await self._shouts.throws(shouts) + misnamed

    async def _ask_to_throw(self, seat: Seat, held: Card) -> Card | None:
        stage = self.stage
        button = Button(stage.line("throw"), key="enter", picture=SLICE)
        throw = Answer(Shout(held), f"seat:{seat}", self.wording.ways(PizzaWord.THROW), button)
        answers = [throw, *self._shouts.spoken(), *self.dialogue.answers(Keyword.PASS)]
        question = stage.line("your_go", name=stage.name_of(seat))
        prompt = Choose[Called](question=question, turn=stage.turn_of(seat), answers=answers, help=stage.line("how"))
        called = await self.dialogue.choose(prompt)
        return called.card if isinstance(called, Shout) else None

    async def _confirmed_throw(self, seat: Seat, held: Card) -> Card | None:
        """Z4: a wrong name may cost the card, so it counts only if the player confirms it."""
        while True:
            card = await self._ask_to_throw(seat, held)
            if card is None or held in (card, UNKNOWN) or not self.dialogue.asks:
                return card
            if await self.dialogue.check("talk.did_you_say", phrase=self._cards.called(card)):
                return card
