import csv
import os
import queue
import shutil
import signal
import sqlite3
import stat
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import date, datetime
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pylangacq
import pytest
import requests
from msgspec.structs import replace
from playwright.sync_api import expect

from companion.decks.reading import default_deck
from companion.devices.room import Wishes
from companion.dialogue import host_runner
from companion.dialogue.inputs import Stamp, Stop, Typed
from companion.errors import Problem
from companion.prompts.replies import Leaving, Source
from companion.settings import Settings, load_settings
from companion.therapy.attempt import Heard, Review, Segment, Unit
from companion.therapy.exercises import sitting as exercises
from companion.therapy.exercises.naming import run_naming
from companion.therapy.exercises.retell import run_retell
from companion.therapy.exercises.span import run_span
from companion.therapy.marking.marks import score
from companion.therapy.marking.measures import measures, summary
from companion.therapy.marking.scoring import SCORER_BY_WORDS
from companion.therapy.planning import Planner
from companion.therapy.records.database import database_file
from companion.therapy.records.store import Patient, Visit, open_records
from companion.therapy.reports.chat import chat_transcript
from companion.therapy.reports.chronicle import Chronicle
from companion.therapy.story_files import find_story, read_story, shipped_stories
from companion.therapy.visit import run_exercise
from companion.wording import Wording
from speech.language.language import language
from tests.support import program
from tests.support.browser import TV, open_page, violations
from tests.support.clips import clip, encoded, folder_of, sound
from tests.support.program import run, running
from tests.support.studio import PICTURES
from tests.support.systems import not_on_windows, only_on_windows
from tests.support.table import Key, Sitting

ITALIAN = language("it")
STORY = find_story("1a", ITALIAN)
UNITS = [unit.text for unit in STORY.units]


@pytest.fixture
def records():
    with open_records() as opened:
        opened.add_patient(Patient(0, "Girasole"))
        yield opened


@pytest.fixture
def exercise(records):
    def exercise(run_it, lines=None, speech=None, cue_after=None):
        patient, table = records.patient("girasole"), Sitting(lines, speech, patience=3)
        exercise.table = table
        with suppress(Leaving):
            host_runner.run(
                table.dialogue,
                run_it(exercises.Sitting(table.dialogue, records, Visit(patient, date.today()), cue_after)),
            )
        return records.attempts(patient)

    return exercise


@pytest.fixture
def retell(exercise):
    return lambda *arguments, **options: exercise(lambda s: run_retell(s, STORY, False, None), *arguments, **options)[
        -1
    ]


def test_stories_in_three_levels_of_parallel_length():
    stories = {name: read_story(path, ITALIAN) for name, path in shipped_stories("it").items()}
    assert {name: len(story.units) for name, story in stories.items()} == {
        f"{n}{c}": u for n, u, letters in ((1, 6, "abcdefg"), (2, 10, "abcd"), (3, 15, "abcde")) for c in letters
    }
    assert all(unit.keyword and unit.category for story in stories.values() for unit in story.units)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_story_from_any_editor(tmp_path, encoding):
    (path := tmp_path / "La città.txt").write_bytes(
        "1. Niccolò va in *città* | un posto\r\n\r\n- e compra un ombrello  \r\n".encode(encoding)
    )
    story = read_story(path, ITALIAN)
    assert (story.title, story.units) == (
        "La città",
        (Unit("Niccolò va in città", "città", "un posto"), Unit("e compra un ombrello", "ombrello")),
    )


def test_each_visit_gets_a_parallel_story(records, retell):
    retell([UNITS[0]])
    planner = Planner(Chronicle(records, records.patient("Girasole")), records.materials(ITALIAN), Wording("it"), 0)
    assert planner.story_of_level(1, "test").title == "La palla di Paolo"


def test_units_are_marked_and_measured(retell):
    attempt = retell(
        [f"{UNITS[0]}. Il vento le ha portato via il cappello. {UNITS[3]}. {UNITS[5]}. Sua zia guidava un trattore."]
    )
    assert attempt.scores.free == ("verbatim", "reworded", "omitted", "verbatim", "omitted", "verbatim")
    found = measures(attempt, [attempt])
    assert (found.recalled, found.intrusions, found.first_third, found.middle_third, found.last_third) == (
        4,
        1,
        100,
        50,
        50,
    )
    assert (found.words, found.different_words, found.utterance_length, found.words_a_minute) == (28, 27, 5.6, None)


