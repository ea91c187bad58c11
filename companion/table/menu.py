"""One key and one button for all the changes to a table, which are too many to have one each."""

from dataclasses import replace
from enum import StrEnum, auto

from companion.dialogue.conversation import After, Conversation, Handler, Request
from companion.dialogue.meanings import Word
from companion.dialogue.prompts import Answer, Choose
from companion.dialogue.replies import Commanded


class MenuWord(StrEnum):
    CHANGES = auto()


def under_one_menu(talk: Conversation, handlers: dict[StrEnum, Handler]) -> dict[StrEnum, Handler]:
    """Each can still be asked for in words."""

    async def choose_one(request: Request) -> After:
        answers: list[Answer[StrEnum]] = [*talk.answers(*handlers), *talk.answers(Word.NOTHING)]
        chosen = await talk.offer(Choose(question=talk.wording.line("house.what_changes"), answers=answers))
        if chosen is None or chosen.value is Word.NOTHING:
            return After.ASK_AGAIN
        commanded = Commanded(chosen.value, request.commanded.source, chosen.words, request.commanded.seat)
        return await handlers[chosen.value].act(replace(request, commanded=commanded))

    hidden = {command: replace(handler, is_listed=False) for command, handler in handlers.items()}
    return {MenuWord.CHANGES: Handler(choose_one), **hidden}
