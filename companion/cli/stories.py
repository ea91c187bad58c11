"""`stories`: list, read aloud and export the finished stories."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli import common
from companion.cli.attachments import attachments
from companion.cli.common import chosen, explained
from companion.devices.room import Wishes, open_room
from companion.devices.terminal.displays import notify, print_json
from companion.dialogue.host_runner import run
from companion.errors import Problem
from companion.files import printable, write_page
from companion.games import GAMES
from companion.saving.storybook import SavedStory, finished_stories, with_pictures
from companion.table.commands.read_aloud import read_aloud
from companion.wording import as_story

app = typer.Typer(help="List, read aloud and export finished stories.", rich_markup_mode=None)
Number = Annotated[int | None, typer.Argument(min=1, help="Its number in the list. Default: the latest.")]
OPENING_LETTERS = 60


@app.callback(invoke_without_command=True)
def _bare(context: typer.Context, lang: common.Lang = None, json: common.Json = False) -> None:
    if context.invoked_subcommand is None:
        list_stories(lang=lang, json=json)


@app.command("list")
@explained
def list_stories(lang: common.Lang = None, json: common.Json = False) -> None:
    """List the stories, the oldest first."""
    wording, problems = chosen(lang=lang)[1], list[Problem]()
    stories = finished_stories(GAMES, problems)
    for number, story in enumerate(stories, 1):
        saved = story.saved
        if json:
            pieces = [
                {"player": saved.players[told.seat], "card": told.card, "text": told.text} for told in story.pieces
            ]
            record = {"number": number, "game": saved.game, "date": saved.started.isoformat(), "pieces": pieces}
            print_json(record | ({"title": story.title} if story.title else {}))
        else:
            texts = [text for text in (story.title, *(told.text for told in story.pieces)) if text]
            whole = " ".join(as_story(texts, wording.language))
            opening = printable(whole[: 2 * OPENING_LETTERS])[:OPENING_LETTERS].rstrip(".")
            print(
                wording.line(
                    "storybook.listed", number=number, date=saved.started, tellers=story.tellers, opening=opening
                )
            )
    if not stories:
        notify(wording.line("errors.no_stories"))
    for problem in problems:
        notify(wording.explain(problem))


@app.command()
@explained
def read(number: Number = None, mute: common.Mute = False, rate: common.Rate = None, json: common.Json = False) -> None:
    """Read a story aloud."""
    story = _story(number)
    with open_room(
        chosen(lang=story.lang, rate=rate)[0], Wishes(mute=mute, json=json, listens=False, attachments=attachments())
    ) as dialogue:
        run(dialogue, read_aloud(dialogue, story))
        run(dialogue, dialogue.rest(0))


@app.command()
@explained
def export(
    number: Number = None, output: Annotated[Path | None, typer.Option(help="The page to write.")] = None
) -> None:
    """Write a story as an illustrated page, with who told what."""
    from companion.templates.story_page import story_page

    story = _story(number)
    wording = chosen(lang=story.lang)[1]
    output = output or Path(f"story-{number or len(finished_stories(GAMES, []))}.html")
    write_page(output, story_page(story, GAMES[story.game].names(wording)[0], wording))
    print(wording.line("files.written", path=output))


def _story(number: int | None) -> SavedStory:
    if not (stories := finished_stories(GAMES, [])):
        raise Problem("no_stories")
    if number and number > len(stories):
        raise Problem("no_such_story", number=number, count=len(stories))
    return with_pictures(stories[(number or 0) - 1], GAMES)