def test_cues_grow_stronger_are_logged_and_score_apart(retell):
    attempt = retell([f"{UNITS[0]} aiutami", "aiutami", "aiutami", "aiutami", f"{UNITS[1]}, aiutami", "ho finito"])
    assert [(cue.unit, cue.kind) for cue in attempt.heard.cues] == [
        (1, "category"),
        (1, "syllable"),
        (1, "card"),
        (1, "whole"),
        (2, "category"),
    ]
    assert "«ca»" in attempt.heard.cues[1].text
    assert (attempt.recalled, attempt.scores.cued[:3]) == (1, (None, "verbatim", "omitted"))


def test_a_cue_comes_after_the_set_wait(retell):
    attempt = retell(speech=[" ".join(UNITS[:5]), UNITS[5]], cue_after=6)
    assert [(cue.unit, cue.requested) for cue in attempt.heard.cues] == [(5, False)]
    assert attempt.scores.cued[5] == "verbatim"


def test_a_twenty_second_block_in_mid_sentence_ends_nothing_and_is_timed(retell):
    attempt = retell(speech=[(2, "Marta passeggia", 20, f"sulla spiaggia {' '.join(UNITS[1:])}")])
    found = measures(attempt, [attempt])
    assert (found.recalled, found.pauses, found.time_to_start) == (6, 1, 3.1)
    assert found.words_a_minute == pytest.approx(60 * 33 / (33 * 0.4 + 20), abs=0.1)


def test_the_therapists_words_do_not_count(retell):
    spoken = retell(speech=[(UNITS[0], -0.2, Key("t")), (UNITS[1], -0.2, Key("t")), f"{UNITS[2]}, ho finito"])
    typed = retell([f"{UNITS[0]}...", f"T: {UNITS[1]}", UNITS[2]])
    for attempt in (spoken, typed):
        assert [segment.speaker for segment in attempt.segments] == ["patient", "therapist", "patient"]
        assert attempt.scores.free[:3] == ("verbatim", "omitted", "verbatim")


def test_span_grows_while_recall_holds(exercise):
    pieces = []

    def patient(_):
        lines = exercise.table.all("say", "text")
        if "La tua carta" in lines[-1]:
            pieces.append(f"e chiamò {lines[-1].partition(': ')[2]}")
            return pieces[-1]
        pieces.extend(line.partition("io. ")[2] for line in lines[-2:] if "io. " in line)
        return " ".join(pieces if len(pieces) < 5 else pieces[1:])

    attempts = exercise(lambda sitting: run_span(sitting, default_deck("it"), 1, 12), patient)
    assert ([len(attempt.heard.units) for attempt in attempts], summary(attempts).span) == ([1, 2, 3, 4, 5], 4)


def test_a_childs_words_are_pieces_of_a_span_and_are_never_doubted(exercise):
    def span(sitting):
        return run_span(sitting, default_deck("it"), 1, 4)

    def mine(number):
        return [line.partition("io. ")[2] for line in exercise.table.all("say", "text") if "io. " in line][number]

    def patient():
        yield mine(0)
        yield from ("bimba tova orologio", "sì", f"{mine(0)} bimba tova orologio, ho finito")
        yield f"{mine(0)} bimba tova orologio {mine(1)}"
        yield from ("gufo vola", "gufo vola", "sì", f"{mine(0)} bimba tova orologio {mine(1)} dufo vola, ho finito")

    attempts = exercise(span, speech=patient())
    assert [unit.text for unit in attempts[-1].heard.units[1::2]] == ["bimba tova orologio", "gufo vola"]
    assert (summary(attempts).span, "Dicevi a me" in exercise.table.said) == (4, False)


@pytest.mark.parametrize(("noted", "mark"), [((), "uncertain"), (("fronting", "stopping"), "verbatim")])
def test_a_span_is_heard_through_the_patients_patterns(noted, mark):
    units = Unit("Ecco la casa", "casa"), Unit("Poi la strega vola", "strega")
    said = Segment("Ecco la tata. Poi la stega vola")
    scores = score(Heard("span", "", datetime.now(), "it", "normal", units, (said,), patterns=noted), Review())
    assert (scores.free, "stega" in scores.heard[1]) == ((mark, "verbatim"), True)


def test_patterns_are_noted_and_stay_with_each_attempt(records, retell):
    assert "fronting, backing" in run("patients", "set", "Girasole", "--patterns", "frontin", status=1).stderr
    run("patients", "set", "Girasole", "--patterns", "liquids, Fronting")
    assert "anteriorizzazione" in run("patients", "list").stdout
    attempt = retell([UNITS[0]])
    run("patients", "set", "Girasole", "--patterns", "none")
    assert records.patient("Girasole").patterns == ()
    assert records.attempt(attempt.id).heard.patterns == ("fronting", "liquids")


