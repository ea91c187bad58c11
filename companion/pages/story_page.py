"""A finished story as one illustrated page."""

from companion.pages import render
from companion.saving.storybook import SavedStory
from companion.wording import Wording, as_sentence


def story_page(story: SavedStory, game: str, wording: Wording) -> str:
    return render("story.html", wording, story=story, game=game, as_sentence=as_sentence)
