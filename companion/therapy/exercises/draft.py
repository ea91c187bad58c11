"""An attempt under way. The exercise adds what it hears, and the therapist's page what she types and ticks."""

import io
import secrets
import threading
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from companion.therapy.attempt import Cue, Heard, LiveMark, Review, Segment, Speaker, Unit
from companion.therapy.exercises.segments import segments_of
from speech.audio import RATE, Samples
from speech.audio.files import write_wav
from speech.recognition.utterance import Utterance


class Draft:
    """A method that answers False has changed nothing, because the attempt was over."""

    def __init__(self, heard: Heard) -> None:
        self.id = secrets.token_hex(8)
        self.heard, self.review = heard, Review()
        self.speaker: Speaker = "patient"
        self.origin: float | None = None  # when the patient was first invited to speak, moved on by any interruption
        self.was_interrupted = False
        self.clips: list[Samples] = []
        self.being_said = ""  # speech that has not ended yet
        self.being_typed = ""  # what is in the page's box
        self._typed_meanwhile: tuple[Segment, ...] = ()  # it goes after the speech that was under way
        self._has_been_typed_in = self._is_over = False
        self._lock = threading.RLock()

    @property
    def said(self) -> str:
        return " ".join(segment.text for segment in self.heard.segments if segment.speaker == "patient")

    @property
    def said_since_the_cue(self) -> str:
        latest = (segment for segment in self.heard.segments if segment.after_cues == len(self.heard.cues))
        return " ".join(segment.text for segment in latest if segment.speaker == "patient")

    def add_unit(self, unit: Unit) -> None:
        with self._lock:
            self.heard = replace(self.heard, units=(*self.heard.units, unit))

    def drop_last_unit(self) -> None:
        with self._lock:
            self.heard = replace(self.heard, units=self.heard.units[:-1])

    def so_far(self) -> Heard:
        with self._lock:
            unended = (self._segment(self.being_said),) if self.being_said else ()
            return replace(self.heard, segments=self.heard.segments + unended + self._typed_meanwhile)

    def add(self, segments: Sequence[Segment]) -> None:
        with self._lock:
            self.heard = replace(self.heard, segments=(*self.heard.segments, *segments, *self._typed_meanwhile))
            self.being_said, self._typed_meanwhile = "", ()

    def add_spoken(self, parts: Sequence[Segment], speaker: Speaker) -> None:
        self.add([self._placed(replace(part, speaker=speaker)) for part in parts if part.text])

    def listen_from(self, opened: float) -> None:
        """The clock stands still during an interruption, which is no pause of the patient's."""
        if self.origin is None:
            self.origin = opened
        elif self.was_interrupted:
            self.origin = max(self.origin, opened - self._last_end)
        self.was_interrupted = False

    def take_in(self, utterance: Utterance, is_live: bool) -> list[Segment]:
        """It keeps the audio too. Each recording has a clock of its own, and is taken to follow the one before."""
        shift, earlier_s = -(self.origin or 0) if is_live else self._last_end, sum(map(len, self.clips)) / RATE
        if utterance.audio is not None:
            self.clips.append(utterance.audio)
        return segments_of(self.heard, utterance, shift, earlier_s)

    @property
    def _last_end(self) -> float:
        return max((segment.end or 0 for segment in self.heard.segments), default=0)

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
        return self._placed(Segment(text, self.speaker))

    def _placed(self, segment: Segment) -> Segment:
        turn = len(self.heard.units) if self.heard.exercise == "continua" else 0
        return replace(segment, after_cues=len(self.heard.cues), turn=turn)


def wav_of(clips: Sequence[Samples]) -> bytes | None:
    if not clips:
        return None
    write_wav(file := io.BytesIO(), np.concatenate(clips))
    return file.getvalue()
