"""Stories to retell: plain text, one idea unit a line. `*word*` marks a unit's key word, and `| text` its category."""

import re
from collections.abc import Sequence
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
SHORTEST_UNIT = 3  # words
_SENTENCE_END = re.compile(r"(?<=[^\d\s][.!?])\s+(?=[A-ZÀ-Ý])")
_LIST_MARK = re.compile(r"^(?:\d{1,3}[.)]|[-–•·*])\s+")


@dataclass(frozen=True)
class Story:
    title: str
    units: tuple[Unit, ...]
    may_be_prose: bool = False  # its lines may not be meant as units


def shipped_stories(code: str) -> dict[str, Path]:
    """By name: the level, then a letter for each parallel story."""
    return {path.stem: path for path in sorted(Path(__file__).with_name("stories").joinpath(code).glob("*.txt"))}


def find_story(name: str, language: Language) -> Story:
    return read_story(shipped_stories(language.code).get(name.lower()) or Path(name), language)


def read_story(path: Path, language: Language) -> Story:
    return story_from(read_text(path), path, language)


def split_into_units(prose: str, language: Language) -> tuple[str, list[str]]:
    """A title, if the first line looks like one, and a first cut for the therapist to adjust."""
    lines = [line for line in map(printable, prose.splitlines()) if line]
    has_title = len(lines) > 1 and (lines[0].startswith("#") or _looks_like_a_title(lines[0], lines[1:]))
    units = []
    for sentence in (part for line in lines[has_title:] for part in _SENTENCE_END.split(line)):
        words, start = language.words(sentence), 0
        for place, word in enumerate(words if "|" not in sentence else []):
            is_break = word.plain in language.conjunctions or "," in sentence[words[place - 1].end : word.start]
            if is_break and min(place - start, len(words) - place) >= SHORTEST_UNIT:
                units.append(sentence[words[start].start if start else 0 : word.start].strip(" ,"))
                start = place
        units.append(sentence[words[start].start if start else 0 :])
    return (lines[0].lstrip("# ") if has_title else ""), units


def _looks_like_a_title(first: str, others: Sequence[str]) -> bool:
    return first[-1].isalnum() and "|" not in first and all(not line[-1].isalnum() for line in others)


def story_from(text: str, path: Path | str, language: Language) -> Story:
    title, units = "", []
    for number, line in enumerate(map(printable, re.split("[\n\u2028\u2029]", text)), 1):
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
    texts = [unit.text for unit in units]
    is_prose = any(map(_SENTENCE_END.search, texts)) or (not title and _looks_like_a_title(texts[0], texts[1:]))
    return Story(title or printable(Path(path).stem), tuple(units), is_prose)


def _unit(line: str, language: Language) -> Unit:
    """Without a marked word, the key word is the rarest one."""
    text, _, category = (part.strip() for part in line.partition("|"))
    table, marked = word_table(language), re.search(r"\*+([^*]+)\*", text)
    words = [word.written for word in language.words(text) if word.plain not in language.function_words]
    keyword = (
        marked[1].strip().lower() if marked else min(words, key=lambda word: table.commonness(word) or 9, default="")
    )
    return Unit(text.replace("*", ""), keyword, category)
