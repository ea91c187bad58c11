"""Takes one attempt from a patient, with its cues and the therapist's interruptions, and records it."""

import re
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from enum import StrEnum, auto

from msgspec.structs import replace

from companion.dialogue.dialogue import Dialogue
from companion.errors import Problem
from companion.language.fit import fit_of_retelling, quotes
from companion.language.phrasebook import Phrasebook
from companion.prompts import Answer, Choose, Dictate, Privacy, Wanted
from companion.prompts.intents import Intent
from companion.prompts.keywords import Command, Keyword
from companion.prompts.replies import Chose, Leaving, Said, Silence, Source
from companion.therapy.attempt import Attempt, Exercise, Heard, Phase, Segment, Speaker, Unit
from companion.therapy.exercises import events
from companion.therapy.exercises.cues import next_cue
from companion.therapy.exercises.draft import Draft, timed_words, wav_of
from companion.therapy.marking.scoring import findings_for, name_mark
from companion.therapy.records.store import Records, Visit
from companion.wording import Wording
from speech.audio import RATE
from speech.listening.turn_ending import PROBABLY_FINISHED_S, UNFINISHED_S, hangs

THERAPISTS_WORDS = 20.0  # log odds: they go on record whatever they are
A_WRONG_NAME = 2.0  # log odds: "un animale" is an answer, though it is worded like "un aiutino"
NO_ANSWER_S = 15.0  # multiplied by the patient's patience


class ExerciseWord(StrEnum):
    CUE = auto()
    THERAPIST = auto()
    RETRY = auto()


def therapists_mark(wording: Wording, text: str) -> re.Match[str] | None:
    marks = "|".join(wording.section("exercise")["therapist_marks"])
    return re.match(rf"\s*(?:{marks})\s*:", text, re.IGNORECASE)


_CLOSERS: tuple[StrEnum, ...] = (Keyword.FINISHED, ExerciseWord.CUE)


