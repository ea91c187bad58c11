"""The floor alone, with real interpretation before it and no devices."""

from companion.dialogue.channels import Channels
from companion.dialogue.floor.inputs import Ask, Kept
from companion.dialogue.inbox import Inbox
from companion.dialogue.intake import Intake
from companion.language.addressee.table_talk import TableTalk
from companion.language.context import Context
from companion.language.interpret import Interpreter
from companion.prompts.keywords import Command, Keyword
from companion.prompts.question import OfferedCommand, Question
from companion.wording import Wording
from speech.listening.turn_ending import PatientEnding
from speech.speakers.voices import Voices

COMMANDS = {
    Command.REPEAT: OfferedCommand(["ripeti"], "r"),
    Command.QUIT: OfferedCommand(["basta"]),
    Keyword.FINISHED: OfferedCommand((), "space"),
}


def intake_for(number, prompt, circumstances, kept=None):
    question = Question(number, prompt, COMMANDS)
    interpreter = Interpreter(Context(question, Wording("it")), circumstances.hears_over_voice)
    return Intake(
        Channels(Inbox()),
        question,
        Ask(prompt, circumstances, kept or Kept()),
        interpreter,
        PatientEnding(),
        TableTalk(),
        Voices(),
    )
