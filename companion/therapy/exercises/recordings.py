"""Scores a retelling that was recorded elsewhere."""

from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from companion.errors import Problem
from companion.files import printable
from companion.therapy.attempt import Attempt, Heard, Phase
from companion.therapy.exercises.draft import wav_of
from companion.therapy.exercises.segments import segments_of
from companion.therapy.records.store import Records, Visit
from companion.therapy.story_files import Story
from speech.recognition.utterance import Utterance


def record_retelling(
    records: Records, visit: Visit, story: Story, phase: Phase, path: Path, utterance: Utterance, lang: str
) -> Attempt:
    """A second or delayed recall joins the patient's latest retelling of the same story."""
    if not utterance.text:
        raise Problem("no_speech", path=path)
    # On its own day, or an old baseline would seem to follow today's practice.
    started = datetime.combine(visit.day, datetime.now().time().replace(microsecond=0)).astimezone()
    patient = visit.patient
    heard = Heard("retell", story.title, started, lang, patient.level, story.units, (), (), phase, printable(path.name))
    heard = replace(heard, segments=tuple(segments_of(heard, utterance)), patterns=patient.patterns)
    texts, tests = (
        [unit.text for unit in story.units],
        (one for one in records.attempts(patient) if one.heard.mode == "test"),
    )
    earlier = [attempt for attempt in tests if [unit.text for unit in attempt.heard.units] == texts]
    series = earlier[-1].series if earlier and phase != "immediate" else None
    return records.add_attempt(visit, heard, series, wav_of([] if utterance.audio is None else [utterance.audio]))
