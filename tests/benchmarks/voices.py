"""Whose voice it is, with all of each person's known recordings and with only the first.

python -m tests.benchmarks.voices CASES.jsonl...

A case is one for the `voices` command, with its `player` (null for a stranger) and its `kind`.
"""

import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np

from models.training.recitations import read_cases
from speech.recognition.utterance import Expectation
from speech.speakers.voices import Voices
from tests.benchmarks.accuracy import heard


def outcomes(case, hear, most_known):
    def family(without=None):
        voices = Voices()
        for name in (name for name in case["known"] if name != without):
            for file in case["known"][name][:most_known]:
                voices.learn(name, hear(file))
        return voices

    player, kind, utterance, voices = case["player"], case["kind"], hear(case["audio"]), family()
    named = voices.whose(utterance)
    yield f"{kind}: wrong", named not in (player, None)
    for other in (name for name in case["known"] if name != player):
        phrases = voices.labelled(utterance, other).phrases
        kept_out = [phrase.is_stranger or phrase.speaker not in (other, None) for phrase in phrases]
        yield f"{kind}: kept out of another's turn", bool(kept_out) and all(kept_out)
    if player:
        yield f"{kind}: right", named == player
        for state, known in (("known", voices), ("not yet known", family(without=player))):
            phrases = known.labelled(utterance, player).phrases
            is_lost = any(phrase.is_stranger or phrase.speaker not in (player, None) for phrase in phrases)
            yield f"{kind}: some lost in their own turn, {state}", is_lost


def report(cases, hear, most_known):
    found = defaultdict(list)
    for case in cases:
        for measure, outcome in outcomes(case, hear, most_known):
            found[measure].append(outcome)
    for measure, each in sorted(found.items()):
        print(f"  {measure}: {100 * np.mean(each):.1f}% of {len(each)}", flush=True)


def main(path):
    hear = cache(lambda file: heard("parakeet", path, {"audio": file}, Expectation()))
    for title, most_known in (("all", None), ("one", 1)):
        print(f"{path.name}, {title} known:")
        report(read_cases(path), hear, most_known)


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        main(Path(argument))
