"""How a bot tells a piece of story, and what it makes of a joker."""

from typing import Any

from companion.games.kit.cards import Cards
from companion.games.kit.stage import Stage
from rules.cards import Card
from rules.story import Told


def bot_joker(stage: Stage[Any]) -> Card:
    name = stage.chance().choice(stage.wording.section("bots")["joker_pictures"])
    return Card(name, stage.chance().choice(stage.setup.deck.colours), joker=True)


def bot_piece(stage: Stage[Any], cards: Cards, card: Card, opens: bool, concludes: bool = False) -> str:
    wording = stage.wording
    has_article = card.joker or stage.setup.deck.picture(card).article
    called = cards.called(card) if has_article else wording.line("bots.without_article", name=card.name)
    sentences = wording.section("bots")["middle"]
    if opens or concludes:
        sentences = wording.section("bots")["opening" if opens else "ending"]
    told = sum(isinstance(event, Told) and stage.is_bot(event.piece.seat) for event in stage.history.events())
    return wording.format(sentences[(stage.setup.seed + told) % len(sentences)], card=called)
