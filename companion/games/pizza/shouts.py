"""What can be shouted in a trick, and whose throws the shouts are."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import cast

from companion.games.kit.cards import Cards
from companion.games.kit.stage import Stage
from companion.language.cards import CardWord
from companion.prompts import Answer, Button, Claim
from companion.prompts.keywords import Keyword
from rules.cards import JOKER, UNKNOWN, Card
from rules.contract import Seat
from rules.pizza import Pizza, Throw

SLICE = "🍕"


@dataclass(frozen=True)
class Shout:
    card: Card
    seat: Seat | None = None  # known for a key, a tap or a bot


class PizzaWord(StrEnum):
    THROW = auto()
    UNNAMED = auto()  # the table tells of cardboard that was thrown without its name


Called = Shout | Keyword | PizzaWord


def shouts_in(claims: Sequence[Claim[Called]]) -> list[Claim[Shout]]:
    return [cast(Claim[Shout], claim) for claim in claims if isinstance(claim.value, Shout)]


class Shouts:
    def __init__(self, stage: Stage[Pizza], cards: Cards) -> None:
        self._stage, self._dialogue, self._cards = stage, stage.dialogue, cards

    def spoken(self) -> list[Answer[Called]]:
        """The whole deck is listened for, so that no answer shows which cards are held."""
        pictures = self._stage.setup.deck.pictures
        names = [Answer(Shout(picture.card), f"card:{picture.name}", picture.names) for picture in pictures]
        return [*names, Answer(Shout(JOKER), "card:", self._stage.wording.ways(CardWord.JOKER))]

    def buttons(self) -> list[Answer[Called]]:
        hands, label = self._stage.state.hands, self._stage.line("throw")
        return [
            Answer(Shout(hands[seat][0], seat), f"seat:{seat}", button=Button(label, seat, str(seat + 1), SLICE))
            for seat in self.people_holding()
        ]

    def people_holding(self) -> list[Seat]:
        return [seat for seat in self._stage.state.holders if not self._stage.is_bot(seat)]

    def could_win(self, shout: Shout) -> bool:
        state = self._stage.state
        return state.fits(shout.card) and shout.card != state.centre[-1]

    async def confirmed(self, claims: list[Claim[Shout]]) -> list[Claim[Shout]]:
        """A near miss is asked about if it would win the trick, and otherwise let go."""
        kept = [claim for claim in claims if not claim.near_miss]
        held = {self._stage.state.hands[seat][0] for seat in self.people_holding()}
        for doubt in claims:
            card = doubt.value.card
            is_beaten = any(c.time < doubt.time or c.value.card == card for c in kept if self.could_win(c.value))
            may_be_held = self._stage.hands.secret or held & {card, UNKNOWN}  # asking must not give a hand away
            matters = doubt.near_miss and self.could_win(doubt.value) and may_be_held and not is_beaten
            if matters and await self._dialogue.check("talk.did_you_say", phrase=self._name(card)):
                kept.append(replace(doubt, sure=True, near_miss=False))
        return sorted(kept, key=lambda claim: claim.time)

    async def throws(self, claims: list[Claim[Shout]]) -> list[Throw]:
        stage, state, throws = self._stage, self._stage.state, dict[Seat, Throw]()
        claims = [claim for claim in claims if claim.value.card != state.centre[-1]]
        refusals = []
        for claim in claims:
            shout = claim.value
            if not state.fits(shout.card):
                key = "wrong_colour" if shout.seat is None else "not_yours"
                refusal = stage.line(key, card=self._cards.called(shout.card), colour=state.centre[-1].colour)
                if claim.sure and refusal not in refusals:
                    refusals.append(refusal)
                    self._dialogue.speak(refusal)
            elif (seat := await self._thrower(claim, throws)) is not None:
                throws.setdefault(seat, Throw(seat, card=shout.card if stage.setup.real else UNKNOWN))
        if len(throws) > 1 and self._dialogue.asks and not all(claim.sure for claim in claims):
            first = await stage.ask_who(stage.line("too_close"), throws)
            return sorted(throws.values(), key=lambda throw: throw.seat != first)
        return list(throws.values())

    async def _thrower(self, claim: Claim[Shout], throws: dict[Seat, Throw]) -> Seat | None:
        """A card's name identifies its holder. If it is cardboard, or one of several jokers, the voice may."""
        shout, speakers = claim.value, self._dialogue.speakers
        if shout.seat is not None:
            return shout.seat
        stage, people = self._stage, [seat for seat in self.people_holding() if seat not in throws]
        holders = [seat for seat in people if stage.state.hands[seat][0] in (shout.card, UNKNOWN)]
        if not holders:
            return None
        if len(holders) == 1 or (not self._dialogue.asks and not stage.setup.real):
            return holders[0]
        speaker = self._dialogue.seat_of(claim.speaker)
        if speaker in holders and claim.sure and speakers.knows_all(stage.names_of(holders)):
            return speaker
        seat = await stage.ask_who_if_anybody(stage.line("who_said", card=self._name(shout.card)), people)
        if seat is not None and claim.sure:
            speakers.learn_call(stage.name_of(seat), claim)
        return seat if seat in holders else None

    def _name(self, card: Card) -> str:
        return card.name or self._stage.wording.ways(CardWord.JOKER)[0]
