"""Offers to keep what has been learnt of the table's own deck."""

from typing import Any

from companion.decks.deck import Picture
from companion.decks.learnt import keep_deck, learnt_deck, not_in, pictures_of
from companion.dialogue.conversation import CHECK_S, Conversation
from companion.dialogue.meanings import Word
from companion.dialogue.prompts import Choose, Manner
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
        played = pictures_of(cards_named(stage.history.events()), wording)
        if new := [picture for picture in not_in(learnt_deck(wording.code), played) if picture.colour != RED]:
            await _keep_unless_refused(talk, new)
    except Problem as problem:
        talk.speak(wording.explain(problem))


async def _keep_unless_refused(talk: Conversation, new: list[Picture]) -> None:
    """Forgetting is what cannot be undone, so it takes a no."""
    question, answers = talk.wording.line("table.keep_deck", count=len(new)), talk.answers(Word.YES, Word.NO)
    prompt = Choose(question=question, answers=answers, timeout=talk.time_limit(CHECK_S), manner=Manner.CHECK)
    chosen = None
    try:
        chosen = await talk.offer(prompt) if talk.asks else None
    finally:  # also when the table leaves instead of answering
        path = None if chosen and chosen.value is Word.NO else keep_deck(new, talk.wording)
    if path:
        talk.say("table.deck_kept")
        talk.write("files.written", path=path)
