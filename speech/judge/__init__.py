"""Judges a retelling against the story: is every piece there, in order, and what was added?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, cast

from speech.judge.comparison import NAMES_CARD, ToldPiece, content_weights, mentions, spoken_words, word_similarity
from speech.judge.continuation import continuation_in, retelling_end
from speech.judge.events import event_features, is_a_bare_list, is_plainly_denied, is_turned_round
from speech.judge.evidence import ANCHORED, MATCHED, Evidence, Recitation
from speech.judge.odds import chance_from, fault_chances
from speech.judge.second_hearing import (
    could_have_been_said,
    has_unwritten_speech,
    reads_nearly_the_same,
    was_heard_badly,
)
from speech.language.language import Language, occurrences
from speech.recognition.protocol import Phrase

__all__ = ["Finding", "Judgement", "Level", "Status", "ToldPiece", "Verdict", "judge", "names", "shared_words"]

Verdict = Literal["pass", "fail", "unsure"]
Status = Literal["verbatim", "reworded", "missing", "replaced", "out_of_order", "uncertain"]
Level = Literal["gentle", "normal", "strict"]


@dataclass(frozen=True)
class _Limits:
    doubt: float  # chance of a fault from which a piece is uncertain
    certainty: float  # and from which it is a fault; high, as an unjust elimination is the worst mistake
    least_cover: float  # a piece recalled less than this is uncertain, however plausible
    other_event: float  # chance that it tells something else, from which it is uncertain; above 1, that is let go


_LIMITS: dict[Level, _Limits] = {
    "gentle": _Limits(doubt=0.6, certainty=0.985, least_cover=0, other_event=2),
    "normal": _Limits(doubt=0.2, certainty=0.9, least_cover=0, other_event=0.35),
    "strict": _Limits(doubt=0.08, certainty=0.7, least_cover=0.6, other_event=0.2),
}
_RIGHT = ("verbatim", "reworded")
_MOST_SHARED = 300  # different words
_SCRAP_WORDS = 3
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
    is_a_list: bool = False  # of the cards, with no story to it

    @property
    def faulty(self) -> list[int]:
        """The pieces at fault, or for an unsure verdict the doubtful ones."""
        right = ("verbatim", "reworded", "uncertain") if self.verdict == "fail" else ("verbatim", "reworded")
        return [index for index, finding in enumerate(self.findings) if finding.status not in right]


def judge(
    language: Language,
    story: list[ToldPiece],
    said: str,
    new_card: str = "",
    level: Level = "normal",
    phrases: Sequence[Phrase] = (),
) -> Judgement:
    """`phrases` are those that `said` was heard as. With them, what was heard badly is never proof of a fault."""
    recitation, limits = Recitation(language, story, said, new_card), _LIMITS[level]
    evidence, retold_until = recitation.evidence(), retelling_end(recitation)
    findings = [_find(recitation, said, index, item, limits) for index, item in enumerate(evidence)]
    is_a_list = limits.other_event < 1 and is_a_bare_list(recitation)
    for index, (finding, item) in enumerate(zip(findings, evidence, strict=True)):
        features = None
        if finding.status in _RIGHT and is_a_list:
            finding = replace(finding, status="uncertain", doubt=0.5)
        elif finding.status in (*_RIGHT, "uncertain") and limits.other_event < 1 and not _was_repaired(item):
            features = event_features(recitation, index, item, retold_until)
            finding = _with_event_checked(finding, features, limits, bool(recitation.repairs))
        may_be_noise = finding.status == "uncertain" and not is_a_list and not (features and is_turned_round(features))
        if may_be_noise and _differs_by_mishearing(recitation, story[index], item, phrases):
            finding = replace(finding, status="reworded", doubt=limits.doubt / 2)
        if finding.status in ("missing", "replaced") and _may_be_misheard(
            recitation, said, story[index], item, phrases
        ):
            finding = replace(finding, status="uncertain")
        findings[index] = finding if finding.status in _RIGHT else _with_whole_place(finding, recitation, said, item)
    repaired_until = max((item.elsewhere_span[1] for item in evidence if _was_repaired(item)), default=0)

    reached_end = not story or evidence[-1].cover >= 0.4 or evidence[-1].elsewhere >= 0.5
    gave_up = bool(story) and _surrenders(recitation) and not (reached_end and findings[-1].doubt < 0.5)
    if gave_up:
        last_told = max((index for index, item in enumerate(evidence[:-1]) if item.cover >= ANCHORED), default=-1)
        findings[last_told + 1 :] = [Finding("missing", "", len(said), 1.0)] * (len(story) - last_told - 1)
    statuses = {finding.status for finding in findings}
    verdict: Verdict = "unsure" if "uncertain" in statuses else "pass"
    if statuses & {"missing", "replaced", "out_of_order"}:
        verdict = "fail"
    continuation = "" if gave_up else continuation_in(said, recitation, repaired_until)
    reached_end = reached_end or findings[-1].doubt < 0.5 or is_a_list
    return Judgement(verdict, tuple(findings), continuation, reached_end, gave_up, is_a_list)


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


def _with_event_checked(
    finding: Finding, features: dict[str, float] | None, limits: _Limits, has_repairs: bool
) -> Finding:
    chance = chance_from("event_weights", features) if features else 0
    if not features or chance < limits.other_event:
        return finding
    is_certain = is_plainly_denied(features) and not has_repairs
    return replace(finding, status="replaced" if is_certain else "uncertain", doubt=max(finding.doubt, chance))


def _with_whole_place(finding: Finding, recitation: Recitation, said: str, evidence: Evidence) -> Finding:
    """The table must hear the "non" or the other verb too, and not only the words that matched."""
    (start, end), slot = evidence.span, evidence.slot
    if not finding.heard or start == end or finding.start != recitation.words[start].start:
        return finding
    first, last = recitation.words[min(start, slot[0])], recitation.words[max(end, slot[1]) - 1]
    return replace(finding, heard=said[first.start : last.end], start=first.start)


def _differs_by_mishearing(
    recitation: Recitation, piece: ToldPiece, evidence: Evidence, phrases: Sequence[Phrase]
) -> bool:
    start, end = evidence.slot
    places = [place for place in range(start, end) if recitation.explained[place] < MATCHED]
    strangers = [recitation.words[place] for place in places if recitation.content[place] > 0.5]
    is_close = reads_nearly_the_same(recitation.language, piece.text, recitation.words[start:end])
    return is_close and was_heard_badly(recitation.language, strangers, phrases, at_least=round(len(strangers) / 2))


def _may_be_misheard(
    recitation: Recitation, said: str, piece: ToldPiece, evidence: Evidence, phrases: Sequence[Phrase]
) -> bool:
    (start, end), words = evidence.slot, recitation.words
    if has_unwritten_speech(said, _room_for(recitation, said, start, end), phrases):
        return True
    if evidence.last and start == end:  # what seems to be the new piece may be the last one, misheard
        end = min([start + len(recitation.language.words(piece.text)), len(words), *recitation.new_card_places])
    if not phrases or start >= end:
        return False
    strangers = [words[place] for place in range(start, end) if recitation.explained[place] < MATCHED]
    # One bad word can hide a word, but not a whole piece.
    lacking = (1 - evidence.cover) * len(recitation.language.words(piece.text))
    if was_heard_badly(recitation.language, strangers, phrases, at_least=round(lacking / 3)):
        return True
    return could_have_been_said(piece.text, said[words[start].start : words[end - 1].end], phrases)


def _room_for(recitation: Recitation, said: str, start: int, end: int) -> tuple[int, int]:
    """A piece's place, as offsets, with the scraps that a recogniser writes before it gives up."""
    words, furthest = recitation.words, min(end + _SCRAP_WORDS, len(recitation.words))
    while end < furthest and (recitation.explained[end] < MATCHED or recitation.content[end] <= 0.5):
        end += 1
    return words[start - 1].end if start else 0, words[end].start if end < len(words) else len(said)


def _was_repaired(evidence: Evidence) -> bool:
    return evidence.repaired and evidence.elsewhere > max(evidence.cover, ANCHORED)


def _surrenders(recitation: Recitation) -> bool:
    return any(
        len(recitation.words) - end <= _SURRENDER_REACH and recitation.explained[start:end].min() < 0.9
        for start, end in occurrences(recitation.plain, recitation.language.surrenders)
    )
