"""Tells the table's players from speech that is only in the room, such as a television's.

Loudness alone cannot: a quiet child is as faint as a television. So faint speech is background only once it has shown
itself to be, by talking on over the companion or until a far louder voice begins. Until then everything is heard.
"""

from collections import deque
from dataclasses import dataclass

import numpy as np

from speech.detection.phrases import FRAME_S, Moment

MUCH_FAINTER = 4.0  # 12 dB
LIKE_A_PLAYER = 1.6  # within 4 dB of a turn that was taken
ABOVE_BACKGROUND = 2.4  # its loudest syllables stay below this many times its loudness
TURNS_KEPT = 12
LEAST_BACKGROUND_S = 0.7  # of faint speech before the louder voice
LEAST_OVER_OWN_VOICE_S = 0.25
JUST_BEFORE_S = 3.0  # a television's pauses are shorter
FORGOTTEN_AFTER_S = 6.0
HIDDEN_BY_OWN_VOICE = 0.25  # the cancellers may hide it, so that time counts for less
MOMENTS_KEPT = round(20 / FRAME_S)


@dataclass(frozen=True)
class _Voiced:
    time: float
    level: float
    is_over_own_voice: bool


class Background:
    def __init__(self) -> None:
        self._players: deque[float] = deque(maxlen=TURNS_KEPT)
        self._voiced: deque[_Voiced] = deque(maxlen=MOMENTS_KEPT)  # in this turn
        self._loudness: float | None = None
        self._unheard_s = 0.0
        self.heard_s = 0.0  # in this turn

    @property
    def faintest_player(self) -> float:
        """The level below which a sound is not a player's."""
        if self._loudness is None:
            return 0.0
        return min(self._loudness * ABOVE_BACKGROUND, min(self._players, default=np.inf) / LIKE_A_PLAYER)

    def may_be_a_player(self, level: float) -> bool:
        return level * MUCH_FAINTER > min(self._players, default=0)

    def begin_turn(self, last_was_taken: bool) -> None:
        if last_was_taken and self._voiced:
            self._players.append(_loudness(list(self._voiced)))
        self._voiced.clear()
        self.heard_s = 0.0

    def note(self, moment: Moment, is_over_own_voice: bool) -> None:
        if moment.is_voice:
            self._voiced.append(_Voiced(moment.time, moment.level, is_over_own_voice))
        if self._loudness is None or moment.is_in_phrase:
            return
        if moment.stands_out and moment.level > self._loudness / MUCH_FAINTER:
            self._unheard_s, self.heard_s = 0.0, self.heard_s + FRAME_S
            return
        self._unheard_s += FRAME_S * (HIDDEN_BY_OWN_VOICE if is_over_own_voice else 1)
        if self._unheard_s > FORGOTTEN_AFTER_S:
            self._loudness = None

    def discover(self, least_player_s: float) -> float | None:
        """If what has been taken for a player so far now proves to be background: the time until which it was."""
        voiced = list(self._voiced)
        if not voiced:
            return None
        over_own_s = FRAME_S * sum(moment.is_over_own_voice for moment in voiced)
        if over_own_s >= LEAST_OVER_OWN_VOICE_S and not self.may_be_a_player(max(moment.level for moment in voiced)):
            return self._take_for_background(voiced, until=voiced[-1].time)
        onset = _onset_of_louder_voice(voiced, round(least_player_s / FRAME_S))
        if onset is None or voiced[onset].time - voiced[onset - 1].time > JUST_BEFORE_S:
            return None
        loudness = _loudness(voiced[:onset])
        if any(1 / LIKE_A_PLAYER < loudness / player < LIKE_A_PLAYER for player in self._players):
            return None
        return self._take_for_background(voiced[:onset], until=voiced[onset].time)

    def _take_for_background(self, voiced: list[_Voiced], until: float) -> float:
        self._loudness, self._unheard_s = _loudness(voiced), 0.0
        self.heard_s += FRAME_S * len(voiced)
        self._voiced.clear()
        return until


def _onset_of_louder_voice(voiced: list[_Voiced], least_loud: int) -> int | None:
    levels = np.array([moment.level for moment in voiced])
    if len(levels) < least_loud + LEAST_BACKGROUND_S / FRAME_S:
        return None
    loud = levels > np.quantile(levels[-least_loud:], 0.9) / (MUCH_FAINTER * 0.75)
    # Two moments running, so that a plate among the faint words is not taken for the voice.
    onset = int(np.argmax(loud[:-1] & loud[1:]))
    if onset * FRAME_S < LEAST_BACKGROUND_S or np.count_nonzero(loud[onset:]) < least_loud:
        return None
    return onset if _loudness(voiced[onset:]) > MUCH_FAINTER * _loudness(voiced[:onset]) else None


def _loudness(voiced: list[_Voiced]) -> float:
    return float(np.quantile([moment.level for moment in voiced], 0.9))
