"""Judges a retelling against the story: `align` finds how far it has got, and `decide` gives the verdict."""

from collections.abc import Sequence

from speech.judge.comparison import ToldPiece
from speech.judge.decision import decide
from speech.judge.judgement import Finding, Judgement, Level, Status, Verdict
from speech.judge.meaning import MeaningModel, Rewording
from speech.judge.overlap import names, shared_words
from speech.judge.turn import AlignedTurn, align
from speech.language.language import Language
from speech.recognition.protocol import Phrase

__all__ = [
    "AlignedTurn",
    "Finding",
    "Judgement",
    "Level",
    "MeaningModel",
    "Rewording",
    "Status",
    "ToldPiece",
    "Verdict",
    "align",
    "decide",
    "judge",
    "names",
    "shared_words",
]


def judge(
    language: Language,
    story: list[ToldPiece],
    said: str,
    new_card: str = "",
    level: Level = "normal",
    phrases: Sequence[Phrase] = (),
) -> Judgement:
    return decide(align(language, tuple(story), said, new_card), level, phrases)
