"""Chooses the next cue: the weakest that has not yet been given for the unit that the patient is stuck on."""

from collections.abc import Iterator

from companion.therapy.attempt import RECALLED, RECITED, RIGHT_OR_WRONG, Cue, Heard, Scores, Unit
from companion.wording import Wording
from companion.wording.cues import CueKind, cues_for, onset_of
from speech.judge import names
from speech.language.language import language

MOST_PRACTISED = 4  # units of one retelling


def next_cue(heard: Heard, scores: Scores, wording: Wording, requested: bool, at: float | None) -> Cue | None:
    for index in _to_be_cued(heard, scores):
        unit, given = heard.units[index], [cue.kind for cue in heard.cues if cue.unit == index]
        if heard.mode == "test":
            ladder = list(_in_a_test(heard, unit, wording))
        else:
            ladder = list(_in_practice(heard, unit, wording))
            ladder = ladder[-1:] if is_nearly_there(heard, scores, index) else ladder
        for kind, text in ladder:
            if kind not in given:
                return Cue(index, kind, text, requested, at)
    return None


def is_recalled(scores: Scores, unit: int) -> bool:
    return scores.free[unit] in RECALLED or scores.cued[unit] in RECALLED


def is_nearly_there(heard: Heard, scores: Scores, unit: int) -> bool:
    """They have found the word, so no cue to it would help: they need to hear its sounds, or its sentence."""
    if heard.exercise == "naming":
        return "uncertain" in (*scores.free, *scores.cued)
    is_doubtful = heard.exercise not in RIGHT_OR_WRONG and scores.free[unit] == "uncertain"
    return is_doubtful and names(language(heard.lang), scores.heard[unit], heard.units[unit].keyword)


def _to_be_cued(heard: Heard, scores: Scores) -> list[int]:
    units = range(len(heard.units))
    lacking, cued = [unit for unit in units if not is_recalled(scores, unit)], {cue.unit for cue in heard.cues}
    if heard.exercise == "continua":
        return [unit for unit in lacking if unit == units[-1]]
    if heard.mode == "practice":
        return [unit for unit in lacking if unit in cued or len(cued) < MOST_PRACTISED]
    reached = max(set(units) - set(lacking), default=-1)
    return sorted(lacking, key=lambda unit: unit < reached)


def _in_a_test(heard: Heard, unit: Unit, wording: Wording) -> Iterator[tuple[CueKind, str]]:
    if heard.exercise in ("question", "continua"):
        return _in_practice(heard, unit, wording)
    return cues_for(wording, unit.keyword, unit.category, "" if heard.exercise == "naming" else unit.text)


def _in_practice(heard: Heard, unit: Unit, wording: Wording) -> Iterator[tuple[CueKind, str]]:
    """The last is the model, to be repeated."""
    line = wording.line
    if heard.exercise == "question":
        yield "choice", line("cues.choice", hint=sorted([unit.keyword, *unit.foils], key=str.casefold))
        yield "whole", line("practice.model_answer", text=unit.keyword)
        return
    if heard.exercise == "continua":
        yield "lead_in", line("practice.begin_so", text=unit.lead_in)
        yield "whole", line("practice.model_sentence", text=f"{unit.lead_in} {unit.text}")
        return
    hints: dict[CueKind, str] = {"category": unit.category, "lead_in": unit.lead_in, "syllable": onset_of(unit.keyword)}
    # A player's piece need not name its card, and a cue to the card would then mislead.
    if heard.exercise not in RECITED or names(wording.language, unit.text, unit.keyword):
        yield from ((kind, line(f"cues.{kind}", hint=hint.rstrip("."))) for kind, hint in hints.items() if hint)
    if heard.exercise == "naming":
        yield "card", line("practice.model_word", text=unit.text)
    else:
        yield "whole", line("practice.model_sentence", text=unit.text.rstrip("."))
