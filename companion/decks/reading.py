"""Reads a deck from CSV as a spreadsheet saves it. Headers and colours may be in any of the program's languages."""

import csv
import io
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from companion.decks.deck import Deck, Picture
from companion.errors import Problem
from companion.files import printable, read_text
from companion.wording import LANGUAGES, catalogue
from rules.cards import RED
from speech.language.language import plain

VERSION = 1
MOST_CARDS = 1000
LONGEST_NAME = 40
LARGEST_IMAGE_MB = 10
MOST_FAULTS_TOLD = 20
IMAGE_TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp"}
_VERSION_ROW = re.compile(r"\W*cantastorie\W+(?:deck|mazzo)\W+(\d{1,6})\W*$", re.IGNORECASE)

Row = dict[str, str]


def default_deck_file(code: str) -> Path:
    return Path(__file__).with_name("data") / f"{code}.csv"


def default_deck(code: str) -> Deck:
    return read_deck(default_deck_file(code))


def read_deck(path: Path) -> Deck:
    """Raises one Problem that lists the faults of every row."""
    rows = _rows(path, read_text(path))
    if not rows:
        raise Problem("deck_empty", path=path)
    if len(rows) > MOST_CARDS:
        raise Problem("deck_too_large", path=path, most=MOST_CARDS)
    pictures, faults = [], []
    row_of_name: dict[str, int] = {}
    for number, row in rows.items():
        try:
            if picture := _picture(number, row, path.parent):
                if (earlier := row_of_name.setdefault(_key(picture.name), number)) != number:
                    raise Problem("deck_repeated_name", row=number, name=picture.name, earlier=earlier)
                pictures.append(picture)
        except Problem as fault:
            faults.append(fault)
    if faults:
        raise Problem("deck_faults", path=path, count=len(faults), faults=faults[:MOST_FAULTS_TOLD])
    if not pictures:
        raise Problem("deck_empty", path=path)
    # Another name that is some card's own would make a call ambiguous.
    distinct = [
        replace(picture, other_names=tuple(name for name in picture.other_names if _key(name) not in row_of_name))
        for picture in pictures
    ]
    return Deck(tuple(distinct), jokers=len(rows) - len(pictures))


def _key(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", plain(text)))


@cache
def _meanings(section: str) -> dict[str, str]:
    tables = (catalogue(code)[section] for code in LANGUAGES)
    return {_key(word): meaning for table in tables for meaning, words in table.items() for word in words}


def _rows(path: Path, text: str) -> dict[int, Row]:
    """By row number, as the spreadsheet shows it."""
    if (version := _VERSION_ROW.match(text.partition("\n")[0])) and int(version[1]) > VERSION:
        raise Problem("newer_version", path=path)
    for delimiter in ",;\t|":
        try:
            table = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise Problem("not_text", path=path) from error
        for top, cells in enumerate(table, 1):
            columns = [_meanings("deck_columns").get(_key(cell), "") for cell in cells]
            if {"name", "colour"} <= set(columns):
                return _under_header(columns, list(enumerate(table, 1))[top:], path)
    raise Problem("deck_no_header", path=path)


def _under_header(columns: list[str], table: list[tuple[int, list[str]]], path: Path) -> dict[int, Row]:
    rows = {}
    for number, cells in table:
        if any(cell.count("\n") > 2 for cell in cells):
            raise Problem("deck_open_quote", path=path, row=number)
        row = {column: text for column, cell in zip(columns, cells, strict=False) if (text := printable(cell))}
        row.pop("", None)
        is_header = all(_meanings("deck_columns").get(_key(row.get(name, ""))) == name for name in ("name", "colour"))
        if row and not is_header:
            rows[number] = row
    return rows


def _picture(number: int, row: Row, folder: Path) -> Picture | None:
    """None for a joker."""
    name, colour = row.get("name", "").lower(), _meanings("colours").get(_key(row.get("colour", "")))
    is_called_joker = _meanings("phrases").get(_key(name)) == "joker"
    if is_called_joker or (colour == RED and not name):
        return None
    if not _key(name):
        raise Problem("deck_no_name", row=number)
    if len(name) > LONGEST_NAME:
        raise Problem("deck_long_name", row=number, most=LONGEST_NAME)
    if colour == RED:
        raise Problem("deck_red", row=number, name=name)
    if colour is None:
        reason = "deck_unknown_colour" if "colour" in row else "deck_no_colour"
        raise Problem(reason, row=number, name=name, colour=row.get("colour"))
    emoji, image = row.get("emoji", ""), row.get("image", "")
    if "." in emoji or (image and "." not in image and not image.isascii()):
        emoji, image = image, emoji
    return Picture(
        name,
        colour,
        article=row.get("article", "").lower().replace("’", "'"),
        other_names=tuple(filter(_key, map(str.strip, re.split("[,;/|]", row.get("other_names", "").lower())))),
        emoji=emoji,
        image=str(_image(number, folder, image)) if image else "",
        description=row.get("description", ""),
        category=row.get("category", ""),
    )


def _image(number: int, folder: Path, written: str) -> Path:
    path = folder / written.replace("\\", "/")
    if path.suffix.lower() not in IMAGE_TYPES:
        raise Problem("deck_image_type", row=number, image=written)
    try:
        # A deck made on Windows or macOS may spell the file in another letter case.
        found = path if path.is_file() else next(p for p in path.parent.iterdir() if plain(p.name) == plain(path.name))
        if found.stat().st_size > LARGEST_IMAGE_MB * 10**6:
            raise Problem("deck_image_large", row=number, image=written, megabytes=LARGEST_IMAGE_MB)
    except (OSError, StopIteration):
        raise Problem("deck_image_missing", row=number, image=written) from None
    return found.resolve()
