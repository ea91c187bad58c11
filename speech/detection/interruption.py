"""Whether a sound is surely speech, and so reason enough for the companion's voice to stop."""

from collections import deque

import numpy as np

from speech.audio import Samples
from speech.detection.phrases import Moment, PhraseBegan, PhraseEnded, PhrasePart

SURELY_SPEECH, SURE_MOMENTS = 0.87, 2  # coughs, sneezes and laughs stay just below this certainty
# So does speech across a room, but mostly it holds a pitch for longer than they do.
PITCHED_MOMENTS, AMONG_MOMENTS = 5, 14
ASK_AFTER_MOMENTS = (9, 20, 36)  # of a voice that is still in doubt; then the recogniser is asked


class SpeechWatch:
    def __init__(self) -> None:
        self._latest: deque[Moment] = deque(maxlen=AMONG_MOMENTS)
        self._phrase: list[Samples] = []
        self._voiced = 0

    def take(self, part: PhrasePart) -> None:
        if isinstance(part, PhraseBegan | PhraseEnded):
            self._phrase, self._voiced = [], 0
        else:
            self._phrase.append(part)

    def is_sure_after(self, moment: Moment) -> bool:
        self._latest.append(moment)
        self._voiced += moment.is_voice
        sure = sum(one.is_voice and one.certainty > SURELY_SPEECH for one in self._latest)
        pitched = sum(one.holds_pitch for one in self._latest)
        return moment.is_voice and (sure >= SURE_MOMENTS or pitched >= PITCHED_MOMENTS)

    def sound_to_ask_about(self) -> Samples | None:
        is_due = self._latest[-1].is_voice and self._voiced in ASK_AFTER_MOMENTS
        return np.concatenate(self._phrase) if is_due and self._phrase else None
