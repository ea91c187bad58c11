"""The one queue that every input goes through. Any thread may put; only the table's thread takes."""

import queue
import time
from dataclasses import dataclass

from speech.listener import Report


@dataclass(frozen=True)
class Typed:
    text: str


@dataclass(frozen=True)
class Key:
    key: str


@dataclass(frozen=True)
class Tap:
    """From a page: a choice, a command or a typed sentence."""

    prompt: int | None  # the number of the prompt it answers; a command answers none
    seat: int | None  # None for the table's own page
    meaning: str | None = None
    text: str = ""


@dataclass(frozen=True)
class Quiet:
    """The loudspeaker has finished."""

    tag: int
    since: float


@dataclass(frozen=True)
class InputEnded:
    pass


@dataclass(frozen=True)
class Stop:
    pass


Input = Typed | Key | Tap | Quiet | InputEnded | Stop | Report


class Inbox:
    """Also the table's clock, so that a test can replace both."""

    def __init__(self) -> None:
        self._queue: queue.SimpleQueue[Input] = queue.SimpleQueue()

    def put(self, item: Input) -> None:
        self._queue.put(item)

    def now(self) -> float:
        return time.monotonic()

    def take(self, until: float | None) -> Input | None:
        while True:
            # Windows delivers no signal during an endless wait.
            wait = 1.0 if until is None else min(max(until - self.now(), 0), 1.0)
            try:
                return self._queue.get(timeout=wait)
            except queue.Empty:
                if until is not None and self.now() >= until:
                    return None
