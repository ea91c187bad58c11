"""Tries a recogniser on the bundled recordings: does it understand them, and how hard does it work for that?"""

import os
import time
from dataclasses import dataclass
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from speech.audio import RATE
from speech.audio.files import read_audio, recordings_in
from speech.language.language import Language
from speech.language.meaning import word_table
from speech.recognition.protocol import Recogniser
from speech.recognition.utterance import Expectation, hear_recording

TRIAL_CLIPS = 3
PASS_MARK = 50  # per cent of words; a working model gets most, a wrong or broken one almost none


@dataclass(frozen=True)
class Trial:
    words_right: int  # per cent
    pace: float = 0.0  # seconds of work for a second of speech

    @property
    def passed(self) -> bool:
        return self.words_right >= PASS_MARK


def bundled_recordings(code: str) -> Path:
    return Path(__file__).with_name("recordings") / code


def try_out(recogniser: Recogniser, language: Language, cores: int) -> Trial:
    folder = bundled_recordings(language.code)
    texts = (folder / "turns.txt").read_text(encoding="utf-8").splitlines()[:TRIAL_CLIPS]
    clips = [read_audio(path) for path in recordings_in(folder)[:TRIAL_CLIPS]]
    word_table(language).warm_up()
    # Processor time, so that a game being played meanwhile does not make the model seem slow.
    began = time.process_time()
    heard = [hear_recording(recogniser, language, Expectation(), [clip]).text for clip in clips]
    work_s = (time.process_time() - began) / min(os.cpu_count() or 1, cores)
    return Trial(words_right(language, " ".join(texts), " ".join(heard)), work_s * RATE / sum(map(len, clips)))


def words_right(language: Language, said: str, heard: str) -> int:
    """Per cent."""
    return round(100 * Levenshtein.normalized_similarity(language.plain_words(said), language.plain_words(heard)))
