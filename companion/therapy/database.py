"""The SQLite file of patients' records: its schema, its version and its permissions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from companion.errors import Problem
from companion.files import data_folder

# Each script takes the schema to the next version. Released ones never change: add another.
MIGRATIONS = (
    """
    CREATE TABLE patients (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        pseudonym TEXT NOT NULL,
        folded TEXT NOT NULL UNIQUE,
        patience REAL NOT NULL,
        level TEXT NOT NULL,
        rate INTEGER NOT NULL,
        keep_audio INTEGER NOT NULL
    );
    CREATE TABLE visits (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        patient INTEGER NOT NULL REFERENCES patients ON DELETE CASCADE,
        number INTEGER NOT NULL,
        day TEXT NOT NULL,
        UNIQUE (patient, number)
    );
    CREATE TABLE attempts (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        visit INTEGER NOT NULL REFERENCES visits ON DELETE CASCADE,
        series INTEGER,
        heard TEXT NOT NULL,
        machine_scores TEXT NOT NULL,
        review TEXT NOT NULL,
        scores TEXT NOT NULL,
        delayed_recall_due TEXT
    );
    CREATE INDEX attempts_by_visit ON attempts (visit);
    CREATE TABLE audio (
        attempt INTEGER PRIMARY KEY REFERENCES attempts ON DELETE CASCADE,
        wav BLOB NOT NULL
    )
    """,
    """
    ALTER TABLE visits ADD COLUMN note TEXT NOT NULL DEFAULT '';
    CREATE TABLE stories (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        lang TEXT NOT NULL,
        text TEXT NOT NULL
    );
    CREATE TABLE pictures (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        lang TEXT NOT NULL,
        name TEXT NOT NULL,
        category TEXT NOT NULL,
        media_type TEXT NOT NULL,
        content BLOB NOT NULL
    )
    """,
)


def database_file() -> Path:
    return data_folder() / "therapy" / "records.sqlite"


@contextmanager
def open_database() -> Iterator[sqlite3.Connection]:
    path = database_file()
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(0o600)
        path.chmod(0o600)  # a copy restored from a backup may have come back readable by all
    except OSError as error:
        raise Problem("file_unwritable", path=path, cause=error.strerror) from error
    try:
        with closing(sqlite3.connect(path, timeout=10)) as connection:
            # No write-ahead log, and freed pages are zeroed: deleted text must not linger in any file.
            connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = EXTRA")
            migrate(connection, path)
            yield connection
    except (sqlite3.Error, msgspec.DecodeError) as error:
        raise Problem("records_failed", path=path, cause=error) from error


def migrate(connection: sqlite3.Connection, path: Path) -> None:
    def version() -> int:
        return int(connection.execute("PRAGMA user_version").fetchone()[0])

    if version() > len(MIGRATIONS):
        raise Problem("newer_version", path=path)
    if version() < len(MIGRATIONS):
        with connection:
            connection.execute("BEGIN IMMEDIATE")  # another copy may be doing the same
            for statement in ";".join(MIGRATIONS[version() :]).split(";"):
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
