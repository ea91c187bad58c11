"""Marks of answers to the picture stories' questions, against model-written and model-labelled cases.

python -m tests.benchmarks.answers
"""

from collections import Counter
from datetime import datetime

from companion.therapy.attempt import Heard
from companion.therapy.exercises.picture_story import unit_of
from companion.therapy.marking.answers import answer_mark
from companion.therapy.story_files import find_story
from models.training.recitations import read_cases
from speech.language.language import language
from tests.benchmarks import CASES


def mark_of(case):
    unit = unit_of(find_story(case["story"], language(case["lang"])).questions[case["question"]])
    return answer_mark(Heard("question", "", datetime.now(), case["lang"], "normal", (unit,), ()), case["said"])


def marks(name):
    return Counter((case["label"], mark_of(case)) for case in read_cases(CASES / name))


if __name__ == "__main__":
    for (label, mark), count in sorted(marks("answers-held-out.jsonl").items()):
        print(f"{label}, marked {mark}: {count}")
