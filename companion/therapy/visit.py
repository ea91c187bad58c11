"""Runs one exercise with a patient. It needs no command line, and works from any thread."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import date

from companion.devices.room import Wishes, open_room
from companion.dialogue.host_runner import run
from companion.settings import Settings
from companion.therapy.attempt import Mode
from companion.therapy.exercises.sitting import Sitting
from companion.therapy.records.in_use import records_in_use
from companion.therapy.records.store import Visit, open_records

Exercise = Callable[[Sitting], Awaitable[None]]


@dataclass(frozen=True)
class Planned:
    title: str
    exercise: Exercise
    mode: Mode = "test"
    needs_first: bool = False  # it lapses if the visit's first exercise leaves no attempt


def run_exercise(
    pseudonym: str,
    exercise: Exercise,
    settings: Settings,
    wishes: Wishes,
    cue_after: float | None = None,
    new_visit: bool = False,
    mode: Mode = "test",
    homework: str = "",
) -> None:
    """An attachment in `wishes` gets the conversation, and so can send inputs to it, or stop it."""
    with records_in_use(), open_records(at_home=bool(homework)) as records:
        patient = records.patient(pseudonym)
        settings = settings.overridden(rate=patient.rate, patience=patient.patience)
        with open_room(settings, replace(wishes, is_exercise=True)) as dialogue:
            dialogue.keep_rate = lambda rate: records.change_patient(replace(patient, rate=rate))
            dialogue.wording.patient = "adult" if patient.age == "adult" else "child"
            visit = Visit(patient, date.today(), new_visit, homework)
            run(dialogue, exercise(Sitting(dialogue, records, visit, cue_after, mode)))
