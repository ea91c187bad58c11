"""A record of what the loudspeaker has really played. The voice's threads write it, and the ear's read it."""

import threading
from collections import deque
from dataclasses import dataclass
from typing import Any

import soxr

from speech.audio import RATE, Samples
from speech.audio.echo.tape import Tape

LONGEST_LAG_S = 2.0
KEPT_S = 12.0
CHUNKS_KEPT, SENTENCES_KEPT = 256, 16


@dataclass
class PlayedSentence:
    text: str
    began: float
    whole_s: float
    ended: float  # sooner than its length says, if it was cut short


class Playback:
    def __init__(self) -> None:
        self.tape = Tape(KEPT_S)
        self.first_sound: float | None = None
        self.last_sound = 0.0  # when the latest sound ends, on the monotonic clock
        self.lag_s: float | None = None  # None while no echo has been found
        self.is_measured = threading.Event()  # an echo has been found, or would have been by now
        self.is_needed = False  # true while a microphone is open
        self.is_echo_doubted = False  # it may have moved, since a device has dropped sound
        self.last_gap = 0  # the place on the tape at which the loudspeaker last ran out of sound
        self._lock = threading.Lock()
        self._clock: deque[tuple[int, float]] = deque([(0, 0.0)], maxlen=CHUNKS_KEPT)
        self._sentences: deque[PlayedSentence] = deque(maxlen=SENTENCES_KEPT)
        self._resamplers: dict[float, Any] = {}

    def add(self, samples: Samples, rate: float, end: float) -> None:
        """`end` is when the device says that the last of them leaves the loudspeaker."""
        if rate not in self._resamplers:
            self._resamplers[rate] = soxr.ResampleStream(rate, RATE, 1, quality="LQ")
        if samples.any():
            self.first_sound, self.last_sound = self.first_sound or end, end
        with self._lock:
            self.tape.add(self._resamplers[rate].resample_chunk(samples))
            self._clock.append((self.tape.length, end))

    def note_gap(self) -> None:
        self.last_gap = self.tape.length

    def place_at(self, time: float) -> int:
        """On the tape, of the sound that left the loudspeaker then."""
        with self._lock:
            place, near = min(self._clock, key=lambda mark: abs(mark[1] - time))
        return place + round((time - near) * RATE)

    def begin_sentence(self, text: str, began: float, seconds: float) -> PlayedSentence:
        with self._lock:
            self._sentences.append(sentence := PlayedSentence(text, began, seconds, began + seconds))
        return sentence

    def text_between(self, start: float, end: float) -> str:
        """Roughly what the voice said then, in whole words."""
        with self._lock:
            sentences = list(self._sentences)
        words = []
        for sentence in sentences:
            time, letter_s = sentence.began, sentence.whole_s / (len(sentence.text) + 1)
            for word in sentence.text.split():
                began, time = time, time + letter_s * (len(word) + 1)
                if time > start and began < min(end, sentence.ended):
                    words.append(word)
        return " ".join(words)
