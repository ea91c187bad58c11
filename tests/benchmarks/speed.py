"""How long a table waits, and what that costs, for each engine and for stock faster-whisper small. Needs PulseAudio.

python -m tests.benchmarks.speed SENTENCES.jsonl CALLS.jsonl...

The sets are such as `make_clips` writes. An engine whose model cannot be had is reported and passed over.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median

import numpy as np
import psutil
from faster_whisper import WhisperModel
from threadpoolctl import threadpool_limits

from companion.devices.provisioning.engine_table import ENGINES
from models.catalogue import model_for
from models.errors import ModelError
from models.store import Store
from models.training.recitations import TUNING, long_story, read_cases
from speech.audio import RATE
from speech.audio.files import read_audio
from speech.detection.phrases import PAUSE_S, PhraseCutter, PhraseEnded
from speech.judge import ToldPiece, align, decide
from speech.language.language import language
from speech.recognition.utterance import Expectation, UtteranceBuilder, hear_recording
from tests.benchmarks.accuracy import recogniser, word_errors
from tests.support.clips import TEXTS, joined, sound
from tests.support.program import running
from tests.support.room import virtual_room
from tests.support.table import Sitting

ITALIAN = language("it")
MOST_CALLS = 40
PIECES = ("story-gatto", "story-pescatore", "story-tamburo", "story-divano")


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def recitation(pieces):
    names = list(islice(cycle(PIECES), pieces))
    return [TEXTS[name] for name in names], joined(*names, "story-pizza")


def live_turn(room, engine, pieces):
    """From the last word to the verdict, and the program's peak memory in MB."""
    texts, samples = recitation(pieces)
    Sitting([" ".join(texts[:length]) for length in range(1, pieces + 1)]).play("ricorda", referee="auto")
    with running("resume", "--engine", engine, "--rate", 300, env=room.env) as game:
        game.until("listening")
        last_word = room.speak(samples)
        verdict = game.until("verdict")
        assert verdict["verdict"] == "pass"
        peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{game.process.pid}/status").read_text())[1]
    return verdict["arrived"] - last_word, int(peak) / 1000


def first_word(room, engine):
    recorder = ["parec", "--format=s16le", "--channels=1", f"--rate={RATE}", "--latency-msec=20"]
    with subprocess.Popen(recorder, env=room.env, stdout=subprocess.PIPE) as microphone:
        microphone.stdout.read(640)
        start = time.monotonic()
        with running("play", "ricorda", "--players", "Anna,Luca", "--engine", engine, env=room.env):
            while np.abs(np.frombuffer(microphone.stdout.read(640), "<i2")).max() < 500:
                pass
            seconds = time.monotonic() - start
            microphone.kill()
    return seconds


def idle_share(room, engine):
    with running("play", "ricorda", "--players", "Anna,Luca", "--engine", engine, env=room.env) as game:
        game.until("listening")
        time.sleep(8)
        return psutil.Process(game.process.pid).cpu_percent(15)


def judging_time():
    *story, new = long_story(read_cases(TUNING / "recall-tuning.jsonl"), 55, Random(0))
    pieces, said = [ToldPiece(p["text"], p["card"]) for p in story], " ".join(p["text"] for p in [*story, new])
    turns = [said + " " * spaces for spaces in range(9)]  # each is new to the judge, which remembers the last few
    return median(timed(lambda turn=turn: decide(align(ITALIAN, tuple(pieces), turn, new["card"]))) for turn in turns)


def call_times(engine, path):
    """For each clip: the pause that ends the call, and the work that could not be done while it was being said."""
    for case in [case for case in read_cases(path) if case.get("lang", "it") == "it" and case["expect"]][:MOST_CALLS]:
        expectation = Expectation(tuple(case["words"]), dictate=False, race=True)
        builder = UtteranceBuilder(recogniser(engine, "it"), ITALIAN, expectation)
        for part in list(PhraseCutter().feed(read_audio(path.parent / case["audio"]))):
            start = time.perf_counter()
            builder.take(part)
            if isinstance(part, PhraseEnded):
                yield PAUSE_S + time.perf_counter() - start


def transcribing(sentences, transcribe):
    """Seconds of work for a minute of speech, and word errors."""
    transcribe(sound(PIECES[0]))
    start = time.perf_counter()
    written = [transcribe(samples) for samples, _ in sentences]
    pace = 60 * RATE * (time.perf_counter() - start) / sum(len(samples) for samples, _ in sentences)
    return pace, word_errors([text for _, text in sentences], written)


@contextmanager
def another_program_busy():
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
        try:
            yield
        finally:
            busy.kill()


def report(engine, sentences, calls, stock_pace):
    def transcribe(samples):
        return hear_recording(recogniser(engine, "it"), ITALIAN, Expectation(), [samples]).text

    pace, errors = transcribing(sentences, transcribe)
    print(
        f"{engine}: {pace:.1f} s a minute, {stock_pace / pace:.1f} times quicker than stock, {errors:.1f}% word errors"
    )
    work, start = time.process_time(), time.perf_counter()
    with another_program_busy():
        busy_pace, _ = transcribing(sentences[:3], transcribe)
    cores = (time.process_time() - work) / (time.perf_counter() - start)
    print(f"  beside a busy program: {busy_pace:.1f} s a minute, on {cores:.1f} cores")
    for path in calls:
        times = list(call_times(engine, path))
        print(f"  end of a call to its decision, {path.name}: median {median(times):.2f} s, ", end="")
        print(f"95% within {np.quantile(times, 0.95):.2f} s")
    with virtual_room() as room:
        print(f"  first spoken word: {first_word(room, engine):.2f} s")
        print(f"  idle table: {idle_share(room, engine):.1f}% of a core")
        for pieces in (3, 12):
            wait, peak = live_turn(room, engine, pieces)
            print(f"  wait after {len(recitation(pieces)[1]) / RATE:.0f} s of speech: {wait:.2f} s, peak {peak:.0f} MB")


def main(sentences_file, *calls):
    threadpool_limits(1, "blas")  # as the program does
    sentences = [(read_audio(sentences_file.parent / row["audio"]), row["text"]) for row in read_cases(sentences_file)]
    stock = WhisperModel(str(Store().fetch(model_for("whisper", "it"))), compute_type="int8")
    pace, errors = transcribing(
        sentences, lambda samples: "".join(segment.text for segment in stock.transcribe(samples, language="it")[0])
    )
    print(f"stock faster-whisper: {pace:.1f} s a minute, {errors:.1f}% word errors")
    print(f"judging 54 pieces: {1000 * judging_time():.0f} ms")
    for engine in ENGINES:
        try:
            report(engine, sentences, calls, pace)
        except ModelError as error:
            print(f"{engine}: not measured, {error.reason}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["CANTASTORIE_HOME"]:
        main(*map(Path, sys.argv[1:]))
