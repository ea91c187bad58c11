"""The second guard: words that repeat what the voice was saying at that very moment are not a player's."""

from collections import deque
from dataclasses import replace

from rapidfuzz import fuzz

from speech.audio.echo.playback import LONGEST_LAG_S, Playback
from speech.language.language import Language
from speech.recognition.protocol import Phrase
from speech.recognition.utterance import Utterance

SLACK_S = 0.25  # a word's time in its sentence is a guess; whoever repeats a word on purpose comes later than this
ALIKE = 75  # per cent
TELLING_WORDS = 3  # with the lag unknown, fewer may be an answer that repeats the question
GARBLED = 0.3  # confidence
# Cancelling has failed after this many slips in so long. A wordless sound may have been a cough, so it counts half.
MOST_SLIPS, SLIPS_KEPT_S = 4, 45.0


class OwnWords:
    def __init__(self, playback: Playback, language: Language) -> None:
        self._playback, self._language = playback, language
        self._slips: deque[float] = deque(maxlen=MOST_SLIPS)

    @property
    def keeps_hearing_itself(self) -> bool:
        return len(self._slips) == MOST_SLIPS and self._slips[-1] - self._slips[0] < SLIPS_KEPT_S

    def removed_from(self, utterance: Utterance, has_stopped_voice: bool) -> Utterance:
        """Called once for each pause. `has_stopped_voice` is said of the sound before that pause."""
        own = [phrase for phrase in utterance.phrases if self._is_own(phrase)]
        others = tuple(phrase for phrase in utterance.phrases if phrase not in own)
        start, end = utterance.voiced[-1]
        if any(phrase.end >= end for phrase in own):
            self._slips += [end, end]
        elif has_stopped_voice and self._said_at(end, end) and not any(phrase.end > start for phrase in others):
            self._slips.append(end)

        def is_a_players(time: float) -> bool:
            return not any(phrase.start <= time <= phrase.end for phrase in own)

        calls = tuple(call for call in utterance.calls if is_a_players(call.start))
        near_misses = tuple(call for call in utterance.near_misses if is_a_players(call.start))
        return replace(utterance, phrases=others, calls=calls, near_misses=near_misses)

    def _is_own(self, phrase: Phrase) -> bool:
        if self._playback.lag_s is None and len(phrase.text.split()) < TELLING_WORDS:
            return False
        if not self._said_at(phrase.end, phrase.end):
            return False  # it went on after the voice had stopped
        if phrase.confidence is not None and phrase.confidence < GARBLED and len(phrase.words) < TELLING_WORDS:
            return True
        heard, said = (self._language.sound_of(text) for text in (phrase.text, self._said_at(phrase.start, phrase.end)))
        likeness = fuzz.partial_ratio(heard, said) if len(heard) <= len(said) else fuzz.ratio(heard, said)
        return likeness >= ALIKE

    def _said_at(self, start: float, end: float) -> str:
        lag_s = self._playback.lag_s
        longest, shortest = (LONGEST_LAG_S, 0) if lag_s is None else (lag_s, lag_s)
        return self._playback.text_between(start - longest - SLACK_S, end - shortest + SLACK_S)
