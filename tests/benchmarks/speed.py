"""How long a table waits, and what that costs, with stock faster-whisper small beside it. Needs PulseAudio.

python -m tests.benchmarks.speed [SENTENCES.jsonl]

Each line of SENTENCES.jsonl has an `audio` path, relative to the file, and its `text`. Without it, word errors are
measured on the synthetic test recordings.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median

import numpy as np
import psutil
from faster_whisper import WhisperModel
from rapidfuzz.distance import Levenshtein

from models.catalogue import model_for
from models.store import Store
from speech.audio import RATE, read_audio
from speech.engines.whisper import WhisperRecogniser
from speech.judge import Piece, judge
from speech.language.language import language
from speech.phrases import PAUSE_S, PhraseCutter
from speech.utterance import Expectation, UtteranceBuilder, hear_recording
from tests.benchmarks.recitations import CASES, long_story, read_cases
from tests.support.clips import TEXTS, clip, joined, sound
from tests.support.program import running
from tests.support.room import virtual_room
from tests.support.table import Sitting

ITALIAN = language("it")
STOCK_SILENCE_S = 1.5
PIECES = ("story-gatto", "story-pescatore", "story-tamburo", "story-divano")
NAMES = ("pizza", "occhiali", "balena", "treno", "corona")


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def recitation(pieces):
    names = list(islice(cycle(PIECES), pieces))
    return [TEXTS[name] for name in names], joined(*names, "story-pizza")


def live_turn(room, pieces):
    """From the last word to the verdict, and the program's peak memory in MB."""
    texts, samples = recitation(pieces)
    Sitting([" ".join(texts[:length]) for length in range(1, pieces + 1)]).play("ricorda", referee="auto")
    with running("resume", "--engine", "whisper", "--rate", 300, env=room.env) as game:
        game.until("listening")
        last_word = room.speak(samples)
        verdict = game.until("verdict")
        assert verdict["verdict"] == "pass"
        peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{game.process.pid}/status").read_text())[1]
    return verdict["arrived"] - last_word, int(peak) / 1000


def first_word(room):
    recorder = ["parec", "--format=s16le", "--channels=1", f"--rate={RATE}", "--latency-msec=20"]
    with subprocess.Popen(recorder, env=room.env, stdout=subprocess.PIPE) as microphone:
        microphone.stdout.read(640)
        start = time.monotonic()
        with running("play", "ricorda", "--players", "Anna,Luca", "--engine", "whisper", env=room.env):
            while np.abs(np.frombuffer(microphone.stdout.read(640), "<i2")).max() < 500:
                pass
            seconds = time.monotonic() - start
            microphone.kill()
    return seconds


def idle_share(room):
    with running("play", "ricorda", "--players", "Anna,Luca", "--engine", "whisper", env=room.env) as game:
        game.until("listening")
        time.sleep(8)
        return psutil.Process(game.process.pid).cpu_percent(15)


def judging_time():
    *story, new = long_story(read_cases(CASES / "recall-tuning.jsonl"), 55, Random(0))
    pieces, said = [Piece(p["text"], p["card"]) for p in story], " ".join(p["text"] for p in [*story, new])
    return median(timed(lambda: judge(ITALIAN, pieces, said, new["card"])) for _ in range(9))


def call_time(ours, name):
    """The pause that ends the call, and then the work that could not be done while it was being said."""
    expectation = Expectation((*NAMES, "gatto", "leone", "castello"), dictate=False, race=True)
    builder, parts = UtteranceBuilder(ours, ITALIAN, expectation), list(PhraseCutter().feed(sound(name)))
    return PAUSE_S + timed(lambda: [builder.take(part) for part in parts])


def word_errors(sentences, transcribe):
    def words(text):
        return re.findall(r"\w+", text.lower())

    errors = sum(Levenshtein.distance(words(text), words(transcribe(samples))) for samples, text in sentences)
    return 100 * errors / sum(len(words(text)) for _, text in sentences)


def sentences_in(path):
    if path is None:
        return [(read_audio(clip(name)), text) for name, text in TEXTS.items() if len(text.split()) > 4]
    return [(read_audio(path.parent / row["audio"]), row["text"]) for row in read_cases(path)]


def main(sentences):
    folder = Store().fetch(model_for("whisper", "it"))
    with virtual_room() as room:
        print(f"first spoken word: {median(first_word(room) for _ in range(3)):.2f} s")
        print(f"idle table: {idle_share(room):.1f}% of a core")
        turns = {pieces: [live_turn(room, pieces) for _ in range(runs)] for pieces, runs in ((3, 3), (42, 1))}
    ours, stock = WhisperRecogniser(folder, ITALIAN), WhisperModel(str(folder), compute_type="int8")

    def stock_text(samples):
        return "".join(segment.text for segment in stock.transcribe(samples, language="it")[0])

    waits = {pieces: median(wait for wait, _ in runs) for pieces, runs in turns.items()}
    for pieces, wait in waits.items():
        print(f"wait after a recitation of {len(recitation(pieces)[1]) / RATE:.0f} s: {wait:.2f} s")
    stock_wait = STOCK_SILENCE_S + timed(lambda: stock_text(recitation(3)[1]))
    print(f"stock, after the shorter one: {stock_wait:.1f} s, ratio {waits[3] / stock_wait:.2f}")
    print(f"peak memory: {max(peak for runs in turns.values() for _, peak in runs):.0f} MB")
    print(f"judging 54 pieces: {1000 * judging_time():.0f} ms")
    calls = [call_time(ours, name) for name in NAMES * 3][len(NAMES) :]
    print(f"end of a call to its decision: median {median(calls):.2f} s, slowest {max(calls):.2f} s")
    errors = word_errors(sentences, lambda samples: hear_recording(ours, ITALIAN, Expectation(), [samples]).text)
    stock_errors = word_errors(sentences, stock_text)
    print(f"word errors: {errors:.1f}%, stock {stock_errors:.1f}%, ratio {errors / max(stock_errors, 0.1):.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["CANTASTORIE_HOME"]:
        main(sentences_in(Path(sys.argv[1]) if sys.argv[1:] else None))
