"""Backups, safety copies, and a deletion that leaves no byte."""

import io
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
import tracemalloc
from contextlib import closing
from datetime import date, datetime
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest
from PIL import Image

from companion.therapy.attempt import Heard, Review, Segment, Unit
from companion.therapy.records.database import database_file
from companion.therapy.records.safety_copies import safety_copies
from companion.therapy.records.scratch import scratch_file
from companion.therapy.records.store import Patient, Visit, open_records
from speech.language.language import language
from speech.voice.system_voice import SystemVoice
from tests.support.program import run, running
from tests.support.studio import open_studio

STORED = Path(__file__).parents[1] / "stored"
HERS = [b"mirtilla", b"ornitorinco", b"sillabazione", b"balbettava", b"suonosuono"]


@pytest.fixture
def studio(tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    with open_records() as records:
        for name, said in (("Mirtilla", "un ornitorinco"), ("Tulipano", "una giraffa")):
            records.add_patient(Patient(0, name, keep_audio=True))
            heard = Heard("naming", "", datetime.now(), "it", "normal", (Unit("gatto", "gatto"),), (Segment(said),))
            wav = b"suonosuono" * 9000 if name == "Mirtilla" else None
            records.add_attempt(Visit(records.patient(name), date.today()), heard, wav=wav)
        records.review(records.attempt(1), Review(note="sillabazione"))
        records.note_visit(records.patient("Mirtilla"), 1, "balbettava")
    with open_studio() as therapist:
        yield therapist


def left_in(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    everything = b" ".join(path.name.encode() + path.read_bytes() for path in files).lower()
    return [word for word in HERS if word in everything]


def pseudonyms():
    with open_records() as records:
        return [patient.pseudonym for patient in records.patients()]


def test_no_byte_is_left_after_restores_an_export_and_a_kill(studio, tmp_path):
    backup = studio.backup().content
    assert [studio.restore(backup).status_code for _ in range(2)] == [200, 200]
    assert studio.get("/patients/1/export").content.startswith(b"PK")
    with running("studio") as other:
        url = urlsplit(other.until("web")["url"])
        with socket.create_connection((url.hostname, url.port)) as upload:
            cookie = f"review-{url.port}={url.query.removeprefix('key=')}"
            head = f"POST /restore HTTP/1.1\r\nHost: {url.netloc}\r\nCookie: {cookie}\r\n"
            upload.sendall(f"{head}Content-Length: {len(backup) + 1}\r\n\r\n".encode() + backup)
            while not any(path.stat().st_size > len(backup) / 2 for path in database_file().parent.glob(".*.part")):
                time.sleep(0.02)
            other.process.kill()
            other.process.wait()
    assert (len(safety_copies()), left_in(tmp_path)) == (2, HERS)
    studio.post("/patients/1/delete", pseudonym="Mirtilla")
    assert left_in(tmp_path) == []
    assert [copy.pseudonyms for copy in safety_copies()] == [["Tulipano"]] * 2 == [pseudonyms()] * 2


def test_no_byte_is_left_in_a_damaged_copy_or_the_journal_of_a_killed_write(studio, tmp_path):
    backup, journal = studio.backup().content, Path(f"{database_file()}-journal")
    database_file().write_bytes(b"rotto" * 20 + backup[100:])
    assert studio.restore(backup).status_code == 200
    assert "Danneggiato" in studio.get("/safe").text
    with closing(sqlite3.connect(database_file())) as writing:
        writing.execute("UPDATE visits SET note = 'x'")
        unfinished = journal.read_bytes()
    journal.write_bytes(unfinished)
    run("patients", "delete", "mirtilla", "--yes")
    assert (left_in(tmp_path), pseudonyms()) == ([], ["Tulipano"])


def test_a_patient_who_is_only_in_a_safety_copy_can_be_deleted(studio, tmp_path):
    studio.restore((STORED / "1/therapy/records.sqlite").read_bytes())
    run("patients", "delete", "Mirtilla", "--yes")
    assert (left_in(tmp_path), safety_copies()[0].pseudonyms) == ([], ["Tulipano"])


@pytest.mark.parametrize("version", ["1", "2", "3", "4"])
def test_any_version_is_restored_and_the_safety_copy_can_be_gone_back_to_or_deleted(studio, version):
    studio.restore((STORED / version / "therapy/records.sqlite").read_bytes())
    with open_records() as records:
        assert records.attempts(records.patient("Girasole"))
        stories = records.materials(language("it")).stories().values()
        assert [story.title for story in stories] == ["La gita"] * (version != "1")
    assert "Mirtilla, Tulipano" in studio.get("/safe").text
    name = safety_copies()[0].path.name
    assert "Archivio ripristinato" in studio.post("/safe", copy=name).text
    studio.post("/safe", copy=name, delete=1)
    assert (pseudonyms(), [copy.pseudonyms for copy in safety_copies()]) == (["Mirtilla", "Tulipano"], [["Girasole"]])
    assert studio.post("/safe", copy="records.sqlite", delete=1).status_code == 404


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"un testo qualunque",
        (STORED / "1/therapy/records.sqlite").read_bytes()[:9000],
        (STORED / "2/therapy/records.sqlite").read_bytes()[:-100],
    ],
    ids=len,
)
def test_what_is_no_backup_changes_nothing(studio, content):
    assert "non è una copia dell'archivio" in studio.restore(content).text
    assert (pseudonyms(), safety_copies()) == (["Mirtilla", "Tulipano"], [])


