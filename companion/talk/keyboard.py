"""The keyboard. Single keys and typed sentences are separate modes, so that a story never presses a command."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from companion.files import decode
from companion.talk.inbox import Inbox, InputEnded, Key, Stop, Typed

LONGEST_LINE_BYTES = 1_000_000
_POLL_S = 0.03


def input_lines() -> Iterator[bytes]:
    """Standard input, unbuffered: a thread blocked in `sys.stdin` would hold a lock that exiting needs."""
    pending = b""
    while True:
        try:
            data = os.read(0, 65536)
        except OSError:
            data = b""
        *lines, pending = (pending + data).split(b"\n")
        yield from lines
        pending = pending[:LONGEST_LINE_BYTES]
        if not data:
            yield from [pending] if pending else []
            return


def follow_lines(inbox: Inbox) -> None:
    """For standard input that is not a terminal."""

    def read() -> None:
        for line in input_lines():
            inbox.put(Typed(decode(line)))
        inbox.put(InputEnded())

    threading.Thread(target=read, daemon=True).start()


class Keyboard:
    """Tab changes between the two modes."""

    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox
        self._line: str | None = None  # None in single-key mode
        self.prefers_typing = False
        self.racing = False  # a seat's number must count at once, without Enter

    @contextmanager
    def reading(self) -> Iterator[None]:
        from prompt_toolkit.input import create_input

        terminal, done = create_input(), threading.Event()

        def read() -> None:
            while not done.is_set():
                for press in terminal.read_keys() or terminal.flush_keys():
                    self.press(getattr(press.key, "value", press.key))
                if terminal.closed:
                    self._inbox.put(InputEnded())
                    return
                time.sleep(_POLL_S)

        with terminal.raw_mode():
            thread = threading.Thread(target=read, daemon=True)
            thread.start()
            try:
                yield
            finally:
                done.set()
                thread.join()

    def press(self, key: str) -> None:
        """`key` is a character, or prompt_toolkit's name for another key."""
        if key in ("c-c", "c-d"):
            self._inbox.put(Stop())
        elif self._line is not None:
            self._edit(self._line, key)
        elif key == "c-i" or self._begins_sentence(key):
            self._inbox.put(Key("escape"))
            self._line = key if len(key) == 1 else ""
            _echo("> " + self._line)
        else:
            self._inbox.put(Key({"c-m": "enter", "c-j": "enter", " ": "space"}.get(key, key.lower())))

    def _begins_sentence(self, key: str) -> bool:
        return self.prefers_typing and len(key) == 1 and key != " " and not (self.racing and key.isdecimal())

    def _edit(self, line: str, key: str) -> None:
        if key in ("c-m", "c-j", "c-i", "escape"):
            self._line = None
            _echo("\n")
            if key in ("c-m", "c-j") and line.strip():
                self._inbox.put(Typed(line))
        elif key == "c-h" and line:
            self._line = line[:-1]
            _echo("\b \b")
        elif len(key) == 1:
            self._line = line + key
            _echo(key)


def _echo(text: str) -> None:
    print(text, end="", file=sys.stderr, flush=True)
