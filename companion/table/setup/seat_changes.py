"""People and bots who come or go before the game."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum, auto

from companion.dialogue.dialogue import After, Dialogue, Handler, Request
from companion.games import GAMES
from companion.language.names import names_in, players_in
from companion.prompts.question import KeyPhrases
from companion.saving.setup import Setup
from companion.table.commands.join_leave import SeatCommand, ask_names, is_leaving


class BotWord(StrEnum):
    DROP_BOT = auto()
    NO_BOTS = auto()


class SeatChanges:
    def __init__(
        self,
        dialogue: Dialogue,
        setup: Callable[[], Setup],
        change: Callable[[Setup], After],
        reseat: Callable[[list[str]], After],
    ) -> None:
        """`reseat` takes the people's names."""
        self._dialogue, self._wording, self._setup = dialogue, dialogue.wording, setup
        self._change, self._reseat = change, reseat

    def commands(self) -> dict[StrEnum, Handler]:
        names = self._setup().names
        leaving = [*self._wording.with_names("leaving", names), *self._wording.with_names("unseating", names)]
        return {
            SeatCommand.JOIN: Handler(self._add_people),
            SeatCommand.LEAVE: Handler(self._drop_players, leaving),
            **{
                word: Handler(self._drop_bots, is_listed=False, key_phrases=KeyPhrases(self._wording.ways(word)))
                for word in BotWord
                if names  # or it would take "Anna e Luca, senza robot" from the question about the names
            },
        }

    @property
    def _people(self) -> list[str]:
        return [player.name for player in self._setup().players if not player.bot]

    async def _add_people(self, request: Request) -> After:
        names = names_in(request.commanded.text, self._wording, spoken=True)
        names = names or await ask_names(self._dialogue, self._wording.line("comings.who_joins"))
        return self._reseat([*self._people, *(name for name in names if name not in self._people)])

    async def _drop_players(self, request: Request) -> After:
        """If it names nobody, all the names are asked for again."""
        setup = self._setup()
        named = [setup.names[seat] for seat in players_in(request.commanded.text, setup.names, self._wording)]
        if not named:
            return self._reseat([])
        leaving = [name for name in named if await is_leaving(self._dialogue, request, name)]
        after = self._without_bots([name for name in leaving if name not in self._people])
        staying = [name for name in self._people if name not in leaving]
        return after if staying == self._people else self._reseat(staying)

    async def _drop_bots(self, request: Request) -> After:
        bots = [player.name for player in self._setup().players if player.bot]
        if not bots:
            self._dialogue.say("interview.no_bot")
        return self._without_bots(bots[-1:] if request.commanded.command is BotWord.DROP_BOT else bots)

    def _without_bots(self, names: list[str]) -> After:
        setup = self._setup()
        players, game = tuple(one for one in setup.players if one.name not in names), GAMES.chosen_in(setup)
        if names and game and len(players) < game.seats[0]:
            self._dialogue.say("interview.bot_needed", count=game.seats[0])
        return self._change(replace(setup, players=players))
