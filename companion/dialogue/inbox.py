"""The one queue that every input goes through, and the table's clock. Any thread may put; only the table's takes."""

import queue
import time
from collections.abc import Callable

from companion.dialogue.inputs import Input, Stamp
from companion.prompts.replies import Source

LONGEST_WAIT_S = 1.0  # Windows delivers no signal during an endless wait


class Inbox:
    def __init__(self) -> None:
        self._queue: queue.SimpleQueue[Input] = queue.SimpleQueue()
        self.question = 0  # the one on show
        # The clock is virtual where nobody is following in real time: it jumps to the next timer.
        self.may_skip: Callable[[], bool] = lambda: False
        self.skipped_s = 0.0

    def put(self, item: Input) -> None:
        self._queue.put(item)

    def stamp(self, source: Source) -> Stamp:
        return Stamp(source, self.now(), self.question)

    def now(self) -> float:
        return time.monotonic() + self.skipped_s

    def take(self, until: float | None) -> Input | None:
        while True:
            if until is not None and self.may_skip() and self._queue.empty():
                self.skipped_s += max(until - self.now(), 0)
            wait = LONGEST_WAIT_S if until is None else min(max(until - self.now(), 0), LONGEST_WAIT_S)
            try:
                return self._queue.get(timeout=wait)
            except queue.Empty:
                if until is not None and self.now() >= until:
                    return None
