"""The real listener and cancellers in a simulated room, on a simulated clock. The voice stops when it is told to."""

import queue
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from speech.audio import RATE
from speech.audio.echo.playback import Playback
from speech.audio.echo.source import EchoFreeSource
from speech.audio.loudspeaker import BUFFER_S
from speech.audio.microphone import Block
from speech.errors import SpeechError
from speech.language.language import language
from speech.listening.listener import Listener
from speech.listening.reports import Interrupting, Paused, Trouble
from speech.recognition.utterance import Expectation, Utterance
from tests.support.echoes import laptop_response

BLOCK = 512
GAP = 8 * BLOCK
PLAYER_LEVEL, NOISE_LEVEL = 0.04, 0.0004


def at_level(samples, decibels=0.0):
    """Against a player at the table."""
    level = samples[np.abs(samples) > np.abs(samples).max() / 50].std()
    return (samples * PLAYER_LEVEL / level * 10 ** (decibels / 20)).astype(np.float32)


@dataclass
class Outcome:
    reports: list
    interruptions: list  # their times
    playback: Playback

    @property
    def utterance(self):
        return next((report.utterance for report in reversed(self.reports) if isinstance(report, Paused)), Utterance())

    @property
    def text(self):
        return self.utterance.text


class _Room:
    def __init__(self, voice, air, echo_db, lag_s, gaps):
        self.playback, self.place, self.stops_at, self.ready = Playback(), 0, np.inf, threading.Event()
        self.catch_up, self._gaps = list, gaps
        self._length = max(len(voice), len(air)) + 2 * RATE
        self._voice = np.pad(at_level(voice, 10) if voice.any() else voice, (0, self._length + BLOCK - len(voice)))
        response = laptop_response(BUFFER_S + lag_s) * 10 ** ((echo_db - 10) / 20)
        self._size = 1 << (len(response) + BLOCK).bit_length()
        self._response = np.fft.rfft(response, self._size)
        self._air = np.random.default_rng(0).normal(0, NOISE_LEVEL, self._length + self._size)
        self._air[: len(air)] += air

    def read(self):
        self.ready.wait()
        self.catch_up()
        after_gap = self._is_in_gap("microphone", self.place)
        while self._is_in_gap("microphone", self.place):
            self._next_block()
        return Block(self._next_block(), self.place / RATE, after_gap)

    def _is_in_gap(self, device, place):
        return 0 <= place - self._gaps.get(device, np.inf) * RATE < GAP

    def _next_block(self):
        start, self.place = self.place, self.place + BLOCK
        if start >= self._length:
            raise SpeechError("microphone_lost")
        if not self._is_in_gap("loudspeaker", start):
            self._play(start)
        return self._air[start : self.place].astype(np.float32)

    def _play(self, start):
        if self._is_in_gap("loudspeaker", start - BLOCK):
            self.playback.note_gap()
        played = self._voice[start : self.place] * (start < self.stops_at * RATE)
        self.playback.add(played, RATE, self.place / RATE + BUFFER_S)
        distorted = np.tanh(2 * played) / 2
        self._air[start : start + self._size] += np.fft.irfft(np.fft.rfft(distorted, self._size) * self._response)

    def close(self):
        pass


def lags_found(voice, air, echo_db, lag_s):
    """Each lag that the echo was taken to have, in order, to a tenth of a second."""
    room, lags = _Room(voice, air, echo_db, lag_s, {}), []
    source = EchoFreeSource(room, room.playback)
    room.ready.set()
    with suppress(SpeechError):
        while source.read():
            lags.append(room.playback.lag_s)
    return [lag for lag, _ in groupby(round(lag, 1) for lag in lags if lag is not None)]


def listened(recogniser, voice, air, echo_db=0.0, lag_s=0.02, stops=True, lang="it", gaps=None, speaks_at=None):
    """`voice` goes to the loudspeaker, and `air` is what else the microphone hears.

    `gaps` has the second at which the "loudspeaker" or the "microphone" drops some sound. `speaks_at` is the second
    from which `voice` is known to be a sentence.
    """
    room, found, interruptions = _Room(voice, air, echo_db, lag_s, gaps or {}), queue.SimpleQueue(), []
    if speaks_at is not None:
        room.playback.begin_sentence("parole " * 40, speaks_at, len(voice) / RATE - speaks_at)

    waiting_since = None

    def catch_up():
        """The room's clock stands still while the recogniser works, and that time is added to an interruption's."""
        nonlocal waiting_since
        done, waiting_since = threading.Event(), time.monotonic()
        listener.change_recogniser(lambda: done.set())
        done.wait()
        waiting_since = None

    def report(item):
        found.put(item)
        if isinstance(item, Interrupting):
            interruptions.append(room.place / RATE + (time.monotonic() - waiting_since if waiting_since else 0))
            room.stops_at = interruptions[0] if stops else np.inf

    source = EchoFreeSource(room, room.playback)
    listener = Listener(source, lambda: recogniser, language(lang), report, playback=room.playback, players_only=True)
    listener.listen(1, Expectation(), 0)
    room.catch_up = catch_up
    room.ready.set()
    reports = [found.get(timeout=500)]
    while not (isinstance(reports[-1], Trouble) and reports[-1].fatal):
        reports.append(found.get(timeout=500))
    listener.close()
    return Outcome(reports + [found.get() for _ in range(found.qsize())], interruptions, room.playback)
