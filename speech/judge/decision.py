"""The verdict on an aligned turn: each piece by its words, then by its meaning, then by its sound."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from speech.judge.alignment import Alignment, PieceEvidence
from speech.judge.events import is_plainly_denied, is_turned_round
from speech.judge.inference import InferenceReader
from speech.judge.judgement import RIGHT, Finding, Judgement, Level, Status, verdict_of
from speech.judge.meaning import MOST_PIECES_READ, Rewording, chance_by_words, chances_by_model
from speech.judge.odds import fault_chances, likeliest_fault
from speech.judge.places import place_of
from speech.judge.second_hearing import changed_by_mishearing, differs_by_mishearing, may_be_misheard
from speech.judge.turn import EVEN, AlignedTurn
from speech.recognition.protocol import Phrase


@dataclass(frozen=True)
class Limits:
    doubt: float  # chance of a fault, by the words and their order, from which a piece is uncertain
    certainty: float  # and from which it is a fault; high, as an unjust elimination is the worst mistake
    least_cover: float  # a piece recalled less than this is uncertain, however plausible
    other_meaning: float  # chance, by its meaning, that a reworded piece was not told, from which it is uncertain
    minds_events: bool = True  # or the right things in the right order are enough


ROOM_FOR_A_REWORDING = 0.8
WITHOUT_MODEL = 0.5  # of the chance that it takes to doubt: words cannot tell another verb from a rare synonym
LIMITS: dict[Level, Limits] = {
    "gentle": Limits(doubt=0.6, certainty=0.985, least_cover=0, other_meaning=0.6, minds_events=False),
    "normal": Limits(doubt=0.2, certainty=0.9, least_cover=0, other_meaning=0.3),
    "strict": Limits(doubt=0.08, certainty=0.7, least_cover=0.6, other_meaning=0.15),
}


def decide(
    aligned: AlignedTurn, level: Level = "normal", phrases: Sequence[Phrase] = (), model: InferenceReader | None = None
) -> Judgement:
    """`phrases` are those that the turn was heard as. With them, what was heard badly is never proof of a fault."""
    limits, pieces = LIMITS[level], len(aligned.evidence)
    reworded = {index: rewording for index in range(pieces) if (rewording := aligned.rewording(index))}
    read = chances_by_model(list(reworded.values())[:MOST_PIECES_READ], model) if model else []
    chances = dict(zip(reworded, read, strict=False))
    findings = [_finding(aligned, index, limits, phrases, chances.get(index)) for index in range(pieces)]
    gave_up = bool(findings) and aligned.gives_up(findings[-1].doubt)
    if gave_up:
        told = aligned.pieces_before_surrender
        findings[told:] = [Finding("missing", "", len(aligned.alignment.said), 1.0)] * (pieces - told)
    is_a_list = aligned.is_a_list and limits.minds_events
    reached_end = aligned.touches_last_piece or findings[-1].doubt < EVEN or is_a_list
    continuation = "" if gave_up else aligned.after_the_retelling
    return Judgement(verdict_of(findings), tuple(findings), continuation, reached_end, gave_up, is_a_list)


def _finding(
    aligned: AlignedTurn, index: int, limits: Limits, phrases: Sequence[Phrase], chance: float | None
) -> Finding:
    """`chance` is the model's, if it was asked."""
    alignment, evidence, piece = aligned.alignment, aligned.evidence[index], aligned.alignment.story[index]
    finding, rewording = _by_words(alignment, index, evidence, limits), aligned.rewording(index)
    is_a_list, is_found = aligned.is_a_list and limits.minds_events, finding.status in RIGHT
    if is_found and is_a_list:
        finding = replace(finding, status="uncertain", doubt=EVEN)
    elif rewording and chance is not None:
        finding = _by_meaning(finding, aligned, index, rewording, chance, limits)
    elif rewording:
        finding = _without_model(finding, aligned, index, rewording, limits)

    is_beyond_noise = is_a_list or (rewording and is_turned_round(rewording.features))
    may_be_noise = finding.status == "uncertain" and not is_beyond_noise
    place = place_of(alignment, index, aligned.retelling_end) if may_be_noise and rewording else []
    is_garbled = bool(place) and changed_by_mishearing(alignment, piece, evidence, place, phrases, is_found)
    if is_garbled or (may_be_noise and differs_by_mishearing(alignment, piece, evidence, phrases)):
        finding = replace(finding, status="reworded", doubt=limits.doubt / 2)
    if finding.status in ("missing", "replaced") and may_be_misheard(alignment, piece, evidence, phrases):
        finding = replace(finding, status="uncertain")
    return finding if finding.status in RIGHT else _with_whole_place(finding, alignment, evidence)


