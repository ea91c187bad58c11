"""Naming: one picture at a time. The recogniser is not told the answer, which it might otherwise supply."""

from collections.abc import Mapping, Sequence
from datetime import date

from msgspec.structs import replace

from companion.prompts import Choose
from companion.prompts.keywords import Keyword
from companion.therapy.attempt import Attempt, Unit
from companion.therapy.exercises import feedback
from companion.therapy.exercises.events import Naming
from companion.therapy.exercises.picking import drawn_from
from companion.therapy.exercises.showing import show
from companion.therapy.exercises.sitting import Sitting
from companion.therapy.library import library
from companion.therapy.progress.spacing import Round, due


async def name_some(sitting: Sitting, pool: Sequence[Unit], count: int, seed: int) -> None:
    """They are drawn only now, so that practice takes up what a test has just shown."""
    attempts = sitting.records.attempts(sitting.visit.patient)
    await run_naming(sitting, drawn_from(pool, count, seed, sitting.mode, attempts))


async def name_the_missed(sitting: Sitting, pictures: Mapping[str, Unit], most: int) -> None:
    missed = due(sitting.records.attempts(sitting.visit.patient), "naming", date.today())
    if units := [pictures[word] for word in missed if word in pictures][:most]:
        return await run_naming(sitting, units)
    sitting.dialogue.say("practice.nothing_due")


async def run_naming(sitting: Sitting, pictures: Sequence[Unit]) -> None:
    dialogue, line = sitting.dialogue, sitting.dialogue.wording.line
    dialogue.say("practice.naming_welcome" if sitting.is_practice else "exercise.naming_welcome")
    if dialogue.channels.pages and not sitting.is_on_a_page:
        await dialogue.choose(Choose(question=line("exercise.when_ready"), answers=dialogue.answers(Keyword.GO_ON)))
    actions = {item.unit.emoji for item in library(dialogue.wording.code) if item.kind == "action"}
    attempts, turns, was_an_action = list[Attempt](), Round(pictures), None
    for unit, is_return in turns:
        await dialogue.conceal()
        show(dialogue, [unit])
        is_action = unit.emoji in actions
        opening = "exercise.what_is_done" if is_action else "exercise.what_is_it"
        question = line("exercise.and_this" if is_action == was_an_action and len(attempts) % 2 else opening)
        heard = replace(sitting.begin("naming", line("exercises.naming"), [unit]), is_return=is_return)
        attempts.append(await sitting.attempt(heard, question, attempts[0].series if attempts else None))
        was_an_action, is_late = is_action, sitting.is_time_up
        if sitting.is_practice:
            # A word that the recogniser keeps garbling must not come back for ever.
            is_known = attempts[-1].scores.helped_by[0] in (("none", "uncertain") if is_return else ("none",))
            feedback.after_an_answer(dialogue, attempts[-1], turns.note(is_known) and not is_late)
            await sitting.let_it_sink_in()
        if is_late:
            break
    first_tries = [attempt for attempt in attempts if not attempt.heard.is_return]
    dialogue.emit(Naming(sum(attempt.recalled for attempt in first_tries), len(first_tries), sitting.mode))
    if sitting.is_practice:
        feedback.after_the_pictures(dialogue, attempts)
    else:
        dialogue.say("exercise.thanks")
