"""What was put down to each person, and which of it is their own voice.

A wrong sample is kept like any other, and outweighed later. So the order in which they came hardly matters.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from speech.recognition.protocol import VoicePrint
from speech.speakers.likeness import log_odds, seconds_of

FULL_WEIGHT_S = 1.5  # a long sentence is no likelier than a short one to have come from the right person
VOUCHED_WEIGHT = 4
ANOTHER_VOICE = -5.0  # log odds below which two of a person's samples are kept apart
SAME_VOICE = 3.0  # and above which two people's cannot be told apart


@dataclass(frozen=True)
class Sample:
    voice_print: VoicePrint
    is_vouched: bool  # somebody said whose it was
    number: int  # later ones have higher numbers

    @property
    def weight(self) -> float:
        return min(seconds_of(self.voice_print), FULL_WEIGHT_S) * (VOUCHED_WEIGHT if self.is_vouched else 1)


@dataclass(frozen=True)
class Voice:
    """Samples that sound alike."""

    samples: tuple[Sample, ...]

    @property
    def prints(self) -> list[VoicePrint]:
        return [sample.voice_print for sample in self.samples]

    @property
    def weight(self) -> float:
        return sum(sample.weight for sample in self.samples)

    def is_like(self, other: "Voice") -> bool:
        return log_odds([self.prints], other.prints)[0] > SAME_VOICE


def voices_among(samples: Sequence[Sample]) -> list[Voice]:
    """The most heard comes first, and of equals the latest."""
    voices: list[Voice] = []
    for sample in sorted(samples, key=lambda sample: -seconds_of(sample.voice_print)):
        odds = log_odds([voice.prints for voice in voices], [sample.voice_print]) if voices else []
        if odds and max(odds) > ANOTHER_VOICE:
            place = odds.index(max(odds))
            voices[place] = Voice((*voices[place].samples, sample))
        else:
            voices.append(Voice((sample,)))
    return sorted(voices, key=lambda voice: (-voice.weight, -max(sample.number for sample in voice.samples)))


def own_voices(heard: Mapping[str, Sequence[Voice]]) -> dict[str, Voice]:
    """Each person's most heard voice, unless somebody else has as good a claim to it and they have another."""

    def is_claimed(name: str, voice: Voice) -> bool:
        rivals = (voices[0] for other, voices in heard.items() if other != name)
        return any(rival.weight >= voice.weight and rival.is_like(voice) for rival in rivals)

    return {
        name: next((voice for voice in voices if not is_claimed(name, voice)), voices[0])
        for name, voices in heard.items()
    }
