"""The floor's one function, and its part that puts a question: tone, quiet, open ear, announcement, timers, faults."""

from dataclasses import replace

from companion.dialogue.floor import by_hand, by_voice, over_voice, timing
from companion.dialogue.floor.effects import (
    Announce,
    AwaitLastLine,
    AwaitQuiet,
    Effect,
    Hush,
    Invite,
    Listen,
    Notice,
    Remind,
    Show,
    Sound,
    StopListening,
)
from companion.dialogue.floor.state import Ask, Floor, Listening, Spoke, Tick, Timer
from companion.dialogue.floor.step import Step
from companion.dialogue.inputs import (
    Input,
    InputEnded,
    Key,
    LastLine,
    Quiet,
    Recorded,
    Stop,
    Tap,
    Typed,
    Typing,
    VoiceTrouble,
)
from companion.prompts import Compete, Manner
from companion.prompts.replies import HearsAgain, Idle, Left, Source, Troubled
from speech.listening.listener import ALREADY_SPEAKING_S
from speech.listening.reports import Dismissed, Interrupting, Paused, Recovered, Speaking, Trouble


def advance(floor: Floor, item: Input | Ask | Spoke | Tick, now: float) -> tuple[Floor, list[Effect]]:
    if isinstance(item, Spoke):
        return replace(floor, has_spoken=True), [StopListening()]
    if isinstance(item, Ask):
        awaits_push = item.circumstances.push_to_talk and item.circumstances.has_ear
        floor = replace(floor, circumstances=item.circumstances, session=floor.session + 1)
        listening = Listening(item.question, item.kept, awaits_push, item.is_quiet, first_session=floor.session)
        step = Step(floor, listening, now)
        step.effects.append(Show(item.question, is_open=not isinstance(step.prompt, Compete)))
        _await_quiet(step)
        return step.floor, step.effects
    if floor.listening is None:
        return floor, []
    step = Step(floor, floor.listening, now)
    _take(step, item)
    return step.floor, step.effects


def _take(step: Step, item: Input | Tick) -> None:
    session = step.floor.session
    match item:
        case Tick():
            _on_timer(step)
        case Quiet() if item.session == step.listening.first_session:
            since = item.since + (0 if isinstance(step.prompt, Compete) else timing.ECHO_TAIL_S)
            if step.listening.ear_opened is None:
                step.floor.free_since = since
            _open(step, since)
        case LastLine() if item.session == step.listening.first_session:
            over_voice.on_last_line(step, item.since)
        case Interrupting() if item.tag == session:
            over_voice.on_interrupting(step)
        case Dismissed() if item.tag == session:
            by_voice.on_dismissed(step)
        case Recovered():
            step.end(HearsAgain())
        case Speaking() if item.tag == session:
            by_voice.on_speaking(step)
        case Paused() if item.tag == session:
            by_voice.on_pause(step, item)
        case Typed() | Key() | Tap() | Recorded():
            was_awaiting_push = step.listening.awaits_push
            by_hand.on_input(step, item)
            if was_awaiting_push and not step.listening.awaits_push:
                _await_quiet(step)
        case Typing(stamp):
            by_hand.on_typing(step, stamp)
        case VoiceTrouble(error):
            step.effects.append(Notice(error))
        case Trouble():
            _on_ear_trouble(step, item)
        case InputEnded() if not step.circumstances.has_ear and not step.circumstances.has_pages:
            step.end(Left(step.said(Source.KEYBOARD)))
        case Stop():
            step.effects.append(Hush())
            step.end(Left(step.said(Source.MICROPHONE)))


def _await_quiet(step: Step) -> None:
    floor, circumstances = step.floor, step.circumstances
    is_unannounced = step.prompt.manner is Manner.UNANNOUNCED or step.listening.is_quiet
    has_tone = not is_unannounced and not isinstance(step.prompt, Compete) and not step.listening.awaits_push
    if has_tone and circumstances.has_speaker and circumstances.has_ear:
        step.effects += [StopListening(), Sound("listening")]
        floor.has_spoken = True
    if floor.has_spoken and circumstances.has_speaker:
        step.effects.append(AwaitQuiet(floor.session))
        if circumstances.hears_over_voice and not step.listening.awaits_push:
            _listen_over_voice(step)
    elif is_unannounced and floor.free_since is not None:
        _open(step, max(floor.free_since, step.now - timing.LONGEST_REACH_BACK_S))
    else:
        _open(step, step.now)