@pytest.mark.parametrize("pause", [("pausa",), (Key("p"),)])
def test_speech_before_a_pause_keeps_its_times(retell, pause):
    attempt = retell(speech=[(2, UNITS[0], 3, *pause), (60, "riprendi"), f"{UNITS[1]}, ho finito"])
    assert [(segment.text.strip(","), segment.start) for segment in attempt.segments] == [
        (UNITS[0], pytest.approx(3.1)),
        (UNITS[1], pytest.approx(5.8, abs=0.2)),
    ]
    assert measures(attempt, [attempt]).pauses == 0


def test_naming_has_accuracy_and_time(exercise):
    attempts = exercise(lambda sitting: run_naming(sitting, PICTURES[:2]), speech=[(1, "non saprei"), ()])
    assert ([attempt.scores.free for attempt in attempts], summary(attempts).naming) == ([("omitted",)] * 2, 0)
    name = attempts[0].heard.units[0].keyword
    attempts = exercise(lambda sitting: run_naming(sitting, PICTURES[:1]), speech=[(1.5, f"è un {name}")])
    assert (summary(attempts[2:]).naming, summary(attempts[2:]).naming_time) == (100, 2.6)


@pytest.mark.parametrize("level", ["gentle", "normal"])
@pytest.mark.parametrize(
    ("story", "said"),
    [
        ("1a", "Marta passeggia in montagna. Il vento le porta via la sciarpa. Un gatto nero lo rincorre."),
        ("1a", "Ieri sono andato al mercato con mia moglie e poi siamo tornati a casa insieme"),
        (
            "2a",
            "martedì il macellaio chiude il negozio la luce è accesa non trova la candela "
            "un ladro rompe la vetrina beve il latte i clienti non trovano niente",
        ),
    ],
)
def test_wrong_facts_earn_nothing_at_any_level(story, said, level):
    heard = Heard("retell", "", datetime.now(), "it", level, find_story(story, ITALIAN).units, (Segment(said),))
    assert set(score(heard, Review()).free) <= {"omitted", "uncertain"}


def test_stored_marks_stay_until_the_therapist_asks_to_rescore(home):
    shutil.copytree(Path(__file__).parents[1] / "stored" / "1", home)
    with open_records() as records:
        for before in records.attempts(records.patient("Girasole")):
            records.review(before, replace(before.review, note="vista", is_checked=True))
            assert (records.attempt(before.id).scores, before.scores.scorer) == (before.scores, 1)
            records.rescore(records.attempt(before.id))
            assert records.attempt(before.id).scores.scorer == SCORER_BY_WORDS


def test_the_delay_survives_closing_the_program_and_a_correction_rescores_retention(records):
    quiet = "--text", "--mute"
    run(
        "exercise",
        "retell",
        "Girasole",
        "--story",
        "1a",
        "--second-reading",
        *quiet,
        lines=[UNITS[0], ". ".join(UNITS[:4])],
    )
    assert (
        "Mancano 10 minuti"
        in run("exercise", "delayed", "Girasole", *quiet, lines=["boh", "avanti", ". ".join(UNITS[:3])]).stdout
    )
    assert "nessun ricordo differito" in run("exercise", "delayed", "Girasole", status=1).stderr

    def retention():
        attempts = records.attempts(records.patient("Girasole"))
        return measures(attempts[2], attempts).retention

    assert retention() == 75
    records.review(records.attempt(2), Review(free={4: "reworded"}))
    assert (retention(), records.attempt(2).machine_scores.free[4]) == (60, "omitted")


def test_an_exercise_runs_from_any_thread_with_no_command_line(records):
    opened, shown = queue.SimpleQueue(), queue.SimpleQueue()

    @contextmanager
    def front_end(dialogue):
        opened.put(dialogue.channels.inbox)
        yield

    wishes = Wishes(text=True, mute=True, display=SimpleNamespace(show=shown.put), attachments=[front_end])
    with ThreadPoolExecutor(1) as thread:
        naming = thread.submit(run_exercise, "Girasole", lambda s: run_naming(s, PICTURES[:2]), Settings(), wishes)
        inbox = opened.get(timeout=30)
        inbox.put(Typed("la giraffa", Stamp(Source.PAGE, inbox.now(), None)))
        inbox.put(Stop())
        naming.result(30)
    assert [attempt.scores.free for attempt in records.attempts(records.patient("Girasole"))] == [("verbatim",)]


