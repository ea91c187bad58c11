"""Stories to retell: plain text, one idea unit a line. `*word*` marks a unit's key word, and `| text` its category.

Version 2 adds `| pictures | elements` to a unit, questions that begin with `?`, and a line that says whom it suits.
Few files state their version, so these count only where they cannot be the plain text that they were in version 1.
"""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

from msgspec import structs

from companion.decks.drawings import signs_in, svg_of
from companion.decks.drawings.by_name import emoji_named
from companion.errors import Problem
from companion.files import printable, read_text
from companion.therapy.attempt import Element, Unit
from speech.language.language import Language
from speech.language.meaning import word_table

VERSION = 2
MOST_UNITS = 200
LONGEST_UNIT = 300
MOST_PICTURES = 3  # of a unit
MOST_QUESTIONS, MOST_OPTIONS = 20, 6
SHORTEST_UNIT = 3  # words
_STORIES = Path(__file__).with_name("stories")
_VERSION_LINE = re.compile(r"#\s*cantastorie\s+(?:story|storia)\s+(\d{1,6})$", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=\S[.!?])\s+(?=[A-ZÀ-Ý])")
_LIST_MARK = re.compile(r"^(?:\d{1,3}[.)]|[-–•·*])\s+")
_UNMARKED_QUESTION = re.compile(r"[^|]*\?\s*\|[^|]*\w[^|]*\|[^|]*\w")
_NO_ENDING = re.compile(r"(?:^\d+|(?<![\w.])[A-Z]|\b(?:[^\W\d]\.)+[A-Z])\.$")  # a list's number, or an initial

Suits = Literal["child", "adult", "any"]


@dataclass(frozen=True)
class StoryOption:
    emoji: str
    ways: tuple[str, ...]  # of saying it; the first is its label


@dataclass(frozen=True)
class StoryQuestion:
    text: str
    options: tuple[StoryOption, ...]  # the right one first


@dataclass(frozen=True)
class Story:
    title: str
    units: tuple[Unit, ...]
    may_be_prose: bool = False  # its lines may not be meant as units
    suits: Suits = "any"
    questions: tuple[StoryQuestion, ...] = ()


def shipped_stories(code: str) -> dict[str, Path]:
    """By name: the level, then a letter for each parallel story."""
    return {path.stem: path for path in sorted((_STORIES / code).glob("*.txt"))}


def picture_stories(code: str) -> dict[str, Path]:
    """By name, such as "child-1" or "adult-1"."""
    return {path.stem: path for path in sorted((_STORIES / code / "pictures").glob("*.txt"))}


def find_story(name: str, language: Language) -> Story:
    shipped = shipped_stories(language.code) | picture_stories(language.code)
    return read_story(shipped.get(name.lower()) or Path(name), language)


def read_story(path: Path, language: Language) -> Story:
    return story_from(read_text(path), path, language)


def with_pictures(story: Story, language: Language) -> Story:
    """Fills in the pictures that its words call for, and its grammar by position if it states none."""
    units = [structs.replace(unit, emoji=unit.emoji or _pictures_for(unit, language)) for unit in story.units]
    middle: list[Element] = ["attempt"] * (len(units) - 4)
    if middle and not any(unit.elements for unit in units):
        elements: list[Element] = ["character", "setting", "problem", *middle, "ending"]
        units = [structs.replace(unit, elements=(element,)) for unit, element in zip(units, elements, strict=True)]
    return replace(story, units=tuple(units))


def _pictures_for(unit: Unit, language: Language) -> str:
    """Only a word after an article is surely a thing: "Rosa" is a girl, and "la porta" may be "carries her"."""
    before_nouns, table = language.before_nouns | language.prepositions, word_table(language)
    things = [
        word.written
        for before, word in pairwise(language.words(unit.text))
        if before.plain in before_nouns and unit.text[word.start].islower()
        if not (before.plain in language.clitics and table.may_be_verb(word.written))
    ]
    names = sorted(things, key=lambda name: name != unit.keyword)
    found = (emoji_named(name, language.code) or emoji_named(language.lemma(name), language.code) for name in names)
    return "".join(list(dict.fromkeys(filter(None, found)))[:MOST_PICTURES])


def split_into_units(prose: str, language: Language) -> tuple[str, list[str]]:
    """A title, if the first line looks like one, and a first cut for the therapist to adjust."""
    lines = [line for line in map(printable, prose.splitlines()) if line]
    has_title = len(lines) > 1 and (lines[0].startswith("#") or _looks_like_a_title(lines[0], lines[1:]))
    units = []
    for line in lines[has_title:]:
        is_marked_up = "|" in line or line.startswith("#")
        units += [line] if is_marked_up else [part for one in _sentences(line) for part in _clauses(one, language)]
    return (lines[0].lstrip("# ") if has_title else ""), units


def _sentences(line: str) -> list[str]:
    sentences, start = [], 0
    for gap in _SENTENCE_END.finditer(line):
        before = line[start : gap.start()]
        last = re.search(r"(\w*)\.$", before[-20:])
        if not (_NO_ENDING.search(before) or (last and last[1].lower() in _format()["abbreviations"].split())):
            sentences.append(before)
            start = gap.end()
    return [*sentences, line[start:]]


