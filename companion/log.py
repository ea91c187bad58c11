"""A small rotating log of tracebacks and device faults. It holds nobody's words, so no exception's message is kept."""

import logging
import sys
import threading
import traceback
from contextlib import closing, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from companion.errors import EXPLAINED
from companion.files import data_folder

LARGEST_BYTES, OLDER_FILES = 200_000, 2
_writing = threading.Lock()


def log_file() -> Path:
    return data_folder() / "cantastorie.log"


def fault(error: BaseException) -> None:
    lines, seen = [], set()
    cause: BaseException | None = error
    while cause is not None and id(cause) not in seen:
        seen.add(id(cause))
        reason = f" {cause.reason}" if isinstance(cause, EXPLAINED) else ""
        lines += [f"{type(cause).__name__}{reason}\n", *traceback.format_tb(cause.__traceback__)]
        cause = cause.__cause__ or cause.__context__
    # A log that cannot be written must not become a fault of its own.
    with _writing, suppress(OSError):
        log_file().parent.mkdir(parents=True, exist_ok=True)
        with closing(RotatingFileHandler(log_file(), "a", LARGEST_BYTES, OLDER_FILES, "utf-8")) as handler:
            handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            handler.emit(logging.makeLogRecord({"msg": "".join(lines).rstrip()}))


def keep_tracebacks() -> None:
    """Of whatever goes uncaught, in any thread. It is still printed."""
    print_main, print_thread = sys.excepthook, threading.excepthook

    def in_main(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        fault(error)
        print_main(kind, error, trace)

    def in_thread(failure: threading.ExceptHookArgs) -> None:
        if failure.exc_value:
            fault(failure.exc_value)
        print_thread(failure)

    sys.excepthook, threading.excepthook = in_main, in_thread
