"""Input prepared beforehand: lines of text or a folder of recordings. It answers when invited, as a player would."""

import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from companion.devices.terminal.displays import notify
from companion.dialogue.inbox import Inbox
from companion.dialogue.inputs import InputEnded, Recorded, Stamp, Typed
from companion.language.interpret import Question, Sense
from companion.prompts import Answer, Dictate, Manner
from companion.prompts.replies import Source
from speech.audio.files import read_blocks
from speech.recognition.protocol import Recogniser
from speech.recognition.utterance import hear_recording


def _may_stay_silent(question: Question) -> bool:
    return question.prompt.manner in (Manner.OPTIONAL, Manner.CHECK, Manner.UNANNOUNCED)


def _answers(question: Question, sense: Sense) -> bool:
    """Where it may stay silent, an utterance that does not is kept for the next question."""
    prompt = question.prompt
    if prompt.manner is Manner.CHECK:
        return isinstance(sense.meaning, Answer)
    return sense.meaning is not None or (isinstance(prompt, Dictate) and prompt.manner is Manner.OPTIONAL)


def _say_nothing(inbox: Inbox, question: Question) -> None:
    inbox.put(Typed("", Stamp(Source.PIPE, inbox.now(), question.number)))


class TextScript:
    def __init__(self, inbox: Inbox, ask_for_line: Callable[[], None]) -> None:
        """Each `ask_for_line` is to be followed, sooner or later, by one `add`."""
        self._inbox, self._ask_for_line = inbox, ask_for_line
        self._lock = threading.RLock()
        self._question: Question | None = None
        self._line: str | None = None
        self._has_asked = self._has_ended = False

    @property
    def is_awaited(self) -> bool:
        """Whoever writes the lines may be thinking, so the clock must not jump."""
        with self._lock:
            return self._question is not None

    def invite(self, question: Question | None) -> None:
        with self._lock:
            self._question = question
            if question and (self._line is not None or self._has_ended):
                self._answer(question)
            elif question and not self._has_asked:
                self._has_asked = True
                self._ask_for_line()

    def add(self, line: str | None) -> None:
        """None at the end."""
        with self._lock:
            self._line, self._has_ended, self._has_asked = line, line is None, False
            self.invite(self._question)

    def _answer(self, question: Question) -> None:
        self._question, line = None, self._line
        if _may_stay_silent(question) and not self._is_answer(question, line):
            _say_nothing(self._inbox, question)
        elif line is None:
            self._inbox.put(InputEnded())
        else:
            self._line = None
            self._inbox.put(Typed(line, Stamp(Source.PIPE, self._inbox.now(), question.number)))

    def _is_answer(self, question: Question, line: str | None) -> bool:
        return line is not None and (not line.strip() or _answers(question, question.sense_of_text(line)))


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

    def __init__(self, files: Sequence[Path], load: Callable[[], Recogniser], inbox: Inbox) -> None:
        self._files, self._load, self._inbox = list(files), load, inbox
        self.before_each: Callable[[Path], None] = lambda _: None

    def invite(self, question: Question | None) -> None:
        if question is None:
            return
        if not self._files:
            _say_nothing(self._inbox, question) if _may_stay_silent(question) else self._inbox.put(InputEnded())
            return
        self.before_each(self._files[0])
        blocks = read_blocks(self._files[0], warn=lambda damage: notify(question.wording.explain(damage)))
        stamp = Stamp(Source.RECORDING, self._inbox.now(), question.number)
        utterance = hear_recording(self._load(), question.wording.language, question.expectation, blocks)
        if (
            _may_stay_silent(question)
            and utterance.voiced
            and not _answers(question, question.sense_of_speech(utterance))
        ):
            _say_nothing(self._inbox, question)
        else:
            del self._files[0]
            self._inbox.put(Recorded(utterance, stamp))
