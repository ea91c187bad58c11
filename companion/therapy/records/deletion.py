"""Deleting a patient from the records, and from every copy that the program has made for itself."""

import sqlite3
from contextlib import closing

from companion.errors import Problem
from companion.therapy.records.database import connect, database_file, is_damage
from companion.therapy.records.safety_copies import SafetyCopy, safety_copies
from companion.therapy.records.scratch import sweep
from companion.therapy.records.store import Records, folded, open_records


def delete_patient(records: Records, pseudonym: str) -> None:
    """The records come last, so whoever is still listed after a fault or a kill can be deleted again."""
    sweep()
    for copy in safety_copies():
        _erase_from(copy, pseudonym)
    if database_file(at_home=True).exists():  # she may have tried out their homework
        with open_records(at_home=True) as tried:
            for patient in tried.patients():
                names = [patient.pseudonym, *(one.pseudonym for one, _ in tried.plans.homework(patient.id))]
                if folded(pseudonym) in map(folded, names):
                    tried.erase(patient.pseudonym)
    records.erase(pseudonym)


def is_in_a_safety_copy(pseudonym: str) -> bool:
    return any(folded(pseudonym) in map(folded, copy.pseudonyms or []) for copy in safety_copies())


def _erase_from(copy: SafetyCopy, pseudonym: str) -> None:
    """A damaged copy goes whole: nobody can be taken out of it, and it cannot be gone back to."""
    try:
        with closing(connect(copy.path)) as connection:
            Records(connection).erase(pseudonym)
            is_sound = connection.execute("PRAGMA quick_check").fetchone()[0] == "ok"
    except sqlite3.Error as error:
        if not is_damage(error):
            raise Problem("records_failed", path=copy.path, cause=error) from error
        is_sound = False
    if not is_sound:
        copy.delete()
