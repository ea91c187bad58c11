"""Asks for whatever the command line left open: the game, the players, and the cards on the table.

Each question can be gone back from, and house rules can be asked for at any of them. The table's page shows the same
draft as a form.
"""

from dataclasses import replace
from datetime import date
from enum import StrEnum, auto
from pathlib import Path

from companion.decks.deck import Deck
from companion.dialogue.channels import FORM
from companion.dialogue.dialogue import After, Dialogue, Handler, Request
from companion.dialogue.host_runner import run_turn
from companion.errors import Problem
from companion.files import printable
from companion.games import GAMES
from companion.games.kit.options import OPEN_HANDS
from companion.language.details import says
from companion.language.intents.features import Cast
from companion.language.usual_table import usual_table_in
from companion.prompts import Choose, Manner
from companion.prompts.forms import Form
from companion.prompts.intents import Intent
from companion.prompts.keywords import Command, Keyword
from companion.prompts.question import KeyPhrases
from companion.prompts.replies import Source
from companion.saving.household import SavedRules, load_household
from companion.saving.index import summaries
from companion.saving.setup import UNCOUNTED, Setup
from companion.table.choice_of_game import TO_INVENT, game_in, game_named, with_game
from companion.table.commands.bedtime import bedtime_commands
from companion.table.commands.family import FamilyRequests, FamilyWord, known_family
from companion.table.commands.house_rules import PERSONAL_RULES, RuleChanges, save_rules, with_rules
from companion.table.commands.read_aloud import shelf_commands
from companion.table.commands.status import StatusCommand
from companion.table.commands.talk_levels import TalkLevels
from companion.table.commands.teaching import teaching_commands
from companion.table.commands.telling import telling_commands
from companion.table.seating import (
    bots_asked_for,
    check_setup,
    seated,
    with_bots_that_fit,
    with_enough_bots,
    with_known_levels,
)
from companion.table.setup import questions
from companion.table.setup.form import filled_in, offer_for, remember_levels
from companion.table.setup.own_games import OwnGames
from companion.table.setup.regulars import favourite_game, tell_record
from companion.table.setup.seat_changes import SeatChanges
from companion.table.usual_deck import choose_deck
from speech.judge import Level
from speech.language.language import plain

SEATING_PROBLEMS = ("bad_name", "repeated_name", "table_size", "bots_hold_no_cardboard")


class SetUpWord(StrEnum):
    GO_BACK = auto()
    OTHER_GAME = auto()
    STUDIO = auto()
    HOMEWORK = auto()
    BEGIN = auto()
    USUAL_TABLE = auto()
    FAVOURITE_GAME = auto()
    FORM = FORM


class WantsStudio(Exception):
    """It is a therapist who has started the program, or a patient."""

    def __init__(self, for_homework: bool) -> None:
        super().__init__()
        self.for_homework = for_homework


def complete(
    dialogue: Dialogue, draft: Setup, usual_deck: Deck, everybodys_level: Level | None, is_new_game: bool
) -> Setup | Path:
    """A draft has an empty game or no players where they are still to be asked for. A path is of a game to resume."""
    commands, suggested = dialogue.commands, dialogue.suggested
    interview = _Interview(dialogue, draft, usual_deck, everybodys_level, is_new_game)
    dialogue.suggested = (SetUpWord.GO_BACK, StatusCommand.RULES, Command.REPEAT)
    try:
        while True:
            dialogue.commands = commands | interview.commands()  # they have names that may have changed
            if isinstance(setup := run_turn(dialogue, interview.ask_next()), Setup | Path):
                return setup
    finally:
        dialogue.commands, dialogue.suggested = commands, suggested
        if dialogue.channels.table_page:
            dialogue.channels.table_page.show_set_up(None)


