"""Marks each unit of an attempt with the game's judge. A therapist's own marks stand over the machine's."""

from collections.abc import Iterable, Sequence

from companion.dialogue.lexicon import Lexicon
from companion.therapy.attempt import RECALLED, Heard, Mark, Review, Scores, Segment, Unit
from speech.judge import Finding, Level, Piece, Status, judge
from speech.language.language import Language, language, occurrences

NEAR_MISS = 0.7  # a name this close may be a mishearing or a slip of the tongue: the therapist must say
INTRUSION_WORDS = 2  # one stray word is as likely a rewording or a mishearing
_MARKS: dict[Status, Mark] = {
    "verbatim": "verbatim",
    "reworded": "reworded",
    "missing": "omitted",
    "replaced": "omitted",
    "out_of_order": "out_of_order",
    "uncertain": "uncertain",
}


def score(heard: Heard, review: Review) -> Scores:
    """Free recall is what the patient said before any cue. Whatever comes back afterwards is cued."""
    segments = [s for s in (heard.segments if review.segments is None else review.segments) if s.speaker == "patient"]
    free_text, cued_text = _text(s for s in segments if not s.after_cues), _text(s for s in segments if s.after_cues)
    spoken = language(heard.lang)
    if heard.exercise == "naming":
        free, spans, intrusions = [name_mark(spoken, heard.units[0], free_text)], [free_text], 0
    else:
        findings = findings_for(spoken, heard.units, free_text, heard.level)
        free, spans = [_MARKS[finding.status] for finding in findings], [finding.heard for finding in findings]
        intrusions = _intrusions(spoken, heard.units, free_text, findings)
    free = [review.free.get(index, mark) for index, mark in enumerate(free)]
    cued: list[Mark | None] = [None] * len(free)
    for index, unit in enumerate(heard.units):
        if heard.cues and free[index] not in RECALLED:
            cued[index] = review.cued.get(index) or _mark_alone(spoken, heard, unit, cued_text)
    return Scores(
        tuple(free), tuple(cued), tuple(spans), intrusions if review.intrusions is None else review.intrusions
    )


def findings_for(spoken: Language, units: Sequence[Unit], text: str, level: Level) -> tuple[Finding, ...]:
    if not spoken.words(text):
        return (Finding("missing", "", 0, 1.0),) * len(units)
    return judge(spoken, [Piece(unit.text, unit.keyword) for unit in units], text, level=level).findings


def name_mark(spoken: Language, unit: Unit, text: str) -> Mark:
    lexicon = Lexicon(spoken, {"name": [unit.keyword], "other": unit.other_names})
    tokens = [token for token in lexicon.tokens(text) if token.meaning]
    if any(token.exact and token.meaning == "name" for token in tokens):
        return "verbatim"
    if any(token.exact or spoken.lemma(token.words[0].written) == spoken.lemma(unit.keyword) for token in tokens):
        return "reworded"
    is_near = any(spoken.sounds_like(word.written, unit.keyword) >= NEAR_MISS for word in spoken.words(text))
    return "uncertain" if tokens or is_near else "omitted"


def _mark_alone(spoken: Language, heard: Heard, unit: Unit, text: str) -> Mark:
    """Cues set the order, so it is not marked."""
    if heard.exercise == "naming":
        return name_mark(spoken, unit, text)
    mark = _MARKS[findings_for(spoken, [unit], text, heard.level)[0].status]
    return "reworded" if mark == "out_of_order" else mark


def _text(segments: Iterable[Segment]) -> str:
    return " ".join(segment.text for segment in segments)


def _intrusions(spoken: Language, units: Sequence[Unit], text: str, findings: Sequence[Finding]) -> int:
    """A replaced unit, or a stretch between units that says something which the story does not."""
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
            if not any(first <= place < last for first, last in asides)
        ]
        count, start = count + (len(foreign) >= INTRUSION_WORDS), max(start, next_start)
    return count
