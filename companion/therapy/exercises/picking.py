"""The pictures and stories that there are, and those that suit a patient or a wish."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from companion.decks.reading import default_deck
from companion.errors import Problem
from companion.files import read_text
from companion.therapy.attempt import Age, Attempt, Mode, Unit
from companion.therapy.library import Item, item_of, library
from companion.therapy.progress.spacing import by_need
from companion.therapy.records.materials import Materials
from companion.therapy.story_files import Story, picture_stories, shipped_stories, story_from, with_pictures
from rules.cards import shuffled

OWN, DECK, ACTION = "own", "deck", "action"  # kinds of picture
MOST_IN_PICTURES = 8  # units: more do not fit a row
MOST_SYLLABLES = 4  # stands for any more, too


@dataclass(frozen=True)
class PictureWish:
    """An empty field takes any. With no kind that is any noun: actions and the game's cards must be asked for."""

    kind: str = ""
    sound: str = ""
    syllables: int = 0
    band: str = ""


def suits(meant_for: str, age: Age) -> bool:
    return meant_for == "any" or not age or (meant_for == "child") == (age == "child")


def all_pictures(materials: Materials) -> list[Item]:
    """Her own first. Of two drawings with one name, the library's is the one that a goal or a homework means."""
    code, shipped = materials.language.code, library(materials.language.code)
    units = materials.with_her_names(item.unit for item in shipped)
    return [
        *(item_of(unit, OWN, code) for unit in materials.units_of(materials.pictures())),
        *(replace(item, unit=unit) for item, unit in zip(shipped, units, strict=True)),
        *(item_of(unit, DECK, code) for unit in materials.units_of(default_deck(code).pictures)),
    ]


def by_key(items: Iterable[Item]) -> dict[str, Item]:
    found: dict[str, Item] = {}
    for item in items:
        found.setdefault(item.unit.key, item)
    return found


def pictures_for(materials: Materials, age: Age, wish: PictureWish) -> list[Unit]:
    """A first sound is compared by ear: "c" finds "chitarra" and "quadro" too."""
    sound_of = materials.language.sound_of
    found = [
        item.unit
        for item in all_pictures(materials)
        if (item.kind == wish.kind if wish.kind else item.kind not in (DECK, ACTION)) and suits(item.suits, age)
        if sound_of(item.unit.text).startswith(sound_of(wish.sound))
        if wish.syllables in (0, min(item.syllables, MOST_SYLLABLES)) and wish.band in ("", item.band)
    ]
    if not found:
        raise Problem("no_picture_fits")
    return found


def drawn_from(pool: Sequence[Unit], count: int, seed: int, mode: Mode, attempts: Sequence[Attempt]) -> list[Unit]:
    """A test draws by chance. Practice begins with what is due."""
    mixed = list(shuffled(pool, str(seed)))
    if mode == "practice":
        needed = by_need(list(dict.fromkeys(unit.key for unit in mixed)), attempts, "naming", date.today())
        mixed.sort(key=lambda unit: needed.index(unit.key))
    return mixed[:count]


def story_texts(materials: Materials) -> dict[str, str]:
    """Her own first, as "own-NUMBER", and then the program's by their names."""
    code = materials.language.code
    own = {f"own-{number}": materials.story_text(number) for number in materials.stories()}
    return own | {name: read_text(path) for name, path in (shipped_stories(code) | picture_stories(code)).items()}


def stories_to_retell(materials: Materials) -> dict[str, Story]:
    texts, pictured = story_texts(materials), picture_stories(materials.language.code)
    return {name: story_from(text, name, materials.language) for name, text in texts.items() if name not in pictured}


def stories_in_pictures(materials: Materials) -> dict[str, Story]:
    language, plain = materials.language, shipped_stories(materials.language.code)
    stories = {
        name: story_from(text, name, language) for name, text in story_texts(materials).items() if name not in plain
    }
    return {
        name: with_pictures(story, language) for name, story in stories.items() if len(story.units) <= MOST_IN_PICTURES
    }
