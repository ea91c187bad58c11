"""A prompt as it is put to the table: numbered, and with the commands that count while it is up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from companion.prompts import Answer, Prompt
from companion.prompts.intents import Intent
from companion.prompts.interpretation import Meaning


@dataclass(frozen=True)
class KeyPhrases:
    """Phrases that ask for a command wherever they stand in a sentence, whose other words are its details."""

    phrases: Sequence[str]
    unless: Sequence[str] = ()  # words that make it about something else
    only_beside: Sequence[str] = ()  # if there are any, nothing else may be said with them


@dataclass(frozen=True)
class OfferedCommand:
    ways: Sequence[str]  # of saying it
    key: str = ""
    intent: Intent | None = None  # that asks for it in other words
    is_aside: bool = False  # a seat's page may give it without interrupting anybody
    is_harmless: bool = False  # it changes nothing, so little is lost if it was not meant
    is_listed: bool = False  # in help, and among the buttons
    key_phrases: KeyPhrases | None = None


@dataclass(frozen=True, eq=False)
class Question:
    number: int
    prompt: Prompt[Any]
    commands: Mapping[StrEnum, OfferedCommand] = field(default_factory=dict)

    @property
    def listed(self) -> list[StrEnum]:
        return [command for command, offered in self.commands.items() if offered.is_listed]

    def answer(self, answer_id: str) -> Answer[Any] | None:
        return next((answer for answer in self.prompt.answers if answer.id == answer_id), None)

    def button(self, answer_id: str, seat: int | None) -> Answer[Any] | None:
        return self.answer(answer_id) if answer_id in self.prompt.buttons_for(seat) else None

    def command(self, name: str) -> Meaning | None:
        """An answer of the same name takes a command's place: an objection is then about the verdict just given."""
        command = next((command for command in self.commands if command == name), None)
        return command and (self.answer(command) or command)

    def meaning_of_key(self, key: str) -> Meaning | None:
        if answer_id := self.prompt.keys_for(self.prompt.seat).get(key):
            return self.answer(answer_id)
        return next((self.command(name) for name, offered in self.commands.items() if offered.key == key), None)
