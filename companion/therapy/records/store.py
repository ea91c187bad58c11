"""Patients, their visits and their attempts. Each change is one transaction."""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime

import msgspec

from companion.errors import Problem
from companion.files import printable
from companion.therapy.attempt import Age, Attempt, Heard, LiveMark, Review, Scores
from companion.therapy.homework_format import DoneAtHome
from companion.therapy.marking.marks import reviewed, score
from companion.therapy.records.database import open_database
from companion.therapy.records.materials import Materials
from companion.therapy.records.plans import Plans
from speech.judge import Level
from speech.language.language import Language
from speech.language.phonology import Process

LONGEST_PSEUDONYM = 40
_ATTEMPTS = """
    SELECT attempts.id, number, coalesce(series, attempts.id), heard, machine_scores, review, scores,
           attempts.id IN (SELECT attempt FROM audio)
    FROM attempts JOIN visits ON visits.id = visit
"""
_LAPSE = "UPDATE attempts SET delayed_recall_due = NULL"


@dataclass(frozen=True)
class Patient:
    id: int
    pseudonym: str
    patience: float = 3.0  # so that a block of twenty seconds does not end a turn
    level: Level = "normal"
    rate: int = 140
    keep_audio: bool = False
    patterns: tuple[Process, ...] = ()  # the ways in which they simplify words
    age: Age = ""


@dataclass
class Visit:
    """Where the next attempt goes: the patient's latest visit of that day, unless a new one is asked for."""

    patient: Patient
    day: date
    is_new: bool = False
    homework: str = ""  # its id: all of its days are one visit


@contextmanager
def open_records(at_home: bool = False) -> Iterator["Records"]:
    with open_database(at_home) as connection:
        yield Records(connection)


