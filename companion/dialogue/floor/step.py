"""One step of the floor being worked out: the state to come, the effects so far, and the ways a question can end."""

from dataclasses import replace
from typing import Any

from companion.dialogue.floor.effects import Done, Effect, LetGo
from companion.dialogue.floor.state import Floor, Kept, Listening, Timer
from companion.dialogue.floor.timing import CALM_S
from companion.language.classify import Remark
from companion.language.interpret import Meaning, Sense
from companion.prompts import Answer, Claim, Compete, Manner
from companion.prompts.keywords import Keyword
from companion.prompts.replies import (
    Blank,
    Chose,
    Commanded,
    Interruption,
    Overheard,
    Raced,
    Reply,
    Said,
    Silence,
    Source,
    Unclear,
)


class Step:
    def __init__(self, floor: Floor, listening: Listening, now: float) -> None:
        """It works on copies, so the state that it was given stays as it was."""
        self.listening = replace(listening)
        self.floor = replace(floor, listening=self.listening)
        self.question, self.prompt, self.now = listening.question, listening.question.prompt, now
        self.circumstances = floor.circumstances
        self.effects: list[Effect] = []

    def set_timer(self, timer: Timer, time: float) -> None:
        self.listening.timers = {**self.listening.timers, timer: time}

    def cancel(self, *timers: Timer) -> None:
        self.listening.timers = {timer: time for timer, time in self.listening.timers.items() if timer not in timers}

    @property
    def race_opened(self) -> float | None:
        listening = self.listening
        return listening.opened if listening.ear_opened is None else listening.ear_opened

    @property
    def race_start(self) -> float:
        """As if the race had never been interrupted."""
        opened = self.race_opened
        return (self.now if opened is None else opened) - self.listening.kept.raced_s

    @property
    def claims(self) -> tuple[Claim[Any], ...]:
        listening = self.listening
        return tuple(
            sorted((*listening.kept.claims, *listening.called, *listening.keyed), key=lambda claim: claim.time)
        )

    def said(self, source: Source) -> Said:
        """All the free speech of this turn so far."""
        kept, sense = self.listening.kept, self.listening.heard or Sense()
        clipped = kept.clipped or (sense.utterance is not None and sense.utterance.clipped)
        text = f"{kept.speech} {sense.speech}".strip()
        return Said(text, source, sense.utterance, kept.speech, sense.finished, clipped, self.listening.opened or 0.0)

    def end(self, outcome: Reply | Interruption, words: str = "", spoken: bool = False) -> None:
        said = self.said(Source.MICROPHONE)
        kept = Kept(said.text, said.clipped, self.claims, max(self.now - self.race_start, 0))
        self.effects.append(Done(outcome, kept, words, spoken))
        self.floor.listening = None

    def end_with(
        self, meaning: Meaning | None, source: Source, words: str, seat: int | None = None, sense: Sense | None = None
    ) -> None:
        """With no meaning, the turn's free speech is the reply. `sense` is that of the words, if they gave it."""
        heard, reading = self.listening.heard, sense.reading if sense else None
        was_spoken = heard is not None and heard.utterance is not None
        said = self.said(source)
        if was_spoken and source is not Source.RECORDING:
            said = replace(said, source=Source.MICROPHONE)
        spoken = was_spoken or source in (Source.MICROPHONE, Source.RECORDING)
        is_sure = reading is None or reading.is_sure
        if isinstance(meaning, Answer):
            began = heard.began if heard and source is Source.MICROPHONE else None
            self.end(Chose(meaning.value, said, seat, began or self.now, is_sure, words), words, spoken)
        elif isinstance(meaning, Remark) and self.prompt.manner is Manner.UNANNOUNCED:
            self.effects.append(LetGo(words))
            self.end_by_time()
        elif meaning is Remark.ASIDE:
            self.end(Overheard(), words, spoken)
        elif meaning is Remark.UNCLEAR and reading:
            speech = replace(said, text=f"{said.text} {words}".strip()) if reading.may_be_speech else None
            self.end(Unclear(source, reading.guess, speech), words, spoken)
        elif meaning is not None and meaning is not Keyword.FINISHED:
            request = sense.request if sense and sense.request else words
            self.end(Commanded(meaning, source, request, seat, is_sure), words, spoken)
        elif said.text:
            finished = said.finished or meaning is Keyword.FINISHED
            self.end(replace(said, finished=finished), heard.words if heard else words, spoken)
        else:
            self.end_unanswered()

    def end_unanswered(self) -> None:
        if self.prompt.manner is Manner.REQUIRED:
            self.end(Blank())
        else:
            self.end_by_time()

    def end_by_time(self) -> None:
        if isinstance(self.prompt, Compete):
            self.floor.rush_until = self.now + CALM_S
            heard = self.listening.heard or Sense()
            # Times count from the end of the voice, as the bots' do, also for whoever did not wait for it.
            head_start = (self.listening.opened or self.now) - (self.race_opened or self.now)
            claims = tuple(replace(claim, time=claim.time - head_start) for claim in self.claims)
            self.end(Raced(claims), heard.words, spoken=bool(self.listening.called))
        else:
            self.end(Silence(self.listening.opened or self.now))
