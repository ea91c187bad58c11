"""Files that travel, and what else the studio's pages must do, over HTTP."""

import io
import os
import shutil
import time
from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest
from PIL import Image

from companion.decks import photographs  # noqa: F401  # so that Pillow can save a HEIC
from companion.decks.deck import Picture
from companion.dialogue import host_runner
from companion.prompts.replies import Leaving
from companion.therapy.exercises.picking import all_pictures, by_key
from companion.therapy.exercises.sitting import Sitting
from companion.therapy.homework.at_home import open_homework, run_homework, weeks
from companion.therapy.homework.in_the_studio import take_results
from companion.therapy.marking.naming.responses import response_to
from companion.therapy.records.database import database_file
from companion.therapy.records.photographs import in_usual_case, name_in
from companion.therapy.records.safety_copies import safety_copies
from companion.therapy.records.store import Visit, open_records
from companion.therapy.reports.chronicle import Chronicle
from speech.language.language import language
from tests.support import table
from tests.support.program import records, run
from tests.support.studio import open_studio

STORED = Path(__file__).parents[1] / "stored"
WORDS = "gatto luna perché"


@pytest.fixture
def studio(monkeypatch, tmp_path, request):
    monkeypatch.setenv("CANTASTORIE_MODELS", str(tmp_path / "no models"))
    with open_studio(**getattr(request, "param", {})) as therapist:
        therapist.post("/", pseudonym="Leo", age="child")
        yield therapist


def photograph(kind="HEIF", colour="red"):
    Image.new("RGB", (64, 48), colour).save(saved := io.BytesIO(), kind)
    return saved.getvalue()


def practise(lines=None, speech=None):
    sitting = table.Sitting(lines, speech, patience=3)
    with open_records(at_home=True) as home, suppress(Leaving):
        (week,) = weeks(home)
        visit = Visit(week.patient, date.today(), homework=week.homework.id)
        host_runner.run(
            sitting.dialogue, run_homework(Sitting(sitting.dialogue, home, visit, mode="practice"), week.homework)
        )
    return sitting


def chronicle(name="Leo"):
    with open_records() as opened:
        return Chronicle(opened, opened.patient(name))


def test_a_homework_goes_home_and_its_results_come_back_once(studio):
    studio.upload("/pictures", photograph(), name="01_Tazza blu.HEIC")
    homework = studio.post("/patients/1/homework", word="tazza blu #1", retell="1a", words=WORDS).content
    assert homework.startswith(b"age-encryption.org/v1") and b"tazza" not in homework
    assert "non si apre con queste parole" in studio.upload("/home/open", homework, "gatto luna sole").text
    assert "danneggiato o incompleto" in studio.upload("/home/open", homework[:-9], WORDS).text
    assert "non è un file di compiti" in studio.upload("/home/open", b"ciao", WORDS).text
    assert "/begin" not in studio.get("/home").text
    assert studio.upload("/home/open", homework, " Gatto, LUNA-perche'").status_code == 200
    assert "A domani" in practise(["la tazza", "Marta passeggia sulla spiaggia", *["boh"] * 13]).said
    assert chronicle().attempts == []

    results = studio.get("/home/1/results").content
    assert "contiene i compiti" in studio.upload("/patients/1/results", homework).text
    assert "3 prove nuove" in studio.upload("/patients/1/results", results).text
    assert [one.series for one in chronicle().attempts] == [1, 2, 2] and chronicle().at_home == {1}
    studio.post("/patients/1/attempts/1", delete="1")
    before = database_file().read_bytes()
    assert "non è cambiato niente" in studio.upload("/patients/1/results", results).text
    assert database_file().read_bytes() == before

    studio.post("/", pseudonym="Ada")
    assert "i risultati di Leo" in studio.upload("/patients/2/results", results, WORDS).text
    studio.begin_visit(exercise="naming", pictures=1).finish("boh")
    assert chronicle().with_her.keys() == {2} and "senza supervisione" in studio.get("/patients/1/visits/1").text
    studio.post("/home/1/begin")
    while (view := studio.get("/home/state").json())["running"]:
        time.sleep(0.05)
    assert "devo poter ascoltare" in view["line"]
    studio.post("/patients/1/delete", pseudonym="Leo")
    assert b"Marta" not in database_file(at_home=True).read_bytes()


def test_the_stored_files_open_and_an_empty_room_records_nothing(home):
    shutil.copytree(STORED / "homework", home)
    with open_records(at_home=True) as opened:
        homework = open_homework(opened, home / "homework.age", "", WORDS)
    assert [unit.text for unit in homework.words] == ["leone", "tazza"] and len(homework.images) == 1
    assert "Mi fermo qui" in practise(speech=[()] * 9).said
    with open_records(at_home=True) as opened:
        assert weeks(opened)[0].attempts == []
    with open_records() as opened:
        assert take_results(opened, opened.patient("Leo"), home / "results.age", "") == (3, 3)
    assert [one.scores.helped_by for one in chronicle().attempts[-3:]] == [("category",), ("none",), ("none",)]
    assert [one.standings[0].counted.right for one in chronicle().goals.values()] == [1]


