"""Two hours of Ricorda fed faster than real time, and the cost of ten times the usual story, deck and recording.

python -m tests.benchmarks.load
"""

import os
import tempfile
import time
import tracemalloc
from pathlib import Path
from random import Random
from statistics import median

import psutil

from companion.decks.checking import warnings_for
from companion.decks.reading import read_deck
from companion.devices.provisioning.trial import bundled_recordings
from companion.devices.scripts import AudioScript
from companion.wording import Wording
from models.training.recitations import TUNING, misrecognise, read_cases, vocabulary
from speech.audio.files import read_blocks, recordings_in
from speech.judge import ToldPiece, align, decide
from speech.language.language import language
from speech.recognition.utterance import Expectation, hear_recording
from tests.benchmarks.accuracy import recogniser
from tests.support.clips import joined, saved
from tests.support.table import Sitting

ITALIAN = language("it")
GAMES = 100  # played aloud, the demo's game takes about 72 s


def evening(parakeet):
    sitting, marks = Sitting(), []
    script = AudioScript(recordings_in(bundled_recordings("it")) * GAMES, lambda: parakeet, sitting.channels.inbox)
    script.before_each = lambda _: marks.append((time.perf_counter(), psutil.Process().memory_info().rss / 1e6))
    sitting.channels.script = script
    sitting.play("ricorda", referee="auto", games=GAMES)
    games, tenth = marks[::4], GAMES // 10
    print(f"{len(sitting.all('game_over'))} games, {len(marks)} turns")
    for name, first in (("second", tenth), ("last", GAMES - tenth - 1)):
        seconds = median(games[game + 1][0] - games[game][0] for game in range(first, first + tenth))
        print(f"{name} tenth: {seconds / 4:.2f} s of work a turn, {games[first + tenth][1]:.0f} MB")


def cost(work):
    """Seconds, and the peak of what Python and NumPy allocate in MB."""
    work()
    start = time.perf_counter()
    work()
    seconds = time.perf_counter() - start
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return f"{seconds:.3f} s, {peak:.1f} MB"


def story(pieces):
    texts = list(
        {
            piece["text"]: piece for case in read_cases(TUNING / "recall-tuning.jsonl") for piece in case["story"]
        }.values()
    )
    told = [ToldPiece(piece["text"], piece["card"]) for piece in texts[:pieces]]
    said = misrecognise(" ".join(piece.text for piece in told), 0.1, 0.3, Random(0))
    return lambda: decide(align(ITALIAN, tuple(told), said))


def deck(folder, cards):
    names = [word for word in vocabulary()[2000:] if word.isascii() and len(word) > 5][:cards]
    (path := folder / f"{cards}.csv").write_text("nome,colore\n" + "".join(f"{name},blu\n" for name in names))
    return lambda: warnings_for(read_deck(path), Wording("it"))


def recording(folder, parakeet, repeats):
    path = saved(folder / f"{repeats}.wav", joined(*["retell-whole"] * repeats))
    return lambda: hear_recording(parakeet, ITALIAN, Expectation(), read_blocks(path))


def main(folder):
    parakeet = recogniser("parakeet", "it")
    evening(parakeet)
    for name, size, work in [
        ("story pieces", 10, story),
        ("deck cards", 54, lambda cards: deck(folder, cards)),
        ("recordings of 13 s, joined", 1, lambda repeats: recording(folder, parakeet, repeats)),
    ]:
        print(f"{name}: {size}: {cost(work(size))}; {10 * size}: {cost(work(10 * size))}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["CANTASTORIE_HOME"]:
        main(Path(os.environ["CANTASTORIE_HOME"]))
