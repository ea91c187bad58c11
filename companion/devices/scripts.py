"""Input prepared beforehand: lines of text or a folder of recordings. It answers when invited, as a player would."""

import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from companion.devices.terminal.displays import notify
from companion.dialogue.inbox import Inbox
from companion.dialogue.inputs import InputEnded, Recorded, Stamp, Typed
from companion.prompts.question import Question
from companion.prompts.replies import Source
from companion.wording import Wording
from speech.audio.files import read_blocks
from speech.recognition.protocol import Recogniser
from speech.recognition.utterance import Expectation, hear_recording


def _run_out(inbox: Inbox, question: Question) -> None:
    """A question that may be skipped is, so that the game can come to its end."""
    blank = Typed("", Stamp(Source.PIPE, inbox.now(), question.number))
    inbox.put(blank if question.prompt.manner.may_be_skipped else InputEnded())


class TextScript:
    def __init__(self, inbox: Inbox, ask_for_line: Callable[[], None]) -> None:
        """Each `ask_for_line` is to be followed, sooner or later, by one `add`."""
        self._inbox, self._ask_for_line = inbox, ask_for_line
        self._lock = threading.RLock()
        self._question: Question | None = None
        self._line: str | None = None
        self._sent = ""
        self._has_asked = self._has_ended = False

    @property
    def is_awaited(self) -> bool:
        """Whoever writes the lines may be thinking, so the clock must not jump."""
        with self._lock:
            return self._question is not None

    def invite(self, question: Question, expectation: Expectation) -> None:
        with self._lock:
            self._question = question
            if self._line is None and not self._has_ended and not self._has_asked:
                self._has_asked = True
                self._ask_for_line()
            self._answer()

    def withdraw(self) -> None:
        with self._lock:
            self._question = None

    def keep_for_later(self) -> None:
        with self._lock:
            self._line = self._sent

    def add(self, line: str | None) -> None:
        """None at the end."""
        with self._lock:
            self._line, self._has_ended, self._has_asked = line, line is None, False
            self._answer()

    def _answer(self) -> None:
        question = self._question
        if question and self._line is not None:
            self._question, self._sent, self._line = None, self._line, None
            self._inbox.put(Typed(self._sent, Stamp(Source.PIPE, self._inbox.now(), question.number)))
        elif question and self._has_ended:
            self._question = None
            _run_out(self._inbox, question)


def reading(lines: Iterator[str], inbox: Inbox) -> TextScript:
    """A thread reads them, since they may be slow to come."""
    wanted = threading.Semaphore(0)
    script = TextScript(inbox, wanted.release)

    def read() -> None:
        while wanted.acquire():
            script.add(next(lines, None))

    threading.Thread(target=read, daemon=True).start()
    return script


class AudioScript:
    is_awaited = False

    def __init__(self, files: Sequence[Path], load: Callable[[], Recogniser], inbox: Inbox, wording: Wording) -> None:
        self._files, self._load, self._inbox, self._wording = files, load, inbox, wording
        self._next = 0
        self.before_each: Callable[[Path], None] = lambda _: None

    def invite(self, question: Question, expectation: Expectation) -> None:
        if self._next == len(self._files):
            _run_out(self._inbox, question)
            return
        file, self._next = self._files[self._next], self._next + 1
        self.before_each(file)
        blocks = read_blocks(file, warn=lambda damage: notify(self._wording.explain(damage)))
        stamp = Stamp(Source.RECORDING, self._inbox.now(), question.number)
        self._inbox.put(Recorded(hear_recording(self._load(), self._wording.language, expectation, blocks), stamp))

    def withdraw(self) -> None:
        pass

    def keep_for_later(self) -> None:
        self._next -= 1
