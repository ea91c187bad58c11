"""An attempt under way. The exercise adds what it hears, and the therapist's page what she types and ticks."""

import io
import secrets
import threading
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from companion.therapy.attempt import Cue, Heard, LiveMark, Review, Segment, Speaker
from speech.audio import Samples
from speech.audio.files import write_wav
from speech.detection.phrases import LEAD_IN_S
from speech.recognition.protocol import Phrase
from speech.recognition.utterance import Utterance


class Draft:
    """A method that answers False has changed nothing, because the attempt was over."""

    def __init__(self, heard: Heard) -> None:
        self.id = secrets.token_hex(8)
        self.heard, self.review = heard, Review()
        self.speaker: Speaker = "patient"
        self.origin: float | None = None  # when the patient was first invited to speak
        self.clips: list[Samples] = []
        self.being_said = ""  # speech that has not ended yet
        self.being_typed = ""  # what is in the page's box
        self._typed_meanwhile: tuple[Segment, ...] = ()  # it goes after the speech that was under way
        self._has_been_typed_in = self._is_over = False
        self._lock = threading.RLock()

    @property
    def said(self) -> str:
        return " ".join(segment.text for segment in self.heard.segments if segment.speaker == "patient")

    def so_far(self) -> Heard:
        with self._lock:
            unended = (self._segment(self.being_said),) if self.being_said else ()
            return replace(self.heard, segments=self.heard.segments + unended + self._typed_meanwhile)

    def add(self, segments: Sequence[Segment]) -> None:
        with self._lock:
            self.heard = replace(self.heard, segments=(*self.heard.segments, *segments, *self._typed_meanwhile))
            self.being_said, self._typed_meanwhile = "", ()

    def add_cue(self, cue: Cue) -> None:
        with self._lock:
            self.heard = replace(self.heard, cues=(*self.heard.cues, cue))

    def type(self, text: str) -> bool:
        with self._lock:
            if self._is_over:
                return False
            self._typed_meanwhile += (self._segment(text),)
            self.being_typed, self._has_been_typed_in = "", True
            if not self.being_said:
                self.add([])
            return True

    def tick(self, unit: int, is_recalled: bool | None) -> bool:
        """None takes the unit's last tick back."""
        with self._lock:
            if self._is_over or not 0 <= unit < len(self.heard.units):
                return False
            cues, last = len(self.heard.cues), self.last_tick(unit)
            replaced = last if last and (is_recalled is None or last.after_cues == cues) else None
            new = [] if is_recalled is None else [LiveMark(unit, is_recalled, cues)]
            self.review = Review(ticks=(*(tick for tick in self.review.ticks if tick != replaced), *new))
            return True

    def last_tick(self, unit: int) -> LiveMark | None:
        return next((tick for tick in reversed(self.review.ticks) if tick.unit == unit), None)

    def take_news_of_typing(self) -> bool:
        """Whether she is typing, or has been since this was last asked."""
        with self._lock:
            is_typing, self._has_been_typed_in = self._has_been_typed_in or bool(self.being_typed), False
            return is_typing

    def end(self) -> None:
        with self._lock:
            if self.being_typed:
                self.type(self.being_typed)
            self.add([])
            self._is_over = True

    def _segment(self, text: str) -> Segment:
        return Segment(text, self.speaker, after_cues=len(self.heard.cues))


def wav_of(clips: Sequence[Samples]) -> bytes | None:
    if not clips:
        return None
    write_wav(file := io.BytesIO(), np.concatenate(clips))
    return file.getvalue()


def timed_words(phrase: Phrase, utterance: Utterance, earlier_s: float = 0) -> tuple[tuple[str, float], ...]:
    """With their places in the kept audio, which `earlier_s` of other sound comes before."""
    if utterance.audio is None:
        return ()
    shift = earlier_s + LEAD_IN_S - utterance.voiced[0][0]
    return tuple((word.text, round(max(word.start + shift, 0), 2)) for word in phrase.words or [phrase])
