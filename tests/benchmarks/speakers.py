"""Speech for the benchmarks: synthetic voices from Kokoro and Festival, and people recorded for Debian's packages."""

import gzip
import re
import subprocess
import tempfile
from pathlib import Path

import av
import numpy as np
import soxr

from models.training.kokoro import spoken, trimmed
from speech.audio import RATE
from speech.audio.files import read_audio

CARLO = Path("/usr/share/asterisk/sounds/it_IT_m_Carlo")
CARLO_TEXTS = Path("/usr/share/doc/asterisk-core-sounds-it/core-sounds-it.txt.gz")
MENARDI = Path("/usr/share/asterisk/sounds/it_IT_f_Menardi")
POTATO = Path("/usr/share/ktuberling/sounds/it")


def synthesised(texts, lang, voice):
    """A clip for each text. `voice` is Festival's or Kokoro's."""
    if voice.endswith("_diphone"):
        return [_by_festival(text, voice) for text in texts]
    return spoken(texts, lang, voice)


def raised(samples, times):
    """An adult's voice with a higher pitch. It is no child's."""
    return soxr.resample(samples, RATE * times, RATE)


def carlo_texts():
    """By file name, from the packages asterisk-core-sounds-it and asterisk-core-sounds-it-g722."""
    lines = gzip.decompress(CARLO_TEXTS.read_bytes()).decode().splitlines()
    texts = dict(match.groups() for line in lines if (match := re.fullmatch(r"([\w/-]+): ([^\d\[<(#*?]+)", line)))
    return {name: text.strip() for name, text in texts.items() if (CARLO / f"{name}.g722").exists()}


def carlo(name):
    with av.open(str(CARLO / f"{name}.g722"), format="g722") as container:
        samples = np.concatenate([frame.to_ndarray()[0] for frame in container.decode(audio=0)])
    return trimmed(samples.astype(np.float32) / 32768)


def menardi(name):
    """From asterisk-prompt-it-menardi-wav, at telephone quality."""
    return trimmed(read_audio(MENARDI / f"{name}.wav"))


def potato_parts():
    """By word, from ktuberling-data."""
    return {path.stem: trimmed(read_audio(path)) for path in sorted(POTATO.glob("*.wav")) if "dasole" not in path.stem}


def _by_festival(text, voice):
    """From festvox-italp16k and festvox-itapc16k."""
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        command = ["text2wave", "-eval", f"(voice_{voice})", "-o", file.name]
        subprocess.run(command, input=text.encode("latin-1"), check=True)
        return trimmed(read_audio(Path(file.name)))
