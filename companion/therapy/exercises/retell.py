"""Retell: a story is read, recalled at once, perhaps read and recalled again, and recalled after a delay."""

from datetime import date, datetime, timedelta
from math import ceil

from msgspec.structs import replace

from companion.errors import Problem
from companion.prompts import Choose, Manner
from companion.prompts.events import Conceal, Say
from companion.prompts.keywords import Keyword
from companion.therapy.attempt import Attempt, Phase
from companion.therapy.exercises import feedback
from companion.therapy.exercises.sitting import Sitting
from companion.therapy.story_files import Story

READING_S_A_UNIT = 3
_SENTENCE_ENDS = (".", "!", "?", ",", ";", ":", "…", "»", "”")


async def run_retell(sitting: Sitting, story: Story, second_reading: bool, delay: timedelta | None) -> None:
    """Practice has no delayed recall: the story returns at once, and in later visits."""
    dialogue, series = sitting.dialogue, None
    if story.may_be_prose and not await _is_split_rightly(sitting, story):
        raise Problem("story_needs_splitting", title=story.title)
    if sitting.is_practice:
        return await _practise(sitting, story, second_reading)
    phases: tuple[Phase, ...] = ("immediate", "second") if second_reading else ("immediate",)
    for phase in phases:
        await _read(sitting, story, "exercise.listen_second" if phase == "second" else "exercise.listen_immediate")
        heard = sitting.begin("retell", story.title, story.units, phase)
        series = (await sitting.attempt(heard, dialogue.wording.line("exercise.retell"), series, delay)).series
    dialogue.say("exercise.thanks")
    if delay is not None and not sitting.is_on_a_page:
        minutes = round(delay.total_seconds() / 60)
        dialogue.write("exercise.delay_set", count=minutes, name=sitting.visit.patient.pseudonym)


async def _practise(sitting: Sitting, story: Story, second_reading: bool) -> None:
    with sitting.reading_for(sitting.begin("retell", story.title, story.units, "immediate")):
        await _read(sitting, story, "exercise.listen_immediate")
    heard = sitting.begin("retell", story.title, story.units, "immediate")
    first = await sitting.attempt(heard, sitting.dialogue.wording.line("exercise.retell"))
    if is_to_return(sitting, first):
        if second_reading:
            await _read(sitting, story, "exercise.listen_second")
        await take_up_again(sitting, first)


def is_to_return(sitting: Sitting, first: Attempt) -> bool:
    """A story that was practised is told once more. If not, the patient is told why."""
    if first.recalled == len(first.heard.units):
        sitting.dialogue.tone("right")
        sitting.dialogue.say("practice.all_told")
    elif sitting.was_skipped:
        sitting.dialogue.say("practice.story_will_return")
    return first.recalled < len(first.heard.units) and not sitting.was_skipped


async def take_up_again(sitting: Sitting, first: Attempt) -> None:
    dialogue, told = sitting.dialogue, first.heard
    heard = replace(sitting.begin(told.exercise, told.title, told.units), phase=told.phase, is_return=True)
    again = await sitting.attempt(heard, dialogue.wording.line("practice.tell_again"), first.series)
    feedback.after_a_return(dialogue, first, again)


async def _read(sitting: Sitting, story: Story, opening: str) -> None:
    sitting.units_in_view = story.units
    sitting.dialogue.say(opening)
    await sitting.let_it_be_read(_sentences(story), len(story.units) * READING_S_A_UNIT)


async def run_delayed(sitting: Sitting, learnt: Attempt, due: datetime) -> None:
    dialogue = sitting.dialogue
    title, day = learnt.heard.title, learnt.heard.started.date()
    dialogue.write("exercise.delayed_of" if day < date.today() else "exercise.delayed_of_today", title=title, date=day)
    if day < date.today() and not sitting.is_on_a_page and not await dialogue.confirm("exercise.old_story"):
        return
    while (left := (due - datetime.now().astimezone()).total_seconds()) > 1:
        question = dialogue.wording.line("exercise.not_yet", count=ceil(left / 60))
        if await dialogue.offer(
            Choose(question=question, answers=dialogue.answers(Keyword.GO_ON), timeout=left, manner=Manner.AMBIENT)
        ):
            break
    heard = sitting.begin("retell", learnt.heard.title, learnt.heard.units, "delayed")
    recalled = await sitting.attempt(heard, dialogue.wording.line("exercise.retell_delayed"), learnt.series)
    if not sitting.is_practice:
        dialogue.say("exercise.thanks")
    elif is_to_return(sitting, recalled):
        await take_up_again(sitting, recalled)


async def _is_split_rightly(sitting: Sitting, story: Story) -> bool:
    """Written and not said, since the patient must not hear the story yet. No answer is a yes."""
    dialogue = sitting.dialogue
    if sitting.is_on_a_page:
        return True
    for number, unit in enumerate(story.units, 1):
        dialogue.emit(Say(f"{number}. {unit.text}", secret=True))
    question, answers = dialogue.wording.line("exercise.are_these_the_units"), dialogue.answers(Keyword.YES, Keyword.NO)
    chosen = await dialogue.offer(Choose(question=question, answers=answers, manner=Manner.OPTIONAL))
    dialogue.emit(Conceal())
    return chosen is None or chosen.value is Keyword.YES


def _sentences(story: Story) -> list[str]:
    """A unit that begins in lower case carries on the sentence before it."""
    sentences: list[str] = []
    for unit in story.units:
        if sentences and unit.text[:1].islower():
            sentences[-1] += f" {unit.text}"
        else:
            sentences.append(unit.text)
    return [sentence if sentence.endswith(_SENTENCE_ENDS) else f"{sentence}." for sentence in sentences]
