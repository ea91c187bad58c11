"""The floor's one function."""

from dataclasses import replace

from companion.dialogue.floor.effects import Effect
from companion.dialogue.floor.inputs import Ask, FloorInput, Spoke
from companion.dialogue.floor.signals import signals_of
from companion.dialogue.floor.state import EarState, Floor, FloorStep, Gathered, OpenQuestion, VoiceState
from companion.dialogue.floor.transitions import TRANSITIONS


def advance(floor: Floor, item: FloorInput, now: float) -> tuple[Floor, list[Effect]]:
    if isinstance(item, Spoke):
        return replace(floor, has_spoken=True), []
    if isinstance(item, Ask):
        floor = replace(floor, session=floor.session + 1, question=_opened(item, floor.session + 1))
    if floor.question is None:
        return floor, []
    step = FloorStep(floor, floor.question, now)
    for signal, payload in signals_of(step, item):
        states = (step.question.voice, step.question.ear)
        for row in TRANSITIONS:
            if step.floor.question and row.signal is signal and any(state in row.states for state in states):
                if isinstance(row.then, VoiceState):
                    step.question.voice = row.then
                if isinstance(row.then, EarState):
                    step.question.ear = row.then
                if row.action:
                    row.action(step, payload)
    return step.floor, step.effects


def _opened(ask: Ask, session: int) -> OpenQuestion:
    voice = VoiceState.COUNTING_DOWN if ask.prompt.is_race else VoiceState.ASKING
    ear = EarState.SHUT if ask.circumstances.push_to_talk and ask.circumstances.has_ear else EarState.OPEN
    return OpenQuestion(ask, voice, ear, session, Gathered(ask.kept))
