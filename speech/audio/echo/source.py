"""A microphone with the loudspeaker's echo taken out. Its blocks say how loud what is left of that may be."""

import math
from dataclasses import replace

import numpy as np

from speech.audio import RATE, Samples
from speech.audio.echo.cancellers import FRAME, Cancellers
from speech.audio.echo.lag import find_echo
from speech.audio.echo.playback import LONGEST_LAG_S, Playback
from speech.audio.echo.tape import Tape
from speech.audio.microphone import Block, SoundSource

SEARCH_EVERY_S, SEARCHED_S = 0.5, 2.0
LEAST_SOUND_S = 0.5  # a tone is too short, and too regular, to be timed by
EARLIEST_ECHO_S = -0.2  # a device may overstate its own delay
MEASURED_AFTER_S = LONGEST_LAG_S + 1.5  # from the first sound; with no echo by then, there are headphones
PLAYED_AHEAD = round(0.025 * RATE)  # a canceller must get the sound before its echo
RELEARNT_S = 5.0  # of the past, when the echo is first found or has moved
DOUBTED_S = SEARCHED_S + SEARCH_EVERY_S  # of sound after a gap; by then a search has found the echo again
TAIL_S = 0.45  # the room rings this long after the loudspeaker
LONGEST_CUE_S = 0.15  # the tone that invites a player is shorter
CUE_APART_S = 2 * TAIL_S  # from the words before it, for a moved echo of them to have died away
# What the cancellers leave of the echo, by the seconds of sound that they have learnt from.
LEARNT_S, LEFT_OVER = (2.0, 4.0, 10.0), (0.5, 0.2, 0.13)
FADING = 0.85  # of the echo's level, from one block to the next
FAINTEST_ECHO = 1e-5


