"""A visit under way. Each exercise runs on a thread of its own; the two windows ask what it has come to."""

import secrets
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from companion import log
from companion.devices.room import Wishes
from companion.dialogue.dialogue import Dialogue
from companion.dialogue.inputs import Stamp, Stop, Tap, Typed
from companion.dialogue.intake import LONGEST_TEXT
from companion.errors import EXPLAINED, Explained
from companion.files import printable
from companion.prompts import Dictate, events
from companion.prompts.keywords import Command
from companion.prompts.question import Question
from companion.prompts.replies import Errand, Source
from companion.prompts.scenes import Look, Scene
from companion.settings import Settings
from companion.therapy.attempt import Attempt
from companion.therapy.exercises import events as therapy_events
from companion.therapy.exercises.draft import Draft
from companion.therapy.exercises.sitting import Sitting
from companion.therapy.homework_format import Homework
from companion.therapy.marking.marks import score
from companion.therapy.records.store import Patient, Records
from companion.therapy.visit import Planned, run_exercise
from companion.web.studio.patients_view import patients_buttons, patients_view
from companion.wording import Wording

TAP_TAKEN_WITHIN_S = 2.0  # longer if the patient is in mid-phrase
LINES_SHOWN = 3
_TICKS = {"recalled": True, "omitted": False}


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
        homework: Homework | None = None,
    ) -> None:
        self.id, self.homework = secrets.token_hex(8), homework
        self.patient, self._plan, self.settings, self._wording = patient, plan, settings, wording
        self._wishes = Wishes(text=not listens, mute=mute, display=self, attachments=[self._attached])
        self._has_own_story = any(planned.needs_first for planned in plan)
        self._is_new, self._begun, self._is_closed = is_new, 0, False
        self._thread, self._moved_on = threading.Thread(), threading.Event()
        self._dialogue: Dialogue | None = None
        self._sitting: Sitting | None = None
        self._question: Question | None = None
        self._attempts: list[int] = []
        self._pictures: Sequence[Look] = ()
        self._lines: list[str] = []  # since the patient last had the floor
        self._line = self._problem = ""
        self._is_listening = False

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    @property
    def is_unfinished(self) -> bool:
        return self.is_running or self._begun < len(self._plan)

    @property
    def _draft(self) -> Draft | None:
        sitting = self._sitting
        return sitting.draft if sitting else None

    @property
    def _is_dictating(self) -> bool:
        question = self._question
        return question is not None and isinstance(question.prompt, Dictate)

    def take(self, wish: Mapping[str, str]) -> bool:
        """From the therapist's window, which names the attempt that it shows. False if that has gone by.

        Words that come with a button were said before it was pressed, so they are taken first.
        """
        dialogue, sitting, draft, action = self._dialogue, self._sitting, self._draft, wish.get("action", "")
        if action == "next":
            self._begin_next(wish.get("step"))
            return True
        if dialogue is None or sitting is None or wish.get("attempt", "") != self._open_for_words():
            return False
        inbox, text, question = dialogue.channels.inbox, printable(wish.get("text", "")), self._question
        # Within an attempt the question is put afresh after every pause, and a button is meant for all of them.
        asked = str(question.number) if draft and question else wish.get("question", "")
        stamp = Stamp(Source.PAGE, inbox.now(), int(asked) if asked.isdecimal() else 0)
        if len(text) > LONGEST_TEXT:
            return False
        if action == "typing":
            if draft:
                draft.being_typed = text
            return True
        if text and draft and not draft.type(text):
            return False
        if text and not draft:
            inbox.put(Typed(text, Stamp(Source.PAGE, inbox.now(), None), is_verbatim=True))
        if action == "answer":
            if draft:
                draft.being_typed = ""
            # Whatever she does next must find the cue given, or the floor hers.
            self._moved_on.clear()
            inbox.put(Tap(wish.get("answer", ""), stamp))
            self._moved_on.wait(TAP_TAKEN_WITHIN_S)
        elif action in (Command.PAUSE, Command.REPEAT):
            inbox.put(Tap(action, Stamp(Source.PAGE, inbox.now(), None)))
        elif action in ("stop", "discard"):
            sitting.is_discarded = action == "discard"
            inbox.put(Stop())
        elif action == "mark" and draft and wish.get("unit", "").isdecimal():
            return draft.tick(int(wish["unit"]), _TICKS.get(wish.get("mark", "")))
        return True

    def _begin_next(self, step: str | None) -> None:
        if self._begun < len(self._plan) and not self.is_running and step == str(self._begun):
            self._begun, self._problem = self._begun + 1, ""
            self._thread = threading.Thread(target=self._run, args=(self._plan[self._begun - 1],), daemon=True)
            self._thread.start()

    def _open_for_words(self) -> str:
        """Names what typed words would be part of: an attempt, or the patient's own piece in a span."""
        if draft := self._draft:
            return draft.id
        return f"piece-{self.id}-{len(self._attempts)}" if self._is_dictating else ""

    def _shows_wait_for(self, learnt: int) -> bool:
        return learnt in self._attempts or not self._has_own_story

    def close(self) -> None:
        """What has been heard is kept."""
        self._is_closed = True
        while self.is_running:
            self.stop_exercise()
            self._thread.join(1)

    def stop_exercise(self) -> None:
        if dialogue := self._dialogue:
            dialogue.channels.inbox.put(Stop())

    def faults(self) -> list[Explained]:
        dialogue = self._dialogue
        return list(dialogue.channels.faults.copy().values()) if dialogue else []

    def try_sound_again(self) -> None:
        if (dialogue := self._dialogue) and (sound := dialogue.channels.sound):
            dialogue.channels.inbox.put(Errand(sound.open))

    def for_patient(self) -> dict[str, Any]:
        question, is_running = self._question, self.is_running
        buttons = patients_buttons(question, is_alone=bool(self.homework))
        view = patients_view(self._pictures, buttons, self._wording.section("patients_answers"))
        view |= {"listening": is_running and self._is_listening, "question": question.number if question else 0}
        if self.homework:
            lines = self._lines if self._line else [self._wording.line("studio.getting_ready")]
            view |= {"running": is_running, "line": self._problem or " ".join(lines[-LINES_SHOWN:])}
        return view

    def take_tap(self, answer: str, asked: str) -> None:
        """From the patient's window."""
        dialogue, question = self._dialogue, self._question
        if (
            dialogue
            and question
            and asked == str(question.number)
            and answer in patients_buttons(question, bool(self.homework))
        ):
            inbox = dialogue.channels.inbox
            inbox.put(Tap(answer, Stamp(Source.PAGE, inbox.now(), question.number)))

    def for_therapist(self, records: Records) -> dict[str, Any]:
        # Before the question is looked at, so that a new result never comes with the question that it has ended.
        attempts = [attempt for attempt in records.attempts(self.patient) if attempt.id in self._attempts]
        dialogue, question, line = self._dialogue, self._question, self._wording.line
        buttons = question.prompt.buttons_for(None) if question else {}
        labels, awaited = self._wording.section("studio_answers"), records.awaiting_recall(self.patient)
        if awaited and not self._shows_wait_for(awaited[0].id):
            awaited = None
        return {
            "plan": [planned.title for planned in self._plan],
            "begun": self._begun,
            "attempt": self._open_for_words(),
            "running": self.is_running,
            "line": self._line if dialogue or not self.is_running else line("studio.getting_ready"),
            "problem": self._problem,
            "question": question.number if question else 0,
            "answers": [{"id": id_, "label": labels.get(id_, button.label)} for id_, button in buttons.items()],
            "is_listening": self._is_dictating,
            "level": dialogue.channels.ear.level if dialogue and dialogue.channels.ear else None,
            "patients_view": self.for_patient(),
            "delayed": awaited and {"title": awaited[0].heard.title, "seconds": _seconds_until(awaited[1])},
            "results": [
                {
                    "id": one.id,
                    "title": one.heard.units[0].key
                    if one.heard.exercise in ("naming", "question")
                    else one.heard.title,
                    "phase": _about(one, self._wording),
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
        return marks_so_far(draft, self._wording)

    def _run(self, planned: Planned) -> None:
        async def exercise(sitting: Sitting) -> None:
            sitting.is_on_a_page, self._sitting = True, sitting
            try:
                await planned.exercise(sitting)
            finally:
                self._is_new = sitting.visit.is_new

        try:
            name, homework = self.patient.pseudonym, self.homework.id if self.homework else ""
            run_exercise(name, exercise, self.settings, self._wishes, None, self._is_new, planned.mode, homework)
        except EXPLAINED as error:
            self._problem = self._wording.explain(error)
        except Exception as error:
            log.fault(error)
            self._problem = self._wording.line("studio.went_wrong")
        finally:
            self._dialogue = self._sitting = self._question = None
            self._pictures = ()
            if self._begun == 1 and not self._attempts:
                self._plan = [later for later in self._plan if not later.needs_first]
            self._moved_on.set()

    @contextmanager
    def _attached(self, dialogue: Dialogue) -> Iterator[None]:
        dialogue.channels.pages, dialogue.channels.on_words, self._dialogue = self, self._note_words, dialogue
        if self._is_closed:
            dialogue.channels.inbox.put(Stop())
        yield

    def _note_words(self, words: str) -> None:
        if (draft := self._draft) and self._is_dictating:
            draft.being_said = words

    # As a display of the conversation, and as its pages.

    def show(self, event: events.PublicEvent) -> None:
        match event:
            case events.Say(text, picture=emoji):
                self._lines = [text] if self._is_listening else [*self._lines, text]
                self._line, self._is_listening = text, False
                self._pictures = [Look("", emoji=emoji)] if emoji else self._pictures
            case events.Listening():
                self._is_listening = True
            case events.Conceal():
                self._pictures, self._lines = (), []
            case therapy_events.AttemptSaved(attempt_id):
                self._question, self._is_listening = None, False
                self._attempts = [*self._attempts, attempt_id]

    def offer(self, question: Question, is_open: bool) -> None:
        self._question = question
        self._moved_on.set()

    def show_game(self, scenes: Mapping[int | None, Scene]) -> None:
        self._pictures = scenes[None].centre

    def tell_privately(self, seat: int, text: str) -> None:
        """An exercise has no seats."""

    def hand_back(self, seat: int | None, text: str) -> None:
        pass

    def has_seat(self, seat: int) -> bool:
        return False

    def invite(self, aloud: bool) -> None:
        """Nobody joins an exercise."""


def marks_so_far(draft: Draft, wording: Wording) -> dict[str, Any]:
    heard = draft.so_far()
    scores, ticks = score(heard, draft.review), map(draft.last_tick, range(len(heard.units)))
    return {
        "units": [
            {"text": unit.text, "mark": free, "cued": cued, "tick": tick and tick.is_recalled}
            for unit, free, cued, tick in zip(heard.units, scores.free, scores.cued, ticks, strict=True)
        ],
        "response": wording.section("responses").get(scores.response or ""),
        "transcript": [{"text": segment.text, "speaker": segment.speaker} for segment in heard.segments],
        "speaker": draft.speaker,
    }


def _about(attempt: Attempt, wording: Wording) -> str:
    heard = attempt.heard
    part = wording.section("exercises")[heard.exercise].lower() if heard.exercise == "order" else ""
    needed = wording.section("helps")[attempt.scores.helped_by[0]] if len(attempt.scores.helped_by) == 1 else ""
    again = wording.line("report.again") if heard.is_return else ""
    return ", ".join(filter(None, (wording.section("phases").get(heard.phase), part, again, needed)))


def _seconds_until(due: datetime) -> int:
    return max(round((due - datetime.now().astimezone()).total_seconds()), 0)
