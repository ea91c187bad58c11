"""Fits the projection that makes Parakeet's voice prints, and the spreads by which they are compared.

A line of the list has `audio`, one person's dry recording, and its `sentences`, each a start and an end in seconds.
Beside the list go sound files from two folders: `rooms`, of impulse responses, and any other, of household noise.
"""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from scipy.linalg import eigh
from scipy.optimize import nnls
from sklearn.decomposition import PCA

from models.catalogue import model_for
from models.store import Store
from models.training.recitations import read_cases
from models.training.voice_scenes import PACES, RoomRecording, scenes
from speech.audio import RATE, Samples
from speech.audio.files import read_audio
from speech.detection.phrases import PhraseBegan, PhraseCutter, PhraseEnded
from speech.language.language import Matrix
from speech.recognition.engines.parakeet import OWN_CONTEXT_S, carrier_file
from speech.recognition.engines.parakeet.features import log_mel, with_room_tone
from speech.recognition.engines.parakeet.network import Memory, Network
from speech.recognition.engines.parakeet.voice_prints import LAYERS, PROJECTION, voice_statistics
from speech.recognition.engines.stretches import Stretches
from speech.recognition.protocol import Phrase, VoicePrint
from speech.speakers.likeness import EDGES_S, SPREADS

# Which rounds have household noise, and in which a short clip is encoded as following other speech.
ROUNDS = ((range(9), False, True), (range(9, 13), True, True), (range(13, 17), True, False))
COMPONENTS, WIDTH, SHRINKAGE, FOLDS = 320, 80, 0.05, 4
SHORTEST_S, FULL_WEIGHT_S = 0.25, 2.0
LEAST_VARIANCE = 0.05

Numbers = NDArray[Any]


def make(paths: Sequence[Path]) -> None:
    lists, sounds = ([path for path in paths if (path.suffix == ".jsonl") == wanted] for wanted in (True, False))
    rooms = [read_audio(path) for path in sounds if path.parent.name == "rooms"]
    noises = [read_audio(path) for path in sounds if path.parent.name != "rooms"]
    people = [sentences for path in lists for sentences in _people(path)]
    heard = _heard(
        (scene, has_context)
        for rounds, is_noisy, has_context in ROUNDS
        for scene in scenes(people, rooms, rounds, noises if is_noisy else ())
    )
    save(*map(np.array, zip(*heard, strict=True)))


def save(statistics: Matrix, voices: Numbers, seconds: Numbers, scene_numbers: Numbers) -> None:
    """The spreads are measured on people whom a projection has not seen, since it flatters those it has."""
    mean, scale = statistics.mean(axis=0), statistics.std(axis=0)
    components = PCA(COMPONENTS, random_state=0).fit((statistics - mean) / scale).components_.T / scale[:, None]
    reduced, spreads = (statistics - mean) @ components, []
    for fold in range(FOLDS):
        out = voices // len(PACES) % FOLDS == fold
        prints = reduced[out] @ discriminants(reduced[~out], voices[~out], seconds[~out])
        spreads.append(_spreads(prints, voices[out], seconds[out], scene_numbers[out]))
    weights = components @ discriminants(reduced, voices, seconds)
    np.savez(PROJECTION, mean=mean, weights=weights.astype(np.float16))
    people, sentences, per_second = np.mean(spreads, axis=0).clip(min=LEAST_VARIANCE).astype(np.float32)
    np.savez(SPREADS, people=people, sentences=sentences, seconds=per_second)


def discriminants(rows: Matrix, voices: Numbers, seconds: Numbers) -> Matrix:
    """Linear discriminant analysis, in which a word counts for less than a sentence."""
    weights, (_, places) = np.minimum(seconds, FULL_WEIGHT_S), np.unique(voices, return_inverse=True)
    means = np.array([np.average(rows[places == n], 0, weights[places == n]) for n in range(places.max() + 1)])
    within = np.cov((rows - means[places]).T, aweights=weights) + SHRINKAGE * np.diag(rows.var(axis=0))
    return np.asarray(eigh(np.cov(means.T), within)[1][:, ::-1][:, :WIDTH], np.float32)


