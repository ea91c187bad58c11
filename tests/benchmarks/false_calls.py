"""False ANNA, OTTO and TUTTI calls an hour, in Italian speech that holds none, over reverberation and noise.

python -m tests.benchmarks.false_calls ENGINE [FOLDER]

FOLDER holds WAV files. The default is that of Debian's asterisk-prompt-it-menardi-wav: one human speaker's telephone
prompts, many of them single words. Its recordings of the number eight are left out, since they are the call.
"""

import sys
from pathlib import Path

import numpy as np

from speech.audio import RATE, silence
from speech.audio.files import read_audio
from speech.language.language import language
from speech.recognition.utterance import Expectation, hear_recording
from tests.benchmarks.accuracy import recogniser

DEFAULT_FOLDER = "/usr/share/asterisk/sounds/it_IT_f_Menardi"
MINUTES = 20
NOISE_DB = -25


def in_a_room(samples, chance):
    echoes = chance.normal(0, 0.02, RATE // 3) * np.exp(-np.arange(RATE // 3) / (0.05 * RATE))
    echoes[0], dry = 1, np.concatenate([silence(0.4), samples, silence(0.6)])
    wet = np.fft.irfft(np.fft.rfft(dry) * np.fft.rfft(echoes, len(dry)), len(dry))
    rumble = np.convolve(chance.normal(size=len(dry)), np.ones(12), "same")
    return (wet + rumble / rumble.std() * samples.std() * 10 ** (NOISE_DB / 20)).astype(np.float32)


def main(engine, folder):
    italian, chance = language("it"), np.random.default_rng(1)
    listening_for = Expectation(("anna", "otto", "tutti"), dictate=False)
    files = [path for path in sorted(folder.rglob("*.wav")) if path.stem != "8" and "silence" not in path.parts]
    seconds, false_calls = 0, []
    for path in np.resize(chance.permutation(files), 10_000):
        samples = in_a_room(read_audio(path), chance)
        calls = hear_recording(recogniser(engine, "it"), italian, listening_for, [samples]).calls
        false_calls += [f"{call.phrase} in {path.relative_to(folder)}" for call in calls]
        if (seconds := seconds + len(samples) / RATE) >= 60 * MINUTES:
            break
    print(
        f"{len(false_calls) * 3600 / seconds:.1f} false calls an hour, over {seconds / 60:.0f} minutes",
        *false_calls,
        sep="\n",
    )


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2] if sys.argv[2:] else DEFAULT_FOLDER))
