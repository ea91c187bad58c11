"""Dictation for a recogniser that decodes whole clips: it gathers phrases into stretches, and decodes each in time."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from speech.audio import RATE, Samples
from speech.language.language import Matrix
from speech.recognition.engines.unwritten import completed
from speech.recognition.protocol import Phrase, VoicePrint

# A few words alone are often misheard, so a phrase is decoded again with the next while they are short and near.
JOINED_S, JOINED_GAP_S = 7.0, 1.5


@dataclass
class _Stretch:
    """Neighbouring phrases that are decoded as one, without the pauses between them."""

    start: float
    end: float
    blocks: list[Samples] = field(default_factory=list)
    clock: list[float] = field(default_factory=list)  # when each block began
    # When each phrase began and ended, and how far into the blocks it begins.
    voiced: list[tuple[float, float, float]] = field(default_factory=list)
    heard: Phrase | None = None


class Stretches:
    def __init__(
        self,
        transcribe: Callable[[Samples], Phrase],
        settled: Callable[[], None] = lambda: None,
        voice_print: Callable[[float, float], Matrix] | None = None,
    ) -> None:
        """`transcribe` times words from its clip's start. `settled` is told when its latest result is for good.

        `voice_print` is asked about the clip that was transcribed last, between two of its times.
        """
        self._transcribe, self._settled, self._voice_print = transcribe, settled, voice_print
        self._done: list[Phrase] = []
        self._latest: _Stretch | None = None
        self._open = _Stretch(0, 0)

    def begin(self, time: float) -> None:
        self._open = _Stretch(time, time)

    def feed(self, samples: Samples) -> None:
        phrase, seconds = self._open, len(samples) / RATE
        if phrase.blocks:
            phrase.end += seconds
        phrase.blocks.append(samples)
        phrase.clock.append(phrase.end - seconds)
        # The stretch before is decoded as soon as it can no longer be joined, while the player is still speaking.
        self._settle_unless_joined()

    def end(self, time: float) -> None:
        phrase = self._open
        phrase.end = time
        self._settle_unless_joined()
        earlier = self._latest.blocks if self._latest else []
        phrase.voiced = [(phrase.start, time, sum(map(len, earlier + phrase.blocks[:1])) / RATE)]
        if before := self._latest:
            blocks, clock = before.blocks + phrase.blocks, before.clock + phrase.clock
            phrase = _Stretch(before.start, time, blocks, clock, before.voiced + phrase.voiced)
        self._latest = phrase

    def phrases(self) -> list[Phrase]:
        latest = [self._heard(self._latest)] if self._latest else []
        return [phrase for phrase in self._done + latest if phrase.text or phrase.prints]

    def _settle_unless_joined(self) -> None:
        before, after = self._latest, self._open
        if before and (after.start - before.end > JOINED_GAP_S or after.end - before.start > JOINED_S):
            self._done.append(self._heard(before))
            self._latest = None
            self._settled()

    def _heard(self, stretch: _Stretch) -> Phrase:
        if stretch.heard is None:
            clip = np.concatenate(stretch.blocks)
            offsets = np.cumsum([0, *map(len, stretch.blocks[:-1])]) / RATE
            found = self._transcribe(clip)
            prints = self._prints(stretch)
            found = completed(found, self._transcribe, clip)

            def on_the_clock(word: Phrase) -> Phrase:
                block = max(int(np.searchsorted(offsets, word.start, "right")) - 1, 0)
                shift = stretch.clock[block] - float(offsets[block])
                return replace(word, start=word.start + shift, end=word.end + shift)

            words = tuple(map(on_the_clock, found.words))
            stretch.heard = replace(found, start=stretch.start, end=stretch.end, words=words, prints=prints)
        return stretch.heard

    def _prints(self, stretch: _Stretch) -> tuple[VoicePrint, ...]:
        if self._voice_print is None:
            return ()
        return tuple(
            VoicePrint(self._voice_print(offset, offset + end - start), start, end)
            for start, end, offset in stretch.voiced
        )
