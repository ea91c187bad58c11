"""The finished stories, read from the saved games."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from companion.decks.deck import Picture
from companion.errors import Problem
from companion.saving.history import History
from companion.saving.index import ListedPiece, Summary, summaries
from companion.saving.rulebook import Rulebooks
from companion.saving.shelf import read_game
from rules.story import stories_in


@dataclass(frozen=True)
class ListedStory:
    saved: Summary
    place: int  # among that game's finished stories

    @property
    def pieces(self) -> tuple[ListedPiece, ...]:
        return self.saved.stories[self.place]

    @property
    def title(self) -> str:
        return self.saved.titles.get(self.place, "")

    @property
    def tellers(self) -> list[str]:
        return list(dict.fromkeys(self.saved.players[piece.seat] for piece in self.pieces))


@dataclass(frozen=True)
class StoryPart:
    teller: str
    picture: Picture
    text: str


@dataclass(frozen=True)
class SavedStory:
    game: str
    lang: str
    date: datetime
    tellers: list[str]
    parts: tuple[StoryPart, ...]
    title: str = ""


def finished_stories(games: Rulebooks, problems: list[Problem]) -> list[ListedStory]:
    """In the order in which their games began."""
    in_order = sorted(summaries(games, problems), key=lambda saved: (saved.started, saved.name))
    return [ListedStory(saved, place) for saved in in_order for place in range(len(saved.stories))]


def with_pictures(listed: ListedStory, games: Rulebooks) -> SavedStory:
    header, history = read_game(listed.saved.path, games)
    return replace(story_of(history, listed.place), date=header.started)


def story_of(history: History[Any], place: int) -> SavedStory:
    """`place` is among the sitting's finished stories."""
    setup = history.setup
    story = [story for story, is_finished in stories_in(history.events()) if is_finished][place]
    parts = tuple(
        StoryPart(
            setup.players[piece.seat].name,
            replace(setup.deck.picture(piece.card), colour=piece.card.colour),
            piece.text,
        )
        for piece in story
    )
    tellers = list(dict.fromkeys(part.teller for part in parts))
    return SavedStory(setup.game, setup.lang, datetime.now(), tellers, parts, history.titles.get(place, ""))
