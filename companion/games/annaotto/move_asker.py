"""Hears a player's move in ANNAOTTO with dealt cards: a discard or a draw, cards to flip, and the ANNAOTTO's decree."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from companion.dialogue.exchange import MOST_REPROMPTS
from companion.games.annaotto.bot import good_flip
from companion.games.annaotto.move_phrases import Mention, MovePhrases, describes, discards_meant
from companion.games.annaotto.umpire import AnnaottoWord
from companion.games.kit.stage import Stage
from companion.prompts import Answer, Button, Dictate, Privacy
from companion.prompts.keywords import Keyword
from companion.prompts.replies import Chose, Said
from rules.annaotto import moves
from rules.annaotto.faces import ANNA, COLOURS, DESIGNS, OTTO, WILD, Face
from rules.annaotto.game import Annaotto
from rules.annaotto.moves import Discard
from rules.contract import Action, Illegal, Pass, Seat

Value = TypeVar("Value")


class MoveAsker:
    def __init__(self, stage: Stage[Annaotto], phrases: MovePhrases) -> None:
        self._stage, self._dialogue, self._phrases = stage, stage.dialogue, phrases
        self._same_breath = Mention()

    def label(self, move: Discard) -> str:
        stage = self._stage
        card = stage.labels.in_colour(stage.state.face_of(move))
        return card if move.owner == move.seat else stage.line("of", card=card, owner=stage.name_of(move.owner))

    async def move(self, seat: Seat) -> Action:
        stage, state = self._stage, self._stage.state
        question, among, misses = "", state.playable(seat), 0
        while True:
            reply = await self._listen(seat, question, [*self._discards(among), *self._other_moves(seat)])
            if isinstance(reply, Chose):
                return reply.value
            said = self._same_breath = self._mention(reply.text, seat)
            if late := self._late_call(said):
                return late
            if not said.names_a_card and not (question and (said.mine or said.owner is not None)):
                misses += 1
                question = self._how() if misses <= MOST_REPROMPTS or not reply.is_live else ""
                continue
            among = self._meant(said, among)
            if len(among) == 1 or not self._dialogue.asks:
                return among[0]
            question = stage.line("which_secretly" if stage.hands.secret else "which", cards=map(self.label, among))

    async def flip(self, seat: Seat) -> None:
        stage, step = self._stage, self._stage.state.step
        owner, hand = stage.name_of(step.victim), stage.state.hands[step.victim]
        backs = {place: card.back for place, card in enumerate(hand) if place not in step.flipped}
        if stage.needs_introducing and not step.flipped:
            stage.say("backs", owner=owner, cards=map(stage.labels.in_colour, backs.values()))
        stage.mark_introduced()
        answers: list[Answer[int | AnnaottoWord]] = [
            *(Answer(place, str(place), button=self._button(face, seat, step.victim)) for place, face in backs.items()),
            *self._dialogue.answers(AnnaottoWord.YOU_CHOOSE, AnnaottoWord.NONE, seat=seat),
        ]
        question = stage.line("flip_which", name=stage.name_of(seat), owner=owner, count=step.count)
        match await self._listen(seat, question, answers):
            case Said(text):
                places = _places_meant(self._phrases.read(text), backs)
                if not places:
                    raise Illegal("not_among_backs", owner=owner)
                stage.play(*(moves.Flip(seat, place) for place in places[: step.count]))
            case Chose(int(place)):
                stage.play(moves.Flip(seat, place))
            case Chose(AnnaottoWord.NONE):
                stage.play(Pass(seat))
            case _:
                while stage.state.step.kind == "flip":
                    stage.play(good_flip(stage.state, stage.chance()), follows=stage.state.step != step)

    async def decree(self, seat: Seat) -> None:
        stage = self._stage
        said = self._same_breath if WILD in self._same_breath.specials else Mention()
        self._same_breath = Mention()
        following, colour, own = stage.name_of(stage.state.after(seat)), said.face.colour, said.mine
        answers = [
            Answer(True, "mine", button=Button(stage.line("my_hand"), seat)),
            Answer(False, "theirs", button=Button(stage.line("their_hand", owner=following), seat)),
        ]
        while own is None:
            reply = await self._listen(
                seat, stage.line("whose_hand", name=stage.name_of(seat), owner=following), answers
            )
            if isinstance(reply, Chose):
                own = reply.value
            else:
                said = self._phrases.read(reply.text)
                colour = said.face.colour or colour
                own = said.mine if said.owner is None else said.owner == seat
        stage.play(moves.Decree(seat, colour or await stage.ask_colour(COLOURS, seat), own))

    def _how(self) -> str:
        return self._stage.line("how_drawn" if self._stage.state.step.kind == "drawn" else "how")

    def _button(self, face: Face, seat: Seat, owner: Seat, label: str = "") -> Button:
        look = self._stage.labels.look(face)
        return Button(label or look.name, seat, card=look, owner=None if owner == seat else owner)

    def _discards(self, among: list[Discard]) -> list[Answer[Action]]:
        by_label: dict[str, Discard] = {}
        for move in among:
            by_label.setdefault(self.label(move), move)
        return [
            Answer(move, label, button=self._button(self._stage.state.face_of(move), move.seat, move.owner, label))
            for label, move in by_label.items()
        ]

    def _other_moves(self, seat: Seat) -> list[Answer[Action]]:
        """The first has a button."""
        state = self._stage.state
        others: list[tuple[Keyword | AnnaottoWord, Action]] = [
            (AnnaottoWord.DRAW, moves.Draw(seat)),
            (Keyword.PASS, Pass(seat)),
        ]
        if state.step.kind == "drawn":
            drawn = Discard(seat, seat, len(state.hands[seat]) - 1)
            others = [(AnnaottoWord.KEEP, Pass(seat)), (AnnaottoWord.PLAY_IT, drawn)]
        elif state.chain:
            others = [(AnnaottoWord.SETTLE, moves.Settle(seat))]
        elif not state.drawable:
            others.reverse()
        button = self._dialogue.answers(others[0][0], seat=seat)[0].button
        return [
            Answer(action, word.value, self._stage.wording.ways(word), None if place else button)
            for place, (word, action) in enumerate(others)
        ]

    async def _listen(self, seat: Seat, question: str, answers: Sequence[Answer[Value]]) -> Said | Chose[Value]:
        wording = self._stage.wording

        hints = [wording.section("designs")[design][0] for design in DESIGNS]
        hints += [wording.section("colours")[colour][0] for colour in COLOURS]
        prompt = Dictate(
            question=question,
            turn=self._stage.turn_of(seat),
            answers=answers,
            help=self._how(),
            hints=tuple(hints),
            wanted=self._phrases.wanted_move,
            privacy=Privacy.PRIVATE if self._stage.hands.secret else Privacy.PUBLIC,
        )
        return await self._dialogue.hear_or_choose(prompt)

    def _mention(self, text: str, seat: Seat) -> Mention:
        """Having drawn the ANNAOTTO, a player may go straight on to whose cards are turned."""
        state, said = self._stage.state, self._phrases.read(text)
        if state.step.kind == "drawn" and said.mine is not None and state.hands[seat][-1].front.special == WILD:
            return replace(said, leading=(WILD,))
        return said

    def _late_call(self, said: Mention) -> Action | None:
        state = self._stage.state
        if not said.faces and said.specials == (ANNA,) and state.exposed in self._stage.people:
            return moves.LateCall(state.exposed, ANNA)
        if not said.faces and said.specials == (OTTO,) and state.late_winner:
            return moves.LateCall(state.late_winner[0], OTTO)
        return None

    def _meant(self, said: Mention, among: list[Discard]) -> list[Discard]:
        state, is_secret = self._stage.state, self._stage.hands.secret
        seat = state.step.seat
        if said.names_a_card:
            meant = discards_meant(said, state, among)
        else:
            meant = [move for move in among if move.owner == (seat if said.mine else said.owner)]
        if meant:
            return meant
        # With secret hands, only what everybody can see may shape the refusal.
        seen = [move for move in state.reachable(seat) if move.owner != seat or not is_secret]
        for move in discards_meant(said, state, seen)[:1]:
            state.apply(move)
        raise Illegal("cannot_play_that" if is_secret else "nobody_shows_it")


def _places_meant(said: Mention, backs: dict[int, Face]) -> list[int]:
    places: list[int] = []
    for described in said.faces or [Face()]:
        fitting = [place for place, face in backs.items() if describes(described, face) and place not in places]
        if named := [place for place in fitting if backs[place].special in said.specials]:
            places.append(named[0])
        elif fitting and said.faces:
            places.append(fitting[0])
    return places
