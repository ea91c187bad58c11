"""Stories read aloud whole: tonight's, under the title that the table gives it, and those of other days."""

from datetime import date, timedelta
from enum import StrEnum, auto
from typing import Any, TypeVar

from companion.dialogue.conversation import After, Conversation, Handler, Request
from companion.dialogue.meanings import Word
from companion.dialogue.prompts import Answer, Dictate, Manner
from companion.dialogue.replies import Chose, Said
from companion.games import GAMES
from companion.games.kit.stage import Stage
from companion.saving.journal import Title
from companion.saving.storybook import ListedStory, SavedStory, finished_stories, story_of, with_pictures
from companion.table.house_rules import A_NAME
from companion.table.wishes import as_title, says, title_in
from companion.wording import as_story
from rules.story import stories_in
from speech.judge import shared_words

TITLE_S, AFTER_A_TITLE_S = 12.0, 1.4
SHORTEST_STORY = 2  # pieces
STORIES_SEARCHED = 40  # the latest

Value = TypeVar("Value")


class ShelfWord(StrEnum):
    OLD_STORY = auto()


async def read_aloud(talk: Conversation, story: SavedStory) -> None:
    if story.title:
        talk.say("storybook.titled", title=story.title)
    talk.say("storybook.by", tellers=story.tellers)
    sentences = as_story([part.text or part.picture.with_article for part in story.parts], talk.wording.language)
    for sentence, part in zip(sentences, story.parts, strict=True):
        talk.speak(sentence, picture=part.picture.emoji)
    await talk.read_out([talk.wording.line("storybook.said_at_the_end")])


async def title_and_read(stage: Stage[Any], ways_on: list[Answer[Value]]) -> Chose[Value] | None:
    """Of the game that has just ended; of several stories, the longest. Any of `ways_on` skips it, and is returned."""
    talk, history = stage.talk, stage.history
    finished = [story for story, is_finished in stories_in(history.events()) if is_finished]
    own = sum(is_finished for _, is_finished in stories_in(history.events(this_game_only=True)))
    place = max(range(len(finished) - own, len(finished)), key=lambda place: len(finished[place]), default=None)
    if place is None or len(finished[place]) < SHORTEST_STORY:
        return None
    if talk.asks and place not in history.titles:
        prompt = Dictate[Value | Word](
            question=talk.wording.line("storybook.which_title" if own == 1 else "storybook.title_of_longest"),
            answers=[*talk.answers(Word.NO_TITLE), *ways_on],
            closing_silence=lambda _: AFTER_A_TITLE_S,
            timeout=talk.time_limit(TITLE_S),
            manner=Manner.OPTIONAL,
            wanted=A_NAME,
            typed=True,
        )
        match await talk.dictate(prompt):
            case Said(text):
                history.take(Title(place, title_in(text, talk.wording) or as_title(text)))
            case Chose(value, said) if not isinstance(value, Word):
                return Chose(value, said)
    await read_aloud(talk, story_of(history, place))
    return None


def shelf_commands(talk: Conversation) -> dict[StrEnum, Handler]:
    async def read_old_story(request: Request) -> After:
        stories = [story for story in finished_stories(GAMES, []) if story.saved.lang == talk.wording.code]
        if story := _story_meant(talk, request.commanded.text, stories[-STORIES_SEARCHED:]):
            await read_aloud(talk, with_pictures(story, GAMES))
        else:
            talk.say("storybook.none_yet")
        return After.ASK_AGAIN

    return {ShelfWord.OLD_STORY: Handler(read_old_story)}


def _story_meant(talk: Conversation, text: str, stories: list[ListedStory]) -> ListedStory | None:
    """The one that the words fit best; among equals yesterday's if that was asked for, then the latest before today."""
    language, today = talk.wording.language, date.today()
    asking = " ".join(talk.wording.section("words")["asking_for_a_story"])
    about = " ".join(word.written for word in language.words(text) if not shared_words(language, asking, word.written))
    yesterday = today - timedelta(days=1) if says(text, talk.wording, "yesterday") else None

    def rank(story: ListedStory) -> tuple[float, bool, bool]:
        told = " ".join(f"{piece.card} {piece.text}" for piece in story.pieces)
        fit = 2 * shared_words(language, story.title, about) + shared_words(language, told, about)
        return round(fit), story.saved.started.date() == yesterday, story.saved.started.date() < today

    return max(reversed(stories), key=rank, default=None)
