"""The chance that a clip is a call, from the likelihoods of each candidate, its sound-alikes and the free text.

A logistic regression turns the evidence into a chance. `python -m models.training calls` fits it and its thresholds.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from speech.detection.phrases import LEAD_IN_S
from speech.language.language import Language
from speech.language.meaning import word_table
from speech.recognition.protocol import Hypothesis, Weighing

MOST_PHRASES = 4  # three names in a row, or "io ho la pizza"
MOST_CANDIDATES = 2
MOST_SOUND_ALIKES = 4  # of the candidate, and as many of the free transcript
UNLIKELY = -16.0  # log-likelihoods below this tell nothing more
CLEAR_LEAD = 6.0
CLEAR_OPENING_S = 0.3  # of the first voice in a close race
OPENING_SOUNDS = 4
COVERED_CHANCE = 0.3  # less than a call needs: only its start was heard, and the table is asked


@dataclass(frozen=True)
class CallEvidence:
    likelihood: float  # the candidate's, as a logarithm like the next three
    against_free_text: float
    against_sound_alikes: float
    against_other_calls: float
    sureness: float  # the likelihood itself, which tells the clear from the fairly clear
    likeness: float  # of the free transcript's sound to the candidate's
    opening_likeness: float  # the same for their first sounds, which are all that a second voice leaves clear
    is_other_words: float  # the chance of a free transcript that is made of real words, and is not the candidate
    length: float  # the logarithm of its number of sounds: a long word is not matched by chance
    extra_sounds: float  # how much longer the free transcript is
    has_extra_words: float
    is_several: float
    is_blend: float  # the free transcript is no word, but begins as the candidate and ends as another call
    silence: float  # the chance that nothing was said


@dataclass(frozen=True)
class Candidate:
    reading: Hypothesis  # without its padding
    evidence: CallEvidence

    @property
    def chance(self) -> float:
        """That its first phrase is what was called first."""
        logit = fitted()["bias"] + sum(
            weight * getattr(self.evidence, name) for name, weight in fitted()["weights"].items()
        )
        return float(1 / (1 + np.exp(-logit)))


@dataclass(frozen=True)
class _Look:
    hearing: Weighing
    free: str
    readings: list[Hypothesis]


@cache
def fitted() -> dict[str, Any]:
    """The regression, and the chances from which a candidate is `worth_asking` about, `called`, and `certain`."""
    return dict(json.loads(files(__package__).joinpath("call_odds.json").read_bytes()))


class CallOdds:
    def __init__(self, language: Language, vocabulary: Sequence[str]) -> None:
        self._language, self._vocabulary = language, list(vocabulary)
        self._sounds = [language.sound_of(phrase) for phrase in vocabulary]
        self._padding = (language.call_padding | language.fillers) - {phrase.lower() for phrase in vocabulary}
        self._phrases = (*vocabulary, *sorted(self._padding))

    def candidates(self, hearing: Weighing) -> list[Candidate]:
        look = _Look(hearing, self._free_text(hearing), self._readings(hearing))
        by_first = {reading.phrases[0]: reading for reading in look.readings}
        # A word that is badly heard, or half covered by another, can be spelt so oddly that no reading comes to it.
        nearest = [self._nearest(look.free, sounds) for sounds in (None, OPENING_SOUNDS)]
        phrases = dict.fromkeys([*list(by_first)[:MOST_CANDIDATES], *nearest])
        chosen = [by_first.get(phrase) or _reading_as(hearing, phrase) for phrase in phrases]
        rival = self._sound_alikes_likelihood(look.hearing, look.free, chosen[0])
        return [Candidate(reading, self._evidence(reading, look, rival)) for reading in chosen]

    def covered_call(self, hearing: Weighing, reading: Hypothesis) -> str | None:
        """When a call begins well after the voice did, the one that it drowned, from the sound before it alone."""
        if reading.starts[0] < LEAD_IN_S + CLEAR_OPENING_S:
            return None
        before = self.candidates(hearing.until(reading.starts[0]))
        others = [candidate for candidate in before if candidate.reading.phrases[0] not in reading.phrases]
        best = max(others, key=lambda candidate: candidate.chance, default=None)
        return best.reading.phrases[0] if best and best.chance >= COVERED_CHANCE else None

    def _free_text(self, hearing: Weighing) -> str:
        words = [word.written for heard in hearing.freely() for word in self._language.words(heard.text)]
        return " ".join([word for word in words if word not in self._padding] or words)

    def _nearest(self, text: str, first_sounds: int | None) -> str:
        sounds = [sound[:first_sounds] for sound in self._sounds]
        likeness = self._language.likeness([self._language.sound_of(text)[:first_sounds]], sounds)[0]
        return self._vocabulary[int(likeness.argmax())]

    def _readings(self, hearing: Weighing) -> list[Hypothesis]:
        """One for each first call, the likeliest first, with the summed chance of all that open with it."""
        by_first: dict[str, Hypothesis] = {}
        for reading in hearing.readings(self._phrases, MOST_PHRASES, UNLIKELY):
            starts = dict(reversed(list(zip(reading.phrases, reading.starts, strict=True))))
            calls = tuple(dict.fromkeys(phrase for phrase in reading.phrases if phrase not in self._padding))
            if not calls:
                continue
            if best := by_first.get(calls[0]):
                total = float(np.logaddexp(best.log_likelihood, reading.log_likelihood))
                by_first[calls[0]] = replace(best, log_likelihood=total)
            else:
                by_first[calls[0]] = Hypothesis(calls, tuple(starts[call] for call in calls), reading.log_likelihood)
        return sorted(by_first.values(), key=lambda reading: -reading.log_likelihood)

    def _sound_alikes_likelihood(self, hearing: Weighing, free: str, reading: Hypothesis) -> float:
        """Another form of a call is no rival to it."""
        language, table, phrase = self._language, word_table(self._language), reading.phrases[0]
        near = [word for text in (free, phrase) for word in table.sound_alikes(text, 0)[:MOST_SOUND_ALIKES]]
        rivals = tuple(
            word
            for word in dict.fromkeys(near + [free] * table.is_common(free))
            if language.sound_of(word) not in self._sounds and language.lemma(word) != phrase.lower()
        )
        floor = max(reading.log_likelihood - CLEAR_LEAD, UNLIKELY)
        return max([floor, *(rival.log_likelihood for rival in hearing.readings(rivals, 1, floor))])

    def _evidence(self, reading: Hypothesis, look: _Look, rival: float) -> CallEvidence:
        language, own, phrase = self._language, max(reading.log_likelihood, UNLIKELY), reading.phrases[0]
        heard, sound = language.sound_of(look.free), language.sound_of(" ".join(reading.phrases))
        other_calls = [call.log_likelihood for call in look.readings if call.phrases[0] != phrase]
        is_real = all(word_table(language).is_common(word) for word in look.free.split())
        free_chance = float(np.exp(look.hearing.free_log_likelihood())) * (1 - look.hearing.silence)
        other_endings = tuple(call[-3:] for call in self._sounds if call[-3:] != sound[-3:])
        return CallEvidence(
            likelihood=own,
            against_free_text=min(own - look.hearing.free_log_likelihood(), 0),
            against_sound_alikes=min(own - rival, CLEAR_LEAD),
            against_other_calls=min(own - max([UNLIKELY, *other_calls]), CLEAR_LEAD),
            sureness=float(np.exp(own)),
            likeness=float(language.likeness([heard], [sound])[0, 0]),
            opening_likeness=float(language.likeness([heard[:OPENING_SOUNDS]], [sound[:OPENING_SOUNDS]])[0, 0]),
            is_other_words=free_chance if is_real and heard != sound else 0.0,
            length=float(np.log(min(len(sound), 10))),
            extra_sounds=float(np.log(max(len(heard) / len(sound), 1))),
            has_extra_words=len(look.free.split()) > len(" ".join(reading.phrases).split()),
            is_several=len(reading.phrases) > 1,
            is_blend=not is_real and heard != sound and heard[:3] == sound[:3] and heard.endswith(other_endings),
            silence=look.hearing.silence,
        )


def _reading_as(hearing: Weighing, phrase: str) -> Hypothesis:
    likelihood = max([UNLIKELY, *(reading.log_likelihood for reading in hearing.readings((phrase,), 1, UNLIKELY))])
    return Hypothesis((phrase,), (LEAD_IN_S,), likelihood)
