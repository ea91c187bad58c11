"""Taking a move back, and making it again."""

from enum import StrEnum, auto
from typing import Any

from companion.dialogue import events
from companion.dialogue.conversation import After, Handler, Request
from companion.games.kit.stage import Stage


class UndoCommand(StrEnum):
    UNDO = auto()
    REDO = auto()


class Undoing:
    def __init__(self, stage: Stage[Any]) -> None:
        self._stage, self._talk, self._history = stage, stage.talk, stage.history

    def commands(self) -> dict[StrEnum, Handler]:
        return {UndoCommand.UNDO: Handler(self._undo), UndoCommand.REDO: Handler(self._redo, affects_everybody=True)}

    async def _undo(self, request: Request) -> After:
        """Back to before a person's last decision: bots would only repeat their moves."""
        talk, seat = self._talk, request.commanded.seat
        if not await talk.is_meant(request, "table.really_undo"):
            return After.ASK_AGAIN
        index = None if request.is_unsettled else self._history.latest(lambda position: not position.follows)
        if index is None and not request.is_unsettled:
            talk.say("table.nothing_to_undo")
            return After.ASK_AGAIN
        movers = {request.question.prompt.seat} if index is None else self._movers_at(index)
        if movers != {seat} and not await talk.table_agrees(seat, talk.wording.ways(UndoCommand.UNDO)[0]):
            return After.ASK_AGAIN
        if index is not None:
            self._history.undo_from(index)
        self._stage.hands.hide()
        self._stage.start_afresh()
        talk.emit(events.Undone())
        if seat is not None:
            talk.say("table.undone_by", name=self._stage.name_of(seat))
        else:
            talk.say("table.half_undone" if index is None else "table.undone")
        return After.MOVE_ON

    def _movers_at(self, index: int) -> set[int | None]:
        return {action.seat for action in self._history.positions[index].actions if hasattr(action, "seat")}

    async def _redo(self, request: Request) -> After:
        talk, history = self._talk, self._history
        if not history.undone:
            talk.say("table.nothing_to_redo")
            return After.ASK_AGAIN
        if not await talk.is_meant(request, "table.really_redo"):
            return After.ASK_AGAIN
        history.redo()
        self._stage.hands.hide()
        talk.emit(events.Redone())
        talk.say("table.redone")
        self._stage.announce_move()
        while history.undone and history.undone[-1].follows:
            history.redo()
            self._stage.announce_move()
        return After.MOVE_ON