class _Interview:
    def __init__(
        self, dialogue: Dialogue, draft: Setup, usual_deck: Deck, everybodys_level: Level | None, is_new_game: bool
    ) -> None:
        self._dialogue, self._wording, self._setup, self._level = dialogue, dialogue.wording, draft, everybodys_level
        self._page = page = dialogue.channels.table_page
        self._is_on_page = is_new_game and bool(draft.players) and page is not None and page.is_open()
        self._is_confirmed = (bool(draft.players) or draft.referee == "auto") and not self._is_on_page
        self._has_asked_names = False
        self._edit, self._notice = 0, ""
        self._to_resume: Path | None = None
        self._usual_deck = usual_deck
        self._rule_changes = RuleChanges(dialogue, lambda: self._setup, self._change).commands()
        self._until_names: list[Request] = []  # changes to somebody's rules, asked for before anybody was seated
        self._tapped_rules: SavedRules | None = None
        self._own_games = OwnGames(dialogue, lambda: self._setup.game, self._choose)

    def commands(self) -> dict[StrEnum, Handler]:
        lists, family = self._wording.section("words"), FamilyRequests(self._dialogue, self._unseat).commands()
        forgetting = KeyPhrases(lists["to_forget"], lists["not_of_players"])
        homework = KeyPhrases(self._wording.ways(SetUpWord.HOMEWORK))
        return {
            **family,
            FamilyWord.FORGET_PLAYER: replace(family[FamilyWord.FORGET_PLAYER], key_phrases=forgetting),
            SetUpWord.USUAL_TABLE: Handler(
                self._seat_usual, key_phrases=KeyPhrases(lists["usual_table"], lists["not_of_players"])
            ),
            SetUpWord.FAVOURITE_GAME: Handler(self._play_favourite, is_listed=False),
            SetUpWord.GO_BACK: Handler(self._go_back, intent=Intent.UNDO),
            SetUpWord.OTHER_GAME: Handler(self._change_game, intent=Intent.CHANGE_GAME),
            StatusCommand.RULES: Handler(self._explain),
            SetUpWord.STUDIO: Handler(self._open_studio, is_listed=False),
            SetUpWord.HOMEWORK: Handler(self._open_studio, is_listed=False, key_phrases=homework),
            SetUpWord.FORM: Handler(self._take_forms, is_listed=False),
            **SeatChanges(self._dialogue, lambda: self._setup, self._change, self._reseat).commands(),
            **{rule: replace(own, act=self._change_rule) for rule, own in self._rule_changes.items()},
            **self._own_games.commands(),
            **TalkLevels(self._dialogue, lambda: [one.name for one in self._setup.players if not one.bot]).commands(),
            **teaching_commands(self._dialogue, self._use_deck),
            **shelf_commands(self._dialogue),
            **bedtime_commands(self._dialogue, lambda: self._setup),
            **telling_commands(self._dialogue, lambda: self._setup, self._change),
        }

    async def ask_next(self) -> Setup | Path | None:
        """The setup, once nothing is left to ask."""
        if self._to_resume:
            return self._to_resume
        self._show_form()
        if self._setup.players:  # so that "Luca va a letto" is known to be about one of them
            self._dialogue.cast = Cast.of(self._wording.language, (), self._setup.names)
        try:
            if not self._setup.game:
                self._choose(await questions.which_game(self._dialogue, self._setup))
            elif self._setup.game == TO_INVENT:
                await self._own_games.make()
            elif not self._setup.players:
                self._has_asked_names = True
                self._seat(await questions.who_plays(self._dialogue))
            elif self._until_names:
                await self._change_rule(self._until_names.pop(0))
            elif self._is_on_page and not self._is_confirmed:
                await self._wait_for_page()
            else:
                self._setup = with_enough_bots(self._setup, self._wording)
                check_setup(self._setup, self._wording)
                if self._is_confirmed:
                    setup = await questions.with_cardboard_known(self._dialogue, self._setup)
                    tell_record(self._dialogue, self._setup)
                    return setup
                await self._confirm()
        except Problem as problem:
            if self._is_on_page:
                self._is_confirmed = False
                self._tell(self._wording.explain(problem))
                return None
            needs_other_players = problem.reason in SEATING_PROBLEMS
            if not needs_other_players and not (problem.reason == "deck_too_small" and self._has_asked_names):
                raise
            self._dialogue.speak(self._wording.explain(problem))
            self._forget_players()
        return None

    def _show_form(self) -> None:
        page, setup = self._page, self._setup
        if page is None:
            return
        game = GAMES.chosen_in(setup)
        is_undecided = OPEN_HANDS.name not in setup.options and game is not None and game.has_hands
        # Where somebody cannot see the tick, open hands must be chosen.
        if (
            self._is_on_page
            and is_undecided
            and not page.may_have_seats()
            and not self._dialogue.settings.screen_reader
        ):
            self._setup = setup = OPEN_HANDS.set_in(setup, True)  # or nobody would see their cards
        is_settled = self._is_confirmed and setup.game and setup.players
        page.show_set_up(None if is_settled else offer_for(setup, self._wording, self._edit, self._notice))

    async def _change_rule(self, request: Request) -> After:
        rule, named = request.commanded.command, game_named(request.commanded.text, self._wording)
        names_the_game = bool(named) and not self._setup.game  # "ricorda con tre vite"
        if names_the_game:
            self._choose(named)
            self._say_game()
        if self._setup.players or rule not in PERSONAL_RULES:
            after = await self._rule_changes[rule].act(request)
            return After.MOVE_ON if names_the_game else after
        self._until_names.append(request)
        self._dialogue.say("interview.names_first")
        return After.MOVE_ON

    def _choose(self, game: str) -> None:
        self._setup = with_game(self._setup, game, self._wording)

    def _say_game(self) -> None:
        if game := GAMES.chosen_in(self._setup):
            self._dialogue.say("interview.game_is", title=game.names(self._wording)[0])

    def _tell(self, notice: str) -> None:
        self._notice = notice
        self._dialogue.speak(notice)

    async def _wait_for_page(self) -> None:
        dialogue, begin = self._dialogue, SetUpWord.BEGIN
        question = "" if self._notice else self._wording.line("interview.when_ready")
        read_as = dict.fromkeys((Intent.YES, Intent.ACCEPT, Intent.RESUME), begin)
        prompt = Choose(question=question, answers=dialogue.answers(begin), manner=Manner.OPTIONAL, read_as=read_as)
        self._is_confirmed = await dialogue.offer(prompt) is not None

    async def _take_forms(self, _: Request) -> After:
        """The voice says nothing of a change, unless its question has been answered by it."""

        def stage() -> tuple[object, ...]:
            setup = self._setup
            is_filled = bool(setup.game and setup.players)
            return setup.game, is_filled, is_filled and (self._is_on_page, self._is_confirmed), self._to_resume

        before = stage()
        for form in self._page.take_forms() if self._page else []:
            self._edit, self._notice, self._is_on_page, self._is_confirmed = form.edit, "", True, False
            try:
                self._take_form(form)
            except Problem as problem:
                self._tell(self._wording.explain(problem))
        if self._setup.game != before[0]:
            self._say_game()
        if stage() != before:
            return After.MOVE_ON  # the next question shows the form
        self._show_form()
        return After.LISTEN_ON

    def _take_form(self, form: Form) -> None:
        setup = filled_in(self._setup, form, self._wording)
        if self._setup.unknown_deck_size == UNCOUNTED and not setup.real:
            setup = replace(setup, deck=self._usual_deck, counts_cardboard=False)
        self._setup = setup = self._with_tapped_rules(setup)
        match form.action:
            case "begin" if not setup.game or not setup.players:
                self._tell(self._wording.line("interview.add_a_player" if setup.game else "interview.choose_a_game"))
            case "begin":
                remember_levels(form)
                self._is_confirmed = True
            case "resume":
                self._to_resume = next((one.path for one in summaries(GAMES, []) if one.name == form.name), None)
            case "save_rules" if name := printable(form.name):
                save_rules(setup, name)
                self._tell(self._wording.line("house.saved", name=name))
            case "use_deck":
                self._use_deck(choose_deck(form.name, self._wording.code))
            case "use_rules" if rules := load_household().rules.get(form.name):
                self._setup, self._tapped_rules = with_rules(setup, rules), rules
                self._tell(self._wording.line("house.in_use", name=form.name))

    def _seat(self, names: list[str]) -> None:
        known = {player.name: player for player in self._setup.players}
        players = with_known_levels(seated(names, 0, self._wording))
        players = tuple(known.get(one.name, replace(one, level=self._level or one.level)) for one in players)
        self._setup = self._with_tapped_rules(replace(self._setup, players=players))

    def _with_tapped_rules(self, setup: Setup) -> Setup:
        """They hold for whoever is added afterwards too."""
        if self._tapped_rules is None:
            return setup
        seated_before, as_saved = {player.name for player in self._setup.players}, with_rules(setup, self._tapped_rules)
        pairs = zip(setup.players, as_saved.players, strict=True)
        return replace(setup, players=tuple(own if own.name in seated_before else saved for own, saved in pairs))

    def _forget_players(self) -> None:
        self._setup, self._is_confirmed = replace(self._setup, players=()), self._setup.referee == "auto"

    def _change(self, setup: Setup) -> After:
        self._setup = setup
        return After.MOVE_ON

    def _use_deck(self, deck: Deck) -> After:
        self._usual_deck = deck
        return self._change(replace(self._setup, deck=deck, unknown_deck_size=0))

    async def _seat_usual(self, request: Request) -> After:
        text, wording, family = request.commanded.text, self._wording, known_family()
        usual = family.usual_table(date.today() if says(text, wording, "yesterday") else None) if family else []
        if not family or not usual:
            self._dialogue.say("family.no_usual_table")
            return After.ASK_AGAIN
        if not self._setup.game and (game := game_named(text, wording)):  # "Poker con i soliti"
            self._choose(game)
            self._say_game()
        names = [
            name
            for name in usual_table_in(text, usual, family.names(), wording)
            if family.knows(name) or not game_named(name, wording)
        ]
        if names and (not self._setup.game or self._is_on_page):  # else the check of the names comes next
            self._dialogue.say("family.seated", names=names)
        return self._reseat(names)

    async def _play_favourite(self, _: Request) -> After:
        if not (game := favourite_game(self._setup, self._wording)):
            self._dialogue.say("family.no_favourite")
            return After.ASK_AGAIN
        self._choose(game)
        self._say_game()
        return After.MOVE_ON

    def _unseat(self, name: str) -> After:
        others = tuple(player for player in self._setup.players if plain(player.name) != plain(name))
        self._setup = replace(self._setup, players=others if any(not one.bot for one in others) else ())
        return After.MOVE_ON

    async def _confirm(self) -> None:
        wish = await questions.are_these_the_players(self._dialogue, self._setup)
        if wish is Keyword.YES:
            self._is_confirmed = True
        elif wish is Keyword.NO:
            self._forget_players()
        else:
            self._dialogue.say(f"wishes.{wish}")
            self._setup = questions.wishes(self._setup, self._wording)[wish]

    async def _open_studio(self, request: Request) -> After:
        """Only for whoever is at this machine."""
        if request.commanded.source is Source.PAGE:
            return After.ASK_AGAIN
        raise WantsStudio(request.commanded.command is SetUpWord.HOMEWORK)

    async def _go_back(self, _: Request) -> After:
        if not self._setup.game:
            self._dialogue.say("interview.first_question")
            return After.ASK_AGAIN
        if not self._setup.players:
            self._choose("")
        elif self._is_confirmed:
            self._is_confirmed = False
        else:
            self._forget_players()
        return After.MOVE_ON

    async def _change_game(self, request: Request) -> After:
        found = game_in(request.commanded.text, self._wording)
        self._choose(found if found != self._setup.game else "")
        self._say_game()
        return After.MOVE_ON

    async def _explain(self, request: Request) -> After:
        wording, games = self._wording, GAMES.playable(self._wording)
        if game := games.get(game_in(request.commanded.text, wording)) or GAMES.chosen_in(self._setup):
            await self._dialogue.read_out(game.rules(wording))
        else:
            texts = [game.texts(wording) for game in games.values()]
            await self._dialogue.read_out(f"{own['title']}: {own['about'][0]}" for own in texts if own["about"][0])
        self._dialogue.speak(request.question.prompt.question)
        return After.ASK_AGAIN

    def _reseat(self, names: list[str]) -> After:
        bots = bots_asked_for(self._setup)
        try:
            self._seat(names)
            self._setup = with_bots_that_fit(self._setup, bots, self._wording)
        except Problem as problem:
            self._dialogue.speak(self._wording.explain(problem))
        self._is_confirmed = self._setup.referee == "auto"
        return After.MOVE_ON
