"""The floor's part that takes whole inputs: a key, a tap, a typed line or a recording."""

from dataclasses import replace
from typing import Any

from companion.dialogue.floor import timing
from companion.dialogue.floor.effects import Aside, HandBack, Hush, Invite
from companion.dialogue.floor.state import Pressed, Timer
from companion.dialogue.floor.step import Step
from companion.dialogue.inputs import Key, Recorded, Stamp, Tap, Typed
from companion.language.classify import Remark
from companion.language.interpret import Meaning, Sense
from companion.prompts import Answer, Choose, Claim, Compete, Dictate, Manner
from companion.prompts.keywords import Command, Keyword
from companion.prompts.replies import Commanded, Source, TooLong, Unclear

LONGEST_TEXT = 20_000


def on_input(step: Step, item: Typed | Key | Tap | Recorded) -> None:
    is_late = item.stamp.question not in (None, step.question.number)
    if isinstance(item, Typed) and (is_late or not _has_the_floor(step, item.stamp)):
        _hand_back(step, item)
        return
    if is_late:
        return
    match item:
        case Key(key, stamp):
            _on_key(step, key, stamp)
        case Tap():
            _on_tap(step, item)
        case Typed():
            _on_text(step, item)
        case Recorded(utterance, stamp):
            # A near miss is let go, since the next recording is not there to say whether it was one.
            claims = step.question.claims_in(replace(utterance, near_misses=()), start=step.race_start - stamp.time)
            is_blank = not utterance.text and (not utterance.voiced or isinstance(step.prompt, Dictate))
            _on_sense(step, None if is_blank else step.question.sense_of_speech(utterance), claims, stamp)


def on_typing(step: Step, stamp: Stamp) -> None:
    if _has_the_floor(step, stamp) and isinstance(step.prompt, Choose | Dictate):
        step.listening.typing_until = step.now + timing.WHILE_TYPING_S


def _hand_back(step: Step, typed: Typed) -> None:
    if typed.stamp.source.is_by_hand and typed.text.strip():
        step.effects.append(HandBack(typed))


def _has_the_floor(step: Step, stamp: Stamp) -> bool:
    return stamp.seat is None or step.prompt.seat in (None, stamp.seat)


def _on_key(step: Step, key: str, stamp: Stamp) -> None:
    meaning = step.question.meaning_of_key(key)
    if not _bounces(step, key, meaning, stamp):
        _press(step, meaning, stamp)


def _bounces(step: Step, pressed: str, meaning: Meaning | None, stamp: Stamp) -> bool:
    """A double click, or a key that is struck twice, answers one question."""
    last = step.floor.last_key
    if isinstance(step.prompt, Choose) and step.prompt.waits_for_calm and stamp.time < step.floor.rush_until:
        step.floor.rush_until = stamp.time + timing.CALM_S
        return True
    if last and last[0] == pressed and stamp.time - last[1] < timing.BOUNCE_S:
        return True
    if isinstance(meaning, Answer) and not isinstance(step.prompt, Compete):
        step.floor.last_key = pressed, stamp.time
    return False


def _on_tap(step: Step, tap: Tap) -> None:
    question, stamp = step.question, tap.stamp
    meaning = question.command(tap.id) if stamp.question is None else question.button(tap.id, stamp.seat)
    if meaning is None or (tap.id == Keyword.FINISHED and not _has_the_floor(step, stamp)):
        return
    if not isinstance(meaning, Answer) and meaning in question.asides and stamp.seat is not None:
        step.effects.append(Aside(Commanded(meaning, stamp.source, seat=stamp.seat)))
    elif not _bounces(step, f"{tap.id} {stamp.seat}", meaning, stamp):
        _press(step, meaning, stamp)


def _on_text(step: Step, typed: Typed) -> None:
    text, stamp = typed.text, typed.stamp
    if len(text) > LONGEST_TEXT:
        _hand_back(step, typed)
        step.end(TooLong())
        return
    sense = Sense(text, None, text) if typed.is_verbatim else step.question.sense_of_text(text, stamp.source.is_by_hand)
    claims = step.question.claims_typed(sense.words, stamp.time - step.race_start)
    if not claims and not step.question.surely_uses(sense):
        _hand_back(step, typed)
    _on_sense(step, sense if sense.words else None, claims, stamp)


def _on_sense(step: Step, sense: Sense | None, claims: list[Claim[Any]], stamp: Stamp) -> None:
    """Of a line or a recording; None if it was empty."""
    prompt, listening = step.prompt, step.listening
    if sense is None:
        if not listening.heard and not listening.is_speaking:
            step.end_unanswered()
    elif isinstance(prompt, Compete) and claims:
        listening.heard = listening.heard or sense
        _claim(step, claims, stamp)
    elif sense.meaning:
        if sense.speech or sense.utterance:
            listening.heard = sense
        _press(step, sense.meaning, stamp, sense)
    elif isinstance(prompt, Dictate):
        # A whole line is the turn as its player means it, in place of whatever the microphone has caught meanwhile.
        listening.heard = sense
        _hush(step)
        step.end_with(None, stamp.source, sense.words, stamp.seat)
    elif prompt.manner in (Manner.REQUIRED, Manner.OPTIONAL, Manner.CHECK):
        _hush(step)
        step.end(Unclear(stamp.source, sense.guess), sense.words, stamp.source is Source.RECORDING)
    elif prompt.manner is Manner.AMBIENT and not isinstance(prompt, Compete):
        step.end_by_time()


def _press(step: Step, meaning: Meaning | None, stamp: Stamp, sense: Sense | None = None) -> None:
    listening, is_race, words = step.listening, isinstance(step.prompt, Compete), sense.words if sense else ""
    if is_race and isinstance(meaning, Answer):
        _claim(step, [Claim(meaning.value, stamp.time - step.race_start)], stamp)
        return
    if meaning is step.question.command(Keyword.FINISHED) and listening.awaits_push:
        listening.awaits_push = False
        _hush(step)
        return
    only_hushes = meaning is None or (meaning is Command.HUSH and not words)
    if is_race and (only_hushes or meaning is Keyword.FINISHED):
        return  # cutting the voice short would start the race
    if meaning is not Remark.ASIDE:
        _hush(step)
    if meaning is None or only_hushes:
        return
    # It waits for the phrase under way to be decoded, so that no word is lost.
    if listening.is_speaking and isinstance(step.prompt, Dictate | Compete) and meaning is not Command.QUIT:
        listening.pressed = Pressed(meaning, stamp.source, stamp.seat, words, sense)
        return
    step.end_with(meaning, stamp.source, words or (listening.heard or Sense()).speech, stamp.seat, sense)


def _claim(step: Step, claims: list[Claim[Any]], stamp: Stamp) -> None:
    prompt, listening = step.prompt, step.listening
    assert isinstance(prompt, Compete)
    if step.race_opened is None or stamp.time < step.race_opened:
        return
    # Whoever keeps tapping has claimed once, and does not keep the race open.
    news = [claim for claim in claims if all(claim.value != earlier.value for earlier in listening.keyed)]
    listening.keyed += tuple(replace(claim, time=max(claim.time, 0)) for claim in news)
    if not prompt.is_decided(step.claims):
        if prompt.everyone or prompt.manner is Manner.REQUIRED:
            step.effects.append(Invite(step.question))
    elif not listening.is_speaking and (news or Timer.END not in listening.timers):
        step.cancel(Timer.TIMEOUT)
        step.set_timer(Timer.END, step.now + timing.AFTER_KEY_S)


def _hush(step: Step) -> None:
    """Whoever answers has heard enough."""
    if step.listening.opened is None:
        step.effects.append(Hush())
