"""Answers questions about the game at any moment, from views alone, so that no answer can hold a secret."""

from collections.abc import Callable
from typing import Any

from companion.hosts.host import Host
from companion.talk.prompt import Reply
from rules.cards import UNKNOWN
from rules.contract import Seat

HISTORY_LINES = 5


class Status:
    def __init__(self, host: Host[Any]) -> None:
        self._host, self._talk, self._line = host, host.talk, host.wording.line
        self.commands: dict[str, Callable[[Reply], None]] = {
            "whose_turn": lambda reply: self._answer(reply, self._whose_turn()),
            "scores": lambda reply: self._answer(reply, host.scores_line()),
            "top_card": lambda reply: self._answer(reply, self._top_card()),
            "counts": lambda reply: self._answer(reply, self._counts()),
            "describe": lambda reply: self._answer(reply, self._description(reply.text)),
            "history": lambda reply: self._answer(reply, self._history()),
            "hand": lambda reply: self._answer_privately(reply, self._hand),
            "playable": lambda reply: self._answer_privately(reply, host.playable_line),
            "rules": lambda reply: self.tell_rules(reply),
        }

    def tell_rules(self, reply: Reply | None = None) -> None:
        for paragraph in self._host.line("rules").strip().split("\n"):
            self._answer(reply or Reply(), paragraph)

    def _answer(self, reply: Reply, text: str) -> None:
        """What a seat asks on its own page is answered there, without stopping the table."""
        if reply.seat is not None and self._talk.channels.pages:
            self._talk.channels.pages.whisper(reply.seat, text)
        else:
            self._talk.speak(text)

    def _answer_privately(self, reply: Reply, line_for: Callable[[Seat], str]) -> None:
        host = self._host
        if reply.seat is not None:
            self._answer(reply, line_for(reply.seat))
        elif not host.has_hands or host.setup.real:
            self._talk.speak(line_for(host.state.view().turn or 0))
        elif (seat := self._asker()) is not None:
            host.hands.tell(seat, line_for(seat))

    def _asker(self) -> Seat | None:
        """Speech belongs to the player whose turn it is; out of turn, there is no telling who spoke."""
        people = self._host.people
        if self._talk.prompt.seat in people:
            return self._talk.prompt.seat
        return (
            self._host.ask_who(self._line("status.who_asks"), people) if len(people) > 1 else next(iter(people), None)
        )

    def _whose_turn(self) -> str:
        turn = self._host.state.view().turn
        if self._host.state.winners is not None:
            return self._line("table.already_over")
        return self._line("status.turn_unknown") if turn is None else self._host.turn_line(turn)

    def _top_card(self) -> str:
        view, look = self._host.state.view(), self._host.look
        if view.centre[-1:] == (UNKNOWN,):
            return self._line("status.top_unknown")
        lines = [self._line("status.top", card=self._host.called_in_colour(card)) for card in view.centre[-1:]]
        if len(view.centre) > 1:
            lines.append(self._line("status.under", cards=[look(card).name for card in view.centre[:-1]]))
        if view.colour:
            lines.append(self._line("status.colour", colour=view.colour))
        if view.stock_top:
            lines.append(self._line("status.stock_top", card=look(view.stock_top).name))
        return " ".join(lines) or self._line("status.no_top")

    def _counts(self) -> str:
        view, host = self._host.state.view(), self._host
        lines = [
            self._line("status.holds", name=host.name_of(seat), count=about.holds)
            + self._line("status.shows", cards=[host.called_in_colour(card) for card in about.showing])
            * bool(about.showing)
            + "."
            for seat, about in enumerate(view.seats)
            if about.holds
        ]
        if view.stocks:
            lines.append(self._line("status.stock", count=sum(view.stocks)))
        return " ".join(lines) or self._line("status.no_counts")

    def _description(self, question: str) -> str:
        named = self._host.card_named(question)
        for card in [named] if named else self._host.state.view().centre[-1:]:
            look = self._host.look(card)
            about = look.description or self._line("status.no_description")
            return self._line("status.description", card=self._host.called_in_colour(card), about=about)
        return self._line("status.no_top")

    def _history(self) -> str:
        events = self._host.history.events(this_game_only=True)[-8 * HISTORY_LINES :]
        lines = [line for event in events if (line := self._host.recap(event))]
        return " ".join(lines[-HISTORY_LINES:]) or self._line("status.no_history")

    def _hand(self, seat: Seat) -> str:
        host = self._host
        if not host.has_hands and host.state.view().centre:
            return self._top_card()
        if not host.has_hands or host.setup.real:
            return self._line("status.real_hand" if host.setup.real else "status.no_hands")
        cards = [host.called_in_colour(card) for card in host.state.view(seat).seats[seat].hand]
        return self._line(
            "status.hand" if cards else "status.empty_hand", name=host.name_of(seat), cards="; ".join(cards)
        )
