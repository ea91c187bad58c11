"""The finished stories, read from the saved games."""

from dataclasses import dataclass, replace
from datetime import datetime

from companion.decks.deck import Picture
from companion.errors import Problem
from companion.saving.shelf import saved_games
from rules.story import stories_in


@dataclass(frozen=True)
class Part:
    teller: str
    picture: Picture
    text: str


@dataclass(frozen=True)
class SavedStory:
    game: str
    lang: str
    date: datetime
    parts: tuple[Part, ...]

    @property
    def tellers(self) -> list[str]:
        return list(dict.fromkeys(part.teller for part in self.parts))


def finished_stories(problems: list[Problem]) -> list[SavedStory]:
    """In the order in which their games began."""
    stories = []
    for saved in sorted(saved_games(problems), key=lambda saved: (saved.started.timestamp(), saved.path.stem)):
        setup = saved.history.setup
        for story, finished in stories_in(saved.history.events()):
            parts = tuple(
                Part(
                    setup.players[piece.seat].name,
                    replace(setup.deck.picture(piece.card), colour=piece.card.colour),
                    piece.text,
                )
                for piece in story
            )
            stories += [SavedStory(setup.game, setup.lang, saved.started, parts)] * finished
    return stories
