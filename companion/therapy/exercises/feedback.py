"""What the patient is told in practice. It is kind, and never says more than the marks do."""

from collections import Counter
from collections.abc import Sequence

from companion.dialogue.dialogue import Dialogue
from companion.therapy.attempt import Attempt, Cue, Heard, Scores
from companion.therapy.exercises.cues import is_nearly_there, is_recalled

MODELS = ("card", "whole")


def before_a_cue(dialogue: Dialogue, heard: Heard, scores: Scores, cue: Cue | None) -> None:
    """`cue` is None where the cues are over."""
    if len(heard.units) > 1 and heard.exercise != "continua":
        _between_units(dialogue, heard, scores, cue)
    if cue and not cue.requested and is_nearly_there(heard, scores, cue.unit):
        line = "practice.nearly" if heard.exercise == "naming" else "practice.word_was_there"
        dialogue.say(line, word=heard.units[cue.unit].keyword)


def _between_units(dialogue: Dialogue, heard: Heard, scores: Scores, cue: Cue | None) -> None:
    last = heard.cues[-1] if heard.cues else None
    if last and is_recalled(scores, last.unit):
        dialogue.tone("right")
        text = heard.units[last.unit].text.rstrip(".")
        dialogue.say("practice.repeated" if last.kind in MODELS else "practice.that_was_it", text=text)
    elif last and (cue is None or cue.unit != last.unit):
        dialogue.say("practice.on_we_go")
    elif cue and not last and not cue.requested:
        told = sum(is_recalled(scores, unit) for unit in range(len(heard.units)))
        dialogue.say("practice.some_told" if told else "practice.none_told", count=told, units=len(heard.units))


def after_an_answer(dialogue: Dialogue, attempt: Attempt, will_return: bool = False) -> None:
    """To a picture or a question. The right one is always said."""
    needed, answer = attempt.scores.helped_by[0], attempt.heard.units[0].keyword
    if needed in ("missed", "uncued", "uncertain"):
        was_heard = any(segment.start is not None for segment in attempt.segments)
        dialogue.say("practice.not_sure" if needed == "uncertain" and was_heard else "practice.it_was", text=answer)
    elif needed in MODELS:
        dialogue.say("practice.repeated")
    else:
        dialogue.tone("right")
        unaided = "practice.right_this_time" if attempt.heard.is_return else "practice.right"
        dialogue.say(unaided if needed == "none" else "practice.with_a_cue", text=answer)
    if will_return and needed in ("missed", "uncued", *MODELS):
        dialogue.say("practice.it_will_return")


def after_the_pictures(dialogue: Dialogue, attempts: Sequence[Attempt]) -> None:
    first = [attempt for attempt in attempts if not attempt.heard.is_return]
    needed = Counter(attempt.scores.helped_by[0] for attempt in first)
    latest = {attempt.heard.item: attempt for attempt in attempts}.values()
    if len(attempts) == 1:
        return dialogue.say("exercise.thanks")
    if needed["none"] == len(first):
        return dialogue.say("practice.all_named")
    dialogue.say(
        "practice.some_named" if needed["none"] else "practice.none_named", count=needed["none"], units=len(first)
    )
    if learnt := sum(attempt.recalled for attempt in latest if attempt.heard.is_return):
        dialogue.say("practice.learnt", count=learnt)


def after_a_return(dialogue: Dialogue, first: Attempt, again: Attempt) -> None:
    units = len(again.heard.units)
    if again.recalled > first.recalled:
        dialogue.tone("right")
        dialogue.say("practice.more_told", count=again.recalled, units=units)
    else:
        dialogue.say("practice.story_will_return")