def _spreads(prints: Matrix, voices: Numbers, seconds: Numbers, scene_numbers: Numbers) -> Matrix:
    pairs = (voices[:, None] == voices) * (scene_numbers[:, None] != scene_numbers) * np.outer(seconds, seconds) ** 0.5
    of_people = ((pairs @ prints) * prints).sum(axis=0) / pairs.sum()
    others = pairs.sum(axis=1, keepdims=True)
    by_chance = (prints - pairs @ prints / others) ** 2 / (1 + (pairs**2).sum(axis=1, keepdims=True) / others**2)
    causes = np.column_stack([np.ones(len(prints)), 1 / (seconds + EDGES_S)])
    return np.vstack([of_people, np.transpose([nnls(causes, rest)[0] for rest in by_chance.T])])


def _people(path: Path) -> Iterator[list[Samples]]:
    for person in read_cases(path):
        sound = read_audio(path.parent / person["audio"])
        yield [sound[round(start * RATE) : round(end * RATE)] for start, end in person["sentences"]]


def _heard(all_scenes: Iterable[tuple[RoomRecording, bool]]) -> Iterator[tuple[Matrix, int, float, int]]:
    """For each phrase of one voice: its statistics, that voice, its seconds and its scene."""
    with TemporaryDirectory() as folder:
        ear = _Ear(_first_layers(Store().fetch(model_for("parakeet", "it")), Path(folder)))
        for number, (scene, has_context) in enumerate(all_scenes):
            context = ear.carrier if number % 5 else ear.earlier
            for found in ear.prints(scene.sound, context if has_context else None):
                voices = {scene.voice_at(time) for time in (found.start + 0.2, found.end - 0.1)}
                if len(voices) == 1 and found.end - found.start >= SHORTEST_S:
                    yield found.vector, voices.pop(), found.end - found.start, number


class _Ear:
    """Cuts, joins and encodes as dictation does, but writes nothing."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self.carrier = network.encode(log_mel(read_audio(carrier_file("it"))), network.no_memory)[1]
        self.earlier = self._latest = self.carrier

    def prints(self, sound: Samples, context: Memory | None) -> list[VoicePrint]:
        cutter = PhraseCutter()
        stretches = Stretches(
            lambda clip: self._encoded(clip, context or self._network.no_memory),
            voice_print=lambda start, end: voice_statistics(self._latest, start, end),
        )
        for part in [*cutter.feed(sound), *cutter.finish()]:
            if isinstance(part, PhraseBegan):
                stretches.begin(part.time)
            elif isinstance(part, PhraseEnded):
                stretches.end(part.time)
            else:
                stretches.feed(part)
        return [found for phrase in stretches.phrases() for found in phrase.prints]

    def _encoded(self, clip: Samples, context: Memory) -> Phrase:
        if len(clip) > OWN_CONTEXT_S * RATE:
            self.earlier = self._latest = self._network.encode(log_mel(clip), self._network.no_memory)[1]
        else:
            self._latest = self._network.encode(log_mel(with_room_tone(clip)), context)[1]
        return Phrase("la " * 100, 0, len(clip) / RATE)  # with too few words it would be heard again


def _first_layers(source: Path, target: Path) -> Network:
    """The encoder, cut off where the prints are taken, is four times as quick. Its frames mean nothing."""
    whole = onnx.load(source / "encoder.onnx", load_external_data=False)
    kept = [f"{kind}{layer}" for layer in range(LAYERS.stop) for kind in ("keys", "values")]
    inputs = ["mel", "distances", "places", *(f"earlier_{name}" for name in kept)]
    cut = onnx.utils.Extractor(whole).extract_model(inputs, ["mel", *kept])
    onnx.load_external_data_for_model(cut, str(source))
    onnx.save(cut, target / "encoder.onnx")
    for file in [*source.glob("predictor.*"), *source.glob("joint.*")]:
        shutil.copy(file, target)
    return Network(target)
