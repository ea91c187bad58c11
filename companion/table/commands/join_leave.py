"""People who come or go in mid-game."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from enum import StrEnum, auto
from typing import Any

from companion.dialogue.dialogue import After, Dialogue, Handler, Request
from companion.errors import Problem
from companion.games.kit.description import Game
from companion.games.kit.stage import Stage
from companion.language.details import says
from companion.language.names import names_in, players_in
from companion.prompts import Choose, Dictate
from companion.prompts.replies import Leaving
from companion.prompts.wanted import Names
from companion.saving.setup import Player, Setup
from companion.table.seating import next_table, seated, with_known_levels
from rules.contract import changed
from speech.language.language import plain


class SeatCommand(StrEnum):
    JOIN = auto()
    LEAVE = auto()


async def ask_names(dialogue: Dialogue, question: str) -> list[str]:
    wording = dialogue.wording
    prompt = Dictate[None](question=question, help=wording.line("interview.how_names"), typed=True, wanted=Names())
    while True:
        said = await dialogue.hear(prompt)
        if names := names_in(said.text, wording, spoken=said.utterance is not None):
            if said.utterance:
                dialogue.speakers.learn_introductions(said.utterance, names, wording)
            return names
        prompt = replace(prompt, question=wording.line("interview.no_name"))


async def is_leaving(dialogue: Dialogue, request: Request, name: str) -> bool:
    """Whoever is only asked about, or goes later, is checked first."""
    text = request.commanded.text
    is_sure = request.commanded.is_sure and "?" not in text and not says(text, dialogue.wording, "not_yet")
    return is_sure or await dialogue.check("comings.does_leave", name=name)


class JoinLeave:
    def __init__(
        self, game: Game, stage: Stage[Any], change: Callable[[Setup], After], catch_up: Callable[[], Awaitable[None]]
    ) -> None:
        """`catch_up` tells whoever joins in mid-game what they have missed."""
        self._game, self._stage, self._dialogue = game, stage, stage.dialogue
        self._change, self._catch_up = change, catch_up

    def commands(self) -> dict[StrEnum, Handler]:
        return {
            SeatCommand.JOIN: Handler(self._join, affects_everybody=True),
            SeatCommand.LEAVE: Handler(self._leave, self._stage.ways_with_a_name("leaving")),
        }

    async def _join(self, request: Request) -> After:
        dialogue, setup, text = self._dialogue, self._stage.setup, request.commanded.text
        here = [player.name for player in next_table(setup)]
        names = [name for name in names_in(text, dialogue.wording, spoken=True) if plain(name) not in map(plain, here)]
        if names and not await dialogue.is_meant(request, "comings.shall_they_join", names=names):
            return After.ASK_AGAIN
        if not names and not await dialogue.is_meant(request, "comings.somebody_new"):
            return After.ASK_AGAIN
        try:
            names = names or await ask_names(dialogue, dialogue.wording.line("comings.who_joins"))
            newcomers = with_known_levels(seated([*here, *names], 0, dialogue.wording)[len(here) :])
        except Problem as problem:
            dialogue.speak(dialogue.wording.explain(problem))
            return After.ASK_AGAIN
        for player in newcomers:
            setup = self._with_newcomer(setup, player)
        has_seated = len(setup.players) > len(self._stage.setup.players)
        after = self._change(setup)
        if has_seated:
            await self._catch_up()
        return after

    def _with_newcomer(self, setup: Setup, player: Player) -> Setup:
        dialogue, most = self._dialogue, self._game.seats[-1]
        is_on = self._stage.state.winners is None
        seat = next((seat for seat, old in enumerate(setup.players) if plain(old.name) == plain(player.name)), None)
        if seat is not None:
            dialogue.say("comings.is_back", name=player.name)
            return replace(
                setup, players=changed(setup.players, seat, replace(setup.players[seat], is_away=False, bot=False))
            )
        if len(next_table(setup)) >= most:
            dialogue.say("comings.no_room", name=player.name, count=most)
            return setup
        if self._game.adapt and is_on and len(setup.players) < most:
            dialogue.say("comings.joins_now", name=player.name)
            return replace(setup, players=(*setup.players, player))
        dialogue.say("comings.joins_next", name=player.name)
        return replace(setup, waiting=(*setup.waiting, player))

    async def _leave(self, request: Request) -> After:
        dialogue, stage, setup = self._dialogue, self._stage, self._stage.setup
        here = [seat for seat in stage.people if not setup.players[seat].is_away]
        named = [seat for seat in players_in(request.commanded.text, setup.names, dialogue.wording) if seat in here]
        asker, seat = request.commanded.seat, None
        speaker = dialogue.seat_of(request.commanded.speaker)
        if not named and speaker in here and says(request.commanded.text, dialogue.wording, "myself"):
            # The voice is only evidence, and whoever is sent away by mistake loses their cards.
            is_theirs = not dialogue.asks or await dialogue.check("comings.does_leave", name=stage.name_of(speaker))
            seat = speaker if is_theirs else None
        elif len(named) == 1:
            seat = named[0] if await is_leaving(dialogue, request, stage.name_of(named[0])) else None
        elif dialogue.asks:
            chosen = await dialogue.offer(
                Choose(question=dialogue.wording.line("comings.who_leaves"), answers=stage.players(here))
            )
            assert chosen
            seat, asker = chosen.value, chosen.seat
        elif request.commanded.is_sure:
            seat = request.question.prompt.seat if asker is None else asker
        if seat is None:
            return After.ASK_AGAIN
        if seat != asker and not await dialogue.table_agrees(
            asker, dialogue.wording.line("comings.to_leave", name=stage.name_of(seat))
        ):
            return After.ASK_AGAIN
        dialogue.say("comings.goes", name=stage.name_of(seat))
        if here == [seat] and not setup.waiting:
            raise Leaving
        others_in = sum(not about.out for other, about in enumerate(stage.state.view().seats) if other != seat)
        is_out = stage.state.winners is not None or stage.state.view().seats[seat].out
        is_needed = not is_out and (not self._game.adapt or (others_in < self._game.seats[0] and not setup.real))
        leaver = replace(setup.players[seat], is_away=True, bot=is_needed and not setup.real)
        after = self._change(replace(setup, players=changed(setup.players, seat, leaver)))
        if is_needed:
            dialogue.say("comings.pass_cards_on" if setup.real else "comings.bot_stands_in", bot=stage.name_of(seat))
        return after
