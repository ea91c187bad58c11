"""From the first greeting to goodbye: sets games up, one after another, and says how to come back to one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from companion.dialogue.dialogue import Dialogue
from companion.dialogue.host_runner import run
from companion.errors import Problem
from companion.games import GAMES
from companion.prompts import Answer, Choose
from companion.prompts.keywords import Keyword
from companion.prompts.replies import Leaving
from companion.saving.journal import read_journal
from companion.saving.setup import UNCOUNTED, Referee, Setup
from companion.saving.shelf import find_saved_game, new_saved_game, read_game
from companion.settings import save_settings, settings_file
from companion.table.choice_of_game import game_answers, with_game
from companion.table.commands.family import known_family
from companion.table.setup.interview import complete
from companion.table.table import sit_down
from companion.table.usual_deck import usual_deck
from speech.judge import Level
from speech.language.language import plain


def play_evening(
    dialogue: Dialogue,
    draft: Setup,
    everybodys_level: Level | None = None,
    offer_page: Callable[[Dialogue], None] = lambda _: None,
) -> None:
    dialogue.asks = draft.referee == "ask"
    if not draft.game and not draft.players:
        family = known_family()
        dialogue.say("family.hello_again" if family and family.usual_table() else "interview.hello")
        if not dialogue.channels.pages:
            dialogue.write("interview.studio")
        run(dialogue, _offer_screen_reader(dialogue))
        offer_page(dialogue)
        if draft.referee == "ask" and (wish := run(dialogue, _unfinished_game(dialogue))):
            if isinstance(wish, Path):
                return carry_on(dialogue, wish, None)
            draft = with_game(draft, wish, dialogue.wording)
    _play_on(dialogue, draft, everybodys_level, last_game=draft.game if draft.players else "")


def carry_on(dialogue: Dialogue, path: Path, referee: Referee | None) -> None:
    with _farewell(dialogue):
        draft = sit_down(dialogue, path, referee=referee)
    _play_on(dialogue, draft, None, read_journal(path)[0].setup.game)


def _play_on(dialogue: Dialogue, draft: Setup | None, everybodys_level: Level | None, last_game: str) -> None:
    """The rules are offered for any game but the last one."""
    deck = usual_deck(dialogue.wording.code)
    while draft:
        deck = deck if draft.unknown_deck_size == UNCOUNTED else draft.deck
        setup = complete(dialogue, draft, deck, everybodys_level, is_new_game=draft.game != last_game)
        if isinstance(setup, Path):
            draft, last_game = _resumed(dialogue, setup, draft), ""
            continue
        path = new_saved_game(replace(setup, deck=setup.deck.with_images_kept()))
        with _farewell(dialogue):
            draft = sit_down(dialogue, path, offer_rules=setup.game != last_game)
        last_game = setup.game


def _resumed(dialogue: Dialogue, path: Path, draft: Setup) -> Setup | None:
    """A game that cannot be opened, as when another table is playing it, leads back to the set-up."""
    try:
        with _farewell(dialogue):
            return sit_down(dialogue, path)
    except Problem as problem:
        dialogue.speak(dialogue.wording.explain(problem))
        return replace(draft, game="", recipe=None)


@contextmanager
def _farewell(dialogue: Dialogue) -> Iterator[None]:
    try:
        yield
    except Leaving:
        dialogue.write("table.saved")
        raise


async def _unfinished_game(dialogue: Dialogue) -> Path | str | None:
    """Its path if they take it up, or the name of another game if they answer with that."""
    try:
        path = find_saved_game(None)
        history = read_game(path, GAMES)[1]
    except Problem:
        return None
    setup = history.setup
    if history.now.state.winners is not None or len(history.positions) < 2 or setup.lang != dialogue.wording.code:
        return None
    family = known_family()
    if family and not all(family.knows(player.name) for player in setup.players if not player.bot):
        return None
    title, names = GAMES.of(setup).names(dialogue.wording)[0], setup.names
    wording, (yes, no) = dialogue.wording, dialogue.answers(Keyword.YES, Keyword.NO)
    going_on = [*wording.ways(Keyword.RESUME), *GAMES.of(setup).names(wording)]  # "continua" is a game's name too
    answers: list[Answer[str]] = [replace(yes, ways=[*yes.ways, *going_on]), no]
    for game in game_answers(wording):
        if ways := [way for way in game.ways if plain(way) not in map(plain, going_on)]:
            answers.append(Answer(game.value, game.id, ways))
    question = wording.line("interview.resume", title=title, names=names)
    chosen = await dialogue.choose(Choose(question=question, answers=answers))
    return path if chosen is Keyword.YES else None if chosen is Keyword.NO else chosen


async def _offer_screen_reader(dialogue: Dialogue) -> None:
    """Once, aloud, at the first launch in a terminal."""
    channels = dialogue.channels
    if settings_file().exists() or not channels.keyboard or dialogue.settings.screen_reader:
        return
    wanted = await dialogue.confirm("interview.screen_reader")
    try:
        save_settings(screen_reader=wanted)
    except Problem as problem:
        dialogue.speak(dialogue.wording.explain(problem))
    if wanted:
        dialogue.use_screen_reader()
        dialogue.say("interview.screen_reader_on")
