"""Word errors, or right and false calls, on sets such as those that `make_clips` writes.

python -m tests.benchmarks.accuracy ENGINE CLIPS.jsonl...
"""

import re
import sys
from functools import cache
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from companion.devices.provisioning.engine_table import ENGINES
from models.catalogue import model_for
from models.store import Store
from models.training.recitations import read_cases
from speech.audio.files import read_blocks
from speech.language.language import language
from speech.recognition.utterance import Expectation, hear_recording


@cache
def recogniser(engine, lang):
    return ENGINES[engine].load(Store().fetch(model_for(engine, lang)), language(lang))


def heard(engine, path, case, expectation):
    lang = case.get("lang", "it")
    return hear_recording(
        recogniser(engine, lang), language(lang), expectation, read_blocks(path.parent / case["audio"])
    )


def word_errors(said, written):
    """Per cent, over all the pairs of texts."""
    pairs = [[re.findall(r"\w+", text.lower()) for text in pair] for pair in zip(said, written, strict=True)]
    return 100 * sum(Levenshtein.distance(*pair) for pair in pairs) / sum(len(words) for words, _ in pairs)


def call_outcome(case, utterance):
    called, asked = ([call.phrase for call in calls[:1]] for calls in (utterance.calls, utterance.near_misses))
    if not case["expect"]:
        return "false alarm" if called else "asked in vain" if asked else "let go"
    if called:
        return "right" if called == case["expect"][:1] else "wrong word"
    return "asked about" if asked == case["expect"][:1] else "missed"


def report(engine, path):
    cases = read_cases(path)
    if "words" not in cases[0]:
        written = [heard(engine, path, case, Expectation()).text for case in cases]
        print(f"{path.name}: {word_errors([case['text'] for case in cases], written):.1f}% word errors")
        return
    outcomes = {}
    for case in cases:
        utterance = heard(engine, path, case, Expectation(tuple(case["words"]), dictate=False, race=True))
        group = f"{case.get('lang', 'it')}, {case['kind']}, {'calls' if case['expect'] else 'others'}"
        outcomes.setdefault(group, []).append(call_outcome(case, utterance))
    for group, found in sorted(outcomes.items()):
        counts = (f"{name} {count}" for name, count in zip(*np.unique(found, return_counts=True), strict=True))
        print(f"{path.name}, {group}, {len(found)} clips: {', '.join(counts)}", flush=True)


if __name__ == "__main__":
    for argument in sys.argv[2:]:
        report(sys.argv[1], Path(argument))
