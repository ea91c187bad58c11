"""The end of a game whose cardboard the companion does not count: the table says that the stock has run out."""

from enum import StrEnum, auto
from typing import Any

from companion.dialogue.dialogue import After, Handler, Request
from companion.games.kit.stage import Stage
from rules.cards import RunOut


class StockWord(StrEnum):
    RUN_OUT = auto()


def running_out(stage: Stage[Any]) -> dict[StrEnum, Handler]:
    async def end(_: Request) -> After:
        stage.play(RunOut())
        return After.MOVE_ON

    return {StockWord.RUN_OUT: Handler(end, affects_everybody=True)} if stage.setup.real else {}
