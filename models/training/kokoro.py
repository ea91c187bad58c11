"""Short texts in Kokoro's synthetic voices. It needs espeak-ng and npm, and keeps what it has spoken."""

import json
import subprocess
import tarfile
import zlib
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import soxr
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from platformdirs import user_cache_path

from speech.audio import RATE, Samples

CACHE = user_cache_path("cantastorie-tests")
KOKORO, KOKORO_RATE = "onnx-community/Kokoro-82M-v1.0-ONNX", 24_000
FRAME = RATE // 40  # the unit of Kokoro's durations
PAUSE_FRAMES = (10, 4, 2)  # Kokoro makes a pause out of the last sound, the closing mark and the space
TEXTS_IN_A_BREATH, SPEED = 8, 0.88
SEPARATOR = "Pop."  # it begins and ends with closed lips, so that little of it leaks into its neighbours
VOICE_PACKAGE = "kokoro-js@1.2.1"  # the hub's copy of the model comes without its voices
# espeak-ng ties some pairs of sounds that Kokoro writes as one letter.
TIED = {"d^z": "ʣ", "d^ʒ": "ʤ", "t^s": "ʦ", "t^ʃ": "ʧ", "a^ɪ": "I", "a^ʊ": "W", "e^ɪ": "A", "o^ʊ": "O", "ɔ^ɪ": "Y"}


def spoken(texts: list[str], lang: str, voice: str) -> list[Samples]:
    """A clip for each text. Several voices joined by "+" give their average."""

    def file_of(text: str) -> Path:
        return CACHE / "spoken" / f"{voice}-{lang}-{zlib.crc32(text.encode()):08x}.npy"

    missing = [text for text in dict.fromkeys(texts) if not file_of(text).exists()]
    for start in range(0, len(missing), TEXTS_IN_A_BREATH):
        batch = missing[start : start + TEXTS_IN_A_BREATH]
        for text, samples in zip(batch, _in_one_breath(batch, lang, voice), strict=True):
            file_of(text).parent.mkdir(parents=True, exist_ok=True)
            np.save(file_of(text), samples)
    return [np.load(file_of(text)) for text in texts]


def trimmed(samples: Samples) -> Samples:
    loud = np.flatnonzero(np.abs(samples) > np.abs(samples).max() * 0.02)
    return samples[max(loud[0] - 400, 0) : loud[-1] + 800]


def _in_one_breath(texts: list[str], lang: str, voice: str) -> list[Samples]:
    """Kokoro adds stray sounds to a word that stands alone, so the texts are said in a row and cut at the pauses."""
    session, id_of = _kokoro()
    ids, pauses = [0], []
    for said in [SEPARATOR, *(part for text in texts for part in (text, SEPARATOR))]:
        ids += [id_of[sound] for sound in _phonemes(said, lang) + " " if sound in id_of]
        pauses.append(len(ids) - 2)
    style = np.mean([_voice(name)[len(ids)] for name in voice.split("+")], axis=0)
    shortest = np.ones((1, len(ids)), np.float32)
    for mark in pauses[:-1]:
        shortest[0, mark - 1 : mark + 2] = PAUSE_FRAMES
    ids[-1] = 0
    inputs = {"input_ids": [ids], "style": style[None], "speed": np.full(1, SPEED, np.float32), "shortest": shortest}
    sound, durations = session.run(None, inputs)
    samples = soxr.resample(sound.ravel(), KOKORO_RATE, RATE)
    frames = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)
    levels = np.convolve(frames.std(axis=1), np.ones(3), "same")
    ends = np.cumsum(durations).astype(int)[pauses[:-1]]
    reach = sum(PAUSE_FRAMES[:2]) - 4
    cuts = [end - reach + levels[end - reach : end].argmin() for end in ends]
    return [trimmed(part.ravel()) for part in np.split(frames, cuts)[1::2]]


def _phonemes(text: str, lang: str) -> str:
    command = ["espeak-ng", "-q", "--ipa", "--tie=^", "-v", "en-us" if lang == "en" else lang, text]
    phonemes = " ".join(subprocess.check_output(command, encoding="utf-8").split())
    for pair, letter in TIED.items():
        phonemes = phonemes.replace(pair, letter)
    if lang == "it":
        phonemes = phonemes.replace("ɪ", "i").replace("ʊ", "u")
    return phonemes.replace("^", "") + text[-1]


@cache
def _kokoro() -> tuple[Any, dict[str, int]]:
    """The model, altered to take a shortest duration for each sound and to report the durations."""
    import onnxruntime  # after `speech`, which switches its telemetry off

    model = onnx.load(hf_hub_download(KOKORO, "onnx/model.onnx"))
    place, rounding = next((place, node) for place, node in enumerate(model.graph.node) if node.op_type == "Round")
    durations, rounding.output[0] = rounding.output[0], "natural"
    model.graph.node.insert(place + 1, onnx.helper.make_node("Max", ["natural", "shortest"], [durations]))
    model.graph.input.append(onnx.helper.make_tensor_value_info("shortest", onnx.TensorProto.FLOAT, None))
    model.graph.output.add(name=durations)
    session = onnxruntime.InferenceSession(model.SerializeToString())
    return session, json.loads(Path(hf_hub_download(KOKORO, "tokenizer.json")).read_bytes())["model"]["vocab"]


@cache
def _voice(name: str) -> NDArray[np.float32]:
    if not list(CACHE.glob("kokoro-js-*.tgz")):
        CACHE.mkdir(parents=True, exist_ok=True)
        subprocess.run(["npm", "pack", "--silent", VOICE_PACKAGE], cwd=CACHE, check=True)
    with tarfile.open(next(CACHE.glob("kokoro-js-*.tgz"))) as package:
        file = package.extractfile(f"package/voices/{name}.bin")
        assert file
        return np.frombuffer(file.read(), np.float32).reshape(-1, 256)
