"""How often the judge is wrong.

python -m tests.benchmarks.fairness [CASES.jsonl ...]
"""

import re
import sys
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from companion.games.ricorda.judging import judged_as_heard
from companion.prompts.wanted import Retelling
from models.training.recitations import TUNING, misheard_recitations, read_cases
from speech.language.language import language
from tests.benchmarks import CASES


def judged(case):
    story = tuple((piece["text"], piece["card"]) for piece in case["story"])
    return judged_as_heard(language("it"), Retelling(story, case["new_card"], (case["new_card"],)), case["said"])


def percent(flags):
    flags = list(flags)
    return round(100 * sum(flags) / len(flags), 1)


def word_distance(text, other):
    return Levenshtein.distance(*(re.findall(r"\w+", side.lower()) for side in (text, other)))


def figures(cases):
    pairs = [(case, judged(case)) for case in cases]
    right, wrong = ([pair for pair in pairs if pair[0]["verdict"] == verdict] for verdict in ("pass", "fail"))
    return {
        "wrongly_failed": percent(found.verdict == "fail" for _, found in right),
        "wrongly_passed": percent(found.verdict == "pass" for _, found in wrong),
        "unsure": percent(found.verdict == "unsure" for _, found in pairs),
        "right_doubted": percent(found.verdict == "unsure" for _, found in right),
        "fault_named": percent(bool(set(found.faulty) & set(case["faulty"])) for case, found in wrong),
        "continuation_found": percent(word_distance(f.continuation, case["continuation"]) <= 2 for case, f in right),
    }


def misheard_figures(cases, count, wild, stored_rate):
    verdicts = [judged(case).verdict for case in misheard_recitations(cases, count, wild, stored_rate, seed=99)]
    return {verdict: percent(found == verdict for found in verdicts) for verdict in ("pass", "unsure", "fail")}


if __name__ == "__main__":
    paths = [Path(name) for name in sys.argv[1:]] or [TUNING / "recall-tuning.jsonl", CASES / "recall-held-out.jsonl"]
    for path in paths:
        print(path.name, figures(read_cases(path)))
    for wild, stored_rate in [(0.3, 0), (1, 0), (0.3, 0.25), (1, 0.25)]:
        found = misheard_figures(read_cases(paths[-1]), 300, wild, stored_rate)
        print(f"25% word errors, {wild:.0%} of replacements unrelated, {stored_rate:.0%} in the story:", found)