def test_a_change_of_rate_is_the_patients_and_not_the_households(records):
    before = records.patient("Girasole").rate
    run("exercise", "retell", "Girasole", "--text", "--mute", lines=["più lento"])
    assert (records.patient("Girasole").rate, load_settings().rate) == (before - 25, Settings().rate)


@not_on_windows("it has no SIGHUP")
def test_closing_the_terminal_keeps_the_attempt(records):
    with running("exercise", "retell", "Girasole", "--story", "1a", "--text", "--mute") as exercise:
        exercise.type(f"{UNITS[0]}...")
        exercise.until("heard")
        exercise.process.send_signal(signal.SIGHUP)
        assert exercise.process.wait() == 0
    assert records.attempts(records.patient("Girasole"))[0].recalled == 1


AS_WINDOWS_CLOSES_IT = """
import os, sys, threading, time
from companion.cli import main, on_windows

def close_when_told():
    while not os.path.exists(os.environ["CANTASTORIE_HOME"] + "/close"):
        time.sleep(0.05)
    on_windows._CONSOLE_HANDLER(on_windows.CONSOLE_CLOSED)
    os._exit(1)

on_windows.GRACE_S = 60
threading.Thread(target=close_when_told, daemon=True).start()
main()
"""


@only_on_windows("elsewhere it is SIGHUP")
def test_closing_the_console_keeps_the_attempt(records, home):
    command = [sys.executable, "-c", AS_WINDOWS_CLOSES_IT]
    with running("exercise", "retell", "Girasole", "--story", "1a", "--text", "--mute", command=command) as exercise:
        exercise.type(f"{UNITS[0]}...")
        exercise.until("heard")
        (home / "close").touch()
        assert exercise.process.wait() == 0
    assert records.attempts(records.patient("Girasole"))[0].recalled == 1


def test_leaving_in_mid_sentence_keeps_what_was_heard(retell):
    assert retell(speech=[(UNITS[0], 2, Stop())]).recalled == 1


def test_deletion_leaves_no_text_and_patients_are_never_in_games(records, retell, home):
    records.add_patient(Patient(0, "Tulipano"))
    records.review(retell(["Marta vide un ornitorinco"]), Review(note="sillabazione"))
    assert [path.name for path in home.rglob("*") if path.is_file()] == ["records.sqlite"]
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (database_file(), database_file().parent)]
    assert modes == [0o600, 0o700] or sys.platform == "win32"
    assert "Non ho cancellato" in run("patients", "delete", "Girasole", status=1).stderr
    assert b"ornitorinco" in database_file().read_bytes()
    run("patients", "delete", "Girasole", "--yes")
    left = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file()).lower()
    assert [word in left for word in (b"ornitorinco", b"sillabazione", b"girasole", b"tulipano")] == [False] * 3 + [
        True
    ]


def test_newer_or_damaged_records_are_named_and_left_alone(records):
    sqlite3.connect(database_file()).execute("PRAGMA user_version = 99").close()
    with pytest.raises(Problem, match="newer_version"), open_records():
        pass
    database_file().write_bytes(b"rotto" * 100)
    assert "Non riesco a usare l'archivio" in run("patients", status=1).stderr


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_patient_deleted_in_mid_exercise_is_named(records, retell):
    heard, patient = retell([UNITS[0]]).heard, records.patient("Girasole")
    records.erase(patient.pseudonym)
    with pytest.raises(Problem, match="patient_was_deleted"):
        records.add_attempt(Visit(patient, date.today()), heard)


def test_visits_go_by_date(records, retell):
    heard, patient = retell([UNITS[0]]).heard, records.patient("Girasole")
    records.add_attempt(Visit(patient, date(2020, 3, 2)), heard)
    assert list(records.visits(patient)) == [2, 1]


def test_chat_keeps_names_numbers_and_an_unanswered_cue(retell):
    attempt = retell(["Poi Marta vede l'albero con 1.000 mele aiutami", "ho finito"])
    lines = chat_transcript(date.today(), [attempt], Wording("it")).decode().splitlines()
    assert lines[-3:-1] == [
        "*PAR:\tpoi Marta vede l' albero con mille mele .",
        f"@Comment:\t{attempt.heard.cues[0].text}",
    ]


@not_on_windows("it cannot fork")
def test_a_kill_in_mid_write_loses_no_finished_attempt(records, retell):
    heard, chance, finished = retell([UNITS[0]]).heard, Random(0), 1
    for _ in range(15):
        reading, writing = os.pipe()
        if (child := os.fork()) == 0:
            with open_records() as own:
                while own.add_attempt(Visit(own.patient("Girasole"), date.today(), is_new=True), heard):
                    os.write(writing, b".")
        os.close(writing)
        finished += len(os.read(reading, 1))
        time.sleep(chance.random() * 0.03)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        finished += len(os.read(reading, 9999))
        os.close(reading)
        patient = records.patient("Girasole")
        assert finished <= len(records.attempts(patient)) == len(records.visits(patient))


