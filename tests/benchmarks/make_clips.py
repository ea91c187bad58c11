"""Makes sets of called words, races and sentences, each as spoken and as heard across a living room.

python -m tests.benchmarks.make_clips TARGET ROOMS NOISES...

ROOMS is a folder of rooms' impulse responses, and NOISES are folders of household noise. Each set is a .jsonl file in
TARGET: a line has `audio`, `text`, and for calls the `words` listened for and those to `expect`, in order.
It needs npm and the Debian packages that `speakers.py` names.
"""

import json
import re
import sys
import tomllib
from itertools import cycle
from pathlib import Path

import numpy as np
from num2words import num2words
from scipy.signal import fftconvolve

from speech.audio import RATE, silence
from speech.audio.files import read_audio, recordings_in
from tests.benchmarks import speakers
from tests.support.clips import saved

NOISE_DB = -15
DAYS = "domenica, lunedì, martedì, mercoledì, giovedì, venerdì, sabato"
MONTHS = "gennaio, febbraio, marzo, aprile, maggio, giugno, luglio, agosto, settembre, ottobre, novembre, dicembre"
VOICES = {
    "tuning": {
        "it": ["im_nicola", "lp_diphone", "ef_dora", "if_sara", "em_alex"],
        "en": ["af_heart", "am_michael", "bf_emma"],
    },
    "held_out": {
        "it": ["im_nicola+em_santa", "pc_diphone", "if_sara+pf_dora", "pm_alex", "if_sara+ff_siwis"],
        "en": ["af_bella", "bm_george"],
    },
}
HIGH_VOICES = {"if_sara", "ef_dora", "if_sara+pf_dora", "if_sara+ff_siwis"}  # these also stand in for children


class LivingRooms:
    def __init__(self, rooms, noises, chance):
        self._chance = chance
        self._echoes = [read_audio(path) for path in recordings_in(rooms)]
        self._noises = [read_audio(path) for folder in noises for path in recordings_in(folder)]

    def heard(self, samples):
        echo, noise = (found[self._chance.integers(len(found))] for found in (self._echoes, self._noises))
        dry = np.concatenate([silence(0.7), samples, silence(0.7)])
        wet = fftconvolve(dry, echo[np.abs(echo).argmax() // 2 :])[: len(dry)]
        noise = np.resize(np.roll(noise, self._chance.integers(len(noise))), len(wet))
        speech_level = wet[round(0.7 * RATE) : -round(0.7 * RATE)].std()
        mixed = wet + noise / noise.std() * speech_level * 10 ** (NOISE_DB / 20)
        return mixed * 0.4 / np.abs(mixed).max()


def as_spoken(samples, chance):
    padded = np.concatenate([silence(0.4), samples * 0.5 / np.abs(samples).max(), silence(0.4)])
    return padded + chance.normal(0, 3e-4, len(padded))


def listed(text):
    return [item.strip() for item in text.split(",")]


def synthetic_calls(part, chance):
    groups = tomllib.loads((Path(__file__).parent / "cases/calls.toml").read_text(encoding="utf-8"))[part]
    for group in groups:
        lang, words = group["lang"], listed(group["calls"])
        voices = VOICES[part][lang]
        takes = [(word, [word]) for word in words for _ in range(group["takes"])]
        takes += [(other, []) for other in listed(group["others"]) for _ in range(1 + group["takes"] // 5)]
        for turn, voice in enumerate(voices):
            own = takes[turn :: len(voices)]
            texts = [text if text[-1] in ".?!" else f"{text.capitalize()}!" for text, _ in own]
            for text, (_, expect), samples in zip(texts, own, speakers.synthesised(texts, lang, voice), strict=True):
                about = {"text": text, "words": words, "expect": expect, "lang": lang, "kind": "synthetic"}
                yield samples, about
                if voice in HIGH_VOICES:
                    yield speakers.raised(samples, chance.uniform(1.12, 1.3)), about | {"kind": "raised"}


def human_calls(part, chance):
    """Half of a speaker's single words are listened for, and the rest must not count."""
    if part == "tuning":
        texts = {name: text.lower().strip(" .") for name, text in speakers.carlo_texts().items()}
        words = {text: name for name, text in texts.items() if re.fullmatch(r"\w{3,}", text)}
        said = {
            text: speakers.carlo(name) for text, name in words.items() if "esimo" not in text and "letters/" not in name
        }
    else:
        said = {num2words(number, lang="it"): speakers.menardi(f"digits/{number}") for number in range(21)}
        said |= {day: speakers.menardi(f"digits/day-{number}") for number, day in enumerate(listed(DAYS))}
        said |= {month: speakers.menardi(f"digits/mon-{number}") for number, month in enumerate(listed(MONTHS))}
        said |= speakers.potato_parts()
    listened_for = sorted(map(str, chance.permutation(sorted(said))[: len(said) // 2]))
    for word, samples in said.items():
        expect = [word] if word in listened_for else []
        yield samples, {"text": word, "words": listened_for, "expect": expect, "lang": "it", "kind": "human"}


def races(calls, chance, count):
    names = [call for call in calls if call[1]["expect"] and call[1]["words"] == calls[0][1]["words"]]
    for gap_s, _ in zip(cycle((0.25, 0.5, 0.9)), range(count)):
        chosen = {names[index][1]["expect"][0]: names[index][0] for index in chance.permutation(len(names))[:6]}
        first, second = list(chosen)[:2]
        voices = [chosen[first], np.concatenate([silence(gap_s), chosen[second]])]
        length = max(map(len, voices))
        mixed = sum(np.pad(voice, (0, length - len(voice))) / np.abs(voice).max() for voice in voices)
        yield mixed, {"words": sorted(chosen), "expect": [first, second], "lang": "it", "kind": f"gap {gap_s} s"}


def sentences(chance, count):
    texts = {name: text for name, text in speakers.carlo_texts().items() if 6 <= len(text.split()) <= 18}
    for name in chance.permutation(sorted(texts))[:count]:
        yield speakers.carlo(name), {"text": texts[name]}


def write_set(target, name, clips, hear):
    (target / name).mkdir(parents=True, exist_ok=True)
    with (target / f"{name}.jsonl").open("w", encoding="utf-8") as index:
        for number, (samples, about) in enumerate(clips):
            saved(target / (audio := f"{name}/{number:03}.wav"), hear(samples))
            print(json.dumps({"audio": audio} | about, ensure_ascii=False), file=index)


def main(target, rooms, *noises):
    chance = np.random.default_rng(0)
    living_rooms, sets = LivingRooms(rooms, noises, chance), {"sentences": list(sentences(chance, 40))}
    for part in VOICES:
        calls = list(synthetic_calls(part, chance))
        sets[f"{part}-calls"] = [*calls, *human_calls(part, chance)]
        sets[f"{part}-races"] = list(races(calls, chance, 48))
    for name, clips in sets.items():
        write_set(target, name, clips, lambda samples: as_spoken(samples, chance))
        write_set(target, f"{name}-room", clips, living_rooms.heard)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
