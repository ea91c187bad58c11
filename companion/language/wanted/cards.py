"""A reply that names a card, tells a story, or both."""

from collections.abc import Mapping

from companion.language.cards import CardWord, Saying, card_phrases
from companion.language.context import Context
from companion.language.wanted.reader import SpeechReader
from companion.prompts.intents import Intent
from companion.prompts.wanted import CardOrPiece
from rules.cards import JOKER
from speech.listening.turn_ending import Closure, closure_of, hangs

# Log odds that such words are a move.
DECLARED, JUST_A_NAME, TELLS_OF_A_HELD_CARD = 10.0, 8.0, 3.0
NAMES_A_HELD_CARD, NAMES_A_CARD, NAMES_NO_CARD = 1.0, 0.5, -1.5


class CardReader(SpeechReader):
    intents = (Intent.STORY, Intent.CARD)

    def __init__(self, wanted: CardOrPiece, context: Context) -> None:
        self._wanted, self._context, self._language = wanted, context, context.language
        self._phrases = card_phrases(wanted.deck, context.wording.code)

    def read(self, text: str) -> Saying:
        return self._phrases.read(text, self._wanted.asked_for_name)

    def fit(self, text: str) -> float:
        wanted, saying = self._wanted, self.read(text)
        named = {picture.card for picture in saying.pictures} | ({JOKER} if saying.joker else set())
        gives_a_colour = bool(saying.colour) and (wanted.asked_for_name or wanted.is_cardboard)
        if saying.is_declared and (named or saying.holds_back or gives_a_colour):
            return DECLARED
        is_a_player = set(self._language.plain_words(saying.subject)) <= self._context.cast.names
        if wanted.may_be_anything and not is_a_player and not saying.story:
            is_bare = len(self._language.words(text)) <= len(saying.subject.split())
            return JUST_A_NAME if is_bare else JUST_A_NAME / 2
        if named & set(wanted.held):
            return TELLS_OF_A_HELD_CARD if self._tells_of_somebody(saying.story) else NAMES_A_HELD_CARD
        if named:
            return NAMES_A_CARD
        return NAMES_NO_CARD if wanted.held else 0

    def closure(self, text: str) -> Closure:
        if self._wanted.is_a_call:
            return Closure.KEYWORD
        saying = self._phrases.read(text, asked_for_name=True)
        if saying.story or hangs(self._language, text):
            return closure_of(self._language, saying.story, on_topic=bool(saying.pictures))
        return Closure.COMPLETE if saying.colour or (saying.pictures and not saying.joker) else Closure.HALF_NAMED

    def about(self, text: str) -> Mapping[str, object]:
        wanted, saying = self._wanted, self.read(text)
        if saying.holds_back and wanted.may_pass:
            return {"as": "pass"}
        names = [one.name for one in saying.pictures if one.card in wanted.held] or [
            one.name for one in saying.pictures
        ]
        if saying.joker:
            names = self._context.wording.ways(CardWord.JOKER)[:1]
        elif not names and saying.subject and (wanted.asked_for_name or wanted.is_cardboard):
            names = [saying.subject]
        if len(names) != 1:
            return {"as": "story" if saying.story else "card" if saying.colour else "unclear"}
        return {"as": "story" if saying.story else "card", "card": names[0]}

    def _tells_of_somebody(self, story: str) -> bool:
        words = self._language.words(story)
        is_a_statement = bool(words) and words[0].plain in self._language.third_person_openings and "?" not in story
        return is_a_statement and any(self._language.is_third_person(word.written) for word in words)
