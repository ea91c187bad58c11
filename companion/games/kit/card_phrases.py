"""Reads what a player says of a card: "gioco il gabbiano", "jolly verde, è un drago", or a story naming it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from companion.decks.deck import Deck, Picture
from companion.dialogue import lexicon
from companion.wording import Wording

MOST_LITTLE_WORDS = 2  # "è un"; with more, as in "c'era una volta un", it is a story
LONGEST_NAME = 60


@dataclass(frozen=True)
class Saying:
    pictures: tuple[Picture, ...] = ()  # the deck's cards that it names, the surest first
    subject: str = ""  # the thing that it names, with its article, whether or not the deck has it
    colour: str = ""
    joker: bool = False
    story: str = ""  # what is told, besides naming the card


class CardWord(StrEnum):
    PLAY = auto()
    JOKER = auto()


Meant = Picture | CardWord | str  # the last is a colour
Token = lexicon.Token[Meant]


class CardPhrases:
    def __init__(self, deck: Deck, wording: Wording) -> None:
        self._colours, self._articles = wording.section("colours"), wording.section("words")["articles"]
        names: dict[Meant, Sequence[str]] = {picture: picture.names for picture in deck.pictures}
        names |= {word: wording.ways(word) for word in CardWord}
        colours: dict[Meant, Sequence[str]] = dict(self._colours.items())
        self._lexicon = lexicon.Lexicon(wording.language, names, colours)

    def read(self, text: str, asked_for_name: bool = False) -> Saying:
        tokens = self._lexicon.tokens(text)
        things = [
            token for token in tokens if isinstance(token.meaning, Picture) or self._lexicon.says_something(token)
        ]
        head = self._naming_part(text, tokens, things, asked_for_name)
        subject = [token for token in things if token in head] or (things[:1] if head else [])
        named = sorted((token for token in subject or things if token.meaning), key=lambda token: not token.exact)
        story = text[head[-1].end :].lstrip(" ,.;:!") if head else text
        return Saying(
            pictures=tuple(dict.fromkeys(token.meaning for token in named if isinstance(token.meaning, Picture))),
            subject=self._with_article(text, tokens, subject).lower()[:LONGEST_NAME] if subject else "",
            colour=next((str(token.meaning) for token in head if token.meaning in self._colours), ""),
            joker=any(token.meaning is CardWord.JOKER for token in head),
            story=story.strip() if re.search(r"\w", story) else "",
        )

    def _naming_part(self, text: str, tokens: list[Token], things: list[Token], asked_for_name: bool) -> list[Token]:
        """The opening words that only say which card it is."""
        markers = [token for token in tokens if token.meaning and token not in things]
        declared = bool(markers) and isinstance(markers[0].meaning, CardWord) and tokens.index(markers[0]) <= 2
        is_deck_card = bool(things) and things[0].meaning is not None
        most_things = 2 if declared or (not is_deck_card and (asked_for_name or markers)) else 1
        if len(things) <= most_things and self._little_words(tokens, things) <= MOST_LITTLE_WORDS:
            return tokens
        if not things:
            return tokens[: tokens.index(markers[-1]) + 1] if declared else []
        end = tokens.index(things[0]) + 1
        while end < len(tokens) and tokens[end] in markers:
            end += 1
        stops = re.match(r"\s*[,.;:!]", text[tokens[end - 1].end :])
        if stops and (declared or tokens[end - 1] in markers) and self._little_words(tokens[:end], things) <= 2:
            return tokens[:end]
        before = [token for token in markers if token.start < things[0].start]
        return tokens[: tokens.index(before[-1]) + 1] if declared and before else []

    def _little_words(self, tokens: list[Token], things: list[Token]) -> int:
        return sum(token.meaning is None and token not in things for token in tokens)

    def _with_article(self, text: str, tokens: list[Token], subject: list[Token]) -> str:
        before = tokens[: tokens.index(subject[0])][-1:]
        first = before[0] if before and before[0].words[0].plain in self._articles else subject[0]
        return text[first.start : subject[-1].end]
