"""Steering the companion's voice when somebody speaks over it."""

from companion.dialogue.floor import timing
from companion.dialogue.floor.effects import GiveWay, Hold, Hush, Release, Remind
from companion.dialogue.floor.inputs import HeardPause
from companion.dialogue.floor.state import FloorStep, Timer


def hold(step: FloorStep, _: None) -> None:
    step.effects.append(Hold())


def give_way(step: FloorStep, pause: HeardPause) -> None:
    step.effects.append(GiveWay())
    step.set_timer(Timer.REMIND, pause.since + timing.REMIND_S)


def plan_reminder(step: FloorStep, pause: HeardPause) -> None:
    """In a turn that began over the voice, what was talked over is said at a long pause."""
    if step.times.ear_opened is not None and step.prompt.takes_speech:
        step.set_timer(Timer.REMIND, pause.since + timing.REMIND_S)


def put_off_reminder(step: FloorStep, _: None) -> None:
    """Until the loudspeaker has reported that it gave way."""
    step.set_timer(Timer.REMIND, step.now + timing.NOTICED_WITHIN_S)


def remind(step: FloorStep, _: None) -> None:
    step.effects.append(Remind())


def plan_to_take_up(step: FloorStep, pause: HeardPause | None) -> None:
    step.set_timer(Timer.TAKE_UP, (pause.since if pause else step.now) + timing.TAKE_UP_S)


def release(step: FloorStep, _: None) -> None:
    step.question.needless_holds += 1
    step.effects.append(Release())


def hush(step: FloorStep, _: None) -> None:
    step.effects.append(Hush())
