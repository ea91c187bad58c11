"""A copy of all the records as one file, and putting such a copy back."""

import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import msgspec

from companion.errors import Problem
from companion.files import write_whole
from companion.therapy.database import database_file, migrate, open_database
from companion.therapy.records import Records


def backup() -> bytes:
    with open_database() as connection:
        return connection.serialize()


def restore(content: bytes, name: str) -> Path:
    """Returns the file that keeps the records as they were. Nothing is touched unless the whole copy can be read."""
    with closing(sqlite3.connect(":memory:")) as copy:
        try:
            copy.deserialize(content or b"\0")
            if not copy.execute("PRAGMA user_version").fetchone()[0]:
                raise Problem("not_a_backup", name=name)
            migrate(copy, Path(name))
            records = Records(copy)
            for patient in records.patients():
                records.attempts(patient)
            if copy.execute("PRAGMA integrity_check").fetchone()[0] != "ok":
                raise Problem("not_a_backup", name=name)
        except (sqlite3.Error, msgspec.DecodeError) as error:
            raise Problem("not_a_backup", name=name) from error
        kept = database_file().with_name(f"before-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite")
        if database_file().exists():
            write_whole(kept, database_file().read_bytes(), private=True)
        write_whole(database_file(), copy.serialize(), private=True)
    return kept
