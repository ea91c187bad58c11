"""How a bot tells a piece of story, and what it makes of a joker."""

from typing import Any

from companion.games.kit.cards import Cards
from companion.games.kit.stage import Stage
from companion.games.kit.tales import Tales
from rules.cards import Card
from rules.story import Story


def bot_joker(stage: Stage[Any]) -> Card:
    name = stage.chance().choice(stage.wording.section("bots")["joker_pictures"])
    return Card(name, stage.chance().choice(stage.setup.deck.colours), joker=True)


def bot_piece(
    stage: Stage[Any], cards: Cards, card: Card, opens: bool, concludes: bool = False, is_brief: bool = False
) -> str:
    """A brief one does not pick up the card before, since somebody will have to remember it."""
    tales, called = tales_of(stage), named_in_a_sentence(stage, cards, card)
    story: Story = stage.state.story
    if opens:
        return tales.opening(called)
    # The tense is the one that the players chose last.
    told = [story[0].text, *([piece.text for piece in story if not stage.is_bot(piece.seat)] or [story[0].text])]
    if concludes:
        return tales.ending(told, called)
    last, deck = story[-1].card, stage.setup.deck
    previous = (named_in_a_sentence(stage, cards, last), tales.kind_of(deck.picture(last)))
    return tales.next_piece(told, called, tales.kind_of(deck.picture(card)), None if is_brief else previous)


def tales_of(stage: Stage[Any]) -> Tales:
    return Tales(stage.wording, stage.chance(), stage.dialogue.patterns_used)


def named_in_a_sentence(stage: Stage[Any], cards: Cards, card: Card) -> str:
    called = cards.called(card)
    has_article = set(stage.wording.language.plain_words(called)[:1]) <= set(stage.wording.section("words")["articles"])
    return called if has_article else stage.wording.line("bots.without_article", name=called)
