"""The folder of saved games."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from companion.errors import Problem
from companion.files import data_folder
from companion.hosts import host_for
from companion.saving.history import History
from companion.saving.journal import Header, Step, create_journal, read_journal
from companion.saving.setup import Setup
from rules.contract import Illegal


@dataclass(frozen=True)
class SavedGame:
    path: Path
    started: datetime
    history: History[Any]


def saved_paths() -> list[Path]:
    """The one last played comes first."""
    paths = (data_folder() / "games").glob("*.jsonl")
    return sorted(paths, key=lambda path: (path.stat().st_mtime_ns, path.name), reverse=True)


def find_saved_game(name: str | None) -> Path:
    """By its name in the list or its path; with neither, the one last played."""
    paths = saved_paths()
    if name is None and not paths:
        raise Problem("nothing_saved")
    path = next((path for path in paths if name in (None, path.stem)), None) or Path(str(name))
    if not path.is_file():
        raise Problem("no_such_saved_game", name=name)
    return path


def new_saved_game(setup: Setup) -> Path:
    stem = f"{datetime.now():%Y-%m-%d-%H%M%S}-{setup.game}"
    paths = (data_folder() / "games" / f"{stem}{f'-{number}' * (number > 1)}.jsonl" for number in count(1))
    path = next(path for path in paths if _claim(path))
    create_journal(path, setup)
    return path


def replayed(path: Path, header: Header, steps: list[Step]) -> History[Any]:
    line = 1
    try:
        history = History(header.setup, host_for(header.setup).start)
        for step in steps:
            line += 1
            history.take(step)
    except (Illegal, ValueError, LookupError, ArithmeticError) as error:
        raise Problem("journal_damaged", path=path, line=line) from error
    return history


def saved_games(problems: list[Problem]) -> Iterator[SavedGame]:
    """A file that cannot be read goes into `problems`, and does not hide the others."""
    for path in saved_paths():
        try:
            header, steps, _ = read_journal(path)
            yield SavedGame(path, header.started, replayed(path, header, steps))
        except Problem as problem:
            problems.append(problem)


def _claim(path: Path) -> bool:
    """Two copies of the program may start a game in the same second."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".lock").touch(exist_ok=False)
    except FileExistsError:
        return False
    except OSError as error:
        raise Problem("file_unwritable", path=path, cause=error.strerror) from error
    if path.exists():
        path.with_suffix(".lock").unlink(missing_ok=True)
    return not path.exists()
