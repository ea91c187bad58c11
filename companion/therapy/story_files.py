"""Stories to retell: plain text, one idea unit a line. `*word*` marks a unit's key word, and `| text` its category."""

import re
from dataclasses import dataclass
from pathlib import Path

from companion.errors import Problem
from companion.files import printable, read_text
from companion.therapy.attempt import Unit
from speech.language.language import Language
from speech.language.meaning import word_table

VERSION = 1
MOST_UNITS = 200
LONGEST_UNIT = 300
_VERSION_LINE = re.compile(r"#\s*cantastorie\s+(?:story|storia)\s+(\d{1,6})$", re.IGNORECASE)
_LIST_MARK = re.compile(r"^(?:\d{1,3}[.)]|[-–•·*])\s+")


@dataclass(frozen=True)
class Story:
    title: str
    units: tuple[Unit, ...]


def shipped_stories(code: str) -> dict[str, Path]:
    """By name: the level, then a letter for each parallel story."""
    return {path.stem: path for path in sorted(Path(__file__).with_name("stories").joinpath(code).glob("*.txt"))}


def find_story(name: str, language: Language) -> Story:
    return read_story(shipped_stories(language.code).get(name.lower()) or Path(name), language)


def read_story(path: Path, language: Language) -> Story:
    title, units = "", []
    for number, line in enumerate(map(printable, re.split("[\n\u2028\u2029]", read_text(path))), 1):
        if version := _VERSION_LINE.match(line):
            if int(version[1]) > VERSION:
                raise Problem("newer_version", path=path)
        elif line.startswith("#"):
            title = title or line.lstrip("# ")
        elif len(line) > LONGEST_UNIT:
            raise Problem("story_line_long", path=path, line=number, most=LONGEST_UNIT)
        elif language.words(line.partition("|")[0]):
            units.append(_unit(_LIST_MARK.sub("", line), language))
        if len(units) > MOST_UNITS:
            raise Problem("story_too_long", path=path, most=MOST_UNITS)
    if len(units) < 2:
        raise Problem("story_too_short", path=path)
    return Story(title or printable(path.stem), tuple(units))


def _unit(line: str, language: Language) -> Unit:
    """Without a marked word, the key word is the rarest one."""
    text, _, category = (part.strip() for part in line.partition("|"))
    table, marked = word_table(language), re.search(r"\*+([^*]+)\*", text)
    words = [word.written for word in language.words(text) if word.plain not in language.function_words]
    keyword = (
        marked[1].strip().lower() if marked else min(words, key=lambda word: table.commonness(word) or 9, default="")
    )
    return Unit(text.replace("*", ""), keyword, category)