def _without_model(
    by_words: Finding, aligned: AlignedTurn, index: int, rewording: Rewording, limits: Limits
) -> Finding:
    """Words can cast doubt on a piece, and cannot clear one. Enough other words in its place may be a rewording."""
    if by_words.status == "missing" and aligned.evidence[index].room >= ROOM_FOR_A_REWORDING:
        return replace(by_words, status="uncertain")
    chance = chance_by_words(rewording)
    is_doubtful = limits.minds_events and chance >= limits.other_meaning * WITHOUT_MODEL
    if by_words.status not in (*RIGHT, "uncertain") or not is_doubtful:
        return by_words
    return replace(by_words, status=_other_event(aligned, rewording), doubt=max(by_words.doubt, chance))


def _other_event(aligned: AlignedTurn, rewording: Rewording) -> Status:
    return "replaced" if is_plainly_denied(rewording.features) and not aligned.alignment.repairs else "uncertain"


def _by_meaning(
    by_words: Finding, aligned: AlignedTurn, index: int, rewording: Rewording, chance: float, limits: Limits
) -> Finding:
    """Meaning can clear a piece or cast doubt on it. A fault needs the words too, and order is theirs alone."""
    evidence, status = aligned.evidence[index], by_words.status
    if chance < limits.other_meaning:
        may_be_displaced = fault_chances(evidence)["out_of_order"] >= limits.doubt
        if status in RIGHT:
            return by_words
        status = "uncertain" if may_be_displaced or evidence.cover < limits.least_cover else "reworded"
    elif status not in (*RIGHT, "uncertain"):
        status = status if chance >= limits.certainty or status == "out_of_order" else "uncertain"
    elif not limits.minds_events:
        return by_words
    else:
        status = _other_event(aligned, rewording)
    if by_words.heard or status == "missing":
        return replace(by_words, status=status, doubt=chance)
    alignment, place = aligned.alignment, place_of(aligned.alignment, index, aligned.retelling_end)
    return Finding(status, alignment.text_of(place[0], place[-1] + 1), alignment.words[place[0]].start, chance)


def _by_words(alignment: Alignment, index: int, evidence: PieceEvidence, limits: Limits) -> Finding:
    piece, (fault, doubt) = alignment.pieces[index], likeliest_fault(alignment, index, evidence)
    status: Status
    if not (piece.content & piece.told).any():
        status = "reworded"  # there was nothing in it to remember
    elif evidence.verbatim or evidence.was_put_right:
        status = "verbatim" if evidence.verbatim else "reworded"
    elif doubt >= limits.certainty:
        status = fault
    else:
        status = "uncertain" if doubt >= limits.doubt or evidence.cover < limits.least_cover else "reworded"
    displaced = evidence.was_put_right or (fault == "out_of_order" and status not in RIGHT)
    start, end = evidence.elsewhere_span if displaced else evidence.span
    if start == end or status == "missing":
        return Finding(status, "", 0, doubt)
    return Finding(status, alignment.text_of(start, end), alignment.words[start].start, doubt)


def _with_whole_place(finding: Finding, alignment: Alignment, evidence: PieceEvidence) -> Finding:
    """The table must hear the "non" or the other verb too, and not only the words that matched."""
    (start, end), slot = evidence.span, evidence.slot
    if not finding.heard or start == end or finding.start != alignment.words[start].start:
        return finding
    start, end = min(start, slot[0]), max(end, slot[1])
    return replace(finding, heard=alignment.text_of(start, end), start=alignment.words[start].start)
