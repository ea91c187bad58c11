"""Tells what an utterance was taken as, in the terms of the `understood` event."""

from collections.abc import Mapping
from enum import StrEnum

from companion.dialogue.dialogue import Handler
from companion.dialogue.floor.effects import Done
from companion.prompts import Dictate, Privacy, Prompt, events
from companion.prompts.replies import Chose, Commanded, Overheard, Raced, Said, Unclear

# The event has one name for each of these groups. Any other answer or command goes by its own.
_GROUPS = {
    "status": ("whose_turn", "scores", "top_card", "counts", "history", "hand", "playable"),
    "help": ("rules", "commands", "explain"),
    "read_story": ("read_back", "old_story"),
    "object": ("overrule", "valid"),
    "accept": ("agreed", "invalid"),
    "easier": ("lives", "no_elimination", "hints_allowed"),
    "change_game": ("other_game",),
    "quit": ("enough",),
    "hint": ("cue",),
    "undo": ("go_back",),
}
_NAMES = {member: name for name, members in _GROUPS.items() for member in members}


def understood(done: Done, prompt: Prompt[object], handlers: Mapping[StrEnum, Handler]) -> events.Understood | None:
    """None where there were no words."""
    about: Mapping[str, object] = {}
    match done.outcome:
        case _ if not done.words:
            return None
        case Said(text) if isinstance(prompt, Dictate):
            kind, about = prompt.wanted.intents[0].value, prompt.wanted.about(text)
        case Chose(value):
            answer = next(answer for answer in prompt.answers if answer.value == value)
            kind, about = answer.id if answer.id.isidentifier() else "answer", answer.about
        case Commanded(command, text=text):
            kind, about = command.value, handlers[command].about(text)
        case Raced(claims):
            kind = "call" if claims else "aside"
        case Overheard():
            kind = "aside"
        case Unclear():
            kind = "unclear"
        case _:
            return None
    kind = str(about.get("as", _NAMES.get(kind, kind)))
    if prompt.privacy is Privacy.PRIVATE and not done.spoken:
        return events.Understood("", kind)
    return events.Understood(done.words, kind, {name: value for name, value in about.items() if name != "as"})
