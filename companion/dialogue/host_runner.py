"""Drives a host: puts each prompt that it awaits to the floor, and deals with whatever comes instead of a reply.

Commands come back here. One that changes the game says so, and the loop then drops the host's unfinished turn.
"""

from collections.abc import Awaitable, Coroutine
from contextlib import closing
from dataclasses import dataclass, replace
from enum import StrEnum
from math import inf
from typing import Any, TypeVar

from companion.dialogue.commands import commands_of, how_to_answer, pause
from companion.dialogue.dialogue import After, Dialogue, Request
from companion.dialogue.floor.effects import Done
from companion.dialogue.floor.state import Ask, Circumstances, Kept
from companion.dialogue.report import understood
from companion.language.interpret import Question
from companion.language.slots import Lexicon
from companion.prompts import Answer, Choose, Dictate, Manner, Privacy, Prompt, events
from companion.prompts.intents import Intent
from companion.prompts.keywords import Command, Keyword
from companion.prompts.replies import (
    Chose,
    Commanded,
    HearsAgain,
    Idle,
    Interruption,
    Leaving,
    Left,
    Overheard,
    Raced,
    Reply,
    Said,
    Silence,
    Source,
    TooLong,
    Troubled,
    Unclear,
)

IDLE_S = 30.0  # then a reminder, and after as long again the game pauses
DOUBT_S = 12.0
_ABOUT_THE_QUESTION = (Command.REPEAT, Command.HELP, Command.WAIT)
_DROPPING = (Intent.NO, Intent.UNDO)
MOST_REPROMPTS = 2  # a chatty room should not be told "non ho capito" all evening

Result = TypeVar("Result")


def run(dialogue: Dialogue, scene: Awaitable[Result]) -> Result:
    """For a scene that no command can cut short. Raises Leaving if the players stop."""
    result = run_turn(dialogue, scene)
    assert not isinstance(result, After)
    return result


def run_turn(dialogue: Dialogue, scene: Awaitable[Result], is_nested: bool = False) -> Result | After:
    """Returns After.MOVE_ON if a command has changed the game meanwhile."""

    async def awaited() -> Result:
        return await scene

    host: Coroutine[Prompt[Any], Any, Result] = awaited()
    with closing(host):
        try:
            prompt = host.send(None)
            while True:
                try:
                    reply = _Exchange(dialogue, prompt, is_nested).reply()
                except Leaving as leaving:
                    prompt = host.throw(leaving)  # so that the host can keep what it has
                    continue
                if isinstance(reply, After):
                    return reply
                prompt = host.send(reply)
        except StopIteration as finished:
            result: Result = finished.value
            return result


@dataclass
class _Patience:
    silences: int = 0
    reprompts: int = 0


@dataclass(frozen=True)
class _WasMeant:
    is_yes: bool


@dataclass(frozen=True)
class _Doubt:
    """The player has been asked whether these words were their turn."""

    speech: Said
    lapses: float  # after this, a spoken yes is about something else


