"""Making a homework, and taking in what was done."""

import secrets
import time
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path

import msgspec
from msgspec.structs import replace

from companion.errors import Problem
from companion.files import printable
from companion.therapy.exercises.picking import all_pictures, by_key, story_texts
from companion.therapy.homework.files import as_passphrase, new_words, opened, sealed
from companion.therapy.homework_format import MOST_STORIES, MOST_WORDS, VERSION, HomeStory, Homework, Image, Results
from companion.therapy.records.materials import Materials
from companion.therapy.records.store import Patient, Records, folded


def usual_words(records: Records, patient: Patient, code: str) -> str:
    """A family keeps its words from week to week."""
    return next((words for _, words in records.plans.homework(patient.id)), "") or new_words(code)


def make_homework(
    records: Records,
    materials: Materials,
    patient: Patient,
    pictures: Sequence[str],
    stories: Mapping[str, bool],
    words: str,
) -> bytes:
    """Pictures go by their keys, and stories by their names, each with whether it is to be in pictures."""
    known, texts, code = by_key(all_pictures(materials)), story_texts(materials), materials.language.code
    if unknown := [name for name in pictures if name not in known] + [name for name in stories if name not in texts]:
        raise Problem("no_such_material", name=printable(unknown[0]))
    if not (pictures or stories) or len(pictures) > MOST_WORDS or len(stories) > MOST_STORIES:
        raise Problem("homework_size", words=MOST_WORDS, stories=MOST_STORIES)
    units = [known[name].unit for name in dict.fromkeys(pictures)]
    images = {unit.image: image for unit in units if unit.image and (image := materials.image(int(unit.image)))}
    about = {"version": VERSION, "id": secrets.token_hex(16), "made": date.today(), "lang": code}
    about["number"] = now = int(time.time())
    if earlier := records.plans.homework(patient.id):
        latest, _ = earlier[0]
        about |= {"follows": latest.course, "number": max(latest.number + 1, now)}
    homework = msgspec.convert(
        vars(patient) | about | {"words": units, "stories": [HomeStory(texts[one], stories[one]) for one in stories]},
        Homework,
    )
    carried = {
        number: msgspec.convert({"media_type": kind, "content": data}, Image) for number, (kind, data) in images.items()
    }
    content = sealed(replace(homework, images=carried), words)
    records.plans.keep_homework(patient.id, homework, as_passphrase(words))
    return content


def take_results(records: Records, patient: Patient, path: Path, name: str, words: str = "") -> tuple[int, int]:
    """Returns how many attempts were new, and how many it held."""
    given = records.plans.homework(patient.id)
    if not given and not words:
        raise Problem("no_homework_given", name=patient.pseudonym)
    results, _ = opened(path, name, [words] if words else [own for _, own in given], Results)
    if folded(results.pseudonym) != folded(patient.pseudonym):
        raise Problem("results_of_another", name=name, patient=printable(results.pseudonym))
    ids, hers = {one.heard.homework for one in results.attempts}, {homework.id for homework, _ in given}
    # After a restore her records may not know the homework. Typing its words then says whose it is.
    if not ids & hers and not words:
        raise Problem("results_unknown", name=name, patient=patient.pseudonym)
    if not all(one.heard.homework and one.heard.uid and one.heard.mode == "practice" for one in results.attempts):
        raise Problem("not_locked", name=name)
    return records.bring_back(patient, results.attempts), len(results.attempts)
