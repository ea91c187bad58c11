"""Takes one attempt from a patient, with its cues and the therapist's interruptions, and records it."""

import secrets
import sqlite3
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from enum import StrEnum, auto
from functools import partial

from msgspec.structs import replace

from companion.dialogue.dialogue import READING_S, UNTIMED_READING, Dialogue
from companion.errors import Problem
from companion.language.phrasebook import Phrasebook
from companion.language.wanted.patients import PatientsReader, therapists_mark
from companion.prompts import Answer, Choose, Dictate, Privacy
from companion.prompts.intents import Intent
from companion.prompts.keywords import Command, Keyword
from companion.prompts.replies import Chose, Leaving, Said, Silence, Source
from companion.therapy.attempt import (
    RIGHT_OR_WRONG,
    Attempt,
    Exercise,
    Heard,
    Mode,
    Phase,
    Review,
    Segment,
    Speaker,
    Unit,
)
from companion.therapy.exercises import events, feedback
from companion.therapy.exercises.cues import next_cue
from companion.therapy.exercises.draft import Draft, wav_of
from companion.therapy.exercises.segments import cut_to
from companion.therapy.exercises.wanting import as_an_answer, wanted
from companion.therapy.marking.marks import score
from companion.therapy.marking.scoring import findings_for, name_mark
from companion.therapy.records.store import Records, Visit
from companion.wording import Wording
from speech.judge import RIGHT
from speech.listening.turn_ending import hangs

NO_ANSWER_S = 15.0  # multiplied by the patient's patience
BEFORE_A_CUE_S = 2.5  # likewise, in practice
STILL_THERE_S, SINK_IN_S = 30.0, 0.7


class ExerciseWord(StrEnum):
    CUE = auto()
    THERAPIST = auto()
    RETRY = auto()
    HAVE_READ = auto()
    SKIP = auto()
    TAKE_BACK = auto()
    NO_IDEA = auto()


_CLOSERS: tuple[StrEnum, ...] = (Keyword.FINISHED, ExerciseWord.CUE)


def no_idea(wording: Wording) -> Answer[ExerciseWord]:
    """With no button. Whatever gives up a recitation says it too."""
    ways = [*wording.ways(ExerciseWord.NO_IDEA), *map(" ".join, sorted(wording.language.surrenders))]
    return Answer(ExerciseWord.NO_IDEA, ExerciseWord.NO_IDEA.value, ways)


