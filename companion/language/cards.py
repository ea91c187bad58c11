"""Reads what a player says of a card: "gioco il gabbiano", "jolly verde, è un drago", or a story naming it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import lru_cache

from companion.decks.deck import Deck, Picture
from companion.language.intents.features import Cast
from companion.language.intents.model import intent_model
from companion.language.slots import Lexicon, Token
from companion.prompts.intents import Intent
from companion.wording import Wording

MOST_LITTLE_WORDS = 2  # "è un"; with more, as in "c'era una volta un", it is a story
LONGEST_NAME, MOST_WORDS_IN_A_NAME = 60, 7
# Log odds against a mere choice of card. Dropping a sentence is the worse mistake.
FOR_EACH_STORY_WORD, FOR_TELLING = 1.5, 5.0
_FULL_STOP = re.compile(r"[;:!]|(?<!\.)\.(?!\.)")


@dataclass(frozen=True)
class Saying:
    pictures: tuple[Picture, ...] = ()  # the deck's cards that it names, the surest first
    subject: str = ""  # the thing that it names, with its article, whether or not the deck has it
    colour: str = ""
    joker: bool = False
    story: str = ""  # what is told, besides naming the card
    holds_back: bool = False  # its only card is named so as not to play it
    is_declared: bool = field(default=False, compare=False)  # in the plainest way, such as "jolly verde"


class CardWord(StrEnum):
    PLAY = auto()
    JOKER = auto()
    BORDER = auto()


Meant = Picture | CardWord | str  # the last is a colour
CardToken = Token[Meant]


class CardPhrases:
    def __init__(self, deck: Deck, wording: Wording) -> None:
        self._colours, self._articles = wording.section("colours"), wording.section("words")["articles"]
        self._indefinite, self._myself = (wording.section("words")[key] for key in ("indefinite_articles", "myself"))
        self._language, self._only_for_cards = wording.language, wording.section("words")["only_for_cards"]
        self.cast = Cast.of(wording.language, (name for picture in deck.pictures for name in picture.names))
        names: dict[Meant, Sequence[str]] = {picture: picture.names for picture in deck.pictures}
        names |= {word: wording.ways(word) for word in CardWord}
        colours: dict[Meant, Sequence[str]] = dict(self._colours.items())
        self._lexicon = Lexicon(wording.language, names, colours)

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
        if self._only_holds_back(tokens):
            return Saying(holds_back=True, is_declared=True)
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
        """Rather than talk of which card to play."""
        language, model, tokens = self._language, intent_model(self._language), self._lexicon.tokens(text)
        scores, cards = model.scores(language.words(text), self.cast), _cards_among(tokens)
        others = [token.words[0] for token in tokens if self._lexicon.says_something(token)]
        known = [word for word in others if language.has_word(word.written)]  # not dialect, nor a word broken off
        story_words = [word for word in known if not model.favours(word.plain, Intent.CARD, over=Intent.STORY)]
        after_card = [token.words[0].plain for token in tokens[tokens.index(cards[-1]) + 1 :]][:1] if cards else []
        goes_on = bool(story_words) and any(
            word in language.prepositions | language.conjunctions for word in after_card
        )
        tells = goes_on or any(language.is_third_person(word.written) for word in story_words)
        tells = tells or self._has_card_as_subject(tokens)
        compares = len(cards) > 1 and len(self._lexicon.settled_on(tokens, cards)) < len(cards)
        odds = FOR_EACH_STORY_WORD * len(story_words) + FOR_TELLING * (tells - compares)
        return scores[Intent.STORY] + odds > scores[Intent.CARD]

    def _has_card_as_subject(self, tokens: list[CardToken]) -> bool:
        """As in "il cactus punse il polpo", whose verb no table knows. A reason for a choice opens with "che"."""
        language, first = self._language, [token.words[0] for token in tokens]
        if len(tokens) < 5 or first[0].plain not in self._articles or not isinstance(tokens[1].meaning, Picture):
            return False
        has_an_object = self._lexicon.says_something(tokens[2]) and first[3].plain in self._articles
        joins = language.conjunctions | language.clitics
        is_about_choosing = any(token.meaning or token.words[0].plain in self._myself for token in tokens[2:])
        is_about_choosing = is_about_choosing or self._lexicon.is_refused(tokens, tokens[1])
        return has_an_object or (len(tokens) > 5 and first[2].plain not in joins and not is_about_choosing)

    def _only_holds_back(self, tokens: list[CardToken]) -> bool:
        """As "no, il jolly me lo tengo" does."""
        cards = _cards_among(tokens)
        has_little_else = sum(map(self._lexicon.says_something, tokens)) <= 1
        return bool(cards) and has_little_else and all(self._lexicon.is_refused(tokens, card) for card in cards)

    def _choice(self, text: str, tokens: list[CardToken]) -> Saying | None:
        """A whole sentence that only picks a card, perhaps after a change of mind."""
        cards = _cards_among(tokens)
        chosen = self._lexicon.settled_on(tokens, cards)
        if not cards or self._is_story(text):
            return None
        if not chosen:
            return Saying(holds_back=True)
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

    def _long_name(self, text: str, tokens: list[CardToken]) -> Saying | None:
        """Such as "un unicorno con le ali", or "faccio che è un faro"."""
        first = next((place for place, token in enumerate(tokens) if token.words[0].plain in self._articles), None)
        if first is None or len(tokens) - first > MOST_WORDS_IN_A_NAME:
            return None
        tells = any(self._language.is_verb(token.words[0].written) for token in tokens[first:] if not token.meaning)
        is_announced = first == 0 or (first == 1 and tokens[0].words[-1].plain in self._only_for_cards)
        if tells or (not is_announced and self._is_story(text)):
            return None
        colour = str(tokens[-1].meaning) if tokens[-1].meaning in self._colours else ""
        return Saying(tuple(self.pictures_in(text)[:1]), self._name_from(text, tokens[first:]), colour)

    def _name_from(self, text: str, tokens: list[CardToken]) -> str:
        words = [token for token in tokens if isinstance(token.meaning, Picture) or self._lexicon.says_something(token)]
        return text[tokens[0].start : words[-1].end].lower()[:LONGEST_NAME] if words else ""

    def _naming_part(
        self, text: str, tokens: list[CardToken], things: list[CardToken], asked_for_name: bool
    ) -> list[CardToken]:
        """The opening words that only say which card it is."""
        markers = [token for token in tokens if token.meaning and token not in things]
        declared = bool(markers) and isinstance(markers[0].meaning, CardWord) and tokens.index(markers[0]) <= 2
        declared = declared and not (things and things[0].start < markers[0].start)
        is_other_thing = not any(token.meaning for token in things)
        goes_past_card = len(things) > 1 and things[0].meaning and things[1] != tokens[tokens.index(things[0]) + 1]
        may_be_two_words = (declared and not all(token.meaning for token in things) and not goes_past_card) or (
            is_other_thing and bool(asked_for_name or markers) and not self._opens_with_verb(tokens)
        )
        if len(things) <= (2 if may_be_two_words else 1) and self._little_words(tokens, things) <= MOST_LITTLE_WORDS:
            return tokens
        if not things:
            return tokens[: tokens.index(markers[-1]) + 1] if declared else []
        end = tokens.index(things[0]) + 1
        while end < len(tokens) and tokens[end] in markers:
            end += 1
        opening, before = tokens[:end], [token for token in markers if token.start < things[0].start]
        if self._little_words(opening, things) <= MOST_LITTLE_WORDS and self._is_announcement(
            text, opening, tokens[end:], things[0]
        ):
            return opening
        # In "jolly verde, un drago volava" the sentence begins after the colour.
        return tokens[: tokens.index(before[-1]) + 1] if declared and self._declares_a_joker(opening) else []

    def _is_announcement(self, text: str, opening: list[CardToken], rest: list[CardToken], thing: CardToken) -> bool:
        """Whether the opening is no part of what follows, as it is in "prendo il girasole e parto"."""
        if not rest:
            return True
        language, gap, next_word = self._language, text[opening[-1].end : rest[0].start], rest[0].words[0].plain
        verb = next((token for token in opening if token.meaning is CardWord.PLAY), None)
        stops = bool(_FULL_STOP.search(gap))
        is_attached = (next_word,) in language.openers or next_word in language.prepositions
        begins_anew = stops or (not is_attached and ("," in gap or next_word in language.function_words))
        if self._declares_a_joker(opening):
            return stops or ("," in gap and not is_attached)
        if verb is None:
            is_a_label = not thing.meaning or opening[0].words[0].plain not in self._articles
            return (
                is_a_label
                and opening[-1].meaning in self._colours
                and (stops or ("," in gap and not is_attached and opening[0] is thing))
            )
        if any(token.words[0].plain in language.prepositions for token in opening):
            return False
        is_named_again = thing.meaning is not None and any(token.meaning == thing.meaning for token in rest)
        return begins_anew and (is_named_again or verb.words[-1].plain in self._only_for_cards)

    def _declares_a_joker(self, opening: list[CardToken]) -> bool:
        """Unlike "il jolly saltò fuori"."""
        is_played = any(token.meaning is CardWord.PLAY for token in opening)
        has_joker = any(token.meaning is CardWord.JOKER for token in opening)
        return has_joker and (is_played or opening[0].words[0].plain not in self._articles)

    def _is_question(self, head: list[CardToken], things: list[CardToken]) -> bool:
        """ "Il jolly cosa vuol dire" has the shape of "jolly, è un tappeto volante", but no article before its name."""
        others = [token for token in things if token in head and not token.meaning]
        is_joker = any(token.meaning is CardWord.JOKER for token in head)
        after_first = head[1 : head.index(others[0])] if others else []
        return is_joker and bool(others) and not any(token.words[0].plain in self._articles for token in after_first)

    def _opens_with_verb(self, tokens: list[CardToken]) -> bool:
        """As in "arriva un faro"."""
        return (
            len(tokens) > 1 and self._lexicon.says_something(tokens[0]) and tokens[1].words[0].plain in self._articles
        )

    def _little_words(self, tokens: list[CardToken], things: list[CardToken]) -> int:
        return sum(token.meaning is None and token not in things for token in tokens)

    def _with_article(self, text: str, tokens: list[CardToken], subject: list[CardToken]) -> str:
        before = tokens[: tokens.index(subject[0])][-1:]
        first = before[0] if before and before[0].words[0].plain in self._articles else subject[0]
        return text[first.start : subject[-1].end].lower()[:LONGEST_NAME]


@lru_cache(4)
def card_phrases(deck: Deck, code: str) -> CardPhrases:
    return CardPhrases(deck, Wording(code))


def _cards_among(tokens: list[CardToken]) -> list[CardToken]:
    return [token for token in tokens if isinstance(token.meaning, Picture) or token.meaning is CardWord.JOKER]


def _as_heard(token: CardToken) -> CardToken:
    """ "Mette" is story, though "metto" plays a card."""
    is_story = token.meaning in (CardWord.PLAY, CardWord.BORDER) and not token.exact
    return replace(token, meaning=None) if is_story else token