def test_a_large_backup_is_never_whole_in_memory(studio, tmp_path):
    with open_records() as records, records._db as db:
        db.executemany("INSERT INTO pictures VALUES (NULL, 'it', 'x', '', 'image/png', zeroblob(?))", [[10**6]] * 30)
    tracemalloc.start()
    try:
        with (tmp_path / "copia").open("w+b") as file:
            shutil.copyfileobj(studio.backup(stream=True).raw, file)
            assert file.tell() > 30 * 10**6
            file.seek(0)
            assert studio.restore(file).status_code == 200
        assert tracemalloc.get_traced_memory()[1] < 10 * 10**6
    finally:
        tracemalloc.stop()


def test_a_restore_is_refused_beside_an_exercise_in_a_terminal(studio):
    backup = studio.backup().content
    with running("exercise", "naming", "Tulipano", "--pictures", 1, "--text", "--mute") as exercise:
        exercise.until("listening")
        assert "esercizio in corso" in studio.restore(backup).text
        exercise.type("un tavolo")
        exercise.until("attempt")
        exercise.process.wait()
    assert (safety_copies(), studio.restore(backup).status_code) == ([], 200)


def test_a_photograph_is_scaled_turned_upright_and_loses_its_tags(studio):
    tags = Image.Exif()
    tags[0x0112], tags[0x010F] = 6, "Telefono"  # turned a quarter, and its maker
    noise = np.random.default_rng(0).integers(0, 255, (300, 400, 3), np.uint8)
    Image.fromarray(noise).resize((4000, 3000)).save(photo := io.BytesIO(), "JPEG", quality=98, exif=tags)
    assert studio.post("/pictures?name=moka.jpg", photo.getvalue()).status_code == 200
    kept = studio.get("/pictures/1").content
    assert (Image.open(io.BytesIO(kept)).size, b"Telefono" in kept) == ((1200, 1600), False)
    assert len(kept) < len(photo.getvalue()) / 4
    assert "«moka.jpg» non è un'immagine" in studio.post("/pictures?name=moka.jpg", b"un testo").text


def test_a_scan_in_sixteen_bits_keeps_its_greys(studio):
    Image.fromarray(np.full((20, 20), 2**15, np.uint16)).save(scan := io.BytesIO(), "PNG")
    studio.post("/pictures?name=nebbia.png", scan.getvalue())
    assert Image.open(io.BytesIO(studio.get("/pictures/1").content)).getpixel((0, 0))[0] == pytest.approx(128, abs=3)


def test_the_studio_removes_what_a_kill_left():
    with scratch_file() as left, running("studio") as studio:
        studio.until("web")
        assert not left.exists()


def test_a_sentence_that_a_kill_left_half_rendered_goes_too(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(temporary := tmp_path / "temporary"))
    temporary.mkdir()
    render = f"import sys, {SystemVoice.__module__} as voices; "
    render += "voices.SystemVoice('it', [sys.executable, '-c', sys.argv[1]]).render('x', 99)"
    kill = "import json, psutil; open(json.loads(input())['file'], 'w').write('her words'); "
    kill += "psutil.Process().parent().kill()"
    subprocess.run([sys.executable, "-c", render, kill], check=False)
    assert len(list(temporary.rglob("*.wav"))) == 1
    run("patients", "add", "Girasole")
    run("patients", "delete", "Girasole", "--yes")
    assert list(temporary.iterdir()) == []
