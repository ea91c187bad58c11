"""Learning from a player what a joker or a piece of cardboard is."""

from typing import Any

from companion.dialogue.prompts import Dictate
from companion.games.kit.card_phrases import LONGEST_NAME, Saying
from companion.games.kit.labels import PictureLabels
from companion.games.kit.stage import Stage
from rules.cards import JOKER, RED, UNKNOWN, Card
from rules.contract import Seat
from speech.turn_ending import closing_silence, hangs, naming_silence


def needs_naming(card: Card | None) -> bool:
    return card in (JOKER, UNKNOWN)


class Cards:
    def __init__(self, stage: Stage[Any]) -> None:
        assert isinstance(stage.labels, PictureLabels)
        self._stage, self._talk, self._wording, self._setup = stage, stage.talk, stage.wording, stage.setup
        self.called, self.in_colour, self.look = stage.labels.called, stage.labels.in_colour, stage.labels.look
        self.read = stage.labels.phrases.read

    def silence_after(self, text: str) -> float:
        """For a reply that may name a card, tell a story, or both."""
        saying, language = self.read(text, asked_for_name=True), self._wording.language
        if not saying.story and not hangs(language, text):
            return naming_silence(complete=bool(saying.colour or (saying.pictures and not saying.joker)))
        return closing_silence(language, saying.story, on_topic=bool(saying.pictures))

    async def ask_about(self, question: str, seat: Seat) -> Saying:
        prompt = Dictate[None](question=question, turn=self._stage.turn_of(seat), closing_silence=self.silence_after)
        return self.read((await self._talk.hear(prompt)).text, asked_for_name=True)

    async def declared(self, saying: Saying, seat: Seat, joker: bool, colour: str | None = None) -> Card:
        """The joker or the cardboard that a player means. `colour` stands in if they give none; None asks for it."""
        if not joker and not saying.pictures and not saying.subject:
            saying = await self.ask_about(self._wording.line("cards.which_is_it"), seat)
            joker = saying.joker
        name, colour = saying.subject, saying.colour or colour
        if joker and not name and self._talk.asks:
            more = await self.ask_about(self._wording.line("cards.joker_picture"), seat)
            name, colour = more.subject or more.story[:LONGEST_NAME], more.colour or colour
        if not joker and saying.pictures:
            name = name or saying.pictures[0].name
            if not self._setup.unknown_deck_size:
                name, colour = saying.pictures[0].name, saying.colour or saying.pictures[0].colour
        if colour is None:
            colour = await self._colour_from(seat)
        fallback = self._wording.line("cards.joker") if joker else saying.story[:LONGEST_NAME]
        return Card(name or fallback, colour, joker)

    async def _colour_from(self, seat: Seat) -> str:
        colours = self._setup.deck.colours
        if not self._talk.asks and not self._setup.real:
            return colours[0]
        if self._setup.unknown_deck_size:
            colours = [colour for colour in self._wording.section("colours") if colour != RED]
        return await self._stage.ask_colour(colours, seat)
