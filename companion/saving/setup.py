"""Everything that is fixed before the first card is dealt. Field names are part of the saved-game format."""

from dataclasses import dataclass, field
from typing import Literal

from companion.decks.deck import Deck
from rules.cards import UNKNOWN, Card, Deal, Stock, carried_over, shuffled
from rules.match import Method
from speech.judge import Level

Referee = Literal["ask", "auto"]
Cards = Literal["virtual", "real"]


@dataclass(frozen=True)
class Player:
    name: str
    bot: bool = False
    level: Level = "normal"


@dataclass(frozen=True)
class Setup:
    game: str
    players: tuple[Player, ...]
    seed: int
    deck: Deck
    lang: str = "it"
    cards: Cards = "virtual"
    unknown_deck_size: int = 0  # for cardboard from a deck that the program has never seen
    referee: Referee = "ask"
    games: int = 1
    match_by: Method = "wins"
    options: dict[str, bool | int] = field(default_factory=dict)  # by name; each game's description says what they are

    @property
    def real(self) -> bool:
        return self.cards == "real"

    @property
    def all_cards(self) -> tuple[Card, ...]:
        return (UNKNOWN,) * (self.unknown_deck_size or len(self.deck.cards)) if self.real else self.deck.cards

    def seed_of(self, game_number: int) -> str:
        return f"{self.seed} {game_number}"

    def deal(self, game_number: int, left: Stock | None = None) -> Deal:
        """G1: the deal rotates. `left` is the stock that carries over from the game before."""
        cards, seed = self.all_cards, self.seed_of(game_number)
        stock = Stock(shuffled(cards, seed)) if left is None else carried_over(cards, left, seed)
        return Deal(len(self.players), stock, game_number % len(self.players))