class Sitting:
    def __init__(self, dialogue: Dialogue, records: Records, visit: Visit, cue_after: float | None = None) -> None:
        self.dialogue, self.records, self.visit, self._cue_after = dialogue, records, visit, cue_after
        self._closers = Phrasebook(dialogue.wording.language, {word: dialogue.wording.ways(word) for word in _CLOSERS})
        # For a page that follows the exercise from another thread.
        self.is_on_a_page = False
        self.units_in_view: Sequence[Unit] = ()
        self.draft: Draft | None = None
        self.is_discarded = False

    def begin(self, exercise: Exercise, title: str, units: Sequence[Unit], phase: Phase = "") -> Heard:
        started, level = datetime.now().astimezone().replace(microsecond=0), self.visit.patient.level
        return Heard(exercise, title, started, self.dialogue.wording.code, level, tuple(units), (), phase=phase)

    async def attempt(
        self, heard: Heard, question: str, series: int | None = None, delay: timedelta | None = None
    ) -> Attempt:
        self.dialogue.speak(question)
        self.units_in_view = heard.units
        self.draft = draft = Draft(heard)
        try:
            while self._goes_on(draft, await self.dialogue.dictate(self._prompt(draft))):
                pass
        except Leaving as leaving:
            if leaving.said:
                self._note(draft, leaving.said)
            draft.end()
            if (draft.said or draft.review.ticks) and not self.is_discarded:
                await self._save(draft, series, delay, may_wait=self.is_on_a_page)
            raise
        draft.end()
        return await self._save(draft, series, delay, may_wait=True)

    async def _save(self, draft: Draft, series: int | None, delay: timedelta | None, may_wait: bool) -> Attempt:
        """If the disk will not take it, it waits for whoever can free some space. Leaving tries once more."""
        dialogue, due = self.dialogue, None if delay is None else datetime.now().astimezone() + delay
        answers: list[Answer[StrEnum]] = [*dialogue.answers(ExerciseWord.RETRY), *dialogue.answers(Command.QUIT)]
        is_leaving = False
        while True:
            try:
                wav, ticks = wav_of(draft.clips), draft.review.ticks
                attempt = self.records.add_attempt(self.visit, draft.heard, series, wav, due, ticks)
                break
            except sqlite3.OperationalError as error:
                if is_leaving or not may_wait:
                    raise Problem("attempt_not_saved", cause=error, text=draft.said) from error
                question = dialogue.wording.line("exercise.save_again", cause=error)
            is_leaving = True
            with suppress(Leaving):
                chosen = await dialogue.choose(Choose(question=question, answers=answers, exclusive=True))
                is_leaving = chosen is Command.QUIT
            if self.is_discarded:
                raise Leaving
        self.draft, scores, heard = None, attempt.scores, draft.heard
        dialogue.emit(events.AttemptSaved(attempt.id, heard.exercise, heard.phase, scores.free, scores.cued))
        if is_leaving:
            raise Leaving
        return attempt

    def _prompt(self, draft: Draft) -> Dictate[StrEnum]:
        dialogue = self.dialogue
        cue, therapist = dialogue.answers(ExerciseWord.CUE, ExerciseWord.THERAPIST)
        is_timed = dialogue.channels.ear is not None and draft.speaker == "patient"
        timeout = self._cue_after or dialogue.time_limit(NO_ANSWER_S * dialogue.settings.patience)
        return Dictate(
            # The floor goes to the therapist by key or button alone.
            answers=[
                cue,
                Answer(therapist.value, therapist.id, (), therapist.button),
                *dialogue.answers(Keyword.FINISHED),
            ],
            help=dialogue.wording.line("exercise.how"),
            closing_silence=self._silence(draft),
            timeout=timeout if is_timed else None,
            privacy=Privacy.SECRET,
            nudges=False,
            keep_audio=self.visit.patient.keep_audio,
            wanted=Wanted(fit=lambda text: self._fit(draft, text), keeps_everything=True, retold=_story(draft)),
            read_as=dict.fromkeys((Intent.HINT, Intent.HELP), ExerciseWord.CUE),
        )

    def _fit(self, draft: Draft, text: str) -> float:
        if draft.speaker == "therapist" or therapists_mark(self.dialogue.wording, text):
            return THERAPISTS_WORDS
        least = A_WRONG_NAME if draft.heard.exercise == "naming" else 0
        return max(fit_of_retelling(self.dialogue.wording.language, text, _story(draft)), least)

    def _silence(self, draft: Draft) -> Callable[[str], float]:
        def silence(text: str) -> float:
            if draft.speaker == "therapist" or self._is_complete(draft.heard, f"{draft.said} {text}"):
                return PROBABLY_FINISHED_S
            return self._cue_after / self.dialogue.settings.patience if self._cue_after else UNFINISHED_S

        return silence

    def _is_complete(self, heard: Heard, text: str) -> bool:
        language = self.dialogue.wording.language
        if heard.exercise == "naming":
            return name_mark(language, heard.units[0], text) in ("verbatim", "reworded")
        last = findings_for(heard, heard.units, text)[-1]
        return last.status in ("verbatim", "reworded") and not hangs(language, text)

    def _goes_on(self, draft: Draft, reply: Said | Chose[StrEnum] | Silence) -> bool:
        word = reply.value if isinstance(reply, Chose) else None
        said = reply.said if isinstance(reply, Chose) else reply
        if isinstance(said, Silence):
            said = Said("", Source.MICROPHONE if self.dialogue.channels.ear else Source.KEYBOARD, opened=said.opened)
        speaker, asks_cue = self._note(draft, said)
        is_typing = draft.take_news_of_typing()
        is_pressed = isinstance(reply, Chose) and said.text.endswith(reply.words)  # no words of its own gave it
        if word is ExerciseWord.THERAPIST:
            self._give_floor(draft, "therapist" if draft.speaker == "patient" else "patient")
            return True
        if speaker == "therapist" and not is_pressed and (said.is_live or word is None):
            # Her words are only words. She has the floor until she gives it back, or speaks and then falls silent.
            if said.is_live and not is_typing:
                self._give_floor(draft, "patient")
            return True
        if said.finished or word is Keyword.FINISHED:
            return bool(draft.being_typed) and not is_pressed
        asks_cue |= word is ExerciseWord.CUE
        is_stuck = said.is_live and not self._is_complete(draft.heard, draft.said)
        if asks_cue or (is_stuck and self._cue_after):
            self._give_floor(draft, "patient")
            return self._cue(draft, asks_cue) or asks_cue
        return is_typing or (not said.is_live and said.text.endswith(("...", "…")))

    def _give_floor(self, draft: Draft, speaker: Speaker) -> None:
        if speaker != draft.speaker:
            draft.speaker = speaker
            self.dialogue.write("exercise.therapist_speaks" if speaker == "therapist" else "exercise.patient_speaks")

    def _cue(self, draft: Draft, requested: bool) -> bool:
        at = None if draft.origin is None else round(self.dialogue.channels.inbox.now() - draft.origin, 1)
        cue = next_cue(
            draft.heard,
            draft.review,
            self.dialogue.wording,
            requested,
            at if self.dialogue.channels.ear else None,
        )
        if cue:
            draft.add_cue(cue)
            self.dialogue.emit(events.CueGiven(cue.unit, cue.kind))
            self.dialogue.speak(cue.text, secret=True)
        elif requested:
            self.dialogue.say("exercise.no_more_cues")
        return cue is not None

    def _note(self, draft: Draft, said: Said) -> tuple[Speaker, bool]:
        """Adds what was said to the draft. Returns whose words they were, and whether they asked for a cue."""
        speaker, asks_cue = draft.speaker, False
        if draft.origin is None:
            draft.origin = said.opened
        if said.utterance and said.utterance.phrases:
            # Each recording has a clock of its own, and is taken to follow the one before.
            shift = -draft.origin if said.is_live else max((s.end or 0 for s in draft.heard.segments), default=0)
            parts = [Segment(said.earlier)]
            for phrase in said.utterance.phrases:
                words = timed_words(phrase, said.utterance, sum(map(len, draft.clips)) / RATE)
                start, end = round(phrase.start + shift, 2), round(phrase.end + shift, 2)
                parts.append(Segment(phrase.text, start=start, end=end, words=words))
            if said.utterance.audio is not None:
                draft.clips.append(said.utterance.audio)
        elif mark := therapists_mark(self.dialogue.wording, said.text):
            parts, speaker = [Segment(said.text[mark.end() :].strip())], "therapist"
        else:
            parts = [Segment(said.text)]
        for closer in _CLOSERS if speaker == "patient" else ():
            text = self._closers.split_ending(parts[-1].text, closer)
            if text is not None and not quotes(
                self.dialogue.wording.language, parts[-1].text[len(text) :], _story(draft)
            ):
                parts[-1] = replace(parts[-1], text=text)
                asks_cue |= closer is ExerciseWord.CUE
        parts = [replace(part, speaker=speaker, after_cues=len(draft.heard.cues)) for part in parts if part.text]
        draft.add(parts)
        return speaker, asks_cue


def _story(draft: Draft) -> str:
    return " ".join(f"{unit.text} {' '.join(unit.other_names)}" for unit in draft.heard.units)
