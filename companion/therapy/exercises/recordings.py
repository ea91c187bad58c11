"""Scores a retelling that was recorded elsewhere."""

from datetime import datetime
from pathlib import Path

from companion.errors import Problem
from companion.files import printable
from companion.therapy.attempt import Attempt, Heard, Phase, Segment
from companion.therapy.exercises.draft import timed_words, wav_of
from companion.therapy.records.store import Records, Visit
from companion.therapy.story_files import Story
from speech.recognition.utterance import Utterance


def record_retelling(
    records: Records, visit: Visit, story: Story, phase: Phase, path: Path, utterance: Utterance, lang: str
) -> Attempt:
    """A second or delayed recall joins the patient's latest retelling of the same story."""
    if not utterance.text:
        raise Problem("no_speech", path=path)
    segments = tuple(
        Segment(p.text, start=round(max(p.start, 0), 2), end=round(p.end, 2), words=timed_words(p, utterance))
        for p in utterance.phrases
    )
    started = datetime.now().astimezone().replace(microsecond=0)
    heard = Heard(
        "retell",
        story.title,
        started,
        lang,
        visit.patient.level,
        story.units,
        segments,
        (),
        phase,
        printable(path.name),
    )
    earlier = [attempt for attempt in records.attempts(visit.patient) if attempt.heard.units == story.units]
    series = earlier[-1].series if earlier and phase != "immediate" else None
    return records.add_attempt(visit, heard, series, wav_of([] if utterance.audio is None else [utterance.audio]))
