"""The command line. Each module holds one group of commands and no logic that the table needs."""

import sys
from typing import Annotated

import typer
from threadpoolctl import threadpool_limits

from companion import log
from companion.cli import decks, exercise, health, hearing, models, patients, playing, preferences, stories
from companion.cli.game_options import with_game_options


def command_line() -> typer.Typer:
    """With whichever games are registered by now."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(start)
    app.command()(with_game_options(playing.play))
    app.command()(playing.resume)
    app.command()(health.demo)
    app.command()(health.doctor)
    app.command()(preferences.settings)
    app.command()(hearing.judge)
    app.command()(hearing.transcribe)
    app.command()(hearing.spot)
    app.add_typer(stories.app, name="stories")
    app.add_typer(decks.app, name="deck")
    app.add_typer(models.app, name="models")
    app.add_typer(exercise.app, name="exercise")
    app.add_typer(patients.app, name="patients")
    return app


def start(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version and exit.")] = False,
) -> None:
    """A voice companion for six Italian card games. With no command, it asks what you would like to play."""
    if show_version:
        from importlib.metadata import version

        print(version("cantastorie"))
        raise typer.Exit
    if context.invoked_subcommand is None:
        playing.play()


def main() -> None:
    # A pipe on Windows, or a bare C locale, would otherwise fail on the first accent or emoji.
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # NumPy's own threads spin after each small product, on the cores that the recogniser needs.
    threadpool_limits(1, "blas")
    log.keep_tracebacks()
    command_line()(prog_name="cantastorie")
