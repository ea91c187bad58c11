"""From the first greeting to goodbye: sets games up, one after another, and says how to come back to one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from companion.decks.reading import default_deck
from companion.dialogue.conversation import Conversation
from companion.dialogue.loop import run
from companion.dialogue.replies import Leaving
from companion.errors import Problem
from companion.games import GAMES
from companion.saving.journal import read_journal
from companion.saving.setup import UNCOUNTED, Referee, Setup
from companion.saving.shelf import find_saved_game, new_saved_game, read_game
from companion.settings import save_settings, settings_file
from companion.table.interview import complete
from companion.table.table import sit_down
from speech.judge import Level


def play_evening(
    talk: Conversation,
    draft: Setup,
    everybodys_level: Level | None = None,
    offer_page: Callable[[Conversation], None] = lambda _: None,
) -> None:
    talk.asks = draft.referee == "ask"
    if not draft.game and not draft.players:
        talk.say("interview.hello")
        talk.write("interview.studio")
        run(talk, _offer_screen_reader(talk))
        offer_page(talk)
        if draft.referee == "ask" and (path := run(talk, _unfinished_game(talk))):
            return carry_on(talk, path, None)
    _play_on(talk, draft, everybodys_level, last_game=draft.game if draft.players else "")


def carry_on(talk: Conversation, path: Path, referee: Referee | None) -> None:
    with _farewell(talk):
        draft = sit_down(talk, path, referee=referee)
    _play_on(talk, draft, None, read_journal(path)[0].setup.game)


def _play_on(talk: Conversation, draft: Setup | None, everybodys_level: Level | None, last_game: str) -> None:
    """The rules are offered for any game but the last one."""
    usual_deck = default_deck(talk.wording.code)
    while draft:
        usual_deck = usual_deck if draft.unknown_deck_size == UNCOUNTED else draft.deck
        setup = complete(talk, draft, usual_deck, everybodys_level, is_new_game=draft.game != last_game)
        if isinstance(setup, Path):
            draft, last_game = _resumed(talk, setup, draft), ""
            continue
        path = new_saved_game(replace(setup, deck=setup.deck.with_images_kept()))
        with _farewell(talk):
            draft = sit_down(talk, path, offer_rules=setup.game != last_game)
        last_game = setup.game


def _resumed(talk: Conversation, path: Path, draft: Setup) -> Setup | None:
    """A game that cannot be opened, as when another table is playing it, leads back to the set-up."""
    try:
        with _farewell(talk):
            return sit_down(talk, path)
    except Problem as problem:
        talk.speak(talk.wording.explain(problem))
        return replace(draft, game="")


@contextmanager
def _farewell(talk: Conversation) -> Iterator[None]:
    try:
        yield
    except Leaving:
        talk.write("table.saved")
        raise


async def _unfinished_game(talk: Conversation) -> Path | None:
    try:
        path = find_saved_game(None)
        history = read_game(path, GAMES)[1]
    except Problem:
        return None
    setup = history.setup
    if history.now.state.winners is not None or len(history.positions) < 2 or setup.lang != talk.wording.code:
        return None
    title, names = GAMES[setup.game].names(talk.wording)[0], [player.name for player in setup.players]
    return path if await talk.confirm("interview.resume", title=title, names=names) else None


async def _offer_screen_reader(talk: Conversation) -> None:
    """Once, aloud, at the first launch in a terminal."""
    channels = talk.channels
    if settings_file().exists() or not channels.keyboard or talk.settings.screen_reader:
        return
    wanted = await talk.confirm("interview.screen_reader")
    try:
        save_settings(screen_reader=wanted)
    except Problem as problem:
        talk.speak(talk.wording.explain(problem))
    if wanted:
        talk.use_screen_reader()
        talk.say("interview.screen_reader_on")