class Records:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection
        self.plans = Plans(connection)

    def materials(self, language: Language) -> Materials:
        return Materials(self._db, language)

    def patients(self) -> list[Patient]:
        query = "SELECT id, pseudonym, patience, level, rate, keep_audio, patterns, age FROM patients ORDER BY folded"
        patterns = msgspec.json.Decoder(tuple[Process, ...]).decode
        return [
            Patient(id_, name, patience, level, rate, bool(audio), patterns(noted), age)
            for id_, name, patience, level, rate, audio, noted, age in self._db.execute(query)
        ]

    def patient(self, pseudonym: str) -> Patient:
        for patient in self.patients():
            if folded(patient.pseudonym) == folded(pseudonym):
                return patient
        raise Problem("no_such_patient", name=printable(pseudonym))

    def add_patient(self, patient: Patient) -> None:
        name = printable(patient.pseudonym)
        if not re.search(r"\w", name) or len(name) > LONGEST_PSEUDONYM:
            raise Problem("bad_name", name=name[:LONGEST_PSEUDONYM])
        try:
            with self._db:
                values = name, folded(name), *_settings(patient)
                self._db.execute("INSERT INTO patients VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", values)
        except sqlite3.IntegrityError:
            raise Problem("patient_exists", name=name) from None

    def change_patient(self, patient: Patient) -> None:
        with self._db:
            values = *_settings(patient), patient.id
            settings = "patience = ?, level = ?, rate = ?, keep_audio = ?, patterns = ?, age = ?"
            self._db.execute(f"UPDATE patients SET {settings} WHERE id = ?", values)

    def erase(self, pseudonym: str) -> None:
        """From this file alone, which may be a safety copy of any version: see `deletion.py`."""
        with self._db:
            listed = self._db.execute("SELECT id, pseudonym FROM patients").fetchall()
            found = [id_ for id_, name in listed if folded(name) == folded(pseudonym)]
            self._db.executemany("DELETE FROM patients WHERE id = ?", [(one,) for one in found])
        if found:
            self._db.execute("VACUUM")

    def visits(self, patient: Patient) -> dict[int, date]:
        """By number, in order of date."""
        rows = self._db.execute("SELECT number, day FROM visits WHERE patient = ? ORDER BY day, number", (patient.id,))
        return {number: date.fromisoformat(day) for number, day in rows}

    def home_visits(self, patient: Patient) -> set[int]:
        query = "SELECT number FROM visits WHERE patient = ? AND homework != ''"
        return {number for (number,) in self._db.execute(query, (patient.id,))}

    def notes(self, patient: Patient) -> dict[int, str]:
        """By the visit's number."""
        return dict(self._db.execute("SELECT number, note FROM visits WHERE patient = ?", (patient.id,)))

    def note_visit(self, patient: Patient, number: int, note: str) -> None:
        with self._db:
            self._db.execute("UPDATE visits SET note = ? WHERE patient = ? AND number = ?", (note, patient.id, number))

    def attempts(self, patient: Patient) -> list[Attempt]:
        return [
            _attempt(row)
            for row in self._db.execute(f"{_ATTEMPTS} WHERE patient = ? ORDER BY attempts.id", (patient.id,))
        ]

    def attempt(self, attempt_id: int) -> Attempt:
        return _attempt(self._db.execute(f"{_ATTEMPTS} WHERE attempts.id = ?", (attempt_id,)).fetchone())

    def add_attempt(
        self,
        visit: Visit,
        heard: Heard,
        series: int | None = None,
        wav: bytes | None = None,
        due: datetime | None = None,
        ticks: tuple[LiveMark, ...] = (),
    ) -> Attempt:
        """`due` is when its delayed recall is. It takes the place of any in its own series or in another visit."""
        machine_scores, review = score(heard, Review()), Review(ticks=ticks)
        scores = score(heard, review) if ticks else machine_scores
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            visit_id = self._visit_id(visit)
            if series is not None:
                self._end_wait(series)
            if due:
                elsewhere = "visit IN (SELECT id FROM visits WHERE patient = ? AND id != ?)"
                self._db.execute(f"{_LAPSE} WHERE {elsewhere}", (visit.patient.id, visit_id))
            if not heard.source:  # a recording may be of any earlier time
                self._lapse_if_heard_again(visit.patient, heard)
            stored = heard, machine_scores, review, scores
            attempt_id = self._insert(visit_id, series, stored, wav if visit.patient.keep_audio else None, due)
        visit.is_new = False
        return self.attempt(attempt_id)

    def bring_back(self, patient: Patient, done: Sequence[DoneAtHome]) -> int:
        """All of them or none. One that has come before stays as she left it, even deleted. Returns the new ones."""

        def arrived() -> dict[str, int]:
            return dict(self._db.execute("SELECT uid, attempt FROM brought_back"))

        known = arrived()
        scored = [(one, score(one.heard, Review())) for one in done if one.heard.uid not in known]
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            before = len(known := arrived())
            for one, scores in scored:
                if (heard := one.heard).uid not in known:
                    visit_id = self._visit_id(Visit(patient, heard.started.date(), homework=heard.homework))
                    self._lapse_if_heard_again(patient, heard)
                    stored, wav = (heard, scores, Review(), scores), one.wav if patient.keep_audio else None
                    known[heard.uid] = self._insert(visit_id, known.get(one.series), stored, wav)
                    values = heard.uid, patient.id, known[heard.uid]
                    self._db.execute("INSERT INTO brought_back VALUES (?, ?, ?)", values)
        return len(known) - before

    def _insert(
        self, visit: int, series: int | None, stored: Iterable[object], wav: bytes | None, due: datetime | None = None
    ) -> int:
        values = visit, series, *map(_json, stored), due and due.isoformat()
        attempt_id = self._db.execute("INSERT INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values).lastrowid or 0
        if wav:
            self._db.execute("INSERT INTO audio VALUES (?, ?)", (attempt_id, wav))
        return attempt_id

    def review(self, attempt: Attempt, review: Review) -> None:
        values = _json(review), _json(reviewed(attempt, review)), attempt.id
        with self._db:
            self._db.execute("UPDATE attempts SET review = ?, scores = ? WHERE id = ?", values)

    def delete_attempt(self, attempt: Attempt) -> None:
        """A visit that is left with no attempt and no note goes too."""
        with self._db:
            self._db.execute("DELETE FROM attempts WHERE id = ?", (attempt.id,))
            self._db.execute("DELETE FROM visits WHERE note = '' AND id NOT IN (SELECT visit FROM attempts)")

    def rescore(self, attempt: Attempt) -> None:
        """With today's scorer. The therapist's own marks stand."""
        values = _json(score(attempt.heard, Review())), _json(score(attempt.heard, attempt.review)), attempt.id
        with self._db:
            self._db.execute("UPDATE attempts SET machine_scores = ?, scores = ? WHERE id = ?", values)

    def awaiting_recall(self, patient: Patient) -> tuple[Attempt, datetime] | None:
        """The latest retelling whose delayed recall has not been taken, and when that is due."""
        query = """
            SELECT attempts.id, delayed_recall_due FROM attempts JOIN visits ON visits.id = visit
            WHERE patient = ? AND delayed_recall_due IS NOT NULL AND json_extract(review, '$.is_excluded') IS NOT 1
            ORDER BY attempts.id DESC
        """
        row = self._db.execute(query, (patient.id,)).fetchone()
        return (self.attempt(row[0]), datetime.fromisoformat(row[1])) if row else None

    def dismiss_recall(self, learnt: Attempt) -> None:
        """With any older ones, which would otherwise take its place."""
        patient = "SELECT patient FROM visits JOIN attempts ON visit = visits.id WHERE attempts.id = :id"
        with self._db:
            hers = f"visit IN (SELECT id FROM visits WHERE patient = ({patient}))"
            self._db.execute(f"{_LAPSE} WHERE id <= :id AND {hers}", {"id": learnt.id})

    def audio(self, attempt: Attempt) -> bytes | None:
        row = self._db.execute("SELECT wav FROM audio WHERE attempt = ?", (attempt.id,)).fetchone()
        return bytes(row[0]) if row else None

    def _end_wait(self, series: int) -> None:
        self._db.execute(f"{_LAPSE} WHERE id >= ? AND coalesce(series, id) = ?", (series, series))

    def _lapse_if_heard_again(self, patient: Patient, heard: Heard) -> None:
        """A delayed recall would then measure the later reading, and be set against the earlier one."""
        earlier = """
            visit IN (SELECT id FROM visits WHERE patient = ?) AND delayed_recall_due IS NOT NULL
            AND json_extract(heard, '$.title') = ? AND julianday(json_extract(heard, '$.started')) <= julianday(?)
        """
        self._db.execute(f"{_LAPSE} WHERE {earlier}", (patient.id, heard.title, heard.started.isoformat()))

    def _visit_id(self, visit: Visit) -> int:
        patient, day = visit.patient.id, visit.day.isoformat()
        is_there = "SELECT 1 FROM patients WHERE id = ? AND folded = ?"
        if not self._db.execute(is_there, (patient, folded(visit.patient.pseudonym))).fetchone():
            raise Problem("patient_was_deleted", name=visit.patient.pseudonym)
        same = "SELECT max(id) FROM visits WHERE patient = ? AND homework = ? AND (day = ? OR homework != '')"
        latest = self._db.execute(same, (patient, visit.homework, day)).fetchone()[0]
        if latest is not None and not visit.is_new:
            return int(latest)
        query = """
            INSERT INTO visits (patient, number, day, homework)
            SELECT ?, coalesce(max(number), 0) + 1, ?, ? FROM visits WHERE patient = ?
        """
        return self._db.execute(query, (patient, day, visit.homework, patient)).lastrowid or 0


def folded(pseudonym: str) -> str:
    return printable(pseudonym).replace("’", "'").casefold()


def _settings(patient: Patient) -> tuple[object, ...]:
    return patient.patience, patient.level, patient.rate, patient.keep_audio, _json(patient.patterns), patient.age


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _attempt(row: tuple[int, int, int, str, str, str, str, int]) -> Attempt:
    attempt_id, visit, series, heard, machine_scores, review, scores, has_audio = row
    decode = msgspec.json.decode
    return Attempt(
        attempt_id,
        visit,
        series,
        decode(heard, type=Heard),
        decode(machine_scores, type=Scores),
        decode(review, type=Review),
        decode(scores, type=Scores),
        bool(has_audio),
    )