class EchoFreeSource:
    def __init__(self, source: SoundSource, playback: Playback) -> None:
        self._source, self._playback = source, playback
        self._heard = Tape(RELEARNT_S + 1)
        self._given = 0  # samples; the cancellers take whole frames, so a few may be waiting
        self._shift: int | None = None  # from a place on the tape of what was heard to the one of what was played
        self._cancellers: Cancellers | None = None
        self._next_search = self._learnt_s = self._echo_level = 0.0
        self._gap_heard, self._doubted_s = 0, 0.0
        self._first_search = math.inf  # the first that had enough sound to go by
        playback.is_needed = True

    def read(self) -> Block:
        block = self._source.read()
        self._heard.add(block.samples)
        start, stop = self._given, self._heard.length // FRAME * FRAME
        if block.end >= self._next_search and self._may_ring(block.end, LONGEST_LAG_S):
            self._next_search = block.end + SEARCH_EVERY_S
            self._search(block.end)
        self._given, playback = stop, self._playback
        if playback.first_sound is not None and block.end > playback.first_sound + MEASURED_AFTER_S:
            playback.is_measured.set()
        self._watch_for_gap(block, start)
        samples, own = self._without_echo(start, stop, block.end)
        playback.is_echo_doubted = self._doubted_s > 0
        return replace(block, samples=samples, end=block.end - (self._heard.length - stop) / RATE, own=own)

    def close(self) -> None:
        self._playback.is_needed = False
        self._source.close()

    def _watch_for_gap(self, block: Block, start: int) -> None:
        """Sound lost on either side moves the echo, and what is then left of the voice would pass for a player's."""
        gap = self._playback.last_gap
        if block.after_gap or gap != self._gap_heard:
            self._doubted_s = DOUBTED_S
        if self._shift is None or start + self._shift >= gap:  # a lagging loudspeaker has yet to play it
            self._gap_heard = gap

    def _without_echo(self, start: int, stop: int, now: float) -> tuple[Samples, float]:
        heard, playback = self._heard.between(start, stop), self._playback
        if self._cancellers is None:
            if not playback.is_measured.is_set():
                return heard, math.inf if self._may_ring(now, LONGEST_LAG_S) else 0.0
            if self._may_yet_find_echo(now) and playback.text_between(now - LONGEST_LAG_S - TAIL_S, now + TAIL_S):
                return heard, math.inf
            return heard, FAINTEST_ECHO if self._may_ring(now, -TAIL_S) else 0.0
        if start == stop or not self._played(start - round(TAIL_S * RATE), stop).any():
            self._echo_level = 0.0
            return heard, 0.0
        cleaned, echo = self._cancel(self._cancellers, start, stop)
        self._echo_level = max(float(echo.std()), self._echo_level * FADING, FAINTEST_ECHO)
        is_doubted = self._doubted_s > 0
        if is_doubted:
            self._doubted_s -= _sounding_s(self._played(start, stop))
        if is_doubted or self._learnt_s < LEARNT_S[0]:
            # A moved echo rings on later. Only words are waited out, since a player may begin right after a tone.
            had_words = _sounding_s(self._played(start - round(CUE_APART_S * RATE), stop)) > LONGEST_CUE_S
            tail_s = TAIL_S if is_doubted and had_words else TAIL_S / 3
            if self._played(start - round(tail_s * RATE), stop).any():
                return cleaned, math.inf
        left_over = self._echo_level * float(np.interp(self._learnt_s, LEARNT_S, LEFT_OVER))
        # Suppression mangles a voice, so it only says which blocks are somebody's.
        subtracted = heard - echo
        return subtracted, left_over if cleaned.std() > left_over else max(left_over, 2 * float(subtracted.std()))

    def _cancel(self, cancellers: Cancellers, start: int, stop: int) -> tuple[Samples, Samples]:
        played = self._played(start, stop)
        self._learnt_s += _sounding_s(played)
        return cancellers.cleaned(self._heard.between(start, stop), played)

    def _played(self, start: int, stop: int) -> Samples:
        shift = (self._shift or 0) + PLAYED_AHEAD
        return self._playback.tape.between(start + shift, stop + shift)

    def _may_ring(self, now: float, lag_s: float) -> bool:
        return self._playback.first_sound is not None and now < self._playback.last_sound + lag_s + TAIL_S

    def _may_yet_find_echo(self, now: float) -> bool:
        """A tone, or a greeting that was cut short, is no proof of headphones: the next sentence must show that."""
        return now < self._first_search + LONGEST_LAG_S + SEARCH_EVERY_S

    def _search(self, now: float) -> None:
        playback, heard = self._playback, self._heard.last(SEARCHED_S)
        heard_from, playing = self._heard.length - len(heard), playback.place_at(now)
        played_from = playing - len(heard) - round((LONGEST_LAG_S - EARLIEST_ECHO_S) * RATE)
        played = playback.tape.between(played_from, playing - round(EARLIEST_ECHO_S * RATE))
        if _sounding_s(played) < LEAST_SOUND_S:
            return
        self._first_search = min(self._first_search, now)
        known = None if self._shift is None else heard_from + self._shift - played_from
        is_in_reach = known is not None and 0 <= known <= len(played) - len(heard)
        if is_in_reach and _sounding_s(played[known:][: len(heard)]) < LEAST_SOUND_S:
            return  # the known echo cannot show itself, so any chance match would replace it
        if (found := find_echo(heard, played, known)) is None:
            return
        shift = played_from + found - heard_from
        playback.lag_s = max((playing - self._heard.length - shift) / RATE, 0)
        playback.is_measured.set()
        if shift != self._shift:
            past = round((RELEARNT_S if self._shift is None else SEARCHED_S / 2) * RATE)
            self._shift, self._learnt_s, self._cancellers = shift, 0.0, Cancellers()
            self._doubted_s = 0.0
            self._cancel(self._cancellers, self._given - past, self._given)


def pause_before(sound_s: float, playback: Playback, begins: float) -> float:
    """A tone must not invite a player while the ear is still waiting out the words before it."""
    is_held_back = playback.is_echo_doubted and sound_s <= LONGEST_CUE_S
    return max(playback.last_sound + CUE_APART_S - begins, 0) if is_held_back else 0


def _sounding_s(played: Samples) -> float:
    frames = played[: len(played) // FRAME * FRAME].reshape(-1, FRAME)
    return int(np.count_nonzero(np.abs(frames).max(axis=1) > 0.005)) * FRAME / RATE
