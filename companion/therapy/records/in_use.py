"""Any number of exercises may use the records at once, in any processes, but not while they are being replaced.

The lock is SQLite's, on an empty file: it can be shared on every system, and a kill releases it.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager

from companion.errors import Problem
from companion.therapy.records.database import records_folder


def records_in_use() -> AbstractContextManager[None]:
    return _locked("BEGIN; SELECT count(*) FROM sqlite_master", "restore_under_way")


def records_to_oneself() -> AbstractContextManager[None]:
    return _locked("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE", "visit_under_way")


@contextmanager
def _locked(script: str, refusal: str) -> Iterator[None]:
    path = records_folder() / ".in-use.lock"
    with closing(sqlite3.connect(path, timeout=0.2)) as lock:
        try:
            lock.executescript(script)
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Problem(refusal) from None
            raise Problem("records_failed", path=path, cause=error) from error
        yield
