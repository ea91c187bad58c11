"""One key and one button for all the changes to a table, which are too many to have one each."""

from dataclasses import replace
from enum import StrEnum, auto

from companion.dialogue.dialogue import After, Dialogue, Handler, Request
from companion.prompts import Choose
from companion.prompts.replies import Commanded


class MenuWord(StrEnum):
    CHANGES = auto()


def under_one_menu(dialogue: Dialogue, handlers: dict[StrEnum, Handler]) -> dict[StrEnum, Handler]:
    """Each can still be asked for in words."""

    async def choose_one(request: Request) -> After:
        chosen = await dialogue.offer(
            Choose(question=dialogue.wording.line("house.what_changes"), answers=dialogue.answers(*handlers))
        )
        assert chosen
        handler, seat = handlers[chosen.value], request.commanded.seat if chosen.seat is None else chosen.seat
        if handler.affects_everybody and not await dialogue.table_agrees(seat, dialogue.wording.ways(chosen.value)[0]):
            return After.ASK_AGAIN
        commanded = Commanded(chosen.value, chosen.said.source, chosen.words, seat)
        return await handler.act(replace(request, commanded=commanded))

    hidden = {command: replace(handler, is_listed=False) for command, handler in handlers.items()}
    return {MenuWord.CHANGES: Handler(choose_one), **hidden}