class _Exchange:
    """One prompt, put as often as it takes."""

    def __init__(self, dialogue: Dialogue, prompt: Prompt[Any], is_nested: bool) -> None:
        is_exclusive = isinstance(prompt, Choose) and prompt.exclusive
        self._may_be_dropped = is_nested and prompt.manner is Manner.REQUIRED and not is_exclusive
        if self._may_be_dropped:
            read_as = {**dict.fromkeys(_DROPPING, Keyword.DROP), **prompt.read_as}
            if any(answer.value is Keyword.NO for answer in prompt.answers):
                del read_as[Intent.NO]
            prompt = replace(prompt, answers=[*prompt.answers, *dialogue.answers(Keyword.DROP)], read_as=read_as)
        self._dialogue, self._prompt, self._is_nested, self._spent = dialogue, prompt, is_nested, _Patience()
        self._handlers = {} if is_exclusive else commands_of(dialogue)
        if is_nested:
            self._handlers = {name: own for name, own in self._handlers.items() if not own.affects_everybody}
        self._question = self._as_question(prompt)
        self._kept = Kept(prompt.so_far if isinstance(prompt, Dictate) else "")
        self._doubt: _Doubt | None = None

    def reply(self) -> Reply | After:
        dialogue, dealt_with = self._dialogue, After.ASK_AGAIN
        if self._prompt.question:
            dialogue.speak(self._prompt.question, essential=True)
        while True:
            question = self._as_question(self._with_yes_and_no()) if self._doubt else self._question
            ask = Ask(question, self._circumstances(), self._kept, is_quiet=dealt_with is After.LISTEN_ON)
            done = dialogue.attention.wait(ask, self._answer_aside)
            self._kept, outcome = done.kept, done.outcome
            self._note(done, question)
            doubt, self._doubt = self._doubt, None
            if doubt and isinstance(outcome, Chose) and isinstance(outcome.value, _WasMeant):
                if outcome.value.is_yes and (outcome.said.source.is_by_hand or outcome.time <= doubt.lapses):
                    return doubt.speech
                dealt_with = After.ASK_AGAIN
                continue
            if self._may_be_dropped and self._is_dropped_by(done):
                dialogue.say("talk.dropped")
                return After.ASK_AGAIN
            if isinstance(outcome, Said | Chose | Raced | Silence):
                return outcome
            if self._prompt.manner is Manner.CHECK and isinstance(outcome, Overheard | Unclear):
                return Silence()
            try:
                result = run_turn(dialogue, self._deal_with(outcome), is_nested=True)
            except Leaving as leaving:
                if not isinstance(outcome, Left):  # they left from a check or a pause, and this turn's words are here
                    leaving.said = Said(self._kept.speech, Source.KEYBOARD)
                raise
            if result not in (After.ASK_AGAIN, After.LISTEN_ON):
                dialogue.attention.forget_what_was_cut()
                return result
            is_other_wish = isinstance(outcome, Commanded) and outcome.command not in _ABOUT_THE_QUESTION
            if self._prompt.manner is Manner.CHECK and is_other_wish:
                return Silence()
            dealt_with = After.LISTEN_ON if result is After.LISTEN_ON else After.ASK_AGAIN
            dialogue.attention.say_what_was_cut()

    def _is_dropped_by(self, done: Done) -> bool:
        if isinstance(done.outcome, Overheard):
            ways = Lexicon(self._dialogue.wording.language, {Keyword.DROP: self._dialogue.wording.ways(Keyword.DROP)})
            return any(token.meaning and token.exact for token in ways.tokens(done.words))
        return isinstance(done.outcome, Idle) or (
            isinstance(done.outcome, Chose) and done.outcome.value is Keyword.DROP
        )

    def _as_question(self, prompt: Prompt[Any]) -> Question:
        dialogue, handlers = self._dialogue, self._handlers
        ways = {command: [*dialogue.wording.ways(command), *own.more_ways] for command, own in handlers.items()}
        asides = frozenset(command for command, handler in handlers.items() if handler.is_aside)
        command_of: dict[str, StrEnum] = {own.intent or command: command for command, own in handlers.items()}
        intents = {intent: command_of[intent] for intent in Intent if intent in command_of}
        if prompt.manner is Manner.CHECK:
            intents = {}  # or one doubtful reading would lead to the next
        number = next(dialogue.question_numbers)
        unlisted = frozenset(command for command, handler in handlers.items() if not handler.is_listed)
        return Question(
            number,
            prompt,
            dialogue.wording,
            ways,
            asides,
            dialogue.hears_over_voice,
            intents,
            dialogue.cast,
            dialogue.asks,
            unlisted,
        )

    def _with_yes_and_no(self) -> Prompt[Any]:
        """The question stays open, since saying it all again is as good an answer."""
        more = [
            Answer(_WasMeant(one.value is Keyword.YES), one.id, one.ways, one.button, is_consent=one.is_consent)
            for one in self._dialogue.consent_or_refusal()
        ]
        return replace(self._prompt, answers=[*more, *self._prompt.answers])

    async def _deal_with(self, interruption: Interruption) -> Reply | After:
        dialogue = self._dialogue
        match interruption:
            case Left(said):
                raise Leaving(said)
            case Commanded():
                after = await self._obey(interruption)
                if (
                    after is After.ASK_AGAIN
                    and self._prompt.privacy is Privacy.SECRET
                    and dialogue.has_secret_on_screen
                ):
                    await dialogue.conceal()
                return after
            case Overheard():
                return After.LISTEN_ON
            case Unclear(speech=Said() as speech):
                self._doubt = _Doubt(speech, dialogue.channels.inbox.now() + (dialogue.time_limit(DOUBT_S) or inf))
                dialogue.say("talk.was_that_for_me")
            case Unclear(source, guess):
                if guess and await self._was_said(guess):
                    return Chose(guess.value, Said("", source), time=dialogue.channels.inbox.now())
                return self._ask_for_clarity(source)
            case Idle():
                self._spent.silences += 1
                if self._spent.silences % 2 == 0:
                    return await pause(dialogue, self._prompt)
                dialogue.say("talk.still_listening")
            case TooLong():
                dialogue.say("talk.too_long")
            case Troubled(error, is_deaf):
                dialogue.notice(error, aloud=True)
                if is_deaf:
                    self._go_on_typed(may_recover=error.reason == "microphone_lost")
            case HearsAgain():
                dialogue.channels.ear, dialogue.channels.lost_ear = (
                    dialogue.channels.ear or dialogue.channels.lost_ear,
                    None,
                )
                dialogue.say("talk.hears_again")
        return After.ASK_AGAIN

    async def _obey(self, commanded: Commanded) -> After:
        so_far = self._kept.speech if self._prompt.manner is Manner.REQUIRED else ""
        is_unsettled = self._dialogue.is_unsettled or self._is_nested
        handler, wish = (
            self._handlers[commanded.command],
            commanded.text or self._dialogue.wording.ways(commanded.command)[:1],
        )
        if handler.affects_everybody and not await self._dialogue.table_agrees(commanded.seat, "".join(wish)):
            return After.ASK_AGAIN
        return await handler.act(Request(commanded, self._question, so_far, is_unsettled))

    def _answer_aside(self, commanded: Commanded) -> None:
        run_turn(self._dialogue, self._obey(commanded))

    async def _was_said(self, guess: Answer[Any]) -> bool:
        """A yes or a no is simply asked for again."""
        wording = self._dialogue.wording
        is_yes_or_no = guess.ways[0] in (wording.ways(Keyword.YES)[0], wording.ways(Keyword.NO)[0])
        changes_nothing = self._prompt.manner is Manner.OPTIONAL and guess is not self._prompt.answers[0]
        if is_yes_or_no or changes_nothing or not self._dialogue.asks:
            return False
        return await self._dialogue.check("talk.did_you_say", phrase=guess.ways[0])

    def _ask_for_clarity(self, source: Source) -> After:
        dialogue = self._dialogue
        if source is Source.MICROPHONE:
            self._spent.reprompts += 1
            if self._spent.reprompts > MOST_REPROMPTS or self._prompt.manner is not Manner.REQUIRED:
                return After.LISTEN_ON
        recent = dialogue.recent[:]
        dialogue.speak(
            f"{dialogue.wording.line('talk.not_understood')} {how_to_answer(dialogue, self._prompt)}".strip()
        )
        dialogue.recent = recent
        return After.ASK_AGAIN

    def _go_on_typed(self, may_recover: bool) -> None:
        channels = self._dialogue.channels
        channels.ear, channels.lost_ear = None, channels.ear if may_recover else None
        self._dialogue.say("talk.typing_instead")
        if not channels.has_people and not may_recover:
            raise Leaving(Said(self._kept.speech, Source.KEYBOARD))

    def _note(self, done: Done, question: Question) -> None:
        dialogue, prompt, outcome = self._dialogue, self._prompt, done.outcome
        if isinstance(outcome, Said | Chose | Raced) and outcome != Raced(()):
            dialogue.recent = []
            dialogue.attention.forget_what_was_cut()
            if isinstance(outcome, Said) and prompt.turn:
                dialogue.pauses.learn(prompt.turn.name, outcome)
            dialogue.is_unsettled |= not self._is_nested
            if done.words and (done.spoken or prompt.privacy is not Privacy.PRIVATE):
                player = prompt.turn.name if prompt.turn else None
                dialogue.emit(events.WordsHeard(player, done.words, done.spoken, prompt.privacy is Privacy.SECRET))
        if event := understood(done, question.prompt, self._handlers):
            dialogue.emit(event)

    def _circumstances(self) -> Circumstances:
        channels, settings, turn = self._dialogue.channels, self._dialogue.settings, self._prompt.turn
        return Circumstances(
            has_ear=channels.ear is not None,
            has_speaker=channels.speaker is not None,
            has_pages=channels.pages is not None,
            push_to_talk=settings.screen_reader,
            hears_over_voice=self._dialogue.hears_over_voice,
            patience=settings.patience,
            least_silence=self._dialogue.pauses.silence_for(turn.name) if turn else 0.0,
            idle_s=self._dialogue.time_limit(IDLE_S * settings.patience),
        )
