"""Which homework a home keeps, and what it sends back. The files are not encrypted here, which takes seconds."""

from contextlib import suppress
from datetime import date, datetime, timedelta

import msgspec
import pytest
import time_machine

from companion.dialogue import host_runner
from companion.errors import Problem
from companion.prompts.replies import Leaving
from companion.therapy.attempt import Heard, Segment
from companion.therapy.exercises.sitting import Sitting
from companion.therapy.homework import at_home, files
from companion.therapy.homework.at_home import open_homework, results_of, run_homework, weeks
from companion.therapy.homework.in_the_studio import make_homework, take_results
from companion.therapy.homework_format import Results
from companion.therapy.records.deletion import delete_patient
from companion.therapy.records.store import Patient, Visit, open_records
from companion.therapy.reports.chat import chat_transcript
from companion.wording import Wording
from speech.language.language import language
from tests.support import table

WORDS = "gatto luna sole"


@pytest.fixture(autouse=True)
def no_lock(monkeypatch):
    monkeypatch.setattr(files, "locked", lambda content, _: content)
    monkeypatch.setattr(files, "unlocked", lambda content, *_: content)


@pytest.fixture
def studio():
    with open_records() as records:
        records.add_patient(Patient(0, "Leo", keep_audio=True))
        yield records


@pytest.fixture
def family():
    with open_records(at_home=True) as records:
        yield records


@pytest.fixture
def give(studio, tmp_path):
    def made(*words, stories=()):
        patient, path = studio.patient("Leo"), tmp_path / f"{'-'.join([*words, *stories])}.age"
        materials = studio.materials(language("it"))
        path.write_bytes(make_homework(studio, materials, patient, words, dict.fromkeys(stories, False), WORDS))
        return path

    return made


def practise(family, week, *lines, speech=None):
    room = table.Sitting(list(lines) or None, speech, patience=3)
    dialogue = room.dialogue
    sitting = Sitting(dialogue, family, Visit(week.patient, date.today(), homework=week.homework.id), mode="practice")
    with suppress(Leaving):
        host_runner.run(dialogue, run_homework(sitting, week.homework))
    return room.said


def sent(family, week):
    return msgspec.json.decode(results_of(family, week), type=Results)


def test_two_patients_of_one_pseudonym_are_kept_apart(studio, family, give, tmp_path):
    open_homework(family, give("gatto"), "", WORDS)
    studio.erase("Leo")
    studio.add_patient(Patient(0, "leo"))
    open_homework(family, give("cane"), "", WORDS)
    for week in weeks(family):
        practise(family, week, week.homework.words[0].text)
    first, second = weeks(family)
    assert (first.patient.pseudonym, second.patient.pseudonym) == ("Leo", "leo (2)")
    assert [[one.heard.item for one in sent(family, week).attempts] for week in (first, second)] == [
        ["gatto"],
        ["cane"],
    ]
    (path := tmp_path / "results.age").write_bytes(results_of(family, second))
    assert take_results(studio, studio.patient("leo"), path, "") == (1, 1)
    delete_patient(studio, "leo")
    assert weeks(family) == []


def test_a_homework_that_was_corrected_on_the_same_day_stays(family, give):
    mistaken, corrected = give("gatto"), give("cane")
    open_homework(family, corrected, "", WORDS)
    with pytest.raises(Problem, match="newer_homework_here"):
        open_homework(family, mistaken, "", WORDS)
    open_homework(family, corrected, "", "")
    assert [week.homework.words[0].text for week in weeks(family)] == ["cane"]


def test_a_restore_does_not_make_a_new_homework_the_older_one(studio, family, give):
    open_homework(family, give("gatto"), "", WORDS)
    kept = studio.plans.homework(1)
    for word in ("cane", "topo"):
        open_homework(family, give(word), "", WORDS)
    with studio.plans.db as db:
        db.execute("DELETE FROM homework WHERE id != ?", (kept[0][0].id,))
    with time_machine.travel(datetime.now().astimezone() + timedelta(minutes=1)):
        open_homework(family, give("luna"), "", WORDS)
    assert [week.homework.words[0].text for week in weeks(family)] == ["luna"]


def test_sound_goes_back_as_far_as_it_fits_and_only_while_she_wants_it(studio, family, give, monkeypatch):
    homework = open_homework(family, give("gatto"), "", WORDS)
    visit = Visit(family.patient("Leo"), date.today(), homework=homework.id)
    for uid in "abc":
        about = "naming", "", datetime.now().astimezone(), "it", "normal", homework.words, (Segment("gatto"),)
        family.add_attempt(visit, Heard(*about, mode="practice", homework=homework.id, uid=uid), wav=bytes(400_000))
    monkeypatch.setattr(at_home, "MOST_SOUND_MB", 1)
    assert [bool(one.wav) for one in sent(family, *weeks(family)).attempts] == [False, True, True]
    studio.change_patient(Patient(1, "Leo", keep_audio=False))
    open_homework(family, give("cane"), "", "")
    assert [bool(one.wav) for one in sent(family, *weeks(family)).attempts] == [False] * 3


def test_each_story_has_its_turn_and_then_the_missed_ones_return(family, give, monkeypatch):
    monkeypatch.setattr(at_home, "MOST_STORIES_A_DAY", 1)
    homework = open_homework(family, give(stories=("1a", "1b", "1c")), "", WORDS)
    whole = [" ".join(unit.text for unit in story.units) for story, _ in at_home._stories_of(homework)]
    for day, line in enumerate([whole[0], "salta", whole[2], "salta"]):
        with time_machine.travel(datetime(2027, 3, 1, 12) + timedelta(day)):
            practise(family, *weeks(family), line)
    (week,) = weeks(family)
    titles = [one.heard.title for one in week.attempts]
    assert [titles.index(title) for title in titles] == [0, 1, 2, 1]
    assert chat_transcript(date(2027, 3, 1), week.attempts, Wording("it")).count(b"@Date:") == 4


def test_a_story_practised_at_home_has_no_delayed_recall(studio, family, give, tmp_path):
    homework = open_homework(family, give(stories=("1a",)), "", WORDS)
    ((story, _),), now, leo = at_home._stories_of(homework), datetime.now().astimezone(), studio.patient("Leo")
    learnt = Heard("retell", story.title, now - timedelta(1), "it", "normal", story.units, (), phase="immediate")
    studio.add_attempt(Visit(leo, date.today()), learnt, due=now)
    practise(family, *weeks(family), "salta")
    (path := tmp_path / "results.age").write_bytes(results_of(family, *weeks(family)))
    assert studio.awaiting_recall(leo)
    take_results(studio, leo, path, "")
    assert studio.awaiting_recall(leo) is None


def test_pictures_are_not_put_in_order_for_an_empty_room(studio, family, tmp_path):
    materials, path = studio.materials(language("it")), tmp_path / "homework.age"
    path.write_bytes(make_homework(studio, materials, studio.patient("Leo"), [], {"child-1": True}, WORDS))
    open_homework(family, path, "", WORDS)
    spoken = practise(family, *weeks(family), speech=[()] * 9)
    assert "Ascolta: C'è una bambina" in spoken and "Mi fermo qui" in spoken and weeks(family)[0].attempts == []
