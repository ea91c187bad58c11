"""Files needed for a moment: uploads and downloads. They lie beside the records, where a deletion finds them."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.therapy.records.database import disk_faults, records_folder
from speech.voice.system_voice import remove_abandoned_renderings


@contextmanager
def scratch_file() -> Iterator[Path]:
    path = records_folder() / f".{secrets.token_hex(8)}.part"
    try:
        with disk_faults(path.parent):
            path.touch(0o600)
            yield path
    finally:
        path.unlink(missing_ok=True)


def sweep() -> None:
    """Removes those that a kill has left, with their journals."""
    with disk_faults(records_folder()):
        for path in records_folder().glob(".*.part*"):
            path.unlink(missing_ok=True)
    remove_abandoned_renderings()
