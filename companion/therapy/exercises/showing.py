"""Puts pictures before the patient, with no word beside them."""

from collections.abc import Sequence

from companion.dialogue.dialogue import Dialogue
from companion.prompts import Answer, events
from companion.prompts.events import Say
from companion.prompts.scenes import Look, Scene
from companion.therapy.attempt import Unit


def show(dialogue: Dialogue, units: Sequence[Unit]) -> None:
    dialogue.emit(events.PictureShown("  ".join(unit.emoji for unit in units)))
    if dialogue.channels.pages:
        # A unit of her own story may have no picture, and then its key word stands in.
        centre = [
            Look("" if one.emoji or one.image else one.keyword, emoji=one.emoji, image=one.image) for one in units
        ]
        title = dialogue.wording.line("exercises.naming")
        dialogue.channels.pages.show_game({None: Scene("naming", title, None, [], centre)})


def list_without_a_page(dialogue: Dialogue, answers: Sequence[Answer[object]]) -> None:
    if not dialogue.channels.pages:
        buttons = [answer.button for answer in answers if answer.id.startswith("picture-") and answer.button]
        listed = (f"{number}. {button.picture or button.label}" for number, button in enumerate(buttons, 1))
        dialogue.emit(Say("   ".join(listed)))
