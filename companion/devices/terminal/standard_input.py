"""Lines from a pipe or a file."""

import os
import threading
from collections.abc import Iterator

from companion.dialogue.inbox import Inbox
from companion.dialogue.inputs import InputEnded, Stamp, Typed
from companion.files import decode
from companion.prompts.replies import Source

LONGEST_LINE_BYTES = 1_000_000


def input_lines() -> Iterator[str]:
    """Unbuffered: a thread blocked in `sys.stdin` would hold a lock that exiting needs."""
    pending = b""
    while data := _read():
        *lines, pending = (pending + data).split(b"\n")
        yield from map(decode, lines)
        pending = pending[:LONGEST_LINE_BYTES]
    if pending:
        yield decode(pending)


def follow_lines(inbox: Inbox) -> None:
    """Beside a microphone or a page. A program may write its line before the question is up."""

    def follow() -> None:
        for line in input_lines():
            inbox.put(Typed(line, Stamp(Source.PIPE, inbox.now(), question=None)))
        inbox.put(InputEnded())

    threading.Thread(target=follow, daemon=True).start()


def _read() -> bytes:
    try:
        return os.read(0, 65536)
    except OSError:
        return b""