class Sitting:
    def __init__(
        self, dialogue: Dialogue, records: Records, visit: Visit, cue_after: float | None = None, mode: Mode = "test"
    ) -> None:
        self.dialogue, self.records, self.visit, self._cue_after, self.mode = dialogue, records, visit, cue_after, mode
        self.ends_at: float | None = None  # by the dialogue's clock: no new item is begun after it
        self._closers = Phrasebook(dialogue.wording.language, {word: dialogue.wording.ways(word) for word in _CLOSERS})
        self.was_skipped = False  # the latest attempt
        # For a page that follows the exercise from another thread.
        self.is_on_a_page = False
        self.units_in_view: Sequence[Unit] = ()
        self.draft: Draft | None = None
        self.is_discarded = False

    @property
    def is_practice(self) -> bool:
        return self.mode == "practice"

    @property
    def is_time_up(self) -> bool:
        return self.ends_at is not None and self.dialogue.channels.inbox.now() >= self.ends_at

    def begin(self, exercise: Exercise, title: str, units: Sequence[Unit], phase: Phase = "") -> Heard:
        started, patient = datetime.now().astimezone().replace(microsecond=0), self.visit.patient
        heard = Heard(exercise, title, started, self.dialogue.wording.code, patient.level, tuple(units), ())
        homework, uid = self.visit.homework, secrets.token_hex(16) if self.visit.homework else ""
        return replace(heard, phase=phase, patterns=patient.patterns, mode=self.mode, homework=homework, uid=uid)

    async def let_it_sink_in(self) -> None:
        """What has been said of a picture must end before the next one appears."""
        if self.dialogue.channels.pages:
            await self.dialogue.rest(
                SINK_IN_S if self.dialogue.has_voice else READING_S * self.dialogue.settings.timers
            )

    async def let_it_be_read(self, lines: Sequence[str], reading_s: float = READING_S, picture: str = "") -> None:
        """To the patient: by the voice or, in the studio with no voice, by the therapist, who says when she has."""
        dialogue = self.dialogue
        if self.is_on_a_page and dialogue.has_voice:
            await dialogue.rest(0)  # a voice that does not work is found out by its first line
        if dialogue.has_voice or not self.is_on_a_page:
            for line in lines:
                dialogue.speak(line, secret=True, picture=picture)
            return await dialogue.conceal(reading_s)
        text = " ".join(lines)
        text = text if self.visit.homework else dialogue.wording.line("exercise.read_it_yourself", text=text)
        dialogue.speak(text, True, picture)
        timeout = dialogue.time_limit(reading_s * UNTIMED_READING)
        await dialogue.offer(Choose(answers=dialogue.answers(ExerciseWord.HAVE_READ), timeout=timeout, exclusive=True))
        dialogue.has_secret_on_screen = False
        await dialogue.conceal()

    async def attempt(
        self,
        heard: Heard,
        question: str,
        series: int | None = None,
        delay: timedelta | None = None,
        options: Sequence[Answer[str]] = (),
    ) -> Attempt:
        """Tapping one of the `options` is like saying its value."""
        self.dialogue.speak(question)
        return await self.recorded(heard, partial(self.hear_out, options=options), series, delay)

    async def recorded(
        self,
        heard: Heard,
        fill: Callable[[Draft], Awaitable[None]],
        series: int | None = None,
        delay: timedelta | None = None,
    ) -> Attempt:
        """Whatever has been said is kept, also if they leave."""
        self.units_in_view = heard.units
        self.draft = draft = Draft(heard)
        try:
            await fill(draft)
        except Leaving as leaving:
            if leaving.said:
                self._note(draft, leaving.said)
            draft.end()
            if not draft.heard.units:
                raise
            if (draft.said or draft.review.ticks) and not self.is_discarded:
                await self._save(draft, series, delay, may_wait=self.is_on_a_page)
            elif draft.heard.cues or heard.exercise == "retell":
                self.keep_if_practised(draft.heard, series)
            raise
        draft.end()
        return await self._save(draft, series, delay, may_wait=True)

    def keep_if_practised(self, heard: Heard, series: int | None = None) -> None:
        """As excluded: it has no answer to count, but has given the word or the story away to any later test."""
        if self.is_practice and not self.visit.homework:
            unanswered = replace(heard, segments=(), order=(None,) * len(heard.order))
            self.records.review(self.records.add_attempt(self.visit, unanswered, series), Review(is_excluded=True))

    @contextmanager
    def reading_for(self, heard: Heard) -> Iterator[None]:
        """A story is given away from its first sentence."""
        try:
            yield
        except Leaving:
            self.keep_if_practised(heard)
            raise

    async def keep(self, heard: Heard) -> Attempt:
        """One that has no words."""
        return await self._save(Draft(heard), None, None, may_wait=True)

    async def hear_out(self, draft: Draft, options: Sequence[Answer[str]] = ()) -> None:
        while self._goes_on(draft, reply := await self.dialogue.dictate(self._prompt(draft, options))):
            pass
        if isinstance(reply, Silence) and not draft.said:
            await self.check_for_an_empty_room()

    async def hear_the_therapist(self, draft: Draft, prompt: Dictate[str]) -> None:
        """Her own turn in a game."""
        draft.speaker = "therapist"
        while isinstance(reply := await self.dialogue.hear_or_choose(prompt), Said) and not reply.text:
            pass
        self._note(draft, reply.said if isinstance(reply, Chose) else reply)
        draft.speaker, draft.was_interrupted = "patient", True

    async def check_for_an_empty_room(self) -> None:
        """At home. Or it would go through every picture, and record each as missed."""
        if not self.visit.homework:
            return
        dialogue = self.dialogue
        answers, timeout = dialogue.answers(Keyword.YES, Keyword.NO), dialogue.time_limit(STILL_THERE_S)
        chosen = await dialogue.offer(
            Choose(question=dialogue.wording.line("home.go_on"), answers=answers, timeout=timeout)
        )
        if chosen is None or chosen.value is Keyword.NO:
            dialogue.say("home.another_time")
            raise Leaving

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
        about = attempt.id, heard.exercise, heard.phase
        dialogue.emit(events.AttemptSaved(*about, scores.free, scores.cued, heard.mode, scores.helped_by))
        if is_leaving:
            raise Leaving
        return attempt

    def _prompt(self, draft: Draft, options: Sequence[Answer[str]]) -> Dictate[str]:
        dialogue, cue_after = self.dialogue, self._cue_after
        if _is_coached(draft.heard):
            cue_after = cue_after or BEFORE_A_CUE_S * dialogue.settings.patience
        cue, therapist = dialogue.answers(ExerciseWord.CUE, ExerciseWord.THERAPIST)
        is_timed = dialogue.channels.ear is not None and draft.speaker == "patient"
        timeout = cue_after or dialogue.time_limit(NO_ANSWER_S * dialogue.settings.patience)
        return Dictate(
            # The floor goes to the therapist by key or button alone.
            answers=[
                *options,
                cue,
                *([] if self.visit.homework else [Answer(therapist.value, therapist.id, (), therapist.button)]),
                *dialogue.answers(Keyword.FINISHED),
                *(dialogue.answers(ExerciseWord.SKIP) if self.is_practice else []),
            ],
            help=dialogue.wording.line("exercise.how"),
            unfinished_s=cue_after,
            timeout=timeout if is_timed else None,
            privacy=Privacy.SECRET,
            nudges=False,
            keep_audio=self.visit.patient.keep_audio,
            wanted=wanted(draft),
            read_as=dict.fromkeys((Intent.HINT, Intent.HELP), ExerciseWord.CUE),
        )

    def _reader(self, draft: Draft) -> PatientsReader:
        return PatientsReader(as_an_answer(draft), self.dialogue.wording)

    def _has_answered(self, draft: Draft) -> bool:
        spoken, heard = self.dialogue.wording.language, draft.heard
        if heard.exercise == "naming":
            return name_mark(heard, draft.said) in RIGHT
        if heard.exercise in RIGHT_OR_WRONG:
            return bool(draft.said_since_the_cue)
        return findings_for(heard, heard.units, draft.said)[-1].status in RIGHT and not hangs(spoken, draft.said)

    def _goes_on(self, draft: Draft, reply: Said | Chose[str] | Silence) -> bool:
        word = reply.value if isinstance(reply, Chose) else None
        said = reply.said if isinstance(reply, Chose) else reply
        if isinstance(said, Silence):
            said = Said("", Source.MICROPHONE if self.dialogue.channels.ear else Source.KEYBOARD, opened=said.opened)
        speaker, asks_cue = self._note(draft, said)
        is_typing = draft.take_news_of_typing()
        is_pressed = isinstance(reply, Chose) and not reply.words
        if word is ExerciseWord.THERAPIST:
            self._give_floor(draft, "therapist" if draft.speaker == "patient" else "patient")
            return True
        if speaker == "therapist" and not is_pressed and (said.is_live or word is None):
            # Her words are only words. She has the floor until she gives it back, or speaks and then falls silent.
            if said.is_live and not is_typing:
                self._give_floor(draft, "patient")
            return True
        self.was_skipped = word is ExerciseWord.SKIP
        if self.was_skipped:
            return False
        if is_an_option := word is not None and not isinstance(word, StrEnum):
            draft.add_spoken([Segment(str(word))], "patient")
        asks_cue |= word is ExerciseWord.CUE
        is_finished = said.finished or word is Keyword.FINISHED or is_an_option
        trails_off = not said.is_live and said.text.endswith(("...", "…"))
        if is_finished and draft.being_typed and not is_pressed:
            return True
        if _is_coached(draft.heard):
            is_under_way = is_typing or (trails_off and len(draft.heard.units) > 1)
            return (is_under_way and not is_finished and not asks_cue) or self._cue(draft, asks_cue)
        if is_finished:
            return False
        is_stuck = said.is_live and not self._has_answered(draft)
        if asks_cue or (is_stuck and self._cue_after):
            return self._cue(draft, asks_cue) or asks_cue
        return is_typing or trails_off

    def _give_floor(self, draft: Draft, speaker: Speaker) -> None:
        if speaker != draft.speaker:
            draft.speaker = speaker
            self.dialogue.write("exercise.therapist_speaks" if speaker == "therapist" else "exercise.patient_speaks")

    def _cue(self, draft: Draft, requested: bool) -> bool:
        self._give_floor(draft, "patient")
        channels, scores = self.dialogue.channels, score(draft.heard, draft.review)
        at = round(channels.inbox.now() - draft.origin, 1) if draft.origin is not None and channels.ear else None
        cue = next_cue(draft.heard, scores, self.dialogue.wording, requested, at)
        if _is_coached(draft.heard):
            feedback.before_a_cue(self.dialogue, draft.heard, scores, cue)
        if cue:
            draft.add_cue(cue)
            self.dialogue.emit(events.CueGiven(cue.unit, cue.kind))
            self.dialogue.speak(cue.text, secret=True)
            self.dialogue.recent.append(cue.text)  # it may be heard again, though it must leave the screen
        elif requested and not _is_coached(draft.heard):
            self.dialogue.say("exercise.no_more_cues")
        return cue is not None

    def _note(self, draft: Draft, said: Said) -> tuple[Speaker, bool]:
        """Adds what was said to the draft. Returns whose words they were, and whether they asked for a cue."""
        speaker, asks_cue = draft.speaker, False
        is_live = self.dialogue.channels.script is None
        for earlier in said.before:
            draft.listen_from(earlier.opened)
            parts = [Segment(earlier.text)]
            if earlier.utterance:
                parts = cut_to(draft.take_in(earlier.utterance, is_live), earlier.utterance.text, earlier.text)
            draft.add_spoken(parts, speaker)
            draft.was_interrupted = True
        draft.listen_from(said.opened)
        latest = said.text.removeprefix(said.earlier).strip()
        if said.utterance and said.utterance.phrases:
            parts = draft.take_in(said.utterance, said.is_live)
        elif mark := therapists_mark(self.dialogue.wording, latest):
            parts, speaker = [Segment(latest[mark.end() :].strip())], "therapist"
        else:
            parts = [Segment(latest)]
        for closer in _CLOSERS if speaker == "patient" else ():
            text = self._closers.split_ending(parts[-1].text, closer)
            if text is not None and not self._reader(draft).is_quoted(parts[-1].text[len(text) :], is_set_phrase=True):
                parts[-1] = replace(parts[-1], text=text)
                asks_cue |= closer is ExerciseWord.CUE
        draft.add_spoken(parts, speaker)
        return speaker, asks_cue


def _is_coached(heard: Heard) -> bool:
    """A story's return is told in one go: its units have just had their cues."""
    return heard.mode == "practice" and not (heard.is_return and heard.exercise in ("retell", "pictures"))
