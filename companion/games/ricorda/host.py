"""The host of Ricorda la storia."""

from dataclasses import replace
from enum import StrEnum

from companion.dialogue import events
from companion.dialogue.conversation import Handler
from companion.dialogue.prompts import Dictate, Privacy
from companion.dialogue.replies import Said
from companion.games.kit.cards import Cards, needs_naming
from companion.games.kit.host import Host
from companion.games.kit.stage import Stage
from companion.games.kit.storytelling import Storytelling
from companion.games.ricorda.bot import play_for_bot
from companion.games.ricorda.options import LIVES
from companion.games.ricorda.recital import Recital, RicordaWord
from companion.games.ricorda.verdicts import Verdicts
from rules.cards import JOKER, UNKNOWN, Name
from rules.contract import Event, GameOver, Seat
from rules.ricorda import Eliminated, LifeLost, Ricorda
from speech.judge import Piece


class RicordaHost(Host[Ricorda]):
    def __init__(self, stage: Stage[Ricorda]) -> None:
        super().__init__(stage)
        self._cards = Cards(stage)
        self.story: Storytelling = Storytelling(stage, self._cards, is_secret=True)
        self._verdicts = Verdicts(stage, self._cards, self.story)

    async def take_turn(self) -> None:
        seat, begun = self.state.turn, None
        if self.stage.is_bot(seat):
            await play_for_bot(self.stage, self._cards, seat)
            return
        await self.talk.conceal()
        if self.stage.needs_introducing:
            self._introduce(seat)
        if self._asks_for_card():
            begun = await self._name_card(seat)
        self._verdicts.prepare(seat)
        recital = self._recital(seat)
        await self._verdicts.decide(seat, recital, await recital.hear(begun))

    def commands(self) -> dict[StrEnum, Handler]:
        return {**super().commands(), RicordaWord.OVERRULE: Handler(self._verdicts.overrule)}

    def shows_scores(self) -> bool:
        return LIVES.of(self.setup) > 1

    def standings(self) -> str:
        stage, state = self.stage, self.state
        if state.cooperative:
            return stage.line("shared_lives", count=state.lives[0], pieces=len(state.story))
        playing = {stage.name_of(seat): left for seat, left in enumerate(state.lives) if left}
        lives = [stage.line("lives", name=name, count=left) for name, left in playing.items()]
        return stage.line("still_in", names=lives if self.shows_scores() else playing)

    def line_for(self, event: Event) -> str:
        stage = self.stage
        match event:
            case Eliminated(seat):
                return stage.line("eliminated", name=stage.name_of(seat))
            case LifeLost(_, left) if self.state.cooperative:
                return stage.line("shared_life_lost", count=left) if left else ""
            case LifeLost(seat, left):
                return stage.line("life_lost", name=stage.name_of(seat), count=left)
            case GameOver() if self.state.cooperative:
                pieces = len(self.state.story)
                best = max([stage.longest_story_before(), *(len(game.story) for game in stage.history.results()[:-1])])
                return stage.line("record_beaten" if pieces > best else "record_stands", count=pieces, record=best)
        return super().line_for(event)

    def announce(self, event: Event) -> None:
        super().announce(event)
        if isinstance(event, Eliminated):
            self.talk.emit(events.Eliminated(self.stage.name_of(event.seat)))

    def _asks_for_card(self) -> bool:
        return needs_naming(self.state.card) and self.talk.asks

    def _introduce(self, seat: Seat) -> None:
        stage, state = self.stage, self.state
        stage.begin_turn(seat)
        key = "draw" if state.card == UNKNOWN else "card"
        line = stage.line(
            "inherits" if state.inherited else key, name=stage.name_of(seat), card=self._cards.called(state.card)
        )
        self.talk.speak(line, picture=self._cards.look(state.card).emoji, essential=True)
        if state.visible_row and state.story:
            stage.say("row", cards=[self._cards.called(piece.card) for piece in state.story])
        if len(state.story) < 2 and not state.inherited and not self._asks_for_card():
            stage.say("retell" if state.story else "open")

    async def _name_card(self, seat: Seat) -> Said | None:
        """Returns what the player said if they went straight on to the story."""
        stage, cards, recital, is_joker = self.stage, self._cards, self._recital(seat), self.state.card == JOKER

        def silence(text: str) -> float:
            is_story = cards.read(text, asked_for_name=True).story
            return recital.closing_silence(text) if is_story else cards.silence_after(text)

        question = self.wording.line("cards.joker_picture" if is_joker else "cards.which_is_it")
        prompt = Dictate[None](
            question=question, turn=stage.turn_of(seat), closing_silence=silence, privacy=Privacy.SECRET
        )
        said = await self.talk.hear(prompt)
        saying = cards.read(said.text, asked_for_name=True)
        if saying.story and not (saying.subject and (saying.joker or saying.pictures)):
            return said
        card = await cards.declared(replace(saying, story=""), seat, is_joker or saying.joker, colour="")
        stage.record(Name(card), follows=bool(saying.story))
        stage.mark_introduced()
        if saying.story:
            return replace(said, text=saying.story)
        stage.say("named", card=cards.called(card))
        stage.say("retell" if self.state.story else "open")
        return None

    def _recital(self, seat: Seat) -> Recital:
        card, level = self.state.card, self.setup.players[seat].level
        story = [Piece(piece.text, piece.card.name) for piece in self.state.story]
        turn = self.stage.turn_of(seat)
        return Recital(self.talk, turn, story, card.name, level, lambda text: self.story.silence_after(text, card))
