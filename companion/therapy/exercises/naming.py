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
from companion.therapy.marking.naming.knowledge import knowledge
from companion.therapy.progress.spacing import Round, due
from speech.language.language import Language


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
    attempts, turns, last_asked = list[Attempt](), Round(pictures), ""
    for unit, is_return in turns:
        await dialogue.conceal()
        show(dialogue, [unit])
        asked = _question_for(unit, dialogue.wording.language)
        question = line("exercise.and_this" if asked == last_asked and len(attempts) % 2 and not unit.image else asked)
        heard = replace(sitting.begin("naming", line("exercises.naming"), [unit]), is_return=is_return)
        attempts.append(await sitting.attempt(heard, question, attempts[0].series if attempts else None))
        last_asked, is_late = asked, sitting.is_time_up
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


def _question_for(unit: Unit, language: Language) -> str:
    if unit.image and knowledge(language).is_a_person(unit.text):
        return "exercise.who_is_it"
    if unit.image and unit.text[0].isupper():
        return "exercise.what_is_its_name"
    is_action = any(item.unit.emoji == unit.emoji for item in library(language.code) if item.kind == "action")
    return "exercise.what_is_done" if is_action else "exercise.what_is_it"
