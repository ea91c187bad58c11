"""Sorts each input into the signals that the table of transitions is written in."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from typing import Any

from companion.dialogue.floor import timing
from companion.dialogue.floor.inputs import Ask, BrokenOff, Entered, FloorInput, HeardPause, Leave, Pressed, TimerDue
from companion.dialogue.floor.state import ON_HOLD, EarState, FloorStep, Timer, VoiceState
from companion.dialogue.inputs import LastLine, Quiet, Stamp, Typing
from companion.prompts import Answer, Claim, Manner
from companion.prompts.interpretation import Interpretation, Remark
from companion.prompts.keywords import Command, Keyword
from speech.listening.reports import Dismissed, Interrupting, Speaking, Trouble

MOST_HOLDS = 3  # for one question; a chatty room must not keep it from ever being asked


class Signal(Enum):
    ASKED = auto()
    NOTHING_TO_SAY = auto()
    LAST_LINE = auto()
    VOICE_ENDED = auto()
    PHRASE_BEGAN = auto()
    TALKED_OVER = auto()
    WORDS = auto()  # a pause, after words that matter to the question
    CHATTER = auto()  # or after any others
    SILENCE = auto()  # follows either of them
    NEXT_PHRASE = auto()  # or this does
    BACKGROUND = auto()  # all that was heard was nobody's at the table
    PUSH = auto()
    CUT_IN = auto()  # whoever answers by hand has heard enough
    PRESS = auto()
    URGENT_PRESS = auto()  # one that waits for no phrase
    CLAIM = auto()
    LINE = auto()
    OTHER_LINE = auto()  # that is no answer to a closed question
    BLANK = auto()
    TYPING = auto()
    FAULT = auto()
    BROKEN_OFF = auto()
    LEAVE = auto()


Signals = Iterator[tuple[Signal | Timer, Any]]  # each with what its action needs


def signals_of(step: FloorStep, item: FloorInput) -> Signals:
    """Lazily, since each may depend on what the one before has done."""
    question = step.question
    match item:
        case Ask():
            yield from _of_asking(step)
        case TimerDue() if question.timers:
            timer = min(question.timers, key=question.timers.__getitem__)
            step.cancel(timer)
            yield timer, None
        case Quiet(question.first_session, since):
            yield Signal.VOICE_ENDED, since
        case LastLine(question.first_session, since):
            yield Signal.LAST_LINE, since
        case Speaking(step.floor.session):
            yield Signal.PHRASE_BEGAN, None
        case Interrupting(step.floor.session) if question.needless_holds < MOST_HOLDS and not step.prompt.is_race:
            yield Signal.TALKED_OVER, None
        case Dismissed(step.floor.session):
            yield Signal.BACKGROUND, None
        case HeardPause():
            yield from _of_pause(step, item)
        case Pressed() if not _bounces(step, item):
            yield from _of_press(step, Interpretation(meaning=item.meaning), item.stamp, item.is_push)
        case Entered(heard, stamp):
            yield from _of_line(step, heard, stamp) if heard else [(Signal.BLANK, None)]
        case Typing():
            yield Signal.TYPING, None
        case Trouble():
            yield Signal.FAULT, item
        case BrokenOff(interruption):
            yield Signal.BROKEN_OFF, interruption
        case Leave(at_once):
            yield Signal.LEAVE, at_once


def _of_asking(step: FloorStep) -> Signals:
    yield Signal.ASKED, None
    if not (step.floor.has_spoken and step.circumstances.has_speaker):
        yield Signal.NOTHING_TO_SAY, None


def _of_pause(step: FloorStep, pause: HeardPause) -> Signals:
    is_over_voice = step.question.voice in (VoiceState.ASKING, *ON_HOLD)
    if (is_over_voice or _was_meant_for_the_voice(step, pause)) and not step.prompt.is_race:
        pause = _as_said_over_voice(step, pause)
        heard = pause.heard
        matters = heard.meaning is not Remark.ASIDE and bool(
            heard.meaning or (step.prompt.takes_speech and heard.words)
        )
    else:
        matters = _matters(step, pause.heard)
    yield Signal.WORDS if matters else Signal.CHATTER, pause
    yield Signal.NEXT_PHRASE if pause.is_overtaken else Signal.SILENCE, pause


def _was_meant_for_the_voice(step: FloorStep, pause: HeardPause) -> bool:
    """ "Basta, ho capito" may be decoded only once the voice has stopped, and is still no wish to end the game."""
    times, before = step.times, step.gathered.heard
    began_over_it = times.ear_opened is not None and times.opened is not None and pause.began < times.opened
    has_hushed_it = before is not None and before.meaning is Command.HUSH
    return pause.heard.cuts_short and pause.heard.meaning is Command.QUIT and (began_over_it or has_hushed_it)


def _as_said_over_voice(step: FloorStep, pause: HeardPause) -> HeardPause:
    """A yes or a no before the question has begun is about something else: "no!" may be a cry at the verdict."""
    heard, asked = pause.heard, step.times.last_line
    if not isinstance(heard.meaning, Answer):
        silence_s = timing.AFTER_HUSH_S * step.circumstances.patience if step.prompt.takes_speech else 0.0
        hush = replace(pause, heard=Interpretation(heard.words, Command.HUSH), silence_s=silence_s)
        return hush if heard.cuts_short else pause
    is_too_soon = asked is None or pause.began < asked
    is_about_something_else = is_too_soon and bool(step.prompt.question) and heard.is_bare_yes_or_no
    return replace(pause, heard=Interpretation()) if is_about_something_else else pause


def _matters(step: FloorStep, heard: Interpretation) -> bool:
    """Other talk, while an answer is only optional, is let go."""
    prompt = step.prompt
    if prompt.takes_speech or prompt.manner is Manner.CHECK:
        return bool(heard.meaning or heard.words or heard.guess)
    if heard.meaning or prompt.is_race:
        return heard.meaning not in (None, Remark.ASIDE)
    if prompt.manner is Manner.REQUIRED:
        return bool(heard.words or heard.guess)
    return prompt.manner is Manner.OPTIONAL and heard.guess is not None


def _bounces(step: FloorStep, press: Pressed) -> bool:
    """A double click answers one question, and fingers that go on tapping after a race answer none."""
    floor, time = step.floor, press.stamp.time
    if step.prompt.waits_for_calm and time < floor.rush_until:
        floor.rush_until = time + timing.CALM_S
        return True
    if floor.last_press and floor.last_press[0] == press.control and time - floor.last_press[1] < timing.BOUNCE_S:
        return True
    if isinstance(press.meaning, Answer) and not step.prompt.is_race:
        floor.last_press = press.control, time
    return False


def _of_line(step: FloorStep, heard: Interpretation, stamp: Stamp) -> Signals:
    if heard.claims:
        yield Signal.CLAIM, (heard, stamp)
    elif heard.meaning:
        yield from _of_press(step, heard, stamp, is_push=heard.meaning is Keyword.FINISHED)
    elif step.prompt.takes_speech or step.prompt.manner.is_asked:
        yield Signal.CUT_IN, None
        yield Signal.LINE if step.prompt.takes_speech else Signal.OTHER_LINE, (heard, stamp)
    elif step.prompt.manner is Manner.AMBIENT and not step.prompt.is_race:
        yield Signal.OTHER_LINE, (heard, stamp)


def _of_press(step: FloorStep, heard: Interpretation, stamp: Stamp, is_push: bool) -> Signals:
    meaning, is_race = heard.meaning, step.prompt.is_race
    only_hushes = meaning is None or (meaning is Command.HUSH and not heard.words)
    if is_race and isinstance(meaning, Answer):
        yield Signal.CLAIM, (replace(heard, claims=(Claim(meaning.value, stamp.time),)), stamp)
    elif is_push and step.question.ear is EarState.SHUT:
        yield Signal.CUT_IN, None
        yield Signal.PUSH, None
        yield from _of_asking(step)
    elif not (is_race and (only_hushes or is_push)):  # cutting the voice short would start the race
        if meaning is not Remark.ASIDE:
            yield Signal.CUT_IN, None
        if not only_hushes:
            may_wait = (step.prompt.takes_speech or is_race) and meaning is not Command.QUIT
            yield Signal.PRESS if may_wait else Signal.URGENT_PRESS, (heard, stamp)
