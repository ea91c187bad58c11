"""The floor's part for speech that begins while the companion is speaking.

The voice is held at once. The words then decide: it gives way to a turn, an answer or a command, and after anything
else it takes its sentence up again.
"""

from companion.dialogue.floor import timing
from companion.dialogue.floor.effects import GiveWay, Hold, Listen, Release, Show
from companion.dialogue.floor.state import Timer
from companion.dialogue.floor.step import Step
from companion.language.interpret import Sense
from companion.prompts import Answer, Compete
from companion.prompts.keywords import Command
from speech.recognition.utterance import Utterance

MOST_HOLDS = 3  # for one question; a chatty room must not keep it from ever being asked


def is_over_voice(step: Step) -> bool:
    return not isinstance(step.prompt, Compete) and (step.listening.opened is None or step.listening.is_holding)


def on_interrupting(step: Step) -> None:
    listening = step.listening
    if not isinstance(step.prompt, Compete) and not listening.is_holding and listening.needless_holds < MOST_HOLDS:
        listening.is_holding = listening.opened is None or listening.has_reminded
        if listening.is_holding:
            step.effects.append(Hold())


def on_last_line(step: Step, since: float) -> None:
    listening = step.listening
    listening.asked = since
    if isinstance(step.prompt, Compete) and listening.opened is None:
        listening.ear_opened = since
        step.effects += [Listen(step.floor.session, step.question.expectation, since), Show(step.question, True)]


def sense_of(step: Step, utterance: Utterance, sense: Sense) -> Sense:
    """A yes or a no before the question has begun is about something else: "no!" may be a cry at the verdict."""
    asked = step.listening.asked
    if not isinstance(sense.meaning, Answer):
        return Sense(sense.words, Command.HUSH) if step.question.cuts_short(sense.words) else sense
    is_too_soon = asked is None or utterance.voiced[-1][0] < asked
    return Sense() if is_too_soon and step.prompt.question and step.question.is_yes_or_no(sense.words) else sense


def give_way(step: Step, pause: float) -> None:
    step.listening.is_holding = False
    step.effects.append(GiveWay())
    step.set_timer(Timer.REMIND, pause + timing.REMIND_S)


def take_up_again(step: Step) -> None:
    """What was heard meanwhile is forgotten, unless a turn had already begun."""
    listening = step.listening
    if listening.is_holding:
        listening.is_holding, listening.needless_holds = False, listening.needless_holds + 1
        step.effects.append(Release())
    if listening.heard is None and not listening.is_speaking:
        step.floor.session += 1
        since = max(step.floor.free_since or 0, step.now - timing.NOTICED_WITHIN_S)
        step.effects.append(Listen(step.floor.session, step.question.expectation, since))
