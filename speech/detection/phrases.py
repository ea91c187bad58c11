"""Finds speech in a stream of sound and cuts it into phrases. Runs on the audio's own clock and knows no words."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from speech.audio import RATE, Samples, silence
from speech.detection.pitch import PitchFollower
from speech.detection.room_noise import RoomNoise
from speech.detection.silero import Silero

FRAME = 512  # what Silero takes
FRAME_S = FRAME / RATE

VOICE_STARTS, VOICE_HOLDS = 0.5, 0.3  # Silero's probability; lower once speaking, so soft endings stay in
VOICE_HINTED, VOICE_CERTAIN = 0.2, 0.9
# Silero takes a room's murmur for speech, and doubts a word that echoes. So the less sure it is, the further a sound
# must stand out from the room.
BARELY_ABOVE_ROOM, ABOVE_ROOM, WELL_ABOVE_ROOM = 1.4, 2.0, 3.5
ROOM_MEMORY_S = 8.0
# A recording may open in mid-word. Until the room has been heard, it is taken to be no louder than this.
LOUDEST_ROOM, ROOM_KNOWN_AFTER_S = 0.012, 1.5
BELOW_PEAK = 0.02  # reverberation this far down is no longer the speaker
QUIETEST_INPUT, MOST_GAIN = 0.08, 200  # Silero misses a faint voice, so its input is raised towards this level
HEADROOM = 5.0  # but the room's own noise stays this far below it
GAIN_MEMORY_S = 1.0  # short, for a quiet child after a loud adult
LATEST_NOTICE_S, LONGEST_STOP_S = 0.55, 0.13  # Silero may notice a word this late; a "tt" is a gap this long in it
LEAD_IN_S = 0.32
PAUSE_S = 0.25
# A phrase is decoded when it ends, so a long one takes ever smaller gaps as its end.
LONG_PHRASE_S, VERY_LONG_PHRASE_S, LONGEST_PHRASE_S = 6.0, 10.0, 14.0


@dataclass(frozen=True)
class PhraseBegan:
    time: float


@dataclass(frozen=True)
class PhraseEnded:
    time: float


PhrasePart = PhraseBegan | Samples | PhraseEnded


@dataclass(frozen=True)
class Moment:
    """What was made of one frame."""

    time: float
    level: float
    stands_out: bool  # from the room
    is_in_phrase: bool
    is_voice: bool
    certainty: float  # that it is speech
    holds_pitch: bool = False


@dataclass(frozen=True)
class _Frame:
    samples: Samples
    level: float
    rise: float  # times the room's level
    is_loud_enough: bool


class PhraseCutter:
    def __init__(self, watch: Callable[[Moment], None] = lambda _: None) -> None:
        self.faintest = 0.0  # a frame below this level is somebody else's, however much it sounds like speech
        self._watch, self._certainty = watch, 0.0
        self._silero, self._pitch = Silero(), PitchFollower()
        self._room = RoomNoise(FRAME, _frames_in(ROOM_MEMORY_S))
        self._levels: deque[float] = deque(maxlen=_frames_in(GAIN_MEMORY_S))
        self._waiting: deque[_Frame] = deque(maxlen=_frames_in(LEAD_IN_S + LATEST_NOTICE_S))
        self._unheard: deque[Samples] = deque(maxlen=_frames_in(LEAD_IN_S))
        self._room_level = 0.0
        self.restart(0.0)

    def restart(self, time: float) -> None:
        """Forget any phrase under way; what was learnt about the room stays."""
        self._silero.reset()
        self._waiting.clear()
        self._unheard.clear()
        self._unframed = silence(0)
        self.time = time
        self._began: float | None = None
        self.last_voice = time
        self._voiced_frames = 0
        self._peak = 0.0

    def feed(self, samples: Samples) -> Iterator[PhrasePart]:
        pending = np.concatenate([self._unframed, samples], dtype=np.float32)
        whole = len(pending) // FRAME * FRAME
        self._unframed = pending[whole:]
        for sound in pending[:whole].reshape(-1, FRAME):
            self.time += FRAME_S
            frame = self._measured(sound)
            yield from self._wait_for_voice(frame) if self._began is None else self._follow_voice(frame, self._began)
            stands_out, is_in_phrase = frame.rise > ABOVE_ROOM, self._began is not None
            is_voice = is_in_phrase and self.last_voice == self.time
            holds_pitch = stands_out and self._pitch.holds_pitch(sound) and frame.is_loud_enough
            self._watch(
                Moment(self.time, frame.level, stands_out, is_in_phrase, is_voice, self._certainty, holds_pitch)
            )

    def finish(self) -> Iterator[PhrasePart]:
        if self._began is not None:
            self._began, self._voiced_frames, self._peak = None, 0, 0.0
            yield PhraseEnded(self.last_voice)

    def _wait_for_voice(self, frame: _Frame) -> Iterator[PhrasePart]:
        self._waiting.append(frame)
        # Silero is nearly all that an idle table costs, so in a steady room it sleeps, and catches up when needed.
        probability = self._voice_probability() if frame.rise > ABOVE_ROOM else 0.0
        is_voice = probability > (VOICE_HINTED if frame.rise > WELL_ABOVE_ROOM else VOICE_STARTS)
        is_voice &= frame.is_loud_enough
        self._voiced_frames = self._voiced_frames + 1 if is_voice else 0
        if self._voiced_frames < (2 if probability > VOICE_STARTS else 3):
            return
        waiting, onset = [waited.samples for waited in self._waiting], self._onset()
        self._waiting.clear()
        self._began = self.time - (len(waiting) - onset) * FRAME_S
        self.last_voice, self._peak = self.time, frame.level
        yield PhraseBegan(self._began)
        yield np.concatenate([silence(0), *waiting[max(onset - _frames_in(LEAD_IN_S), 0) : onset]])
        yield np.concatenate(waiting[onset:])

    def _onset(self) -> int:
        """The place among the waiting frames at which the sound that proved to be a voice began."""
        onset = len(self._waiting) - self._voiced_frames
        for place in reversed(range(max(len(self._waiting) - _frames_in(LATEST_NOTICE_S), 0), onset)):
            if onset - place > _frames_in(LONGEST_STOP_S) + 1:
                break
            frame = self._waiting[place]
            if frame.rise > ABOVE_ROOM and frame.is_loud_enough and frame.level > max(self._levels) * BELOW_PEAK:
                onset = place
        return onset

    def _follow_voice(self, frame: _Frame, began: float) -> Iterator[PhrasePart]:
        yield frame.samples
        probability = self._voice_probability()
        self._peak = max(self._peak * 0.99, frame.level)
        if _is_still_voice(probability, frame.rise) and frame.is_loud_enough and frame.level > self._peak * BELOW_PEAK:
            self.last_voice = self.time
        quiet, length = self.time - self.last_voice, self.time - began
        if (
            quiet >= PAUSE_S
            or (length > LONG_PHRASE_S and quiet >= PAUSE_S / 2 and probability < VOICE_STARTS)
            or (length > VERY_LONG_PHRASE_S and quiet >= PAUSE_S / 3)
            or length > LONGEST_PHRASE_S
        ):
            yield from self.finish()

    def _measured(self, samples: Samples) -> _Frame:
        level, rise = self._room.measure(samples, in_phrase=self._began is not None)
        if self._room.frames_heard < _frames_in(ROOM_KNOWN_AFTER_S):
            rise = max(rise, level / LOUDEST_ROOM)
        self._levels.append(level)
        self._room_level = level / rise
        self._unheard.append(samples - samples.mean())
        return _Frame(samples, level, rise, level > self.faintest)

    def _voice_probability(self) -> float:
        gain = min(max(QUIETEST_INPUT / max(*self._levels, self._peak, self._room_level * HEADROOM), 1.0), MOST_GAIN)
        self._certainty = self._silero.probability([unheard * gain for unheard in self._unheard])
        self._unheard.clear()
        return self._certainty


def _is_still_voice(probability: float, rise: float) -> bool:
    if probability > VOICE_CERTAIN:
        return rise > BARELY_ABOVE_ROOM
    if probability > VOICE_HOLDS:
        return rise > ABOVE_ROOM
    return probability > VOICE_HINTED and rise > WELL_ABOVE_ROOM


def _frames_in(seconds: float) -> int:
    return round(seconds / FRAME_S)
