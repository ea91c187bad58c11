"""Referees Pizza! beside the cardboard. Whoever threw a card knows it, so nobody is asked whose a call was."""

from dataclasses import replace
from enum import StrEnum

from companion.dialogue.dialogue import After, Handler, Request
from companion.games.kit.cards import Cards
from companion.games.kit.host import Host
from companion.games.kit.running_out import StockWord
from companion.games.kit.stage import Stage
from companion.games.pizza.host import RACE_S
from companion.language.cards import CardWord, Saying
from companion.prompts import Answer, Compete, Dictate, Manner
from companion.prompts.keywords import Keyword
from companion.prompts.replies import Said
from rules.cards import JOKER, Card, Name
from rules.contract import Event
from rules.pizza import Unclaimed
from rules.pizza_by_ear import Calls, Finish, PizzaByEar, Took


class ByEarHost(Host[PizzaByEar]):
    def __init__(self, stage: Stage[PizzaByEar]) -> None:
        super().__init__(stage)
        self._cards = Cards(stage)

    async def take_turn(self) -> None:
        same_breath = [] if self.state.named else await self._hear_the_dealer()
        hear = self._hear_new_name if self.setup.unknown_deck_size else self._race
        calls = [card for card in same_breath if self._could_win(card)] or await hear()
        self.stage.play(Calls(tuple(dict.fromkeys(calls))))

    def commands(self) -> dict[StrEnum, Handler]:
        return {StockWord.RUN_OUT: Handler(self._finish, affects_everybody=True)}

    def standings(self) -> str:
        return self.stage.line("count_your_own")

    def line_for(self, event: Event) -> str:
        match event:
            case Took(card):
                return self.stage.line("first_call", card=self._cards.called(card))
            case Unclaimed():
                return self.stage.line("unclaimed")
        return super().line_for(event)

    async def _hear_the_dealer(self) -> list[Card]:
        """Returns the cards that were called before the table fell silent."""
        stage = self.stage
        if len(stage.history.positions) == 1 and stage.needs_introducing:
            stage.mark_introduced()
            stage.say("by_ear")
        text = await self._cards.hear_about("" if self.state.centre else stage.line("reveal"), None)
        saying, named = self._cards.read(text, asked_for_name=True), self._cards.pictures_in(text)
        if len(named) > 1 and not saying.joker:
            saying = Saying((named[0],))
        stage.record(Name(await self._cards.declared(saying, None, saying.joker)))
        return [] if saying.joker else [picture.card for picture in named[1:]]

    def _could_win(self, card: Card) -> bool:
        return self.state.fits(card) and card != self.state.centre[-1]

    async def _race(self) -> list[Card]:
        answers: list[Answer[Card | Keyword]] = [
            *(Answer(picture.card, f"card:{picture.name}", picture.names) for picture in self.setup.deck.pictures),
            Answer(JOKER, "card:", self.wording.ways(CardWord.JOKER)),
            *self.dialogue.answers(Keyword.PASS),
        ]
        answers = [
            replace(one, decides=isinstance(one.value, Keyword) or self._could_win(one.value)) for one in answers
        ]
        timeout = self.dialogue.time_limit(RACE_S)
        claims = await self.dialogue.race(Compete(answers=answers, timeout=timeout))
        calls: list[Card] = []
        for claim in claims:
            card = claim.value
            if isinstance(card, Keyword) or card == self.state.centre[-1]:
                continue
            is_doubted = claim.near_miss or (not claim.sure and not calls and self.dialogue.asks)
            if self.state.fits(card):
                if not is_doubted or (not calls and await self._was_called(card)):
                    calls.append(card)
            elif claim.sure and not claim.near_miss:
                self.stage.say("wrong_colour", card=self._cards.called(card), colour=self.state.centre[-1].colour)
        return calls

    async def _was_called(self, card: Card) -> bool:
        return await self.dialogue.check("talk.did_you_say", phrase=self._cards.called(card))

    async def _hear_new_name(self) -> list[Card]:
        """The names of an unknown deck cannot be listened for, so the first that is said is learnt."""
        prompt = Dictate(
            answers=self.dialogue.answers(Keyword.PASS),
            timeout=self.dialogue.time_limit(RACE_S),
            manner=Manner.OPTIONAL,
            wanted=replace(self._cards.wanted(), is_a_call=True),
        )
        reply = await self.dialogue.dictate(prompt)
        saying = self._cards.read(reply.text, asked_for_name=True) if isinstance(reply, Said) else Saying()
        if saying.joker:
            return [JOKER]
        if not saying.subject:
            return []
        card = await self._cards.declared(saying, None, joker=False, colour="")
        return [card if card.colour else Card(card.name, self.state.centre[-1].colour)]

    async def _finish(self, _: Request) -> After:
        seats = range(len(self.setup.players))
        first = await self.stage.ask_who(self.stage.line("who_has_most"), seats)
        others = [seat for seat in seats if seat != first]
        level = await self.stage.ask_who_if_anybody(self.stage.line("anybody_level"), others)
        self.stage.play(Finish((first,) if level is None else (first, level)))
        return After.MOVE_ON
