"""Following the microphone: what is kept of each pause, and which timer then runs."""

from dataclasses import replace

from companion.dialogue.floor import race, timing
from companion.dialogue.floor.effects import LetGo, Listen, Sound
from companion.dialogue.floor.inputs import HeardPause
from companion.dialogue.floor.state import FloorStep, Timer
from companion.dialogue.inputs import Stamp
from companion.prompts import Dictate
from companion.prompts.interpretation import Interpretation, Remark


def follow_phrase(step: FloorStep, _: None) -> None:
    step.cancel(Timer.NUDGE, Timer.END, Timer.TIMEOUT, Timer.TAKE_UP, Timer.REMIND)
    if Timer.LIMIT not in step.question.timers:
        step.set_timer(Timer.LIMIT, step.now + timing.LONGEST_TURN_S)


def keep_words(step: FloorStep, pause: HeardPause) -> None:
    _note(step, pause)
    step.gathered.heard, step.gathered.silence_s = pause.heard, pause.silence_s


def let_go(step: FloorStep, pause: HeardPause) -> None:
    _note(step, pause)
    if pause.heard.meaning is Remark.ASIDE:
        step.effects.append(LetGo(pause.heard.words))


def keep_press(step: FloorStep, press: tuple[Interpretation, Stamp]) -> None:
    step.gathered.press = press


def time_silence(step: FloorStep, pause: HeardPause) -> None:
    silence, prompt = _silence_needed(step), step.prompt
    if silence is None:
        _go_on_waiting(step, pause)
        return
    step.set_timer(Timer.END, pause.since + silence + (timing.FOR_NEXT_PHRASE_S if pause.is_overtaken else 0))
    nudge_s = timing.NUDGE_S * step.circumstances.patience
    if isinstance(prompt, Dictate) and prompt.nudges and silence > nudge_s + 1:
        step.set_timer(Timer.NUDGE, pause.since + nudge_s)


def nudge(step: FloorStep, _: None) -> None:
    step.effects.append(Sound("nudge"))


def forget_words(step: FloorStep, _: None) -> None:
    step.gathered.heard, step.gathered.called = None, ()
    step.cancel(Timer.NUDGE, Timer.END, Timer.LIMIT, Timer.TAKE_UP, Timer.REMIND)
    if step.gathered.press:
        step.set_timer(Timer.END, step.now + timing.AFTER_CHATTER_S)
    elif step.times.deadline is not None:
        step.set_timer(Timer.TIMEOUT, max(step.times.deadline, step.now + timing.AFTER_CHATTER_S))


def forget_chatter(step: FloorStep, _: None) -> None:
    """What was said over the voice is forgotten, unless a turn had already begun."""
    if step.gathered.heard is None:
        _listen_afresh(step, max(step.floor.free_since or 0, step.now - timing.NOTICED_WITHIN_S))


def _note(step: FloorStep, pause: HeardPause) -> None:
    step.floor.free_since = pause.since + timing.AFTER_UTTERANCE_S
    step.gathered.called = race.from_start(step, pause.heard.claims)


def _silence_needed(step: FloorStep) -> float | None:
    """None if nothing so far would end the question."""
    heard = step.gathered.heard
    if step.prompt.is_race and not (heard and heard.is_command):
        return timing.AFTER_CALL_S if race.is_decided(step) else None
    return step.gathered.silence_s if heard else None


def _go_on_waiting(step: FloorStep, pause: HeardPause) -> None:
    times, gathered = step.times, step.gathered
    step.cancel(Timer.LIMIT)
    if times.deadline is not None:
        grace = timing.FOR_NEXT_PHRASE_S if pause.is_overtaken else timing.AFTER_CHATTER_S
        step.set_timer(Timer.TIMEOUT, max(times.deadline, step.now + grace))
    is_stale = times.opened is not None and step.now - times.opened > timing.LONGEST_SESSION_S
    if is_stale and not pause.is_overtaken and not step.prompt.takes_speech:
        since = pause.since + timing.AFTER_UTTERANCE_S
        gathered.kept = replace(gathered.kept, claims=race.claims(step), raced_s=since - race.start(step))
        times.opened, times.ear_opened, gathered.called, gathered.keyed = since, None, (), ()
        _listen_afresh(step, since)


def _listen_afresh(step: FloorStep, since: float) -> None:
    step.floor.session += 1
    step.effects.append(Listen(step.floor.session, since))
