"""People's dry sentences as a table would hear them: in rooms, whole or a word long, alone or after somebody else."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import soxr

from speech.audio import RATE, Samples, silence

Chance = np.random.Generator

PACES = (1.0, 0.89, 1.12)  # played slower or faster, a voice is another person's
WORD_S, LONGEST_S = (0.4, 1.1), 4.0
SHARE_OF_WORDS, SHARE_JOINED, SHARE_DRY, SHARE_RECORDED_ROOMS = 0.35, 0.2, 0.12, 0.55
BEFORE_S, BETWEEN_S = 0.6, 0.7
NOISE_DB, HOUSEHOLD_DB, TONE_DB = (-35, -10), (-22, -11), 4


@dataclass(frozen=True)
class RoomRecording:
    sound: Samples
    turns: list[tuple[int, float]]  # each voice's number, and when it begins

    def voice_at(self, time: float) -> int:
        return [voice for voice, start in self.turns if start <= max(time, BEFORE_S)][-1]


def scenes(
    people: Sequence[Sequence[Samples]], rooms: Sequence[Samples], rounds: range, noises: Sequence[Samples] = ()
) -> Iterator[RoomRecording]:
    """In a round, each person says one sentence at each pace. A voice's number, over len(PACES), is its person's."""
    chance = np.random.default_rng(rounds.start)
    for turn in rounds:
        waiting = chance.permutation(len(people) * len(PACES)).tolist()
        while waiting:
            voices = [waiting.pop() for _ in range(2 if waiting[1:] and chance.random() < SHARE_JOINED else 1)]
            dry, turns = silence(BEFORE_S), []
            for voice in voices:
                person, pace = divmod(voice, len(PACES))
                sentence = people[person][(turn + 4 * pace) % len(people[person])]
                seconds = chance.uniform(*WORD_S) if chance.random() < SHARE_OF_WORDS else LONGEST_S
                said = soxr.resample(sentence, RATE * PACES[pace], RATE)[: round(seconds * RATE)]
                turns.append((voice, len(dry) / RATE))
                dry = np.concatenate([dry, said / said.std() * chance.uniform(0.6, 1), silence(BETWEEN_S)])
            yield RoomRecording(at_home(dry, rooms, noises, chance), turns)


def at_home(dry: Samples, rooms: Sequence[Samples], noises: Sequence[Samples], chance: Chance) -> Samples:
    kind, size = chance.random(), 1 << (len(dry) + 2 * RATE).bit_length()
    spectrum = np.fft.rfft(dry, size) * _tone(size, TONE_DB, chance)
    if kind > SHARE_DRY:
        is_recorded = rooms and kind > 1 - SHARE_RECORDED_ROOMS
        room = rooms[int(chance.integers(len(rooms)))] if is_recorded else _simulated_room(chance)
        spectrum *= np.fft.rfft(room[np.abs(room).argmax() :][: 2 * RATE], size)
    wet = np.fft.irfft(spectrum)[: len(dry)]
    slope = (np.fft.rfftfreq(size, 1 / RATE) + 100) ** -chance.uniform(0, 1)
    noise = np.fft.irfft(np.fft.rfft(chance.normal(size=size)) * slope * _tone(size, TONE_DB, chance))[: len(dry)]
    mixed = wet / wet[dry != 0].std() + noise / noise.std() * 10 ** (chance.uniform(*NOISE_DB) / 20)
    if noises:
        recorded = noises[int(chance.integers(len(noises)))]
        noise = np.resize(np.roll(recorded, chance.integers(len(recorded))), len(dry))
        mixed += noise / noise.std() * 10 ** (chance.uniform(*HOUSEHOLD_DB) / 20)
    return np.asarray(0.04 * mixed, np.float32)


def _tone(size: int, decibels: float, chance: Chance) -> Samples:
    """A random tone control, so that no microphone passes for a voice."""
    curve = np.interp(np.linspace(0, 1, size // 2 + 1) ** 0.5, np.linspace(0, 1, 8), chance.normal(0, decibels, 8))
    return np.asarray(10 ** (curve / 20), np.float32)


def _simulated_room(chance: Chance) -> Samples:
    length = round(chance.uniform(0.2, 0.7) * RATE)
    echoes = chance.normal(size=length) * 10 ** (-3 * np.arange(length) / length)
    echoes[chance.integers(40, 500, 6)] *= 6  # the table and the nearest walls
    echoes *= 10 ** (chance.uniform(-10, 5) / 20) / np.linalg.norm(echoes)
    echoes[0] = 1
    return echoes.astype(np.float32)
