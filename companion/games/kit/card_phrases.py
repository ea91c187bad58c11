"""Reads what a player says of a card: "gioco il gabbiano", "jolly verde, è un drago", or a story naming it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from companion.decks.deck import Deck, Picture
from companion.dialogue import lexicon
from companion.dialogue.intents import Intent
from companion.dialogue.intents.features import Cast
from companion.dialogue.intents.model import intent_model
from companion.wording import Wording

MOST_LITTLE_WORDS = 2  # "è un"; with more, as in "c'era una volta un", it is a story
LONGEST_NAME, MOST_WORDS_IN_A_NAME = 60, 7
SHORTEST_STORY = 3  # words, after a card has been named with no pause to show where that ends


@dataclass(frozen=True)
class Saying:
    pictures: tuple[Picture, ...] = ()  # the deck's cards that it names, the surest first
    subject: str = ""  # the thing that it names, with its article, whether or not the deck has it
    colour: str = ""
    joker: bool = False
    story: str = ""  # what is told, besides naming the card
    is_declared: bool = field(default=False, compare=False)  # in the plainest way, such as "jolly verde"


class CardWord(StrEnum):
    PLAY = auto()
    JOKER = auto()
    BORDER = auto()


Meant = Picture | CardWord | str  # the last is a colour
Token = lexicon.Token[Meant]


class CardPhrases:
    def __init__(self, deck: Deck, wording: Wording) -> None:
        self._colours, self._articles = wording.section("colours"), wording.section("words")["articles"]
        self._indefinite = wording.section("words")["indefinite_articles"]
        self._language, self._only_plays = wording.language, wording.ways(CardWord.PLAY)[0]
        self.cast = Cast.of(wording.language, (name for picture in deck.pictures for name in picture.names))
        names: dict[Meant, Sequence[str]] = {picture: picture.names for picture in deck.pictures}
        names |= {word: wording.ways(word) for word in CardWord}
        colours: dict[Meant, Sequence[str]] = dict(self._colours.items())
        self._lexicon = lexicon.Lexicon(wording.language, names, colours)

    def pictures_in(self, text: str) -> list[Picture]:
        """In the order in which they are named."""
        return [meaning for meaning in self._lexicon.meanings(text) if isinstance(meaning, Picture)]

    def names_a_joker(self, text: str) -> bool:
        return CardWord.JOKER in self._lexicon.meanings(text)

    def read(self, text: str, asked_for_name: bool = False) -> Saying:
        tokens = [_as_heard(token) for token in self._lexicon.tokens(text)]
        things = [
            token for token in tokens if isinstance(token.meaning, Picture) or self._lexicon.says_something(token)
        ]
        head = self._naming_part(text, tokens, things, asked_for_name)
        story = (text[head[-1].end :].lstrip(" ,.;:!") if head else text).strip()
        if head != tokens and (not head or not self._is_story(story)):
            chosen = self._choice(text, tokens) if not head or not asked_for_name else None
            if chosen := chosen or (self._long_name(text, tokens) if asked_for_name and not head else None):
                return chosen
        subject = [token for token in things if token in head] or (things[:1] if head else [])
        named = sorted((token for token in subject or things if token.meaning), key=lambda token: not token.exact)
        colours = [token for token in head if token.meaning in self._colours]
        if subject and len(colours) > 1 and colours[0].start > subject[0].start:
            subject = [*subject, colours[0]]  # "pesce rosso, bordo blu"
        return Saying(
            pictures=tuple(dict.fromkeys(token.meaning for token in named if isinstance(token.meaning, Picture))),
            subject=self._with_article(text, tokens, subject) if subject else "",
            colour=str(colours[-1].meaning) if colours else "",
            joker=any(token.meaning is CardWord.JOKER for token in (head if named else head or tokens)),
            story=story if re.search(r"\w", story) else "",
            is_declared=any(token.meaning for token in head) and not self._is_question(head, things),
        )

    def _is_story(self, text: str) -> bool:
        scores = intent_model(self._language).scores(self._language.words(text), self.cast)
        return scores[Intent.STORY] > scores[Intent.CARD]

    def _choice(self, text: str, tokens: list[Token]) -> Saying | None:
        """A whole sentence that only picks a card, perhaps after a change of mind."""
        cards = [token for token in tokens if isinstance(token.meaning, Picture) or token.meaning is CardWord.JOKER]
        if not cards or self._is_story(text):
            return None
        chosen = self._lexicon.settled_on(tokens, cards)
        colour = next((str(token.meaning) for token in reversed(tokens) if token.meaning in self._colours), "")
        if joker := next((token for token in chosen if token.meaning is CardWord.JOKER), None):
            after = tokens[tokens.index(joker) + 1 :]
            if len(chosen) > 1 and not any(token.words[0].plain in self._indefinite for token in after):
                return Saying()  # two cards, and no telling which
            articles = [place for place, token in enumerate(after) if token.words[0].plain in self._articles]
            return Saying(
                subject=self._name_from(text, after[articles[0] :]) if articles else "", colour=colour, joker=True
            )
        pictures = tuple(dict.fromkeys(token.meaning for token in chosen if isinstance(token.meaning, Picture)))
        return Saying(pictures, self._with_article(text, tokens, chosen[:1]) if len(pictures) == 1 else "", colour)

    def _long_name(self, text: str, tokens: list[Token]) -> Saying | None:
        """Such as "un unicorno con le ali", or "faccio che è un faro"."""
        first = next((place for place, token in enumerate(tokens) if token.words[0].plain in self._articles), None)
        if first is None or len(tokens) - first > MOST_WORDS_IN_A_NAME:
            return None
        tells = any(self._language.is_verb(token.words[0].written) for token in tokens[first:] if not token.meaning)
        if tells or (first > 1 and self._is_story(text)):
            return None
        colour = str(tokens[-1].meaning) if tokens[-1].meaning in self._colours else ""
        return Saying(tuple(self.pictures_in(text)[:1]), self._name_from(text, tokens[first:]), colour)

    def _name_from(self, text: str, tokens: list[Token]) -> str:
        words = [token for token in tokens if isinstance(token.meaning, Picture) or self._lexicon.says_something(token)]
        return text[tokens[0].start : words[-1].end].lower()[:LONGEST_NAME] if words else ""

    def _naming_part(self, text: str, tokens: list[Token], things: list[Token], asked_for_name: bool) -> list[Token]:
        """The opening words that only say which card it is."""
        markers = [token for token in tokens if token.meaning and token not in things]
        declared = bool(markers) and isinstance(markers[0].meaning, CardWord) and tokens.index(markers[0]) <= 2
        declared = declared and not (things and things[0].start < markers[0].start)
        is_other_thing = not any(token.meaning for token in things)
        may_be_two_words = (declared and not all(token.meaning for token in things)) or (
            is_other_thing and bool(asked_for_name or markers) and not self._opens_with_verb(tokens)
        )
        if len(things) <= (2 if may_be_two_words else 1) and self._little_words(tokens, things) <= MOST_LITTLE_WORDS:
            return tokens
        if not things:
            return tokens[: tokens.index(markers[-1]) + 1] if declared else []
        end = tokens.index(things[0]) + 1
        while end < len(tokens) and tokens[end] in markers:
            end += 1
        is_short = self._little_words(tokens[:end], things) <= MOST_LITTLE_WORDS
        stops = re.match(r"\s*[,.;:!]", text[tokens[end - 1].end :])
        if stops and (declared or tokens[end - 1] in markers) and is_short:
            return tokens[:end]
        before = [token for token in markers if token.start < things[0].start]
        if not declared or not before:
            return []
        goes_on = len(tokens) - end < SHORTEST_STORY or (tokens[end].words[0].plain,) in self._language.openers
        if things[0].meaning and is_short and not goes_on:
            return tokens[:end]
        # "Metto gli occhiali e vedo un drago" is all story.
        is_a_verb_of_story = before[-1].meaning is CardWord.PLAY and before[-1].words[0].written != self._only_plays
        return [] if is_a_verb_of_story else tokens[: tokens.index(before[-1]) + 1]

    def _is_question(self, head: list[Token], things: list[Token]) -> bool:
        """ "Il jolly cosa vuol dire" has the shape of "jolly, è un tappeto volante", but no article before its name."""
        others = [token for token in things if token in head and not token.meaning]
        is_joker = any(token.meaning is CardWord.JOKER for token in head)
        after_first = head[1 : head.index(others[0])] if others else []
        return is_joker and bool(others) and not any(token.words[0].plain in self._articles for token in after_first)

    def _opens_with_verb(self, tokens: list[Token]) -> bool:
        """As in "arriva un faro"."""
        return (
            len(tokens) > 1 and self._lexicon.says_something(tokens[0]) and tokens[1].words[0].plain in self._articles
        )

    def _little_words(self, tokens: list[Token], things: list[Token]) -> int:
        return sum(token.meaning is None and token not in things for token in tokens)

    def _with_article(self, text: str, tokens: list[Token], subject: list[Token]) -> str:
        before = tokens[: tokens.index(subject[0])][-1:]
        first = before[0] if before and before[0].words[0].plain in self._articles else subject[0]
        return text[first.start : subject[-1].end].lower()[:LONGEST_NAME]


def _as_heard(token: Token) -> Token:
    """ "Mette" is story, though "metto" plays a card."""
    is_story = token.meaning in (CardWord.PLAY, CardWord.BORDER) and not token.exact
    return replace(token, meaning=None) if is_story else token
