"""What a host works with: the conversation, the game's history, the players and their hands."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic

from companion.dialogue.dialogue import Dialogue, Request
from companion.games.kit.hands import Hands
from companion.games.kit.labels import Labels
from companion.prompts import Answer, Button, Choose, Turn, events
from companion.prompts.keywords import Keyword
from companion.saving.history import GameState, History, Position
from companion.saving.setup import Setup
from rules.contract import Action, Event, Seat

BOT_PAUSE_S = 0.6
BOT_PITCHES = (1.2, 0.84, 1.35, 1.1, 0.76)  # times the referee's


class Stage(Generic[GameState]):
    def __init__(
        self,
        dialogue: Dialogue,
        history: History[GameState],
        section: str,
        labels: Labels[Any],
        own_lines: Mapping[str, Any],
    ) -> None:
        """`section` is the game's own in the wording, and `own_lines` are those that no catalogue can have."""
        self.dialogue, self.wording, self.history = dialogue, dialogue.wording, history
        self.labels, self.hands, self._section = labels, Hands(dialogue, history, labels), section
        self._own_lines = own_lines
        # The table fills these in.
        self.announce: Callable[[Event], None] = lambda _: None
        self.on_change: Callable[[], None] = lambda: None
        self.longest_story_before: Callable[[], int] = lambda: 0  # by these players, with these options
        self._introduced: Position[GameState] | None = None
        self._announced: Position[GameState] | None = None
        self._recorded: Position[GameState] | None = None

    @property
    def setup(self) -> Setup:
        return self.history.setup

    @property
    def state(self) -> GameState:
        return self.history.now.state

    @property
    def people(self) -> list[Seat]:
        return [seat for seat, player in enumerate(self.setup.players) if not player.bot]

    def name_of(self, seat: Seat) -> str:
        """A bot that plays for somebody who has left does not go by their name."""
        players = self.setup.players
        standing_in = [other for other, player in enumerate(players) if player.bot and player.is_away]
        if seat not in standing_in:
            return players[seat].name
        free = [name for name in self.wording.section("bots")["names"] if name not in self.setup.names]
        return str(free[seat])

    def names_of(self, seats: Iterable[Seat]) -> list[str]:
        return [self.name_of(seat) for seat in seats]

    def ways_with_a_name(self, key: str) -> list[str]:
        """With each person's, and no bot's."""
        return self.wording.with_names(key, self.names_of(self.people))

    def turn_of(self, seat: Seat) -> Turn:
        return Turn(self.name_of(seat), seat)

    def is_bot(self, seat: Seat) -> bool:
        return self.setup.players[seat].bot

    def line(self, key: str, /, **values: object) -> str:
        own: str = self._own_lines.get(key, "")
        return own or self.wording.line(f"{self._section}.{key}", **values)

    def say(self, key: str, /, **values: object) -> None:
        self.dialogue.speak(self.line(key, **values))

    def bot_number(self, bot: Seat) -> int:
        """It goes with the name, so that each keeps its voice and character from one evening to the next."""
        names = self.wording.section("bots")["names"]
        return int(names.index(self.name_of(bot))) if self.name_of(bot) in names else bot

    def speak_as(self, bot: Seat, text: str, secret: bool = False, essential: bool = False, pace: float = 1) -> None:
        pitch = BOT_PITCHES[self.bot_number(bot) % len(BOT_PITCHES)]
        self.dialogue.speak(text, secret, essential=essential, pitch=pitch, pace=pace)

    def chance(self) -> random.Random:
        """The same for the same position, so that a seed gives the same game."""
        return random.Random(f"{self.setup.seed} {len(self.history.positions)}")

    @property
    def needs_introducing(self) -> bool:
        """After a refusal the position is the same, and the turn is not introduced again."""
        return self._introduced is not self.history.now

    def mark_introduced(self) -> None:
        self._introduced = self.history.now

    @property
    def was_announced(self) -> bool:
        """False after a resume or an undo, when the table has not just heard how this position came about."""
        return self._announced is self.history.now

    def start_afresh(self) -> None:
        self._introduced = self._announced = None
        self.hands.news.forget()

    def begin_turn(self, seat: Seat) -> None:
        self.mark_introduced()
        self.dialogue.emit(events.TurnBegan(self.name_of(seat)))
        if not self.is_bot(seat):
            self.dialogue.tone("turn")

    async def let_bot_think(self) -> None:
        await self.dialogue.rest(BOT_PAUSE_S)

    def play(self, *actions: Action, follows: bool = False, heard: str = "") -> None:
        self.record(*actions, follows=follows, heard=heard)
        self.announce_move()

    def record(self, *actions: Action, follows: bool = False, heard: str = "", overrules: bool = False) -> None:
        """A move that `follows` was no person's own decision, so undo takes it back together with the one before."""
        self.history.play(actions, follows, heard, overrules)
        self._recorded, self.dialogue.is_unsettled = self.history.now, False
        self.hands.hide()
        self.on_change()

    def announce_move(self, skip: int = 0) -> None:
        self._announced = self.history.now
        for event in self.history.now.events[skip:]:
            self.announce(event)
        if self.state.winners is None:
            self.hands.tell_of_losses()

    def answer(self, request: Request, text: str) -> None:
        """What a seat asks on its own page is answered there, without stopping the table."""
        dialogue, seat = self.dialogue, request.commanded.seat
        if dialogue.channels.pages and seat is not None:
            dialogue.channels.pages.tell_privately(seat, dialogue.in_form(text, dialogue.talk_for(self.name_of(seat))))
        else:
            dialogue.speak(text)

    def catch_up(self) -> None:
        """Before a command makes a move, the table hears of one that its turn had recorded but not yet announced."""
        if self._recorded is self.history.now and not self.was_announced:
            self.announce_move()

    async def ask_who(self, question: str, seats: Iterable[Seat]) -> Seat:
        """It decides between players, so it is for the table to say, and not for one of their phones."""
        prompt = Choose(question=question, answers=self.players(seats), for_table=self.dialogue.is_shared)
        return await self.dialogue.choose(prompt)

    async def ask_who_if_anybody(self, question: str, seats: Iterable[Seat]) -> Seat | None:
        answers: list[Answer[Seat | Keyword]] = [*self.players(seats), *self.dialogue.answers(Keyword.NOBODY)]
        who = await self.dialogue.choose(Choose(question=question, answers=answers, for_table=self.dialogue.is_shared))
        return None if isinstance(who, Keyword) else who

    async def ask_colour(self, offered: Iterable[str], seat: Seat | None) -> str:
        """Any colour is understood, so that a wrong one can be refused with its reason."""
        words, buttons = self.wording.section("colours"), list(offered)
        answers = [
            Answer(colour, colour, words[colour], Button(words[colour][0]) if colour in buttons else None)
            for colour in dict.fromkeys([*buttons, *words])
        ]
        question = self.wording.line("cards.which_colour")
        turn = None if seat is None else self.turn_of(seat)
        return await self.dialogue.choose(Choose(question=question, turn=turn, answers=answers))

    def players(self, seats: Iterable[Seat]) -> list[Answer[Seat]]:
        """Each by their name, or by a part of it that nobody else has."""
        names = {seat: self.name_of(seat) for seat in seats}
        parts = Counter(part for name in names.values() for part in name.split())
        own = {
            seat: [part for part in name.split() if parts[part] == 1 and len(part) > 2] for seat, name in names.items()
        }
        return [Answer(seat, f"seat:{seat}", [name, *own[seat]], Button(name)) for seat, name in names.items()]