def _clauses(sentence: str, language: Language) -> list[str]:
    """A number in digits counts as one word, though "8.30" is read with an "e"."""
    words = list({word.start: word for word in language.words(sentence)}.values())
    cuts, start = [0], 0
    for place, (before, word) in enumerate(pairwise(words), 1):
        gap = sentence[before.end : word.start]
        is_break = word.plain in language.conjunctions or "," in gap
        if is_break and min(place - start, len(words) - place) >= SHORTEST_UNIT:
            cuts.append(word.start)
            start = place
    return [*(sentence[first:last].strip(" ,") for first, last in pairwise(cuts)), sentence[cuts[-1] :]]


def _looks_like_a_title(first: str, others: Sequence[str]) -> bool:
    return first[-1].isalnum() and "|" not in first and all(not line[-1].isalnum() for line in others)


def story_from(text: str, path: Path | str, language: Language, is_new: bool = False) -> Story:
    """One that `is_new` cannot be of version 1, so a question that is written wrongly is refused."""
    headings: list[str] = []
    units: list[Unit] = []
    questions: list[StoryQuestion] = []
    is_second_version = is_new
    for number, line in enumerate(map(printable, re.split("[\n\u2028\u2029]", text)), 1):
        bare = _LIST_MARK.sub("", line)
        if version := _VERSION_LINE.match(line):
            if int(version[1]) > VERSION:
                raise Problem("newer_version", path=path)
            is_second_version |= int(version[1]) > 1
        elif line.startswith("#"):
            headings += filter(None, [line.lstrip("# ")])
        elif len(line) > LONGEST_UNIT:
            raise Problem("story_line_long", path=path, line=number, most=LONGEST_UNIT)
        elif bare.startswith("?") and (is_second_version or questions or bare.count("|") > 1):
            questions.append(_question(bare, path, number))
        elif is_new and _UNMARKED_QUESTION.match(line) and not _unit(bare, language, path, number).emoji:
            raise Problem("story_question_unclear", path=path, line=number, most=MOST_OPTIONS)
        elif language.words(line.partition("|")[0]):
            units.append(_unit(bare, language, path, number))
            is_second_version |= bool(units[-1].emoji or units[-1].elements)
        if len(units) > MOST_UNITS:
            raise Problem("story_too_long", path=path, most=MOST_UNITS)
        if len(questions) > MOST_QUESTIONS:
            raise Problem("story_many_questions", path=path, most=MOST_QUESTIONS)
    if len(units) < 2:
        raise Problem("story_too_short", path=path)
    title = min(headings, key=lambda heading: bool(_meaning_of(heading, "suits")), default="")
    suits: Suits = next(filter(None, (_meaning_of(heading, "suits") for heading in headings)), "any")
    texts = [unit.text for unit in units]
    has_sentences = any(len(_sentences(one)) > 1 for one in texts)
    is_prose = has_sentences or (not title and _looks_like_a_title(texts[0], texts[1:]))
    return Story(title or printable(Path(path).stem), tuple(units), is_prose, suits, tuple(questions))


def _unit(line: str, language: Language, path: Path | str, number: int) -> Unit:
    """Without a marked word, the key word is the rarest one."""
    text, _, rest = (part.strip() for part in line.partition("|"))
    table, marked = word_table(language), re.search(r"\*+([^*]+)\*", text)
    words = language.content_words(text)
    keyword = (
        marked[1].strip().lower() if marked else min(words, key=lambda word: table.commonness(word) or 9, default="")
    )
    category, *fields = rest.split("|")
    if fields and category.strip() and all(map(svg_of, signs_in(category.replace(" ", "")))):
        category, fields = "", [category, *fields]
    pictures = [sign for field in fields for sign in signs_in(field) if svg_of(sign)]
    names = re.findall(r"[^\W\d_]+", " ".join(fields))
    elements = {name: _meaning_of(name, "elements") for name in names if name not in ("e", "and")}
    if not pictures and not (elements and all(elements.values())) and not (elements and not fields[0].strip()):
        return Unit(text.replace("*", ""), keyword, rest)
    if unknown := next((name for name, element in elements.items() if not element), ""):
        raise Problem("story_element_unknown", path=path, line=number, word=unknown)
    if len(pictures) > MOST_PICTURES:
        raise Problem("story_many_pictures", path=path, line=number, most=MOST_PICTURES)
    stated = tuple(dict.fromkeys(elements.values()))
    return Unit(text.replace("*", ""), keyword, category.strip(), emoji="".join(pictures), elements=stated)


def _question(line: str, path: Path | str, number: int) -> StoryQuestion:
    text, *fields = (part.strip() for part in line.removeprefix("?").split("|"))
    options = tuple(_option(field) for field in fields if field)
    if not text or not 2 <= len(options) <= MOST_OPTIONS or not all(option.ways for option in options):
        raise Problem("story_question_unclear", path=path, line=number, most=MOST_OPTIONS)
    return StoryQuestion(text, options)


def _option(field: str) -> StoryOption:
    """Its pictures may stand before or after its words."""
    signs = signs_in(field)
    ways = (way.strip() for way in "".join(sign for sign in signs if not svg_of(sign)).split(","))
    return StoryOption("".join(filter(svg_of, signs)), tuple(filter(None, ways)))


def _meaning_of(words: str, table: str) -> Any:
    said = words.lower().strip(" .")
    return next((meaning for meaning, ways in _format()[table].items() if said in ways), None)


@cache
def _format() -> dict[str, Any]:
    return tomllib.loads((_STORIES / "format.toml").read_text(encoding="utf-8"))