def _listen_over_voice(step: Step) -> None:
    if not isinstance(step.prompt, Compete):
        reach_s = timing.LONGEST_REACH_BACK_S if step.prompt.manner is Manner.UNANNOUNCED else timing.NOTICED_WITHIN_S
        step.listening.ear_opened = since = max(step.floor.free_since or 0, step.now - reach_s)
        step.effects.append(Listen(step.floor.session, step.question.expectation, since))
    if not isinstance(step.prompt, Compete) or step.prompt.starts_with_last_line:
        step.effects.append(AwaitLastLine(step.floor.session))


def _open(step: Step, since: float) -> None:
    step.floor.has_spoken, step.listening.opened = False, since
    if step.listening.awaits_push:
        step.effects.append(StopListening())
    elif step.circumstances.has_ear and step.listening.ear_opened is None:
        step.effects.append(Listen(step.floor.session, step.question.expectation, since))
    if isinstance(step.prompt, Compete):
        step.effects.append(Show(step.question, is_open=True))
    # Whoever begins once they are told to is then never taken for having begun too soon.
    settles = step.circumstances.has_ear and not isinstance(step.prompt, Compete)
    step.set_timer(Timer.ANNOUNCE, since + (ALREADY_SPEAKING_S if settles else 0))


def _announce(step: Step) -> None:
    prompt, listening = step.prompt, step.listening
    is_hands_free = step.circumstances.has_ear and not listening.awaits_push
    if prompt.manner is not Manner.UNANNOUNCED:
        step.effects.append(Announce(prompt.turn.name if prompt.turn else None, is_hands_free))
    is_only_a_pause = prompt.manner is Manner.UNANNOUNCED and (not prompt.answers or isinstance(prompt, Compete))
    if not is_only_a_pause:
        step.effects.append(Invite(step.question))
    timeout = prompt.timeout
    if timeout is None and prompt.manner is Manner.REQUIRED and is_hands_free and not step.circumstances.push_to_talk:
        timeout = step.circumstances.idle_s
    elif timeout is not None and isinstance(prompt, Compete):
        timeout -= listening.kept.raced_s
    if timeout is not None:
        listening.deadline = step.now + timeout
        if not listening.is_speaking and Timer.END not in listening.timers:
            step.set_timer(Timer.TIMEOUT, listening.deadline)


def _on_timer(step: Step) -> None:
    listening = step.listening
    if not listening.timers:
        return
    timer = min(listening.timers, key=listening.timers.__getitem__)
    step.cancel(timer)
    match timer:
        case Timer.ANNOUNCE:
            _announce(step)
        case Timer.NUDGE:
            step.effects.append(Sound("nudge"))
        case Timer.TAKE_UP:
            over_voice.take_up_again(step)
        case Timer.REMIND:
            listening.has_reminded = True
            step.effects.append(Remind())
        case Timer.END:
            by_voice.end_turn(step)
        case Timer.LIMIT:
            listening.kept = replace(listening.kept, clipped=True)
            by_voice.end_turn(step)
        case Timer.TIMEOUT if step.now < listening.typing_until:
            step.set_timer(Timer.TIMEOUT, listening.typing_until)
        case Timer.TIMEOUT if step.prompt.timeout is None:
            step.end(Idle())
        case Timer.TIMEOUT:
            step.end_by_time()


def _on_ear_trouble(step: Step, trouble: Trouble) -> None:
    """A fault takes nothing away: the question is put again with all that was heard."""
    listening = step.listening
    has_stopped = trouble.fatal or trouble.error.reason == "recogniser_failed"
    if not has_stopped and (listening.is_speaking or listening.heard or listening.keyed):
        step.effects.append(Notice(trouble.error))
        return
    if listening.is_speaking:
        listening.kept = replace(listening.kept, clipped=True)
    step.end(Troubled(trouble.error, is_deaf=trouble.fatal))
