"""Judges a retelling against the story: is every piece there, in order, and what was added?"""

from dataclasses import dataclass
from typing import Literal, cast

from speech.judge.comparison import NAMES_CARD, Piece, content_weights, mentions, spoken_words, word_similarity
from speech.judge.continuation import continuation_in
from speech.judge.evidence import ANCHORED, Evidence, Recitation
from speech.judge.odds import fault_chances
from speech.language.language import Language, occurrences

__all__ = ["Finding", "Judgement", "Level", "Piece", "Status", "Verdict", "judge", "names", "shared_words"]

Verdict = Literal["pass", "fail", "unsure"]
Status = Literal["verbatim", "reworded", "missing", "replaced", "out_of_order", "uncertain"]
Level = Literal["gentle", "normal", "strict"]


@dataclass(frozen=True)
class _Limits:
    doubt: float  # chance of a fault from which a piece is uncertain
    certainty: float  # and from which it is a fault; high, as an unjust elimination is the worst mistake
    least_cover: float  # a piece recalled less than this is uncertain, however plausible


_LIMITS: dict[Level, _Limits] = {
    "gentle": _Limits(doubt=0.6, certainty=0.985, least_cover=0),
    "normal": _Limits(doubt=0.2, certainty=0.9, least_cover=0),
    "strict": _Limits(doubt=0.08, certainty=0.7, least_cover=0.6),
}
_MOST_SHARED = 300  # different words
_SURRENDER_REACH = 6  # words that may follow "non mi ricordo" without taking it back


@dataclass(frozen=True)
class Finding:
    status: Status
    heard: str  # the part of the turn taken for this piece
    start: int  # its offset in the turn
    doubt: float  # the chance that the piece is at fault


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    findings: tuple[Finding, ...]
    continuation: str
    reached_end: bool  # false while the story's last piece has not been heard
    gave_up: bool

    @property
    def faulty(self) -> list[int]:
        """The pieces at fault, or for an unsure verdict the doubtful ones."""
        right = ("verbatim", "reworded", "uncertain") if self.verdict == "fail" else ("verbatim", "reworded")
        return [index for index, finding in enumerate(self.findings) if finding.status not in right]


def judge(language: Language, story: list[Piece], said: str, new_card: str = "", level: Level = "normal") -> Judgement:
    recitation = Recitation(language, story, said, new_card)
    evidence = recitation.evidence()
    findings = [_find(recitation, said, index, item, _LIMITS[level]) for index, item in enumerate(evidence)]
    repaired_until = max((item.elsewhere_span[1] for item in evidence if _was_repaired(item)), default=0)

    reached_end = not story or evidence[-1].cover >= 0.4 or evidence[-1].elsewhere >= 0.5
    gave_up = bool(story) and _surrenders(recitation) and not (reached_end and findings[-1].doubt < 0.5)
    if gave_up:
        last_told = max((index for index, item in enumerate(evidence[:-1]) if item.cover >= ANCHORED), default=-1)
        findings[last_told + 1 :] = [Finding("missing", "", len(said), 1.0)] * (len(story) - last_told - 1)
    statuses = {finding.status for finding in findings}
    verdict: Verdict = (
        "fail"
        if statuses & {"missing", "replaced", "out_of_order"}
        else "unsure"
        if "uncertain" in statuses
        else "pass"
    )
    continuation = "" if gave_up else continuation_in(said, recitation, repaired_until)
    return Judgement(verdict, tuple(findings), continuation, reached_end or findings[-1].doubt < 0.5, gave_up)


def names(language: Language, text: str, thing: str) -> bool:
    """Whether the text speaks of the thing, in any form of its name or by a close synonym."""
    return bool(mentions(language, thing, spoken_words(language, text)))


def shared_words(language: Language, text: str, other: str) -> float:
    """How many of the text's words come back in the other, in any form. A very common word counts for less."""
    words, others = (list({w.written: w for w in spoken_words(language, side)}.values()) for side in (text, other))
    similarity = word_similarity(language, words[:_MOST_SHARED], others[:_MOST_SHARED])[0]
    is_shared = similarity.max(axis=0, initial=0) >= NAMES_CARD
    return float(content_weights(language, others[:_MOST_SHARED]) @ is_shared)


def _find(recitation: Recitation, said: str, index: int, evidence: Evidence, limits: _Limits) -> Finding:
    chances = fault_chances(evidence)
    doubt, fault = sum(chances.values()), max(chances, key=chances.__getitem__)
    status: Status
    if not (recitation.pieces[index].content & recitation.pieces[index].told).any():
        status, doubt = "reworded", 0.0  # there was nothing in it to remember
    elif evidence.verbatim or _was_repaired(evidence):
        status, doubt = "verbatim" if evidence.verbatim else "reworded", 0.0
    elif doubt >= limits.certainty:
        status = cast(Status, fault)
    else:
        status = "uncertain" if doubt >= limits.doubt or evidence.cover < limits.least_cover else "reworded"
    displaced = _was_repaired(evidence) or (fault == "out_of_order" and status not in ("verbatim", "reworded"))
    start, end = evidence.elsewhere_span if displaced else evidence.span
    if start == end or status == "missing":
        return Finding(status, "", 0, doubt)
    first, last = recitation.words[start], recitation.words[end - 1]
    return Finding(status, said[first.start : last.end], first.start, doubt)


def _was_repaired(evidence: Evidence) -> bool:
    return evidence.repaired and evidence.elsewhere > max(evidence.cover, ANCHORED)


def _surrenders(recitation: Recitation) -> bool:
    return any(
        len(recitation.words) - end <= _SURRENDER_REACH and recitation.explained[start:end].min() < 0.9
        for start, end in occurrences(recitation.plain, recitation.language.surrenders)
    )
