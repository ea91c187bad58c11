"""Everything that is kept about one patient, as a folder of files that only their owner can read."""

from pathlib import Path

import msgspec

from companion.errors import Problem
from companion.files import write_whole
from companion.therapy.chat import chat_transcript
from companion.therapy.records import Patient, Records
from companion.therapy.report import Chronicle, visit_report
from companion.therapy.spreadsheets import attempts_csv, units_csv
from companion.wording import Wording

VERSION = 1


def export_patient(records: Records, patient: Patient, folder: Path, wording: Wording) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise Problem("folder_not_empty", path=folder)
    except OSError as error:
        raise Problem("file_unwritable", path=folder, cause=error.strerror) from error

    def write(name: str, content: bytes) -> None:
        write_whole(folder / name, content, private=True)

    chronicle = Chronicle(records, patient)
    everything = {"version": VERSION, "patient": patient, "visits": chronicle.visits, "attempts": chronicle.attempts}
    everything["notes"] = chronicle.notes
    write("records.json", msgspec.json.format(msgspec.json.encode(everything)))
    write("attempts.csv", attempts_csv(patient.pseudonym, chronicle.visits, chronicle.counted, wording))
    write("units.csv", units_csv(patient.pseudonym, chronicle.visits, chronicle.counted, wording))
    for visit, day in chronicle.visits.items():
        if attempts := chronicle.counted_in(visit):
            write(f"visit-{visit}.cha", chat_transcript(day, attempts, wording))
        write(f"visit-{visit}.html", visit_report(chronicle, visit, wording).encode())
    for attempt in chronicle.attempts:
        if wav := records.audio(attempt):
            write(f"attempt-{attempt.id}.wav", wav)
