"""The floor's part that follows the microphone: a voice holds the turn open, and its words say when it is over."""

from dataclasses import replace

from companion.dialogue.floor import over_voice, timing
from companion.dialogue.floor.effects import LetGo, Listen
from companion.dialogue.floor.state import Timer
from companion.dialogue.floor.step import Step
from companion.language.classify import Remark
from companion.language.interpret import Sense
from companion.prompts import Answer, Compete, Dictate, Manner
from companion.prompts.replies import Source, Unclear
from speech.listening.reports import Paused


def on_speaking(step: Step) -> None:
    step.listening.is_speaking = True
    step.cancel(Timer.NUDGE, Timer.END, Timer.TIMEOUT, Timer.TAKE_UP, Timer.REMIND)
    if Timer.LIMIT not in step.listening.timers:
        step.set_timer(Timer.LIMIT, step.now + timing.LONGEST_TURN_S)


def on_pause(step: Step, pause: Paused) -> None:
    listening, prompt = step.listening, step.prompt
    sense = step.question.sense_of_speech(pause.utterance)
    listening.is_speaking = pause.speaking
    step.floor.free_since = pause.since + timing.AFTER_UTTERANCE_S
    if isinstance(prompt, Compete):
        listening.called = tuple(step.question.claims_in(pause.utterance, step.race_start))
    if over_voice.is_over_voice(step):
        sense = over_voice.sense_of(step, pause.utterance, sense)
        if sense.meaning is not Remark.ASIDE and (sense.meaning or (isinstance(prompt, Dictate) and sense.words)):
            over_voice.give_way(step, pause.since)
        else:
            sense = _let_go(step, sense)
            step.set_timer(Timer.TAKE_UP, pause.since + timing.TAKE_UP_S)
    elif sense.meaning is Remark.ASIDE and not isinstance(prompt, Dictate) and prompt.manner is not Manner.CHECK:
        sense = _let_go(step, sense)
    elif listening.ear_opened is not None and isinstance(prompt, Dictate):
        step.set_timer(Timer.REMIND, pause.since + timing.REMIND_S)
    if _matters(step, sense):
        listening.heard = sense
    if pressed := listening.pressed:
        step.end_with(pressed.meaning, pressed.source, pressed.words or sense.speech, pressed.seat, pressed.sense)
        return
    silence = _silence_needed(step)
    if silence is None:
        _go_on_waiting(step, pause)
        return
    step.set_timer(Timer.END, pause.since + silence + (timing.FOR_NEXT_PHRASE_S if pause.speaking else 0))
    nudge_s = timing.NUDGE_S * step.circumstances.patience
    if isinstance(prompt, Dictate) and prompt.nudges and silence > nudge_s + 1:
        step.set_timer(Timer.NUDGE, pause.since + nudge_s)


def on_dismissed(step: Step) -> None:
    listening = step.listening
    listening.is_speaking, listening.heard, listening.called = False, None, ()
    step.cancel(Timer.NUDGE, Timer.END, Timer.LIMIT, Timer.TAKE_UP, Timer.REMIND)
    if listening.is_holding:
        step.set_timer(Timer.TAKE_UP, step.now + timing.TAKE_UP_S)
    if listening.pressed:
        step.set_timer(Timer.END, step.now + timing.AFTER_CHATTER_S)
    elif listening.deadline is not None:
        step.set_timer(Timer.TIMEOUT, max(listening.deadline, step.now + timing.AFTER_CHATTER_S))


def end_turn(step: Step) -> None:
    sense = step.listening.heard or Sense()
    if pressed := step.listening.pressed:
        step.end_with(pressed.meaning, pressed.source, pressed.words, pressed.seat, pressed.sense)
    elif isinstance(step.prompt, Compete) and not _is_command(sense):
        step.end_by_time()
    elif sense.meaning or isinstance(step.prompt, Dictate):
        step.end_with(sense.meaning, Source.MICROPHONE, sense.words, sense=sense)
    elif step.prompt.manner is Manner.REQUIRED or sense.guess:
        step.end(Unclear(Source.MICROPHONE, sense.guess), sense.words, spoken=True)
    else:
        step.end_by_time()


def _let_go(step: Step, sense: Sense) -> Sense:
    if sense.meaning is Remark.ASIDE:
        step.effects.append(LetGo(sense.words))
    return Sense()


def _matters(step: Step, sense: Sense) -> bool:
    """Other talk, while an answer is only optional, is let go."""
    prompt = step.prompt
    if sense.meaning:
        return True
    if isinstance(prompt, Compete):
        return False
    if isinstance(prompt, Dictate) or prompt.manner in (Manner.REQUIRED, Manner.CHECK):
        return bool(sense.words or sense.guess)
    return prompt.manner is Manner.OPTIONAL and sense.guess is not None


def _silence_needed(step: Step) -> float | None:
    """None if nothing so far would end the question."""
    prompt, sense = step.prompt, step.listening.heard
    if isinstance(prompt, Compete) and not (sense and _is_command(sense)):
        return timing.AFTER_CALL_S if prompt.is_decided(step.claims) else None
    if sense is None:
        return None
    if isinstance(prompt, Dictate):
        language = step.question.wording.language
        return timing.closing_silence(language, prompt, sense, step.listening.kept.speech, step.circumstances)
    return timing.AFTER_COMMAND_S if sense.reading else 0.0


def _go_on_waiting(step: Step, pause: Paused) -> None:
    listening = step.listening
    step.cancel(Timer.LIMIT)
    if listening.deadline is not None:
        grace = timing.FOR_NEXT_PHRASE_S if pause.speaking else timing.AFTER_CHATTER_S
        step.set_timer(Timer.TIMEOUT, max(listening.deadline, step.now + grace))
    is_stale = listening.opened is not None and step.now - listening.opened > timing.LONGEST_SESSION_S
    if is_stale and not pause.speaking and not isinstance(step.prompt, Dictate):
        since = pause.since + timing.AFTER_UTTERANCE_S
        listening.kept = replace(listening.kept, claims=step.claims, raced_s=since - step.race_start)
        listening.opened, listening.ear_opened, listening.called, listening.keyed = since, None, (), ()
        step.floor.session += 1
        step.effects.append(Listen(step.floor.session, step.question.expectation, since))


def _is_command(sense: Sense) -> bool:
    return sense.meaning is not None and not isinstance(sense.meaning, Answer)
