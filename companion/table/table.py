"""Runs one saved game until the players leave. It knows what all games share and nothing of any one."""

from collections.abc import Awaitable
from enum import StrEnum, auto
from pathlib import Path
from typing import Any

from companion.dialogue import events
from companion.dialogue.channels import ALL_SEATED, Pages
from companion.dialogue.conversation import After, Conversation, Handler, Request
from companion.dialogue.loop import run, run_turn
from companion.dialogue.meanings import Command
from companion.dialogue.prompts import Answer, Choose, Manner
from companion.errors import Problem
from companion.games import GAMES
from companion.games.kit.stage import Stage
from companion.saving.history import History
from companion.saving.index import note_played, summaries
from companion.saving.journal import Journal, Step, held_journal
from companion.saving.setup import Referee
from companion.saving.shelf import replayed
from companion.table.scenes import scenes
from companion.table.status import Status
from rules.contract import Event, GameOver, Illegal
from rules.match import match_scores, match_winners

MOST_WORDS_NAMED = 8
AFTER_GAME_S = 20.0  # to ask for another, or to overrule the last verdict


class TableWord(StrEnum):
    UNDO = auto()
    AGAIN = auto()
    OTHER_GAME = auto()
    ENOUGH = auto()
    RETRY = auto()
    START = ALL_SEATED


def sit_down(talk: Conversation, path: Path, offer_rules: bool = False, referee: Referee | None = None) -> bool:
    """True if the players then ask for another game. Raises Leaving if they stop before the end."""
    commands = dict(talk.commands)
    with held_journal(path) as journal:
        history = replayed(path, journal.header, journal.steps, GAMES)
        talk.asks = (referee or history.setup.referee) == "ask"
        try:
            wants_another = Table(talk, history, journal).run(offer_rules)
        finally:
            talk.commands = commands
            note_played(path, journal.header, history)
            if talk.channels.pages:
                talk.channels.pages.show_game({})
    return wants_another


