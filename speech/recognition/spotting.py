"""Tells a called word from a near miss and from a word in a sentence, on any recogniser."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations

import numpy as np

from speech.language.language import Language
from speech.language.meaning import word_table
from speech.recognition.call_odds import CallOdds, fitted
from speech.recognition.protocol import Hearing, Phrase, VoicePrint, Weighing

SHORTLIST = 6  # the recogniser is leant towards this many of the nearest phrases
SAME = 0.99
CLOSE = 0.7  # near enough to be that word, when another call beside it shows that people are calling
WORTH_CHECKING = 0.5
UNLIKE = 0.35  # below this, a recogniser that agrees is only echoing what it was told to expect
SHORT_SOUNDS = 3  # one sound more, before or inside a word this short, makes another word
BLEND = 0.85  # two voices at once come out as the start of one word and the end of the other
DISTINCT = 0.5  # a phrase more alike than this scores well under one voice too
LONGEST_PHRASE_WORDS = 6


@dataclass(frozen=True)
class Call:
    phrase: str
    start: float
    sure: bool = True  # false when voices overlapped so much that the order is a guess
    speaker: str | None = None  # where the voice was recognised
    voice_print: VoicePrint | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Spotted:
    calls: list[Call]
    near_misses: list[Call]  # too doubtful to count, but worth a question where they would matter


class Spotter:
    def __init__(
        self,
        language: Language,
        vocabulary: Sequence[str],
        wary: bool = False,
        race: bool = False,
        contenders: Sequence[str] = (),
    ) -> None:
        """`wary` is for where any words may come, so that a story's first phrase is not bent into a command.

        In a race, a voice that another has covered is taken for one of the `contenders`: by default, any phrase.
        """
        self._language, self._wary, self._race = language, wary, race
        self._phrase_of = {sound: phrase for phrase in reversed(vocabulary) if (sound := language.sound_of(phrase))}
        self._sounds = list(self._phrase_of)
        self._contenders = list(filter(language.sound_of, dict.fromkeys(contenders))) or list(self._phrase_of.values())
        self._odds = CallOdds(language, list(self._phrase_of.values()))

    def spot(self, hearing: Hearing) -> Spotted:
        """Calls are in spoken order, and times count from the clip's start."""
        if not self._sounds:
            return Spotted([], [])
        found = self._by_odds(hearing) if isinstance(hearing, Weighing) else self._by_transcripts(hearing)
        return Spotted([], []) if self._wary and len(found.calls) > 1 else found

    def _by_odds(self, hearing: Weighing) -> Spotted:
        best, least = max(self._odds.candidates(hearing), key=lambda candidate: candidate.chance), fitted()
        reading, is_certain = best.reading, best.chance >= least["certain"]
        calls = [
            Call(phrase, start, not best.evidence.is_blend)
            for phrase, start in zip(reading.phrases, reading.starts, strict=True)
        ]
        if not is_certain and (self._wary or best.chance < least["called"]):
            return Spotted([], calls[:1] if best.chance >= least["worth_asking"] else [])
        if self._race and (covered := CallOdds(self._language, self._contenders).covered_call(hearing, reading)):
            calls = [Call(covered, 0.0, sure=False), *calls]
        return Spotted(calls, [])

    def _by_transcripts(self, hearing: Hearing) -> Spotted:
        """For a recogniser with no quick likelihoods: its free and its guided transcript must agree."""
        if not (free := hearing.freely()):
            return Spotted([], [])
        if not (found := self._heard(hearing)):
            return Spotted([], self._read(free, CLOSE)[:1])
        is_race = len(found) == 1 and self._race and not self._wary
        return Spotted(self._with_second_voice(hearing, found[0]) if is_race else found, [])

    def _heard(self, hearing: Hearing) -> list[Call]:
        free = hearing.freely()
        if exact := self._read(free, SAME):
            return exact
        shortlist, close = self._shortlist(free), self._read(free, CLOSE)
        longest = max(len(phrase.split()) for phrase in shortlist)
        if not close and (self._wary or len(self._unpadded(free)) > longest + 2):
            return []
        guided = hearing.expecting(shortlist)
        return (
            self._several(free, guided)
            or self._single(hearing, free, guided, shortlist)
            or self._blend(free, guided, shortlist)
        )

    def _with_second_voice(self, hearing: Hearing, call: Call) -> list[Call]:
        """A recogniser writes only the louder of two voices, which need not be the first."""
        sounds = [self._language.sound_of(phrase) for phrase in self._contenders]
        likeness = self._language.likeness([self._language.sound_of(call.phrase)], sounds)[0]
        others = [phrase for phrase, alike in zip(self._contenders, likeness, strict=True) if alike < DISTINCT]
        voices = hearing.voices(call.phrase, others)
        return [Call(phrase, call.start + 0.1 * order, len(voices) == 1) for order, phrase in enumerate(voices)]

    def _several(self, free: list[Phrase], guided: list[Phrase]) -> list[Call]:
        heard, expected = self._read(free, CLOSE), self._read(guided, CLOSE)
        calls = heard if len(heard) > 1 else expected
        if len(calls) < 2 or len(self._unpadded(free)) > len(calls) + 1:
            return []
        opening = self._language.sound_of(_text(free))
        agreed = self._opening_likeness(opening, calls[0].phrase) >= self._opening_likeness(opening, calls[1].phrase)
        return [replace(call, sure=agreed) for call in calls]

    def _single(self, hearing: Hearing, free: list[Phrase], guided: list[Phrase], shortlist: list[str]) -> list[Call]:
        said = _text(self._unpadded(free))
        expected = self._read(guided, SAME)
        phrase = expected[0].phrase if expected else shortlist[0]
        likeness = self._language.sounds_like(said, phrase)
        if not expected and likeness < CLOSE + 0.1 and word_table(self._language).sounds_known(_text(guided)):
            return []  # even when leant towards the vocabulary, it hears another real word
        too_long = len(self._language.sound_of(said)) > 1.6 * len(self._language.sound_of(phrase)) + 1
        if too_long or likeness < (UNLIKE if expected else WORTH_CHECKING):
            return []
        return [Call(phrase, free[0].start)] if hearing.prefers(phrase, self._decoys(said, phrase)) else []

    def _read(self, words: list[Phrase], least: float) -> list[Call]:
        """The words as nothing but phrases of the vocabulary and padding; empty if they are anything else."""
        calls: list[Call] = []
        place = padding = 0
        while place < len(words):
            lengths = range(min(LONGEST_PHRASE_WORDS, len(words) - place), 0, -1)
            runs = [self._language.sound_of(_text(words[place : place + length])) for length in lengths]
            likeness = self._language.likeness(runs, self._sounds)
            run, sound = np.unravel_index(likeness.argmax(), likeness.shape)
            if likeness[run, sound] >= least:
                if (phrase := self._phrase_of[self._sounds[sound]]) not in [call.phrase for call in calls]:
                    calls.append(Call(phrase, words[place].start))
                place += lengths[run]
            elif self._is_padding(words[place]) and padding < 2:
                place, padding = place + 1, padding + 1
            else:
                return []
        return calls

    def _shortlist(self, free: list[Phrase]) -> list[str]:
        texts = [_text(free), _text(self._unpadded(free)), *(word.text for word in free)]
        likeness = self._language.likeness([self._language.sound_of(text) for text in texts], self._sounds)
        ranking = likeness[:2].max(axis=0) + 0.2 * likeness.max(axis=0)
        return [self._phrase_of[self._sounds[index]] for index in np.argsort(-ranking)[:SHORTLIST]]

    def _decoys(self, said: str, phrase: str) -> list[str]:
        """Real words that the clip may be instead. Another form of the phrase itself is no decoy."""
        language, table = self._language, word_table(self._language)
        words = said.split()
        sound, expected = language.sound_of(said), language.sound_of(phrase)
        is_longer_word = len(expected) <= SHORT_SOUNDS < len(sound) and not sound.startswith(expected)
        real = [said] if is_longer_word or all(table.is_common(word) for word in words) else []
        near = table.sound_alikes(said, at_least=language.sounds_like(said, phrase))
        decoys = [
            decoy
            for decoy in dict.fromkeys(real + near)
            if language.sound_of(decoy) != language.sound_of(phrase) and language.lemma(decoy) != phrase.lower()
        ]
        return decoys[:2]

    def _blend(self, free: list[Phrase], guided: list[Phrase], shortlist: list[str]) -> list[Call]:
        said, start = _text(self._unpadded(free)), free[0].start
        if not self._race or any(map(word_table(self._language).sounds_known, (said, _text(guided)))):
            return []
        blends = {
            head[:cut] + tail[resume:]: pair
            for pair in permutations(shortlist, 2)
            for head, tail in [map(self._language.sound_of, pair)]
            for cut in range(2, len(head) + 1)
            for resume in range(len(tail) - 1)
            if cut + len(tail) - resume >= 6
        }
        likeness = self._language.likeness([self._language.sound_of(said)], list(blends))[0]
        if likeness.max(initial=0) < BLEND:
            return []
        first, second = list(blends.values())[likeness.argmax()]
        return [Call(first, start, sure=False), Call(second, start + 0.1, sure=False)]

    def _opening_likeness(self, opening: str, phrase: str) -> float:
        return float(self._language.likeness([opening[:3]], [self._language.sound_of(phrase)[:3]])[0, 0])

    def _unpadded(self, words: list[Phrase]) -> list[Phrase]:
        return [word for word in words if not self._is_padding(word)] or words

    def _is_padding(self, word: Phrase) -> bool:
        return set(self._language.plain_words(word.text)) <= self._language.call_padding | self._language.fillers


def _text(words: list[Phrase]) -> str:
    return " ".join(word.text for word in words)
