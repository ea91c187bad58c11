"""Naming: one picture at a time. The recogniser is not told the answer, which it might otherwise supply."""

from companion.decks.deck import Deck, Picture
from companion.dialogue import events
from companion.dialogue.conversation import Conversation
from companion.dialogue.meanings import Word
from companion.dialogue.prompts import Choose
from companion.dialogue.scenes import Look, Scene
from companion.errors import Problem
from companion.therapy.attempt import Unit
from companion.therapy.events import Naming
from companion.therapy.exercises.sitting import Sitting
from rules.cards import shuffled


async def run_naming(sitting: Sitting, deck: Deck, seed: int, count: int) -> None:
    talk, line = sitting.talk, sitting.talk.wording.line
    showable = [picture for picture in deck.pictures if picture.emoji or (picture.image and talk.channels.pages)]
    if not showable:
        raise Problem("no_pictures")
    talk.say("exercise.naming_welcome")
    if talk.channels.pages and not sitting.is_on_a_page:
        await talk.choose(Choose(question=line("exercise.when_ready"), answers=talk.answers(Word.GO_ON)))
    series, named, pictures = None, 0, shuffled(showable, str(seed))[:count]
    for picture in pictures:
        unit = Unit(picture.name, picture.name, picture.category, picture.other_names)
        heard = sitting.begin("naming", line("exercises.naming"), [unit])
        await talk.conceal()
        _show(talk, picture)
        attempt = await sitting.attempt(heard, line("exercise.what_is_it"), series)
        series, named = attempt.series, named + attempt.recalled
    talk.emit(Naming(named, len(pictures)))
    talk.say("exercise.thanks")


def _show(talk: Conversation, picture: Picture) -> None:
    talk.emit(events.Picture(picture.emoji))
    if talk.channels.pages:
        centre = [Look("", emoji=picture.emoji, image=picture.image)]
        talk.channels.pages.show_game({None: Scene("naming", talk.wording.line("exercises.naming"), None, [], centre)})