class Table:
    def __init__(self, talk: Conversation, history: History[Any], journal: Journal) -> None:
        self._talk, self._history, self._journal, self._setup = talk, history, journal, history.setup
        self._game = game = GAMES[history.setup.game]
        self._stage = stage = Stage(talk, history, game.section, game.labels(history.setup, talk.wording))
        self._host = game.host(stage)
        self._status = Status(game, self._host)
        talk.commands |= {**self._status.commands(), TableWord.UNDO: Handler(self._undo), **self._host.commands()}
        history.write = self._write
        stage.announce, stage.on_change, stage.longest_story_before = self._announce, self._show, self._longest_story

    def run(self, offer_rules: bool) -> bool:
        self._show()
        scene: Awaitable[TableWord | None] = self._open(offer_rules)
        while True:
            self._talk.is_unsettled = False
            match self._outcome_of(scene):
                case After.MOVE_ON:
                    self._show()
                case TableWord.AGAIN:
                    self._next_game()
                case TableWord() as wish:
                    return wish is TableWord.OTHER_GAME
            scene = self._host.take_turn() if self._stage.state.winners is None else self._after_game()

    def _outcome_of(self, scene: Awaitable[TableWord | None]) -> TableWord | After | None:
        try:
            return run_turn(self._talk, scene)
        except Illegal as refusal:
            self._talk.tone("wrong")
            self._talk.say(f"refusals.{refusal.reason}", **refusal.details)
            return None

    async def _open(self, offer_rules: bool) -> None:
        talk, stage, is_new = self._talk, self._stage, not self._journal.steps
        for upgrade in talk.channels.upgrades if talk.asks else []:
            await upgrade.offer()
        self._take_up_upgrades()
        names = [player.name for player in self._setup.players]
        talk.emit(events.GameStarted(self._game.name, names, self._journal.path.stem))
        talk.say("table.welcome" if is_new else "table.resuming", title=stage.line("title"), names=names)
        if self._journal.was_torn:
            talk.say("table.torn")
        if unknown := talk.channels.unknown_words(stage.labels.vocabulary()):
            talk.say("table.unknown_words", words=unknown[:MOST_WORDS_NAMED], count=len(unknown))
        if offer_rules and talk.asks and await talk.confirm("table.offer_rules"):
            await talk.read_out(self._status.rules())
        if self._game.has_hands and stage.people and not self._setup.real:
            stage.hands.explain()
        if talk.channels.pages:
            await self._invite(talk.channels.pages)
        if is_new:
            stage.announce_move()
        elif stage.state.winners is not None:
            talk.say("table.already_over")
            talk.speak(self._host.line_for(self._history.events()[-1]) or self._status.scores())

    async def _invite(self, pages: Pages) -> None:
        talk, needs_pages = self._talk, self._game.has_hands and self._stage.hands.secret
        pages.invite(aloud=needs_pages)
        if needs_pages and talk.asks and not all(map(pages.has_seat, self._stage.people)):
            question = talk.wording.line("web.waiting")
            await talk.offer(Choose(question=question, answers=talk.answers(TableWord.START), manner=Manner.OPTIONAL))

    async def _after_game(self) -> TableWord | None:
        talk, stage = self._talk, self._stage
        if self._setup.games > 1 and stage.needs_introducing:
            stage.mark_introduced()
            self._tell_match()
        if (self._history.now.game_number + 1) % self._setup.games:
            return TableWord.AGAIN
        if not stage.people:
            return TableWord.ENOUGH
        timeout = None if talk.channels.pages else talk.time_limit(AFTER_GAME_S if talk.asks else AFTER_GAME_S / 4)
        prompt = Choose(answers=talk.answers(TableWord.AGAIN), timeout=timeout, manner=Manner.UNANNOUNCED)
        if talk.asks:
            answers = talk.answers(TableWord.AGAIN, TableWord.OTHER_GAME, TableWord.ENOUGH)
            prompt = Choose(
                question=talk.wording.line("table.again"), answers=answers, timeout=timeout, manner=Manner.OPTIONAL
            )
        chosen = await talk.offer(prompt)
        return chosen.value if chosen else TableWord.ENOUGH

    def _next_game(self) -> None:
        self._take_up_upgrades()
        self._history.next_game()
        self._talk.emit(events.NextGame(self._history.now.game_number + 1))
        self._show()
        self._talk.say("table.new_game", number=self._history.now.game_number + 1)
        self._stage.announce_move()

    def _take_up_upgrades(self) -> None:
        for upgrade in self._talk.channels.upgrades:
            upgrade.take_over()

    def _announce(self, event: Event) -> None:
        if isinstance(event, GameOver):
            self._talk.tone("win")
            if self._game.has_points:
                self._talk.speak(self._status.scores())
        self._host.announce(event)
        if isinstance(event, GameOver):
            self._talk.emit(events.GameOver(self._stage.names_of(event.winners)))

    def _tell_match(self) -> None:
        talk, stage, setup, results = self._talk, self._stage, self._setup, self._history.results()
        games = [
            [
                view.score if self._game.has_points else seat in state.winners
                for seat, view in enumerate(state.view().seats)
            ]
            for state in results[(len(results) - 1) // setup.games * setup.games :]
        ]
        key = "table.match_points" if setup.match_by == "points" else "table.match_wins"
        scores = enumerate(match_scores(games, setup.match_by))
        lines = [talk.wording.line(key, name=stage.name_of(seat), count=score) for seat, score in scores]
        talk.say("table.match_so_far", count=len(games), scores=lines)
        if len(games) == setup.games:
            winners = stage.names_of(match_winners(games, setup.match_by))
            talk.say("table.match_winners", names=winners, count=len(winners))
            talk.emit(events.MatchOver(winners))

    def _longest_story(self) -> int:
        """That these same players, in any order, have finished in another sitting with the same switches."""

        def switches(options: dict[str, bool | int]) -> set[str]:
            return {option.name for option in self._game.options if options.get(option.name) is True}

        names = {player.name for player in self._setup.players}
        alike = [
            saved
            for saved in summaries(GAMES, [])
            if saved.game == self._game.name and set(saved.players) == names and saved.path != self._journal.path
            if switches(saved.options) >= switches(self._setup.options)
        ]
        return max((len(story) for saved in alike for story in saved.stories), default=0)

    async def _undo(self, request: Request) -> After:
        """Back to before a person's last decision: bots would only repeat their moves."""
        if not request.is_unsettled:
            index = self._history.latest(lambda position: not position.follows)
            if index is None:
                self._talk.say("table.nothing_to_undo")
                return After.ASK_AGAIN
            self._history.undo_from(index)
        self._stage.hands.hide()
        self._stage.start_afresh()
        self._talk.emit(events.Undone())
        self._talk.say("table.undone")
        return After.MOVE_ON

    def _write(self, step: Step) -> None:
        """A move that cannot be saved is not made. Whoever can free some space may try again."""
        talk = self._talk
        while True:
            try:
                return self._journal.append(step)
            except Problem as problem:
                if not talk.channels.has_people or not self._stage.people:
                    raise
                talk.speak(talk.wording.explain(problem))
                answers: list[Answer[StrEnum]] = [*talk.answers(TableWord.RETRY), *talk.answers(Command.QUIT)]
                prompt = Choose(question=talk.wording.line("table.save_again"), answers=answers, exclusive=True)
                if run(talk, talk.choose(prompt)) is Command.QUIT:
                    raise

    def _show(self) -> None:
        if self._talk.channels.pages:
            self._talk.channels.pages.show_game(scenes(self._game, self._host))
