"""The recorded phrases of tests/recordings."""

import shutil
from pathlib import Path

import av
import numpy as np

from speech.audio import RATE, silence
from speech.audio.files import read_audio, write_wav

FOLDER = Path(__file__).parents[1] / "recordings"
_ROWS = [line.split(" | ") for line in (FOLDER / "phrases.txt").read_text(encoding="utf-8").splitlines()[1:]]
TEXTS = dict(_ROWS)


def clip(name):
    return FOLDER / f"{name}.ogg"


def sound(name):
    return read_audio(clip(name))


def joined(*parts):
    """Clips by name, samples, and seconds of silence."""
    return np.concatenate([sound(p) if isinstance(p, str) else p if np.ndim(p) else silence(p) for p in parts])


def overlapped(first, second, gap_s, first_gain=1):
    one, other = sound(first) * first_gain, joined(gap_s, second)
    length = max(len(one), len(other))
    return (np.pad(one, (0, length - len(one))) + np.pad(other, (0, length - len(other)))) / 1.5


def saved(path, samples, rate=RATE):
    with path.open("wb") as file:
        write_wav(file, samples, rate)
    return path


def folder_of(folder, names):
    folder.mkdir()
    for number, name in enumerate(names):
        shutil.copy(clip(name), folder / f"{number:03}.ogg")
    return folder


def encoded(path, samples, codec, rate=44_100, layout="mono"):
    frame = av.AudioFrame.from_ndarray(samples[None], format="flt", layout="mono")
    frame.sample_rate = RATE
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, rate=rate, layout=layout)
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return path