def test_a_stored_backup_is_restored_by_its_passphrase_alone(studio):
    backup, before = (STORED / "homework/backup.zip").read_bytes(), database_file().read_bytes()
    assert "scrivi la sua frase segreta" in studio.restore(backup, "").text
    assert "non si apre con questa frase" in studio.restore(backup, "un'altra frase").text
    middle = len(backup) // 2
    for damaged in (backup[:middle], backup[:middle] + bytes([backup[middle] ^ 1]) + backup[middle + 1 :]):
        assert "danneggiato o incompleto" in studio.restore(damaged).text
    assert (database_file().read_bytes(), safety_copies(), b"leone" in backup) == (before, [], False)
    assert studio.restore(backup).status_code == 200 and chronicle().goals
    assert "almeno 10" in studio.post("/backup", passphrase="corta", again="corta").text
    assert "diverse" in studio.post("/backup", passphrase="una frase lunga", again="una frase lungo").text


def test_an_older_safety_copy_outlives_the_deletion_of_a_patient(studio):
    shutil.copy(STORED / "1/therapy/records.sqlite", database_file().with_name("before-2026-01-01-000000.sqlite"))
    studio.post("/patients/1/delete", pseudonym="Leo")
    assert [copy.pseudonyms for copy in safety_copies()] == [["Girasole"]]


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("03_Tazza blu (2).jpg", "tazza blu"),
        ("caffe\u0300.HEIC", "caffè"),
        ("TAZZA.JPG", "tazza"),
        ("Stella.jpg", "stella"),
        ("Giulia.jpg", "Giulia"),
        ("Zia Maria.jpg", "zia Maria"),
        ("IMG_2041.HEIC", ""),
        ("PXL_20260301_101500123.MP.jpg", ""),
        ("WhatsApp Image 2026-03-01 at 10.15.00.jpeg", ""),
        ("5D2A7F1C-93BE-4C0A.jpeg", ""),
    ],
)
def test_a_file_may_name_its_picture(file, name):
    assert in_usual_case(name_in(file, language("it")), language("it")) == name


def test_a_photograph_is_kept_once_and_is_not_shown_before_it_has_a_name(studio):
    for _ in range(2):
        assert studio.upload("/pictures", photograph(), name="IMG_1.jpg").status_code == 200
    assert studio.get("/materials").text.count('name="word-') == 1
    assert "Nessuna figura" in studio.post("/patients/1/visit", exercise="naming", kind="own").text
    studio.post("/described", {"word-1": "Moka", "cue-1": "ci si fa il caffè"})
    assert studio.begin_visit(exercise="naming", kind="own").state["units"][0]["text"] == "moka"


def test_the_plan_keeps_its_choices_and_a_visit_can_be_gone_back_to(studio):
    page = studio.post(
        "/patients/1/visit", exercise=["span", "naming"], sound="xkq", longest=7, span_mode="practice"
    ).text
    assert all(
        kept in page for kept in ('value="span" checked', 'value="7"', 'name="span_mode" value="practice" checked')
    )
    window = studio.begin_visit(exercise=["naming", "span"], pictures=1)
    studio.post("/", pseudonym="Ada")
    assert "esercizio in corso con Leo" in studio.get("/patients/2/visit").text
    assert "esercizio in corso con Leo" in studio.post("/patients/2/visit", proposed=1).text
    window.press("cue", "boh")
    window.finish("detto dopo")
    assert "Seduta in corso: Leo" in studio.get("/").text
    assert "detto dopo" in studio.get("/patients/1/visits/1").text


def test_notes_keep_their_lines_and_lose_their_escapes(studio):
    studio.begin_visit(exercise="naming", pictures=1).finish("boh")
    studio.post("/patients/1/attempts/1", note="una\r\ndue\x1b")
    studio.post("/patients/1/visits/1/note", note="tre\r\n\x1bquattro")
    report = studio.get("/patients/1/visits/1").text
    assert "una\ndue" in report and "tre\nquattro" in report and "\x1b" not in report
    assert (
        "non c'è più" in studio.get("/patients/9").text and "non c'è più" in studio.get("/patients/1/attempts/9").text
    )


@pytest.mark.parametrize("version", ["1", "4", "homework"])
def test_records_that_cannot_be_written_can_be_read(home, tmp_path, monkeypatch, version):
    shutil.copytree(STORED / version, home)
    before = database_file().read_bytes()
    monkeypatch.setattr(os, "access", lambda path, mode: home not in Path(path).parents or mode != os.W_OK)
    run("patients", "export", records("patients", "list")[0]["pseudonym"], tmp_path / "export")
    assert "readonly" in run("patients", "add", "Ada", status=1).stderr and database_file().read_bytes() == before


