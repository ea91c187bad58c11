"""Takes one attempt from a patient, with its cues and the therapist's interruptions, and records it."""

import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from dataclasses import replace as changed
from datetime import datetime, timedelta

import numpy as np
from msgspec.structs import replace

from companion.talk.attention import Leaving
from companion.talk.conversation import Conversation
from companion.talk.phrasebook import Phrasebook
from companion.talk.prompt import SILENCE, Prompt, Reply
from companion.therapy.attempt import Attempt, Exercise, Heard, Phase, Segment, Speaker, Unit
from companion.therapy.exercises.cues import next_cue
from companion.therapy.records import Records, Visit
from companion.therapy.scoring import findings_for, name_mark
from speech.audio import Samples, write_wav
from speech.turn_ending import PROBABLY_FINISHED_S, UNFINISHED_S, hangs

NO_ANSWER_S = 15.0  # multiplied by the patient's patience


def wav_of(clips: Sequence[Samples]) -> bytes | None:
    if not clips:
        return None
    write_wav(file := io.BytesIO(), np.concatenate(clips))
    return file.getvalue()


@dataclass
class _Draft:
    heard: Heard
    speaker: Speaker = "patient"
    origin: float | None = None  # when the patient was first invited to speak
    clips: list[Samples] = field(default_factory=list)

    @property
    def said(self) -> str:
        return " ".join(segment.text for segment in self.heard.segments if segment.speaker == "patient")


class Sitting:
    def __init__(self, talk: Conversation, records: Records, visit: Visit, cue_after: float | None = None) -> None:
        self.talk, self.records, self.visit, self._cue_after = talk, records, visit, cue_after
        self._closers = Phrasebook(talk.wording.language, talk.wording.phrases("finished", "cue"))

    def begin(self, exercise: Exercise, title: str, units: Sequence[Unit], phase: Phase = "") -> Heard:
        started, level = datetime.now().astimezone().replace(microsecond=0), self.visit.patient.level
        return Heard(exercise, title, started, self.talk.wording.code, level, tuple(units), (), phase=phase)

    def attempt(
        self, heard: Heard, question: str, series: int | None = None, delay: timedelta | None = None
    ) -> Attempt:
        self.talk.speak(question)
        draft = _Draft(heard)
        try:
            while self._goes_on(draft, self.talk.ask(self._prompt(draft))):
                pass
        except Leaving:
            if draft.said:
                self._record(draft, series, delay)
            raise
        return self._record(draft, series, delay)

    def _record(self, draft: _Draft, series: int | None, delay: timedelta | None) -> Attempt:
        due = None if delay is None else datetime.now().astimezone() + delay
        attempt = self.records.add_attempt(self.visit, draft.heard, series, wav_of(draft.clips), due)
        scores, heard = attempt.scores, draft.heard
        self.talk.emit(
            "attempt", id=attempt.id, exercise=heard.exercise, phase=heard.phase, free=scores.free, cued=scores.cued
        )
        return attempt

    def _prompt(self, draft: _Draft) -> Prompt:
        talk, meanings = self.talk, ("cue", "therapist", "finished")
        timeout = self._cue_after or talk.time_limit(NO_ANSWER_S * talk.pace.patience)
        prompt = Prompt(
            answers=talk.wording.phrases("cue", "finished"),
            help=talk.wording.line("exercise.how"),
            closing_silence=self._silence(draft),
            choices=talk.choices(*meanings),
            secret=True,
            nudges=False,
            keep_audio=self.visit.patient.keep_audio,
        )
        is_timed = talk.channels.ear is not None and draft.speaker == "patient"
        return changed(prompt, timeout=timeout) if is_timed else prompt

    def _silence(self, draft: _Draft) -> Callable[[str], float]:
        def silence(text: str) -> float:
            if draft.speaker == "therapist" or self._is_complete(draft.heard, f"{draft.said} {text}"):
                return PROBABLY_FINISHED_S
            return self._cue_after / self.talk.pace.patience if self._cue_after else UNFINISHED_S

        return silence

    def _is_complete(self, heard: Heard, text: str) -> bool:
        language = self.talk.wording.language
        if heard.exercise == "naming":
            return name_mark(language, heard.units[0], text) in ("verbatim", "reworded")
        last = findings_for(language, heard.units, text, heard.level)[-1]
        return last.status in ("verbatim", "reworded") and not hangs(language, text)

    def _goes_on(self, draft: _Draft, reply: Reply) -> bool:
        speaker, asks_cue = self._note(draft, reply)
        if reply.meaning == "therapist" or draft.speaker == "therapist":
            # The therapist has the floor until the key is pressed again, or they fall silent.
            draft.speaker = "therapist" if draft.speaker == "patient" else "patient"
            self.talk.emit("say", text=self.talk.wording.line(f"exercise.{draft.speaker}_speaks"))
            return True
        if speaker == "therapist":
            return True
        if reply.finished or reply.meaning == "finished":
            return False
        is_stuck = (reply.live or reply.meaning == SILENCE) and not self._is_complete(draft.heard, draft.said)
        if asks_cue or (is_stuck and self._cue_after):
            return self._cue(draft, asks_cue) or asks_cue
        return not reply.live and reply.text.endswith(("...", "…"))

    def _cue(self, draft: _Draft, requested: bool) -> bool:
        at = None if draft.origin is None else round(self.talk.channels.inbox.now() - draft.origin, 1)
        cue = next_cue(draft.heard, self.talk.wording, requested, at if self.talk.channels.ear else None)
        if cue:
            draft.heard = replace(draft.heard, cues=(*draft.heard.cues, cue))
            self.talk.emit("cue", unit=cue.unit, kind=cue.kind)
            self.talk.speak(cue.text, secret=True)
        elif requested:
            self.talk.say("exercise.no_more_cues")
        return cue is not None

    def _note(self, draft: _Draft, reply: Reply) -> tuple[Speaker, bool]:
        """Adds what was said to the draft. Returns whose words they were, and whether they asked for a cue."""
        utterance, speaker = reply.utterance, draft.speaker
        if draft.origin is None:
            draft.origin = reply.opened
        if utterance and utterance.phrases:
            # Each recording has a clock of its own, and is taken to follow the one before.
            shift = -draft.origin if reply.live else max((s.end or 0 for s in draft.heard.segments), default=0)
            parts = [
                Segment(p.text, start=round(p.start + shift, 2), end=round(p.end + shift, 2)) for p in utterance.phrases
            ]
            parts[:0] = [Segment(reply.earlier)] * bool(reply.earlier)
            draft.clips += [utterance.audio] if utterance.audio is not None else []
        else:
            mark = re.match(
                rf"\s*(?:{'|'.join(self.talk.wording.section('exercise')['therapist_marks'])})\s*:",
                reply.text,
                re.IGNORECASE,
            )
            parts, speaker = (
                [Segment(reply.text[mark.end() if mark else 0 :].strip())],
                "therapist" if mark else speaker,
            )
        asks_cue = reply.meaning == "cue"
        for closer in ("finished", "cue"):
            if (text := self._closers.split_ending(parts[-1].text, closer)) is not None:
                parts[-1], asks_cue = replace(parts[-1], text=text), asks_cue or closer == "cue"
        parts = [replace(part, speaker=speaker, after_cues=len(draft.heard.cues)) for part in parts if part.text]
        draft.heard = replace(draft.heard, segments=(*draft.heard.segments, *parts))
        return speaker, asks_cue
