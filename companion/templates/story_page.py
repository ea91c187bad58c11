"""A finished story as one illustrated page."""

from companion.saving.storybook import SavedStory
from companion.templates import render
from companion.wording import Wording, as_story


def story_page(story: SavedStory, game: str, wording: Wording) -> str:
    sentences = as_story([part.text for part in story.parts], wording.language)
    return render("story.html", wording, story=story, game=game, sentences=sentences)
