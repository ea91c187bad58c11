"""The list of patients, one patient's page, and what can be taken away: reports, exports and backups."""

import io
import tempfile
import zipfile
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import get_args

from starlette.responses import Response

from companion.errors import Problem
from companion.settings import QUICKEST_RATE, SLOWEST_RATE
from companion.therapy.backup import backup
from companion.therapy.export import export_patient
from companion.therapy.records import Patient
from companion.therapy.report import Chronicle, report_values
from companion.web.studio.asking import Asking, download, go_to
from companion.web.studio.materials import story_choices
from speech.judge import Level
from speech.language.language import plain

MOST_LISTED = 40  # each needs all of its records read


def everybody(asking: Asking) -> Response:
    records, problem = asking.records, ""
    if asking.is_post:
        try:
            records.add_patient(Patient(0, asking.form.get("pseudonym", "")))
            return go_to(f"/patients/{records.patient(asking.form['pseudonym']).id}")
        except Problem as error:
            problem = asking.studio.wording.explain(error)
    search = asking.request.query_params.get("search", "").strip()
    found = [patient for patient in records.patients() if plain(search) in plain(patient.pseudonym)]
    latest = sorted(found, key=lambda one: max(records.visits(one).values(), default=date.max), reverse=True)
    chronicles = [Chronicle(records, patient) for patient in latest[:MOST_LISTED]]
    values = {"chronicles": chronicles, "others": latest[MOST_LISTED:], "search": search, "problem": problem}
    return asking.page("patients", 400 if problem else 200, **values)


def one(asking: Asking) -> Response:
    patient, form = asking.patient, asking.form
    if not asking.is_post:
        return asking.page(
            "patient", stories=story_choices(asking), today=date.today(), **asking.chronicle.page_values()
        )
    level = next((level for level in get_args(Level) if level == form.get("level")), patient.level)
    patience = asking.number("patience", patient.patience, 0.5, 10)
    rate = round(asking.number("rate", patient.rate, SLOWEST_RATE, QUICKEST_RATE))
    asking.records.change_patient(
        replace(patient, level=level, patience=patience, rate=rate, keep_audio="keep_audio" in form)
    )
    return go_to(f"/patients/{patient.id}?saved")


def report(asking: Asking) -> Response:
    return asking.page("report", **report_values(asking.chronicle, asking.request.path_params["visit"]))


def note(asking: Asking) -> Response:
    visit, form = asking.request.path_params["visit"], asking.form
    stored, written = asking.records.notes(asking.patient).get(visit, ""), _lines(form.get("note", ""))
    if stored not in (_lines(form.get("before", stored)), written):
        return asking.page(
            "problem", 409, problem=asking.studio.wording.line("review.changed_elsewhere"), written=[written]
        )
    asking.records.note_visit(asking.patient, visit, written)
    return go_to(f"/patients/{asking.patient.id}?saved")


def export(asking: Asking) -> Response:
    with (
        tempfile.TemporaryDirectory() as folder,
        zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        export_patient(asking.records, asking.patient, Path(folder), asking.studio.wording)
        for path in sorted(Path(folder).iterdir()):
            archive.write(path, path.name)
    return download(packed.getvalue(), f"{asking.patient.pseudonym}-{date.today()}.zip", "application/zip")


def delete(asking: Asking) -> Response:
    studio = asking.studio
    if plain(asking.form.get("pseudonym", "").strip()) != plain(asking.patient.pseudonym):
        raise Problem("pseudonym_differs")
    if studio.visit and studio.visit.patient.id == asking.patient.id:
        studio.visit.close()
        studio.visit = None
    asking.records.delete_patient(asking.patient)
    return go_to("/")


def make_backup(_: Asking) -> Response:
    return download(backup(), f"cantastorie-{date.today()}.sqlite", "application/vnd.sqlite3")


def _lines(text: str) -> str:
    return "\n".join(text.strip().splitlines())
