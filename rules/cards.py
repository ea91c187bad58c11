"""Cantastorie cards, the stock they are drawn from, and the deal that starts a game."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from rules.contract import Action, Event, Illegal, Item, Reshuffled, Seat, require

RED = "red"
HAND_SIZE = 5


@dataclass(frozen=True)
class Card:
    name: str = ""
    colour: str = ""
    joker: bool = False  # a declared joker has the name and colour that its player gave it

    @property
    def printed(self) -> "Card":
        return JOKER if self.joker else self


JOKER = Card("", RED, joker=True)
UNKNOWN = Card()  # cardboard that nobody has named yet


@dataclass(frozen=True)
class Stock:
    cards: tuple[Card, ...]  # the top first
    reserve: tuple[Card, ...] = ()  # P9: earlier games' cards, shuffled, for when the stock runs out

    def __len__(self) -> int:
        return len(self.cards) + len(self.reserve)

    def draw(self) -> tuple[Card, "Stock", list[Event]]:
        if self.cards:
            return self.cards[0], Stock(self.cards[1:], self.reserve), []
        return self.reserve[0], Stock(self.reserve[1:]), [Reshuffled()]


@dataclass(frozen=True)
class Deal:
    players: int
    stock: Stock
    first: Seat = 0  # G1: left of the dealer

    @property
    def dealer(self) -> Seat:
        return (self.first - 1) % self.players

    def hands(self) -> tuple[tuple[tuple[Card, ...], ...], Stock, list[Event]]:
        """C1, P1: five each, singly, clockwise."""
        hands: list[tuple[Card, ...]] = [()] * self.players
        stock, events = self.stock, []
        for dealt in range(HAND_SIZE * self.players):
            card, stock, reshuffled = stock.draw()
            hands[(self.first + dealt) % self.players] += (card,)
            events += reshuffled
        return tuple(hands), stock, events


@dataclass(frozen=True)
class Name(Action):
    """Says what the card just turned up is: a joker's picture, or a piece of cardboard."""

    card: Card


@dataclass(frozen=True)
class Named(Event):
    card: Card


@dataclass(frozen=True)
class Lay(Action):
    """Plays a card from the hand. A joker comes with the name and colour that its player gives it."""

    seat: Seat
    card: Card


@dataclass(frozen=True)
class Laid(Event):
    seat: Seat
    card: Card


@dataclass(frozen=True)
class RunOut(Action):
    """The table says that a stock of cardboard is used up."""


@dataclass(frozen=True)
class Captured(Event):
    seat: Seat
    count: int


def shuffled(items: Iterable[Item], seed: str) -> tuple[Item, ...]:
    # Only random() is promised to repeat across Python versions, and saved games depend on it.
    chance = random.Random(seed)
    return tuple(sorted(items, key=lambda _: chance.random()))


def carried_over(deck: Iterable[Card], left: Stock, seed: str) -> Stock:
    """P9, R7: the unused stock stays as it lies."""
    return Stock(left.cards, shuffled((Counter(deck) - Counter(left.cards)).elements(), seed))


def without(hand: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    """An unknown card in the hand may turn out to be any card."""
    for held in (card.printed, UNKNOWN):
        if held in hand:
            place = hand.index(held)
            return hand[:place] + hand[place + 1 :]
    raise Illegal("not_in_hand")


def check_naming(turned_up: Card, named: Card, needs_colour: bool) -> None:
    require(turned_up in (UNKNOWN, JOKER), "already_named")
    require(turned_up == UNKNOWN or named.joker, "already_named")
    if needs_colour:
        check_colour(named)


def check_colour(card: Card) -> None:
    """G4: red is never a declarable colour."""
    require(card.colour, "colour_needed")
    require(card.colour != RED, "red_not_declarable")
