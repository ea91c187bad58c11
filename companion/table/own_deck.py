"""Offers to keep what has been learnt of the table's own deck."""

from typing import Any

from companion.decks.learnt import keep_deck, learnt_deck, pictures_of
from companion.errors import Problem
from companion.games.kit.cards import cards_named
from companion.games.kit.stage import Stage
from companion.saving.setup import UNCOUNTED
from rules.cards import RED


async def offer_to_keep_deck(stage: Stage[Any]) -> None:
    talk, wording = stage.talk, stage.wording
    if stage.setup.unknown_deck_size != UNCOUNTED:
        return
    try:
        known = {picture.name for picture in learnt_deck(wording.code).pictures}
        played = pictures_of(cards_named(stage.history.events()), wording)
        new = [picture for picture in played if picture.name not in known and picture.colour != RED]
        if new and await talk.check("table.keep_deck", count=len(new)):
            path = keep_deck(new, wording)
            talk.say("table.deck_kept")
            talk.write("files.written", path=path)
    except Problem as problem:
        talk.speak(wording.explain(problem))