def test_every_open_goal_is_proposed_and_a_lost_target_is_named(studio):
    studio.upload("/pictures", photograph(), name="tazza blu.heic")
    for other in ("gatto", "tazza blu #1"):
        studio.post("/patients/1/goals", word=["cane", other], right=1, out_of=2)
    assert studio.get("/patients/1").text.count("di controllo") == 2
    studio.post("/described", {"word-1": "tazzina", "before-word-1": "tazza blu"})
    assert "la proposta li salta: tazza blu" in studio.get("/patients/1").text


def test_a_photograph_never_stands_in_for_another_picture_of_its_name(studio):
    studio.post("/patients/1/goals", word=["cane"], right=1, out_of=1)
    studio.upload("/pictures", photograph(), name="cane.heic")
    page = studio.get("/patients/1/homework").text
    assert 'value="cane" checked' in page and 'value="cane #1">' in page
    with open_records() as records:
        pictures = by_key(all_pictures(records.materials(language("it"))))
    assert [bool(pictures[key].unit.image) for key in ("cane", "cane #1")] == [False, True]


def test_the_report_tells_her_photograph_from_our_picture_of_the_same_name(studio):
    studio.upload("/pictures", photograph(), name="cane.heic")
    studio.begin_visit(exercise="naming", kind="own").finish("cane")
    assert "<td>cane #1</td>" in studio.get("/patients/1/visits/1").text


@pytest.mark.parametrize(
    ("name", "question"),
    [("nonna Pina", "Chi è?"), ("Marco", "Chi è?"), ("Fido", "Come si chiama?"), ("casa di Marco", "Che cos'è?")],
)
def test_her_photograph_keeps_the_case_that_she_insists_on_and_is_asked_about_fitly(studio, name, question):
    studio.upload("/pictures", photograph(), name=f"{name}.heic")
    studio.post("/described", {"word-1": name})
    state = studio.begin_visit(exercise="naming", kind="own").state
    assert state["units"][0]["text"] == name and question in str(state)


def test_discarded_practice_keeps_no_words_and_the_test_after_it_is_said_not_to_count(studio):
    studio.post("/patients/1/goals", word=["ombrello"], right=1, out_of=1)
    window = studio.begin_visit(exercise="naming", sound="omb", naming_mode="practice")
    window.press("finished", "un bastone")
    window.until(lambda state: "Pensa a questo" in str(state))
    window.do("discard")
    window.until(lambda state: not state["running"])
    studio.begin_visit(exercise="naming", sound="omb").finish("ombrello")
    report = studio.get("/patients/1/visits/1").text
    assert "Della seduta 1 non conta" in report and "1/1 ✓" not in report
    with open_records() as records:
        practice, _ = records.attempts(records.patient("Leo"))
    assert practice.review.is_excluded and not practice.segments


@pytest.mark.parametrize(
    "story", [{"exercise": "retell", "story": "1a"}, {"exercise": "pictures", "picture_story": "child-1"}]
)
@pytest.mark.parametrize("studio", [{"timers": 5}], indirect=True)
def test_a_story_that_is_stopped_while_it_is_read_has_been_practised(studio, story):
    window = studio.begin_visit(
        **story, retell_mode="practice", pictures_mode="practice", is_ready=lambda state: "Ho letto" in str(state)
    )
    window.do("stop")
    window.until(lambda state: not state["running"])
    with open_records() as records:
        (practice,) = records.attempts(records.patient("Leo"))
    assert practice.review.is_excluded and practice.heard.mode == "practice"


def test_the_report_says_what_is_to_check_and_what_was_skipped(studio):
    studio.begin_visit(exercise="naming", sound="omb").finish("impermeabile")
    window = studio.begin_visit(exercise="retell", story="1a", retell_mode="practice")
    window.press("skip")
    window.until(lambda state: not state["running"])
    report = studio.get("/patients/1/visits/1").text
    assert "<small>da controllare</small>" in report and "Senza risposta." in report and "1. Marta" not in report


def test_a_goals_controls_are_marked_where_homework_is_picked(studio):
    studio.post("/patients/1/goals", word=["cane"], right=1, out_of=1)
    assert studio.get("/patients/1/homework").text.count("di controllo: da non allenare") == 5


def test_no_two_stories_share_a_title(studio):
    assert "già una storia" in studio.post("/stories", title="il cappello di Marta", units="Uno due\nTre quattro").text
    for _ in range(2):
        page = studio.post("/stories", title="", units="Uno due\nTre quattro").text
    assert (
        "Senza titolo 2" in page
        and studio.post("/stories/1", title="Senza titolo", units="Uno\nDue").status_code == 200
    )


@pytest.mark.parametrize(("name", "said", "is_named"), [("zia Maria", "Maria", True), ("tazza rosa", "rosa", False)])
def test_a_relative_in_her_photograph_goes_by_the_first_name_too(name, said, is_named):
    with open_records() as records:
        (unit,) = records.materials(language("it")).units_of([Picture(name, "")])
    assert (response_to(language("it"), unit, said) == "synonym") == is_named
