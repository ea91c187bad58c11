"""The host of Due mazzi."""

from companion.hosts.story_host import StoryHost
from companion.saving.setup import Setup
from rules.cards import JOKER, UNKNOWN, Name, Named
from rules.contract import Event, Seat
from rules.due_mazzi import LEFT, RIGHT, DrawFrom, Drew, DueMazzi
from rules.story import Tell


class DueMazziHost(StoryHost[DueMazzi]):
    name, emoji = "due-mazzi", "🥞"
    table_sizes = range(3, 9)
    has_points = True

    @staticmethod
    def start(setup: Setup, game_number: int, before: DueMazzi | None) -> tuple[DueMazzi, list[Event]]:
        return DueMazzi.start(setup.deal(game_number))

    @staticmethod
    def cards_needed(players: int) -> int:
        return 2 * players

    def take_turn(self) -> None:
        seat, drawn = self.state.turn, self.state.drawn
        if drawn is None:
            self._draw(seat)
        elif self.needs_naming(drawn):
            self._name(seat)
        else:
            if self.state.matching:
                self.say("three_alike", colour=drawn.colour, names=self.names_of(self.state.matching))
            opens, concludes = not self.state.story, self.state.must_conclude
            if self.is_bot(seat):
                self.play(Tell(seat, self.bot_piece(drawn, opens, concludes)), follows=True)
            else:
                self.play(Tell(seat, self.hear_piece(self.invitation(opens, concludes), seat, drawn)))

    def line_for(self, event: Event) -> str:
        match event:
            case Drew(seat, card) if card != UNKNOWN:
                return self.line("drew", name=self.name_of(seat), card=self.called_in_colour(card))
            case Named(card):
                return self.line("named", card=self.called_in_colour(card))
        return super().line_for(event)

    def _draw(self, seat: Seat) -> None:
        left, right = self.state.stocks
        if self.is_bot(seat):
            self.let_bot_think()
        if self.is_news():
            self.begin_turn(seat)
        if self.is_bot(seat) or self.setup.real or not (left and right):
            return self.play(DrawFrom(seat, LEFT if len(left) >= len(right) else RIGHT), follows=True)
        question = self.line("which_stock", name=self.name_of(seat))
        reply = self.talk.choose(question, "left", "right", player=self.name_of(seat), seat=seat)
        self.play(DrawFrom(seat, LEFT if reply.meaning == "left" else RIGHT))

    def _name(self, seat: Seat) -> None:
        if self.is_bot(seat):
            return self.play(Name(self.bot_joker()), follows=True)
        is_joker = self.state.drawn == JOKER
        question = self.line("declare" if is_joker else "draw_cardboard", name=self.name_of(seat))
        saying = self.ask_about_card(question if self.asks or not is_joker else "", seat)
        card = self.declared(saying, seat, is_joker or saying.joker)
        self.play(Name(card), *[Tell(seat, saying.story)] * bool(saying.story))
