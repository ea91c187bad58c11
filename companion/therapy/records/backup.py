"""A copy of all the records as one file, and putting such a copy back. Neither is ever whole in memory."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec

from companion.errors import Problem
from companion.therapy.locking import SHORTEST_PASSPHRASE, is_locked_archive, lock_file, unlock_file
from companion.therapy.records.database import connect, database_file, disk_faults, is_damage, migrate, open_database
from companion.therapy.records.in_use import records_to_oneself
from companion.therapy.records.safety_copies import new_safety_copy
from companion.therapy.records.scratch import scratch_file
from companion.therapy.records.store import Records


def back_up(target: Path, passphrase: str) -> None:
    if len(passphrase.strip()) < SHORTEST_PASSPHRASE:
        raise Problem("passphrase_too_short", least=SHORTEST_PASSPHRASE)
    with scratch_file() as copy:
        with open_database() as records:
            _copy(records, copy)
        lock_file(copy, target, passphrase)


def restore(upload: Path, name: str, passphrase: str = "") -> None:
    """From a file of our own, which is changed. Nothing else is touched unless the whole of it can be read."""
    if is_locked_archive(upload):
        with scratch_file() as copy:
            unlock_file(upload, copy, passphrase, name)
            return restore(copy, name)
    path = database_file()
    with records_to_oneself(), disk_faults(path):
        try:
            _make_ready(upload, name)
            _set_records_aside()
            with closing(connect(upload)) as backup:
                _copy(backup, path)
        except sqlite3.Error as error:
            raise Problem("records_failed", path=path, cause=error) from error


def go_back_to(safety_copy: Path) -> None:
    with scratch_file() as upload:
        shutil.copyfile(safety_copy, upload)
        restore(upload, safety_copy.name)


def _make_ready(upload: Path, name: str) -> None:
    try:
        with closing(connect(upload)) as backup:
            backup.execute("PRAGMA journal_mode = DELETE")
            version, page = (backup.execute(f"PRAGMA {one}").fetchone()[0] for one in ("user_version", "page_size"))
            if not version or upload.stat().st_size % page:  # SQLite would fill a cut page with zeros
                raise Problem("not_a_backup", name=name)
            migrate(backup, Path(name))
            records = Records(backup)
            for patient in records.patients():
                records.attempts(patient)
            if backup.execute("PRAGMA integrity_check").fetchone()[0] != "ok":
                raise Problem("not_a_backup", name=name)
    except (sqlite3.Error, msgspec.DecodeError) as error:
        if isinstance(error, sqlite3.Error) and not is_damage(error):
            raise
        raise Problem("not_a_backup", name=name) from error


def _set_records_aside() -> None:
    if not (path := database_file()).exists():
        return
    try:
        with scratch_file() as copy, closing(connect(path)) as records:
            _copy(records, copy)
            copy.replace(new_safety_copy())
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        path.replace(new_safety_copy())
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)


def _copy(source: sqlite3.Connection, target: Path) -> None:
    """In one transaction, so whoever is reading the target sees all of the old or all of the new."""
    target.touch(0o600)
    with closing(connect(target)) as copy:
        source.backup(copy)
