"""A race: when it opened, who has claimed what, and whether that decides it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from companion.dialogue.floor import timing
from companion.dialogue.floor.effects import Invite, Listen, Show
from companion.dialogue.floor.state import FloorStep, Timer
from companion.dialogue.inputs import Stamp
from companion.prompts import Claim, Compete, Manner
from companion.prompts.interpretation import Interpretation


def open_early(step: FloorStep, since: float) -> None:
    step.times.ear_opened = since
    step.effects += [Listen(step.floor.session, since), Show(is_open=True)]


def claim(step: FloorStep, entry: tuple[Interpretation, Stamp]) -> None:
    """By any means but the microphone."""
    (heard, stamp), gathered, since = entry, step.gathered, opened(step)
    gathered.heard = gathered.heard or (heard if heard.words else None)
    if since is None or stamp.time < since:
        return
    # Whoever keeps tapping has claimed once, and does not keep the race open.
    news = [one for one in from_start(step, heard.claims) if all(one.value != old.value for old in gathered.keyed)]
    gathered.keyed += tuple(replace(one, time=max(one.time, 0)) for one in news)
    if not is_decided(step):
        if _needs_everyone(step) or step.prompt.manner is Manner.REQUIRED:
            step.effects.append(Invite())
    elif not step.is_mid_phrase and (news or Timer.END not in step.question.timers):
        step.cancel(Timer.TIMEOUT)
        step.set_timer(Timer.END, step.now + timing.AFTER_KEY_S)


def is_decided(step: FloorStep) -> bool:
    """A near miss decides only a race that cannot end otherwise."""
    counts_near_misses = step.prompt.manner is Manner.REQUIRED
    claimed = [one.value for one in claims(step) if counts_near_misses or not one.near_miss]
    deciding = [answer.value in claimed for answer in step.prompt.answers if answer.decides]
    return all(deciding) if _needs_everyone(step) else any(deciding)


def opened(step: FloorStep) -> float | None:
    return step.times.opened if step.times.ear_opened is None else step.times.ear_opened


def start(step: FloorStep) -> float:
    """As if the race had never been interrupted."""
    since = opened(step)
    return (step.now if since is None else since) - step.gathered.kept.raced_s


def from_start(step: FloorStep, timed_by_the_clock: Iterable[Claim[Any]]) -> tuple[Claim[Any], ...]:
    return tuple(replace(one, time=one.time - start(step)) for one in timed_by_the_clock)


def claims(step: FloorStep) -> tuple[Claim[Any], ...]:
    gathered = step.gathered
    return tuple(sorted((*gathered.kept.claims, *gathered.called, *gathered.keyed), key=lambda one: one.time))


def _needs_everyone(step: FloorStep) -> bool:
    return isinstance(step.prompt, Compete) and step.prompt.everyone
