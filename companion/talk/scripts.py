"""Input prepared beforehand: lines of text or a folder of recordings. It gives one utterance each time it is asked."""

import threading
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Protocol

from companion.files import decode
from companion.talk.inbox import Inbox, InputEnded, Typed
from speech.audio import read_blocks
from speech.engines import Recogniser
from speech.language.language import Language
from speech.listener import Paused
from speech.utterance import Expectation, hear_recording


class Script(Protocol):
    def request(self, tag: int, expectation: Expectation) -> None:
        """Puts the next utterance in the inbox, or InputEnded."""

    def put_back(self) -> None:
        """The last utterance answered nothing, and is to be given again."""


class TextScript:
    def __init__(self, lines: Iterable[bytes], inbox: Inbox) -> None:
        self._lines, self._inbox = iter(lines), inbox
        self._wanted = threading.Event()
        self._last: Typed | InputEnded = InputEnded()
        self._again = False
        threading.Thread(target=self._read, daemon=True).start()

    def request(self, tag: int, expectation: Expectation) -> None:
        if self._again:
            self._again = False
            self._inbox.put(self._last)
        else:
            self._wanted.set()

    def put_back(self) -> None:
        self._again = True

    def _read(self) -> None:
        while self._wanted.wait():
            line = next(self._lines, None)
            self._last = InputEnded() if line is None else Typed(decode(line))
            self._wanted.clear()
            self._inbox.put(self._last)


class AudioScript:
    def __init__(self, files: Sequence[Path], load: Callable[[], Recogniser], language: Language, inbox: Inbox) -> None:
        self._files, self._load, self._language, self._inbox = files, load, language, inbox
        self._next = 0
        self.before_each: Callable[[Path], None] = lambda _: None

    def request(self, tag: int, expectation: Expectation) -> None:
        if self._next == len(self._files):
            self._inbox.put(InputEnded())
            return
        self.before_each(path := self._files[self._next])
        self._next += 1
        utterance = hear_recording(self._load(), self._language, expectation, read_blocks(path))
        self._inbox.put(Paused(tag, utterance, self._inbox.now()))

    def put_back(self) -> None:
        self._next -= 1
