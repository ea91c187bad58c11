"""The records as they were before each restore."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path

from companion.errors import Problem
from companion.therapy.records.database import connect, disk_faults, is_damage, records_folder


@dataclass(frozen=True)
class SafetyCopy:
    path: Path
    made: datetime
    pseudonyms: list[str] | None  # None if it is damaged

    def delete(self) -> None:
        with disk_faults(self.path):
            self.path.with_name(f"{self.path.name}-journal").unlink(missing_ok=True)
            self.path.unlink(missing_ok=True)


def new_safety_copy() -> Path:
    stem = f"before-{datetime.now():%Y-%m-%d-%H%M%S}"
    paths = (records_folder() / (f"{stem}_{number}.sqlite" if number else f"{stem}.sqlite") for number in count())
    return next(path for path in paths if not path.exists())


def safety_copies() -> list[SafetyCopy]:
    """The newest first."""
    paths = sorted(records_folder().glob("before-*.sqlite"), reverse=True)
    return [SafetyCopy(path, _made(path), _pseudonyms_in(path)) for path in paths]


def _made(path: Path) -> datetime:
    """By its name, since deleting a patient changes the file."""
    try:
        return datetime.strptime(path.stem.partition("_")[0], "before-%Y-%m-%d-%H%M%S")
    except ValueError:
        return datetime.fromtimestamp(path.stat().st_mtime)


def _pseudonyms_in(path: Path) -> list[str] | None:
    try:
        with closing(connect(path)) as copy:
            return [name for (name,) in copy.execute("SELECT pseudonym FROM patients ORDER BY folded")]
    except sqlite3.Error as error:
        if is_damage(error):
            return None
        raise Problem("records_failed", path=path, cause=error) from error
