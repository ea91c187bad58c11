"""What the five Cantastorie games share: naming cards, and learning what a joker or a piece of cardboard is."""

from companion.hosts.card_phrases import LONGEST_NAME, CardPhrases, Saying
from companion.hosts.host import Host, Look
from companion.saving.history import Game, History
from companion.talk.conversation import Conversation
from companion.talk.prompt import Prompt
from rules.cards import JOKER, RED, UNKNOWN, Card
from rules.contract import Seat
from speech.turn_ending import closing_silence, hangs, naming_silence


class CardHost(Host[Game]):
    def __init__(self, talk: Conversation, history: History[Game]) -> None:
        super().__init__(talk, history)
        self.deck = self.setup.deck
        self.phrases = CardPhrases(self.deck, self.wording)
        questions = [self.wording.line("cards.describe", card=picture.with_article) for picture in self.deck.pictures]
        talk.more_phrases = {"describe": questions}

    def card_named(self, text: str) -> Card | None:
        return next((picture.card for picture in self.phrases.read(text).pictures), None)

    def called(self, card: Card) -> str:
        if not card.name:
            return self.wording.line("cards.joker" if card.joker else "cards.unknown")
        return card.name if self.setup.unknown_deck_size else self.deck.picture(card).with_article

    def called_in_colour(self, card: Card) -> str:
        if card.colour in ("", RED):
            return self.called(card)
        return self.wording.line("cards.in_colour", card=self.called(card), colour=card.colour)

    def look(self, card: Card) -> Look:
        picture = self.deck.picture(card)
        about = picture.description or (self.wording.line("cards.about_joker") if card.joker else "")
        badge = self.wording.phrases("joker")["joker"][0] if card.joker and card.name else ""
        return Look(self.called(card), card.colour, picture.emoji, picture.image, about, badge)

    def bot_joker(self) -> Card:
        name = self.chance().choice(self.wording.section("bots")["joker_pictures"])
        return Card(name, self.chance().choice(self.deck.colours), joker=True)

    def silence_after(self, text: str) -> float:
        """For a reply that may name a card, tell a story, or both."""
        saying, language = self.phrases.read(text, asked_for_name=True), self.wording.language
        if not saying.story and not hangs(language, text):
            return naming_silence(complete=bool(saying.colour or (saying.pictures and not saying.joker)))
        return closing_silence(language, saying.story, on_topic=bool(saying.pictures))

    def ask_about_card(self, question: str, seat: Seat) -> Saying:
        prompt = Prompt(question, self.name_of(seat), seat, closing_silence=self.silence_after)
        return self.phrases.read(self.talk.ask(prompt).text, asked_for_name=True)

    def declared(self, saying: Saying, seat: Seat, joker: bool, colour: str | None = None) -> Card:
        """The joker or the cardboard that a player means. `colour` stands in if they give none; None asks for it."""
        if not joker and not saying.pictures and not saying.subject:
            saying = self.ask_about_card(self.wording.line("cards.which_is_it"), seat)
            joker = saying.joker
        name, colour = saying.subject, saying.colour or colour
        if joker and not name and self.asks:
            more = self.ask_about_card(self.wording.line("cards.joker_picture"), seat)
            name, colour = more.subject or more.story[:LONGEST_NAME], more.colour or colour
        if not joker and saying.pictures:
            name = name or saying.pictures[0].name
            if not self.setup.unknown_deck_size:
                name, colour = saying.pictures[0].name, saying.colour or saying.pictures[0].colour
        if colour is None:
            colour = self._colour_from(seat) if self.asks or self.setup.real else self.deck.colours[0]
        return Card(name or (self.wording.line("cards.joker") if joker else saying.story[:LONGEST_NAME]), colour, joker)

    def needs_naming(self, card: Card | None) -> bool:
        return card in (JOKER, UNKNOWN)

    def _colour_from(self, seat: Seat) -> str:
        every = [colour for colour in self.wording.section("colours") if colour != RED]
        offered = every if self.setup.unknown_deck_size else self.deck.colours
        return self.ask_colour(self.wording.line("cards.which_colour"), offered, seat)
