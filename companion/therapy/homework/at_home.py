"""Opening a homework, a day's practice, and the results to take back."""

from dataclasses import dataclass
from datetime import date
from itertools import chain, count
from pathlib import Path
from random import Random

from companion.errors import Problem
from companion.therapy.attempt import Attempt
from companion.therapy.exercises.naming import run_naming
from companion.therapy.exercises.picture_story import run_picture_story
from companion.therapy.exercises.retell import run_retell
from companion.therapy.exercises.sitting import Sitting
from companion.therapy.homework.files import opened, sealed
from companion.therapy.homework_format import VERSION, DoneAtHome, Homework, Results
from companion.therapy.progress.history import first_tries
from companion.therapy.progress.spacing import by_need, due
from companion.therapy.records.store import LONGEST_PSEUDONYM, Patient, Records, folded
from companion.therapy.story_files import Story, story_from, with_pictures
from speech.language.language import language

FOR_THE_WORDS = 0.55  # of the time, where a story follows
MOST_STORIES_A_DAY = 2
MOST_SOUND_MB = 200  # JSON makes it a third larger


@dataclass(frozen=True)
class Week:
    """A patient's latest homework."""

    patient: Patient
    homework: Homework
    words: str
    attempts: list[Attempt]  # of earlier homework too

    @property
    def days_done(self) -> list[date]:
        return sorted({one.heard.started.date() for one in self.attempts if one.heard.homework == self.homework.id})


def weeks(records: Records) -> list[Week]:
    given = ((patient, records.plans.homework(patient.id)) for patient in records.patients())
    return [Week(patient, *latest[0], records.attempts(patient)) for patient, latest in given if latest]


def open_homework(records: Records, path: Path, name: str, words: str) -> Homework:
    """With no words, it tries those that have opened one before."""
    tries = [words] if words.strip() else [week.words for week in weeks(records)]
    if not tries:
        raise Problem("needs_words")
    homework, fitting = opened(path, name, tries, Homework)
    _stories_of(homework)
    settings = homework.patience, homework.level, homework.rate, homework.keep_audio, homework.patterns, homework.age
    week = next((week for week in weeks(records) if week.homework.course == homework.course), None)
    if week and week.homework.recency > homework.recency:
        raise Problem("newer_homework_here", name=name, date=week.homework.made)
    patient = week.patient if week else _added(records, homework.pseudonym)
    records.plans.keep_homework(patient.id, homework, fitting)
    records.change_patient(Patient(patient.id, patient.pseudonym, *settings))
    return homework


def _added(records: Records, pseudonym: str) -> Patient:
    """As "Leo (2)", if a Leo from another studio is here already."""
    taken = {folded(patient.pseudonym) for patient in records.patients()}
    numbered = (f"{pseudonym[: LONGEST_PSEUDONYM - 5]} ({number})" for number in count(2))
    name = next(name for name in chain([pseudonym], numbered) if folded(name) not in taken)
    records.add_patient(Patient(0, name))
    return records.patient(name)


async def run_homework(sitting: Sitting, homework: Homework) -> None:
    dialogue, attempts, today = sitting.dialogue, sitting.records.attempts(sitting.visit.patient), date.today()
    began, seconds, stories = dialogue.channels.inbox.now(), 60 * homework.minutes, _stories_of(homework)
    if not (dialogue.channels.ear or dialogue.channels.script):  # every word would be recorded as missed
        raise Problem("homework_needs_an_ear")
    dialogue.say("home.hello")
    if homework.words:
        sitting.ends_at = began + seconds * (FOR_THE_WORDS if stories else 1)
        units = {unit.key: unit for unit in homework.words}
        await run_naming(sitting, [units[word] for word in by_need(list(units), attempts, "naming", today)])
    # A story that is begun is finished, so a second one needs half of the time to be left.
    sitting.ends_at, tried = began + seconds / 2, [*first_tries(attempts, "retell"), *first_tries(attempts, "pictures")]
    last_told = {one.heard.title: one.id for one in sorted(tried, key=lambda one: one.id)}
    known = set(last_told) - {*due(attempts, "retell", today), *due(attempts, "pictures", today)}
    # Each has its turn before any returns, or one hard story would fill the week.
    stories.sort(key=lambda entry: (entry[0].title in known, last_told.get(entry[0].title, 0)))
    for number, (story, in_pictures) in enumerate(stories[:MOST_STORIES_A_DAY]):
        if number and sitting.is_time_up:
            break
        await sitting.let_it_sink_in()
        await dialogue.conceal()
        if in_pictures:
            await run_picture_story(sitting, story, Random().getrandbits(32))
        else:
            await run_retell(sitting, story, second_reading=False, delay=None)
    await sitting.let_it_sink_in()
    dialogue.tone("win")
    dialogue.say("home.done")
    await dialogue.rest(0)


def results_of(records: Records, week: Week) -> bytes:
    """Earlier weeks are in it too, in case their file was lost, but without their sound."""
    if not week.attempts:
        raise Problem("nothing_done_yet")
    uids, sounds = {one.id: one.heard.uid for one in week.attempts}, _sounds_to_send(records, week)
    done = (DoneAtHome(one.heard, uids[one.series], sounds.get(one.id)) for one in week.attempts)
    return sealed(Results(VERSION, week.homework.pseudonym, tuple(done)), week.words)


def _sounds_to_send(records: Records, week: Week) -> dict[int, bytes]:
    """The newest, as far as the file has room for them."""
    sounds, room, latest = {}, MOST_SOUND_MB * 10**6, week.attempts[-1].heard.homework
    for attempt in reversed(week.attempts) if week.patient.keep_audio else ():
        if attempt.heard.homework == latest and (wav := records.audio(attempt)) and len(wav) <= room:
            sounds[attempt.id], room = wav, room - len(wav)
    return sounds


def _stories_of(homework: Homework) -> list[tuple[Story, bool]]:
    spoken = language(homework.lang)
    stories = ((story_from(one.text, "", spoken), one.in_pictures) for one in homework.stories)
    return [(with_pictures(story, spoken) if in_pictures else story, in_pictures) for story, in_pictures in stories]
