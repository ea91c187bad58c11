"""Runs one saved game until the players leave. It knows what all games share and nothing of any one."""

from pathlib import Path
from typing import Any

from companion.errors import Problem
from companion.hosts import host_for
from companion.hosts.host import Host, Rewound
from companion.hosts.ricorda import RicordaHost
from companion.saving.journal import Journal, Step, held_journal
from companion.saving.records import cooperative_record
from companion.saving.setup import Referee
from companion.saving.shelf import replayed
from companion.table.scenes import scenes
from companion.table.status import Status
from companion.talk.channels import ALL_SEATED, Pages
from companion.talk.conversation import Conversation
from companion.talk.prompt import Prompt
from rules.contract import Illegal
from rules.match import match_scores, match_winners

MOST_WORDS_NAMED = 8
AFTER_GAME_S = 20.0  # to ask for another, or to overrule the last verdict


def sit_down(talk: Conversation, path: Path, offer_rules: bool = False, referee: Referee | None = None) -> bool:
    """True if the players then ask for another game. Raises Leaving if they stop before the end."""
    commands = dict(talk.commands)
    with held_journal(path) as journal:
        history = replayed(path, journal.header, journal.steps)
        host = host_for(history.setup)(talk, history)
        host.asks = (referee or history.setup.referee) == "ask"
        if isinstance(host, RicordaHost) and history.setup.cooperative:
            host.record_to_beat = cooperative_record(history.setup, but=path)
        try:
            return Table(host, journal).run(offer_rules)
        finally:
            talk.commands, talk.more_phrases, talk.pace.asides = commands, {}, {}
            if talk.channels.pages:
                talk.channels.pages.show_game({})


class Table:
    def __init__(self, host: Host[Any], journal: Journal) -> None:
        self._host, self._talk, self._history, self._journal = host, host.talk, host.history, journal
        self._status = Status(host)
        self._talk.commands |= self._status.commands | {"undo": lambda _: self._undo()} | host.commands
        self._talk.pace.asides = self._status.commands
        self._history.write = self._write
        host.on_change = self._show

    def run(self, offer_rules: bool) -> bool:
        host, opened = self._host, False
        self._show()
        while True:
            try:
                if not opened:
                    opened = True
                    self._open(offer_rules)
                elif host.state.winners is None:
                    host.take_turn()
                elif (wish := self._after_game()) == "again":
                    self._change_ear()
                    self._history.next_game()
                    self._show()
                    self._talk.say("table.new_game", number=self._history.now.game_number + 1)
                    host.announce_move()
                else:
                    return wish == "other_game"
            except Illegal as refusal:
                self._talk.tone("wrong")
                self._talk.say(f"refusals.{refusal.reason}", **refusal.details)
            except Rewound:
                host.introduced, host.unsettled = None, False
                self._show()

    def _open(self, offer_rules: bool) -> None:
        host, talk, is_new = self._host, self._talk, not self._journal.steps
        names = [player.name for player in host.setup.players]
        if talk.channels.better_ear and host.asks:
            talk.channels.better_ear.offer()
        self._change_ear()
        talk.emit("game_started", game=host.name, players=names, saved_as=self._journal.path.stem)
        talk.say("table.welcome" if is_new else "table.resuming", title=host.line("title"), names=names)
        if self._journal.was_torn:
            talk.say("table.torn")
        if unknown := talk.channels.unknown_words(host.vocabulary()):
            talk.say("table.unknown_words", words=unknown[:MOST_WORDS_NAMED], count=len(unknown))
        if offer_rules and host.asks and talk.confirm("table.offer_rules"):
            self._status.tell_rules()
        if host.has_hands and host.people and not host.setup.real:
            host.hands.explain()
        if talk.channels.pages:
            self._invite(talk.channels.pages)
        if is_new:
            host.announce_move()
        elif host.state.winners is not None:
            talk.say("table.already_over")
            talk.speak(host.line_for(self._history.events()[-1]) or host.scores_line())

    def _change_ear(self) -> None:
        if self._talk.channels.better_ear:
            self._talk.channels.better_ear.take_over()

    def _invite(self, pages: Pages) -> None:
        host, needs_pages = self._host, self._host.has_hands and self._host.hands.secret
        pages.invite(aloud=needs_pages)
        if needs_pages and host.asks and not all(map(pages.has_seat, host.people)):
            self._talk.choose(host.wording.line("web.waiting"), ALL_SEATED, optional=True)

    def _after_game(self) -> str | None:
        host, talk = self._host, self._talk
        if (self._history.now.game_number + 1) % host.setup.games:
            self._tell_match()
            return "again"
        if host.setup.games > 1 and host.is_news():
            self._tell_match()
        if not host.people:
            return None
        meanings = ("again", "other_game", "enough") if host.asks else ("again",)
        prompt = Prompt(
            talk.wording.line("table.again") if host.asks else "",
            answers=talk.wording.phrases(*meanings),
            choices=talk.choices(*meanings),
            timeout=None if talk.channels.pages else talk.time_limit(AFTER_GAME_S if host.asks else AFTER_GAME_S / 4),
            optional=True,
            quiet=not host.asks,
        )
        return talk.ask(prompt).meaning

    def _tell_match(self) -> None:
        host, setup = self._host, self._host.setup
        results = self._history.results()
        results = results[(len(results) - 1) // setup.games * setup.games :]
        games = [
            [view.score if host.has_points else seat in state.winners for seat, view in enumerate(state.view().seats)]
            for state in results
        ]
        scores = [
            host.wording.line(f"table.match_{setup.match_by}", name=host.name_of(seat), count=score)
            for seat, score in enumerate(match_scores(games, setup.match_by))
        ]
        self._talk.say("table.match_so_far", count=len(games), scores=scores)
        if len(games) == setup.games:
            winners = host.names_of(match_winners(games, setup.match_by))
            self._talk.say("table.match_winners", names=winners, count=len(winners))
            self._talk.emit("match_over", winners=winners)

    def _undo(self) -> None:
        """Back to before a person's last decision: bots would only repeat their moves."""
        index = self._history.latest(lambda position: not position.follows)
        if index is None and not self._host.unsettled:
            return self._talk.say("table.nothing_to_undo")
        if index is not None and not self._host.unsettled:
            self._history.undo_from(index)
        self._host.hands.hide()
        self._talk.emit("undone")
        self._talk.say("table.undone")
        raise Rewound

    def _write(self, step: Step) -> None:
        """A move that cannot be saved is not made. Whoever can free some space may try again."""
        while True:
            try:
                return self._journal.append(step)
            except Problem as problem:
                if self._talk.channels.script or not self._host.people:
                    raise
                self._talk.speak(self._talk.wording.explain(problem))
                commands, self._talk.commands = self._talk.commands, {}
                try:
                    if (
                        self._talk.choose(self._talk.wording.line("table.save_again"), "retry", "quit").meaning
                        == "quit"
                    ):
                        raise
                finally:
                    self._talk.commands = commands

    def _show(self) -> None:
        if self._talk.channels.pages:
            self._talk.channels.pages.show_game(scenes(self._host))