def test_records_in_format_1_open_whole(home):
    shutil.copytree(Path(__file__).parents[1] / "stored" / "1", home)
    run("patients", "export", "Girasole", folder := home / "export")
    now, then = ((where / "units.csv").read_text(encoding="utf-8").splitlines() for where in (folder, home))
    assert [row[: len(before)] for row, before in zip(now, then, strict=True)] == then  # columns were added at the end


@pytest.mark.slow
def test_three_visits_from_recorded_speech_with_a_correction_to_report_csv_and_chat(
    parakeet_folder, chromium, tmp_path
):
    name, engine = "=Nicò", ("--engine", "parakeet")
    run("patients", "add", name, "--keep-audio")
    (phone := tmp_path / "dal telefono").mkdir()
    encoded(phone / "b.m4a", sound("retell-poor"), "aac")
    (phone / "a.m4a").write_text("rotto")
    scored = run("exercise", "score", name, phone, "--story", "1a", "--date", "2020-03-02", *engine, status=1)
    assert "a.m4a non è un file audio" in scored.stderr and "[2/2]" in scored.stderr
    run("exercise", "score", name, clip("retell-fair"), "--story", "1a", "--date", "2020-03-09", *engine)
    run(
        "exercise",
        "retell",
        name,
        "--story",
        "1a",
        "--delay",
        0,
        "--mute",
        "--audio",
        folder_of(tmp_path / "now", ["retell-whole"]),
        *engine,
    )
    run("exercise", "delayed", name, "--mute", "--audio", folder_of(tmp_path / "later", ["retell-poor"]), *engine)

    with running("studio") as review:
        url = review.until("web")["url"]
        assert (
            url.startswith("http://127.0.0.1:")
            and requests.get(url.partition("?")[0] + "patients/1").status_code == 403
        )
        page = open_page(chromium, url, TV)
        assert violations(page) == []
        page.get_by_role("link", name=name, exact=True).click()
        assert violations(page) == []
        page.get_by_role("link", name="ricordo immediato").last.click()
        page.wait_for_function("() => document.querySelector('audio').duration > 2")
        phrase = page.get_by_role("textbox", name="Frase").last
        phrase.fill(f"{phrase.input_value().rstrip('.')}. Un cane nero lo rincorre 3 volte.")
        page.get_by_label("Nota").fill("=1+1 <b>stanco</b>")
        page.get_by_role("button", name="Salva e ricalcola").click()
        expect(page.locator(".mark.verbatim")).to_have_count(3)
        expect(page.get_by_text("In origine: omessa")).to_be_visible()
        assert violations(page) == []
        page.goto(url.partition("?")[0] + "patients/1/visits/1")
        expect(page.get_by_text("=1+1 <b>stanco</b>")).to_be_visible()
        expect(page.get_by_role("contentinfo")).to_contain_text("non un test diagnostico")
        assert violations(page) == []

    run("patients", "export", name, folder := tmp_path / "export")
    assert {stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()} == {0o600} or sys.platform == "win32"
    assert (folder / "attempts.csv").read_bytes().startswith(b"\xef\xbb\xbfPaziente;")
    with (folder / "attempts.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter=";"))
    # Counted from the texts in recordings/phrases.txt: 4 + 7 words, then 5, 5, 6 and 6.
    assert [(row["Seduta"], row["Ricordate"], row["Parole"]) for row in rows] == [
        ("1", "3", "18"),
        ("2", "4", "22"),
        ("3", "6", "33"),
        ("3", "2", "11"),
    ]
    assert [row["Ritenzione (%)"] for row in rows] == ["", "", "", "33,3"]
    assert [rows[1][f"{part} (%)"] for part in ("Primo terzo", "Terzo centrale", "Ultimo terzo")] == [
        "100,0",
        "50,0",
        "50,0",
    ]
    assert (rows[0]["Paziente"], rows[0]["Nota"][:2], "cane" in rows[0]["Trascrizione automatica"]) == (
        "'=Nicò",
        "'=",
        False,
    )
    words = [word for word in pylangacq.read_chat(str(folder / "visit-1.cha")).words() if word not in ".?!"]
    assert (len(words), words[-2:]) == (18, ["tre", "volte"])
    assert (folder / "visit-3.html").read_text(encoding="utf-8").count("<circle") == 4
    assert program.records("stories") == []
