"""The port and key of the last table, so that its page is still the table after a restart."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from companion.errors import Problem
from companion.files import data_folder, read_bytes, write_whole

VERSION = 1


class LastTable(msgspec.Struct, frozen=True):
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)]
    key: Annotated[str, msgspec.Meta(pattern="^[A-Za-z0-9_-]{22,}$")]
    version: int = VERSION


def _file() -> Path:
    return data_folder() / "page.json"


def last_table() -> LastTable:
    """Nothing is lost with the file: the terminal shows the new address."""
    with suppress(Problem, ValueError):
        return msgspec.json.decode(read_bytes(_file()), type=LastTable)
    return LastTable(0, secrets.token_urlsafe(16))


def remember_table(table: LastTable) -> None:
    with suppress(Problem):
        write_whole(_file(), msgspec.json.encode(table), private=True)
