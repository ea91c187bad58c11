"""What every game's host has. A host turns replies into actions and events into lines; it holds no game state."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from companion.hosts.hands import Hands
from companion.saving.history import Game, History, Position
from companion.saving.setup import Setup
from companion.talk.conversation import Conversation
from companion.talk.prompt import Choice, Prompt, Reply
from rules.cards import Captured, Stock
from rules.contract import Action, Event, GameOver, Passed, Reshuffled, Seat
from rules.story import Story

BOT_PAUSE_S = 0.6


class Rewound(Exception):
    """A command has moved the game, so whatever was being asked no longer applies."""


@dataclass(frozen=True)
class Look:
    """A card or face, for those who see it and those who do not."""

    name: str
    colour: str = ""
    emoji: str = ""
    image: str = ""
    description: str = ""
    badge: str = ""
    shape: str = ""


class Host(ABC, Generic[Game]):
    name: ClassVar[str]  # on the command line; with underscores, its section of the wording
    emoji: ClassVar[str]
    table_sizes: ClassVar[range] = range(2, 9)
    has_hands: ClassVar[bool] = False
    has_points: ClassVar[bool] = False

    def __init__(self, talk: Conversation, history: History[Game]) -> None:
        self.talk, self.wording, self.history, self.setup = talk, talk.wording, history, history.setup
        self.hands = Hands(talk, history.setup)
        self.asks = history.setup.referee == "ask"
        self.commands: dict[str, Callable[[Reply], None]] = {}
        self.on_change: Callable[[], None] = lambda: None
        self.introduced: Position[Game] | None = None
        self.unsettled = False  # a move has been made but not yet journalled, so undo need only drop it

    @staticmethod
    @abstractmethod
    def start(setup: Setup, game_number: int, before: Any) -> tuple[Any, list[Event]]:
        """`before` is the last state of the game before, or None."""

    @staticmethod
    def cards_needed(players: int) -> int:
        return 0

    @abstractmethod
    def take_turn(self) -> None:
        """Gets the next move from whoever owes it, and plays it."""

    @abstractmethod
    def look(self, card: Any) -> Look: ...

    def card_named(self, text: str) -> Any:
        """The card that a question is about; None for the one on the table."""
        return None

    def open_story(self) -> Story:
        """As much of the story as everybody may read."""
        return ()

    def vocabulary(self) -> list[str]:
        """The words that this game must be able to hear."""
        return [picture.name for picture in self.setup.deck.pictures]

    def called_in_colour(self, card: Any) -> str:
        return self.look(card).name

    def turn_line(self, seat: Seat) -> str:
        return self.wording.line("status.turn", name=self.name_of(seat))

    def playable_line(self, seat: Seat) -> str:
        return self.line("how")

    def scores_line(self) -> str:
        if not self.has_points:
            return self.wording.line("status.no_scores")
        seats = enumerate(self.state.view().seats)
        scores = [self.wording.line("status.score", name=self.name_of(seat), count=view.score) for seat, view in seats]
        return f"{', '.join(scores)}."

    def line_for(self, event: Event) -> str:
        """What the table is told of an event; empty if it needs no telling."""
        match event:
            case Passed(seat):
                return self.wording.line("table.passed", name=self.name_of(seat))
            case Reshuffled():
                return self.wording.line("table.reshuffled")
            case Captured(seat, count):
                return self.wording.line("table.captured", name=self.name_of(seat), count=count)
            case GameOver(winners) if winners:
                return self.wording.line("table.winners", names=self.names_of(winners), count=len(winners))
        return ""

    def recap(self, event: Event) -> str:
        """The event's line in the history of the game."""
        return self.line_for(event)

    def announce(self, event: Event) -> None:
        if isinstance(event, GameOver):
            self.talk.tone("win")
            if self.has_points:
                self.talk.speak(self.scores_line())
        if line := self.line_for(event):
            self.talk.speak(line)
        if isinstance(event, GameOver):
            self.talk.emit("game_over", winners=self.names_of(event.winners))

    @property
    def state(self) -> Game:
        return self.history.now.state

    @property
    def people(self) -> list[Seat]:
        return [seat for seat, player in enumerate(self.setup.players) if not player.bot]

    def name_of(self, seat: Seat) -> str:
        return self.setup.players[seat].name

    def names_of(self, seats: Iterable[Seat]) -> list[str]:
        return [self.name_of(seat) for seat in seats]

    def is_bot(self, seat: Seat) -> bool:
        return self.setup.players[seat].bot

    def line(self, key: str, /, **values: object) -> str:
        return self.wording.line(f"{self.name.replace('-', '_')}.{key}", **values)

    def say(self, key: str, /, **values: object) -> None:
        self.talk.speak(self.line(key, **values))

    def chance(self) -> random.Random:
        """The same for the same position, so that a seed gives the same game."""
        return random.Random(f"{self.setup.seed} {len(self.history.positions)}")

    def is_news(self) -> bool:
        """True once for each position: after a refusal, the turn is not announced again."""
        news, self.introduced = self.introduced is not self.history.now, self.history.now
        return news

    def begin_turn(self, seat: Seat) -> None:
        self.talk.emit("turn", player=self.name_of(seat))
        if not self.is_bot(seat):
            self.talk.tone("turn")

    def let_bot_think(self) -> None:
        self.talk.rest(BOT_PAUSE_S)

    def play(self, *actions: Action, follows: bool = False, heard: str = "") -> None:
        self.record(*actions, follows=follows, heard=heard)
        self.announce_move()

    def record(self, *actions: Action, follows: bool = False, heard: str = "") -> None:
        self.history.play(actions, follows, heard)
        self.hands.hide()
        self.on_change()

    def announce_move(self, skip: int = 0) -> None:
        for event in self.history.now.events[skip:]:
            self.announce(event)

    def ask_who(self, question: str, seats: Iterable[Seat], nobody: bool = False) -> Seat | None:
        names = {f"seat:{seat}": self.name_of(seat) for seat in seats}
        answers = {meaning: [name] for meaning, name in names.items()} | self.wording.phrases(*["nobody"] * nobody)
        choices = (
            *(Choice(name, meaning) for meaning, name in names.items()),
            *self.talk.choices(*["nobody"] * nobody),
        )
        meaning = str(self.talk.ask(Prompt(question, answers=answers, choices=choices)).meaning)
        return int(meaning.removeprefix("seat:")) if meaning in names else None

    def ask_colour(self, question: str, colours: Iterable[str], seat: Seat) -> str:
        """Any colour is understood, so that a wrong one can be refused with its reason."""
        words = self.wording.section("colours")
        choices = tuple(Choice(words[colour][0], colour) for colour in colours)
        return str(self.talk.ask(Prompt(question, self.name_of(seat), seat, words, choices=choices)).meaning)


def stock_left(before: Any) -> Stock | None:
    """G4: for the games that carry the deck over."""
    return None if before is None else before.stock
