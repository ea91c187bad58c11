"""Learning from a player what a joker or a piece of cardboard is."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from companion.decks.learnt import pictures_of
from companion.games.kit.labels import PictureLabels
from companion.games.kit.stage import Stage
from companion.language.cards import CardWord, Saying
from companion.prompts import Dictate, Wanted
from companion.prompts.intents import Intent
from rules.cards import JOKER, RED, UNKNOWN, Card, Laid, Named
from rules.contract import Event, Illegal, Seat
from speech.listening.turn_ending import closing_silence, hangs, naming_silence

# Log odds that such words are a move.
TELLS_OF_A_HELD_CARD = 3.0
DECLARED, JUST_A_NAME, NAMES_A_HELD_CARD, NAMES_A_CARD, NAMES_NO_CARD = 10.0, 8.0, 1.0, 0.5, -1.5


def cards_named(events: Iterable[Event]) -> list[Card]:
    cards = [event.card for event in events if isinstance(event, Named | Laid)]
    return [card for card in cards if card.name and not card.joker]


def needs_naming(card: Card | None) -> bool:
    return card in (JOKER, UNKNOWN)


class Cards:
    def __init__(self, stage: Stage[Any]) -> None:
        assert isinstance(stage.labels, PictureLabels)
        self._stage, self._dialogue, self._wording, self._setup = stage, stage.dialogue, stage.wording, stage.setup
        self.called, self.in_colour, self.look = stage.labels.called, stage.labels.in_colour, stage.labels.look
        self.read, self.pictures_in = stage.labels.phrases.read, stage.labels.phrases.pictures_in

    def silence_after(self, text: str) -> float:
        """For a reply that may name a card, tell a story, or both."""
        saying, language = self.read(text, asked_for_name=True), self._wording.language
        if not saying.story and not hangs(language, text):
            return naming_silence(complete=bool(saying.colour or (saying.pictures and not saying.joker)))
        return closing_silence(language, saying.story, on_topic=bool(saying.pictures))

    def wanted_card(
        self, asked_for_name: bool, held: Collection[Card] = (), of_joker: bool = False, may_pass: bool = False
    ) -> Wanted:
        """A reply that names a card, tells a story, or both."""

        def fit(text: str) -> float:
            saying = self.read(text, asked_for_name)
            named = {picture.card for picture in saying.pictures} | ({JOKER} if saying.joker else set())
            if saying.is_declared and (
                named or saying.holds_back or (saying.colour and (asked_for_name or self._setup.real))
            ):
                return DECLARED
            may_be_anything = of_joker or self._setup.unknown_deck_size or (asked_for_name and not self._setup.real)
            is_a_player = set(self._wording.language.plain_words(saying.subject)) <= self._dialogue.cast.names
            if may_be_anything and not is_a_player and not saying.story:
                is_bare = len(self._wording.language.words(text)) <= len(saying.subject.split())
                return JUST_A_NAME if is_bare else JUST_A_NAME / 2
            if named & set(held):
                return TELLS_OF_A_HELD_CARD if self._tells_of_somebody(saying.story) else NAMES_A_HELD_CARD
            if named:
                return NAMES_A_CARD
            return NAMES_NO_CARD if held else 0

        def about(text: str) -> dict[str, object]:
            saying = self.read(text, asked_for_name)
            names = [p.name for p in saying.pictures if p.card in held] or [p.name for p in saying.pictures]
            if saying.joker:
                names = self._wording.ways(CardWord.JOKER)[:1]
            elif not names and (asked_for_name or self._setup.real) and saying.subject:
                names = [saying.subject]
            if saying.holds_back and may_pass:
                return {"as": "pass"}
            kind = "story" if saying.story else "card" if len(names) == 1 or saying.colour else "unclear"
            return {"as": kind, "card": names[0]} if len(names) == 1 else {"as": kind}

        return Wanted((Intent.STORY, Intent.CARD), fit, about)

    def _tells_of_somebody(self, story: str) -> bool:
        language = self._wording.language
        words = language.words(story)
        is_a_statement = bool(words) and words[0].plain in language.third_person_openings and "?" not in story
        return is_a_statement and any(language.is_third_person(word.written) for word in words)

    async def ask_about(self, question: str, seat: Seat | None, of_joker: bool = False) -> Saying:
        return self.read(await self.hear_about(question, seat, of_joker), asked_for_name=True)

    async def hear_about(self, question: str, seat: Seat | None, of_joker: bool = False) -> str:
        turn = None if seat is None else self._stage.turn_of(seat)
        wanted = self.wanted_card(asked_for_name=True, of_joker=of_joker)
        prompt = Dictate[None](question=question, turn=turn, closing_silence=self.silence_after, wanted=wanted)
        return (await self._dialogue.hear(prompt)).text

    async def with_joker_named(self, saying: Saying, seat: Seat | None) -> Saying:
        """Whoever is asked what theirs shows may go straight on to its story."""
        if saying.subject or not self._dialogue.asks:
            return saying
        more = await self.ask_about(self._wording.line("cards.joker_picture"), seat, of_joker=True)
        name = more.subject or next(
            (picture.with_article for picture in more.pictures), self._wording.line("cards.joker")
        )
        return replace(
            saying, subject=name, colour=more.colour or saying.colour, story=f"{saying.story} {more.story}".strip()
        )

    async def declared(self, saying: Saying, seat: Seat | None, joker: bool, colour: str | None = None) -> Card:
        """The joker or the cardboard that a player means. `colour` stands in if they give none; None asks for it.

        Cardboard's name is asked for only as the quickest way to its colour.
        """
        is_nameless = not joker and not saying.pictures and not saying.subject
        if is_nameless and colour is None and not saying.colour and not self._setup.unknown_deck_size:
            saying = await self.ask_about(self._wording.line("cards.which_is_it"), seat)
            joker = saying.joker
        if joker:
            saying = await self.with_joker_named(saying, seat)
        name, colour = saying.subject, saying.colour or colour
        if not joker and saying.pictures:
            name = name or saying.pictures[0].name
            if self._setup.knows_colours:
                name, colour = saying.pictures[0].name, saying.colour or saying.pictures[0].colour
                self._refuse_if_played(name)
        if not joker and not colour:
            colour = self._colour_learnt(name) or colour
        if colour is None:
            colour = await self._colour_from(seat)
        return Card(name or (self._wording.line("cards.joker") if joker else ""), colour, joker)

    def _refuse_if_played(self, name: str) -> None:
        played = [card for card in cards_named(self._stage.history.events(this_game_only=True)) if card.name == name]
        if played and not self._setup.unknown_deck_size:
            raise Illegal("already_played", card=self.called(played[0]))

    def _colour_learnt(self, name: str) -> str:
        learnt = pictures_of(cards_named(self._stage.history.events()), self._wording)
        wanted = pictures_of([Card(name, RED)], self._wording)
        return next((picture.colour for picture in learnt if [picture.name] == [one.name for one in wanted]), "")

    async def _colour_from(self, seat: Seat | None) -> str:
        colours = self._setup.deck.colours
        if not self._dialogue.asks and not self._setup.real:
            return colours[0]
        if self._setup.unknown_deck_size:
            colours = [colour for colour in self._wording.section("colours") if colour != RED]
        return await self._stage.ask_colour(colours, seat)
