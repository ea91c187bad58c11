"""What the machine makes of a patient's words. `marks.py` joins that with the therapist's decisions."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion.meaning import installed_meaning
from companion.therapy.attempt import RECALLED, RECITED, Heard, Mark, Response, Review, Scores, Segment, Unit
from companion.therapy.chat_marks import without_marks
from companion.therapy.marking.answers import answer_mark
from companion.therapy.marking.naming.responses import MARKS, response_to
from speech.judge import RIGHT, Finding, Status, ToldPiece, align, decide
from speech.judge.retelling import judge_retelling
from speech.language.language import language, occurrences
from speech.language.phonology import Restored, restored

# 1 marked everything with the game's judge, which credits far too much of a free retelling. 2 has a scorer for that.
# 3 also hears through simplified words, and 4 is the same with the model of meaning.
SCORER_BY_WORDS, SCORER_WITH_MODEL = 3, 4
INTRUSION_WORDS = 2  # one stray word is as likely a rewording or a mishearing
_MARKS: dict[Status, Mark] = {
    "verbatim": "verbatim",
    "reworded": "reworded",
    "missing": "omitted",
    "replaced": "omitted",
    "out_of_order": "out_of_order",
    "uncertain": "uncertain",
}


def scorer() -> int:
    return SCORER_WITH_MODEL if installed_meaning() else SCORER_BY_WORDS


def patients_words(heard: Heard, review: Review) -> list[Segment]:
    segments = heard.segments if review.segments is None else review.segments
    return [
        replace(segment, text=without_marks(segment.text, as_pronounced=heard.exercise == "naming"))
        for segment in segments
        if segment.speaker == "patient"
    ]


def findings_for(heard: Heard, units: Sequence[Unit], text: str) -> tuple[Finding, ...]:
    """A span is a recitation in order, as in the game. Only there does the patient's level count."""
    spoken, pieces = language(heard.lang), [ToldPiece(unit.text, unit.keyword) for unit in units]
    if not spoken.words(text):
        return (Finding("missing", "", 0, 1.0),) * len(units)
    if heard.exercise in RECITED:
        return _span_findings(heard, tuple(pieces), text)
    return judge_retelling(spoken, pieces, text, frozenset(heard.patterns), installed_meaning()).findings


def _span_findings(heard: Heard, pieces: tuple[ToldPiece, ...], text: str) -> tuple[Finding, ...]:
    """A piece that is right only if a real word stood for another is uncertain."""
    spoken = language(heard.lang)

    def findings(said: Restored) -> Iterator[Finding]:
        for found in decide(align(spoken, pieces, said.text), heard.level, model=installed_meaning()).findings:
            start, end = said.original_span(found.start, found.start + len(found.heard))
            yield Finding(found.status, text[start:end], start, found.doubt)

    said = restored(spoken, text, [piece.text for piece in pieces], frozenset(heard.patterns))
    sure = tuple(findings(said))
    return tuple(
        Finding("uncertain", other.heard, other.start, one.doubt)
        if one.status not in RIGHT and other.status in RIGHT
        else one
        for one, other in zip(sure, findings(said.with_guesses()) if said.guesses else sure, strict=True)
    )


def name_mark(heard: Heard, text: str) -> Mark:
    return MARKS[_response(heard, text)]


def _response(heard: Heard, text: str) -> Response:
    return response_to(language(heard.lang), heard.units[0], text, frozenset(heard.patterns))


def proposal(heard: Heard, free_text: str, cued_text: str | None) -> Scores:
    """`cued_text` is None where no cue was given."""
    if heard.exercise == "naming":
        response = _response(heard, free_text)
        scores = Scores((MARKS[response],), (), (free_text,), 0, scorer(), response)
    elif heard.exercise == "question":
        scores = Scores((answer_mark(heard, free_text),), (), (free_text,), 0, scorer())
    else:
        findings = findings_for(heard, heard.units, free_text)
        free, spans = tuple(_MARKS[finding.status] for finding in findings), tuple(found.heard for found in findings)
        scores = Scores(free, (), spans, _intrusions(heard, free_text, findings), scorer())
    lacking = [index for index, mark in enumerate(scores.free) if cued_text is not None and mark not in RECALLED]
    marks = cued_marks(heard, [heard.units[index] for index in lacking], cued_text or "")
    cued = dict(zip(lacking, marks, strict=True))
    return replace(scores, cued=tuple(cued.get(index) for index in range(len(heard.units))))


def cued_marks(heard: Heard, units: Sequence[Unit], text: str) -> list[Mark]:
    """Cues set the order, so it is not marked."""
    if heard.exercise == "naming":
        return [name_mark(heard, text) for _ in units]
    if heard.exercise == "question":
        return [answer_mark(heard, text) for _ in units]
    marks = [_MARKS[finding.status] for finding in findings_for(replace(heard, exercise="retell"), units, text)]
    return ["reworded" if mark == "out_of_order" else mark for mark in marks]


def _intrusions(heard: Heard, text: str, findings: Sequence[Finding]) -> int:
    """A replaced unit, or a stretch between units that says something which the story does not."""
    spoken, units = language(heard.lang), heard.units
    simplified = restored(spoken, text, [unit.text for unit in units], frozenset(heard.patterns)).changes
    story_places = {change.start for change in simplified}
    story_roots = {root for unit in units for word in spoken.words(unit.text) for root in spoken.roots(word.written)}
    edges = sorted((finding.start, finding.start + len(finding.heard)) for finding in findings if finding.heard)
    count, start = sum(finding.status == "replaced" for finding in findings), 0
    for end, next_start in [*edges, (len(text), len(text))]:
        words = spoken.words(text[start:end])
        asides = occurrences([word.plain for word in words], spoken.repairs | spoken.surrenders)
        foreign = [
            word
            for place, word in enumerate(words)
            if word.plain not in spoken.function_words | spoken.fillers and not spoken.roots(word.written) & story_roots
            if start + word.start not in story_places and not any(first <= place < last for first, last in asides)
        ]
        count, start = count + (len(foreign) >= INTRUSION_WORDS), max(start, next_start)
    return count
