"""A visit under way. Each exercise runs on a thread of its own; the two windows ask what it has come to."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any, cast, get_args

from msgspec.structs import replace

from companion import log
from companion.devices.room import Wishes
from companion.dialogue import events
from companion.dialogue.conversation import Conversation
from companion.dialogue.inputs import Stamp, Stop, Tap, Typed
from companion.dialogue.meanings import Command
from companion.dialogue.prompts import Dictate
from companion.dialogue.replies import Source
from companion.dialogue.scenes import Look, Scene
from companion.dialogue.understanding import Question
from companion.errors import EXPLAINED
from companion.settings import Settings
from companion.therapy import events as therapy_events
from companion.therapy.attempt import Mark, Review, Segment
from companion.therapy.exercises.sitting import Sitting
from companion.therapy.records import Patient, Records
from companion.therapy.scoring import score
from companion.therapy.visit import Exercise, run_exercise
from companion.wording import Wording


@dataclass(frozen=True)
class Planned:
    title: str
    exercise: Exercise


class LiveVisit:
    def __init__(
        self,
        patient: Patient,
        plan: list[Planned],
        settings: Settings,
        wording: Wording,
        listens: bool,
        mute: bool,
        is_new: bool,
    ) -> None:
        self.patient, self._plan, self._settings, self._wording = patient, plan, settings, wording
        self._wishes = Wishes(text=not listens, mute=mute, display=self, attachments=[self._attached])
        self._is_new, self._begun, self._is_closed = is_new, 0, False
        self._thread = threading.Thread()
        self._talk: Conversation | None = None
        self._sitting: Sitting | None = None
        self._question: Question | None = None
        self._attempts: list[int] = []
        self._picture: Look | None = None
        self._line = self._problem = self._words = ""
        self._is_listening = False

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def take(self, wish: Mapping[str, str]) -> None:
        """From the therapist's window. A click names its question or attempt, so that a late one is dropped."""
        talk, sitting, action = self._talk, self._sitting, wish.get("action", "")
        number = int(wish["question"]) if wish.get("question", "").isdecimal() else 0
        has_more = self._begun < len(self._plan) and not self.is_running
        if action == "next" and has_more and wish.get("step") == str(self._begun):
            self._begun, self._problem = self._begun + 1, ""
            self._thread = threading.Thread(target=self._run, args=(self._plan[self._begun - 1],), daemon=True)
            self._thread.start()
        if talk is None or sitting is None:
            return
        inbox, stamp = talk.channels.inbox, Stamp(Source.PAGE, talk.channels.inbox.now(), number)
        if action == "answer":
            inbox.put(Tap(wish.get("answer", ""), stamp))
        elif action == "text":
            inbox.put(Typed(wish.get("text", ""), stamp))
        elif action in (Command.PAUSE, Command.REPEAT):
            inbox.put(Tap(action, Stamp(Source.PAGE, inbox.now(), None)))
        elif action in ("stop", "discard"):
            sitting.is_discarded = action == "discard"
            inbox.put(Stop())
        elif action == "mark" and wish.get("attempt") == str(len(self._attempts)) and wish.get("unit", "").isdecimal():
            _mark(sitting, int(wish["unit"]), wish.get("mark", ""))

    def close(self) -> None:
        """What has been heard is kept."""
        self._is_closed = True
        if talk := self._talk:
            talk.channels.inbox.put(Stop())
        if self.is_running:
            self._thread.join()

    def for_patient(self) -> dict[str, Any]:
        picture = self._picture if self.is_running else None
        shown = {"emoji": picture.emoji, "image": picture.image} if picture else {}
        return {"listening": self.is_running and self._is_listening, **shown}

    def for_therapist(self, records: Records) -> dict[str, Any]:
        # Before the question is looked at, so that a new result never comes with the question that it has ended.
        attempts = [attempt for attempt in records.attempts(self.patient) if attempt.id in self._attempts]
        talk, question, line = self._talk, self._question, self._wording.line
        buttons = question.prompt.buttons_for(None) if question else {}
        labels, awaited = self._wording.section("studio_answers"), records.awaiting_recall(self.patient)
        return {
            "plan": [planned.title for planned in self._plan],
            "begun": self._begun,
            "attempt": len(self._attempts),
            "running": self.is_running,
            "line": self._line if talk or not self.is_running else line("studio.getting_ready"),
            "problem": self._problem,
            "question": question.number if question else 0,
            "answers": [{"id": id_, "label": labels.get(id_, button.label)} for id_, button in buttons.items()],
            "takes_text": question is not None and isinstance(question.prompt, Dictate),
            "level": talk.channels.ear.level if talk and talk.channels.ear else None,
            "patients_view": self.for_patient(),
            "delayed": awaited and {"title": awaited[0].heard.title, "seconds": _seconds_until(awaited[1])},
            "results": [
                {
                    "id": one.id,
                    "title": one.heard.units[0].text if one.heard.exercise == "naming" else one.heard.title,
                    "phase": self._wording.section("phases").get(one.heard.phase, ""),
                    "recalled": one.recalled,
                    "units": len(one.heard.units),
                    "to_check": one.awaits_review,
                }
                for one in attempts
            ],
            **self._attempt_so_far(),
        }

    def _attempt_so_far(self) -> dict[str, Any]:
        sitting = self._sitting if self.is_running else None
        if sitting is None or (draft := sitting.draft) is None:
            units = [{"text": unit.text} for unit in sitting.units_in_view] if sitting else []
            return {"units": units, "transcript": [], "speaker": "patient"}
        heard, own = draft.heard, dict(sitting.own_marks)
        so_far = (Segment(self._words, draft.speaker, after_cues=len(heard.cues)),) if self._words else ()
        scores = score(heard := replace(heard, segments=heard.segments + so_far), Review(free=own))
        marks = zip(heard.units, scores.free, scores.cued, strict=True)
        return {
            "units": [
                {"text": unit.text, "mark": free, "cued": cued, "by_hand": index in own}
                for index, (unit, free, cued) in enumerate(marks)
            ],
            "transcript": [{"text": segment.text, "speaker": segment.speaker} for segment in heard.segments],
            "speaker": draft.speaker,
        }

    def _run(self, planned: Planned) -> None:
        async def exercise(sitting: Sitting) -> None:
            sitting.is_on_a_page, self._sitting = True, sitting
            await planned.exercise(sitting)

        try:
            run_exercise(self.patient.pseudonym, exercise, self._settings, self._wishes, new_visit=self._is_new)
        except EXPLAINED as error:
            self._problem = self._wording.explain(error)
        except Exception as error:
            log.fault(error)
            self._problem = self._wording.line("studio.went_wrong")
        finally:
            self._talk = self._sitting = self._question = self._picture = None

    @contextmanager
    def _attached(self, talk: Conversation) -> Iterator[None]:
        talk.channels.pages, talk.channels.on_words, self._talk = self, self._note_words, talk
        if self._is_closed:
            talk.channels.inbox.put(Stop())
        yield

    def _note_words(self, words: str) -> None:
        self._words = words

    # As a display of the conversation, and as its pages.

    def show(self, event: events.Event) -> None:
        match event:
            case events.Say(text, picture=emoji):
                self._line, self._is_listening = text, False
                self._picture = Look("", emoji=emoji) if emoji else self._picture
            case events.Listening():
                self._is_listening = True
            case events.Heard():
                self._words = ""
            case events.Conceal():
                self._picture = None
            case therapy_events.Attempt(attempt_id):
                self._question = None  # words written for it now would be lost
                self._attempts, self._is_new = [*self._attempts, attempt_id], False

    def offer(self, question: Question, is_open: bool) -> None:
        self._question = question

    def show_game(self, scenes: Mapping[int | None, Scene]) -> None:
        self._picture = scenes[None].centre[0]

    def tell_privately(self, seat: int, text: str) -> None:
        """An exercise has no seats."""

    def has_seat(self, seat: int) -> bool:
        return False

    def invite(self, aloud: bool) -> None:
        """Nobody joins an exercise."""


def _mark(sitting: Sitting, unit: int, wanted: str) -> None:
    """Anything but a mark gives the unit back to the machine."""
    others = {index: mark for index, mark in sitting.own_marks.items() if index != unit}
    sitting.own_marks = others | ({unit: cast(Mark, wanted)} if wanted in get_args(Mark) else {})


def _seconds_until(due: datetime) -> int:
    return max(round((due - datetime.now().astimezone()).total_seconds()), 0)
