"""Hearing a piece of story, reading it back and correcting it."""

from enum import StrEnum, auto
from typing import Any

from companion.dialogue.dialogue import After, Handler, Request
from companion.games.kit.cards import Cards
from companion.games.kit.stage import Stage
from companion.games.kit.story_bot import named_in_a_sentence, tales_of
from companion.prompts import Dictate, Privacy
from companion.prompts.replies import Source
from companion.prompts.wanted import NewPiece
from companion.wording import as_story
from rules.cards import Card
from rules.contract import Event, Seat
from rules.story import Amend, Amended, Story, Told, stories_in
from speech.judge import names


class StoryCommand(StrEnum):
    READ_STORY = auto()
    READ_BACK = auto()
    CORRECT = auto()


class Storytelling:
    def __init__(self, stage: Stage[Any], cards: Cards, is_secret: bool = False) -> None:
        self._stage, self._dialogue, self._wording, self._cards = stage, stage.dialogue, stage.wording, cards
        self._is_secret = is_secret
        self.was_unheard = False  # the newest piece was written on a page, where the others could not hear it

    def commands(self) -> dict[StrEnum, Handler]:
        return {
            StoryCommand.READ_STORY: Handler(self._read_story, is_harmless=True),
            StoryCommand.READ_BACK: Handler(self._read_back, is_harmless=True),
            StoryCommand.CORRECT: Handler(self._correct),
        }

    def open_story(self) -> Story:
        """As much of it as everybody may read."""
        return () if self._is_secret and self._stage.state.winners is None else self._latest()

    async def hear_piece(self, question: str, seat: Seat, card: Card) -> str:
        prompt = Dictate[None](
            question=question,
            turn=self._stage.turn_of(seat),
            is_last_chance=True,
            hints=(card.name,) if card.name else (),
            help=self._wording.line("story.how"),
            privacy=Privacy.SECRET if self._is_secret else Privacy.PUBLIC,
            wanted=NewPiece(self._names_of(card)),
        )
        said = await self._dialogue.hear(prompt)
        self.was_unheard = said.source is Source.PAGE
        return said.text

    async def invite_piece(self, seat: Seat, card: Card, opens: bool, concludes: bool) -> str:
        if not self._stage.was_announced:
            self._stage.begin_turn(seat)
            line = self._wording.line(
                "story.card_is_down", name=self._stage.name_of(seat), card=self._cards.called(card)
            )
            self._dialogue.speak(line, essential=True)
        if concludes:
            question = self._wording.line("story.whole" if opens else "story.conclude")
        else:
            question = self._wording.line("story.open" if opens else "story.continue")
        return await self.hear_piece(question, seat, card)

    def give_idea(self, seat: Seat, card: Card) -> None:
        """It may be about a card that is still in the hand, and then it is as secret as the hand."""
        stage, tales = self._stage, tales_of(self._stage)
        if not card.name:
            self._dialogue.say("story.any_idea")
            return
        idea = tales.idea(named_in_a_sentence(stage, self._cards, card), tales.kind_of(stage.setup.deck.picture(card)))
        if card in stage.state.view().centre:
            self._dialogue.speak(idea)
        else:
            stage.hands.tell(seat, idea)

    async def read_so_far(self) -> None:
        story = self._stage.state.story
        if story and not self._is_secret:
            self._dialogue.say("story.so_far")
            await self._read(story)

    async def _read(self, story: Story) -> None:
        told = [piece.text or self._cards.called(piece.card) for piece in story]
        await self._dialogue.read_out(as_story(told, self._wording.language))

    async def _read_story(self, _: Request) -> After:
        if story := self.open_story():
            await self._read(story)
        else:
            self._dialogue.say("story.is_secret" if self._latest() else "story.nothing_yet")
        return After.ASK_AGAIN

    def recap(self, event: Event) -> str:
        """Empty for an event that is not of the story."""
        if isinstance(event, Amended) and not self._is_secret:
            return self._wording.line("story.amended", text=event.text.rstrip("."))
        if isinstance(event, Told):
            key = "story.added" if self._is_secret else "story.told"
            return self._wording.line(
                key, name=self._stage.name_of(event.piece.seat), text=event.piece.text.rstrip(".")
            )
        return ""

    def announce(self, event: Event) -> None:
        match event:
            case Told(piece) if self._stage.is_bot(piece.seat):
                self._stage.speak_as(piece.seat, piece.text, self._is_secret, essential=self._is_secret)
            case Told(piece) if piece.text and piece.card.name and not self._mentions(piece.text, piece.card):
                # It may be chatter or a mishearing, and would otherwise stay in the story unnoticed.
                self._tell(self._wording.line("story.understood", text=piece.text.rstrip(".")))
            case Told(piece) if piece.text and self._is_secret and self.was_unheard:
                self._tell(self._wording.line("story.newest", text=piece.text.rstrip(".")))
            case Amended():
                self._tell(self._wording.line("story.amended", text=event.text.rstrip(".")))

    def _tell(self, text: str) -> None:
        self._dialogue.speak(text, secret=self._is_secret)

    def _mentions(self, text: str, card: Card) -> bool:
        return any(names(self._wording.language, text, name) for name in self._names_of(card))

    def _names_of(self, card: Card) -> tuple[str, ...]:
        return self._stage.setup.deck.picture(card).names

    def _latest(self) -> Story:
        stories = stories_in(self._stage.history.events(this_game_only=True))
        return stories[-1][0] if stories else ()

    def _to_look_at(self, request: Request) -> Story:
        """Empty, and said so, when there is none or it may not be looked at."""
        story = self._latest()
        if not story:
            self._dialogue.say("story.nothing_yet")
        elif self._is_secret and request.so_far:
            self._dialogue.say("story.not_in_mid_turn")
            return ()
        return story

    async def _read_back(self, request: Request) -> After:
        for piece in self._to_look_at(request)[-1:]:
            self._tell(
                self._wording.line("story.newest", text=piece.text.rstrip(".") or self._cards.called(piece.card))
            )
        return After.ASK_AGAIN

    async def _correct(self, request: Request) -> After:
        """The newest piece that a person told: bots answer too soon for anyone to speak first."""
        story = self._to_look_at(request)
        for back, piece in enumerate(reversed(story)):
            if not self._stage.is_bot(piece.seat):
                self._stage.catch_up()
                question = self._wording.line("story.say_it_again", name=self._stage.name_of(piece.seat))
                self._stage.play(Amend(await self.hear_piece(question, piece.seat, piece.card), back))
                return After.MOVE_ON
        if story:
            self._dialogue.say("refusals.not_now")
        return After.ASK_AGAIN
