"""Everything players hear, read or say. Each language is a folder of catalogues; logic holds only their keys.

A line is a string, a list of variants taken in turn, or a table of `one` and `other` chosen by `count`. It may have
a second form in a section whose name ends in `_terse`, which can begin with a sound: "♪draw {name}."
"""

import re
import string
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import chain
from typing import Any, Literal

from companion.errors import Explained
from companion.wording.talk import TwoWayLine, tersely
from speech.language.language import Language, language

LANGUAGES = ("it", "en")

Catalogue = dict[str, dict[str, Any]]  # by section

_sources: list[Callable[[str], Iterable[Catalogue]]] = []


def read_catalogue(file: Traversable) -> Catalogue:
    return tomllib.loads(file.read_text(encoding="utf-8"))


def add_source(source: Callable[[str], Iterable[Catalogue]]) -> None:
    """A game brings its own lines, for each language's code."""
    _sources.append(source)
    catalogue.cache_clear()


@cache
def catalogue(code: str) -> Catalogue:
    """A section may be spread over several files."""
    common = sorted((file for file in files(__package__).joinpath(code).iterdir() if file.is_file()), key=str)
    merged: Catalogue = {}
    for part in chain(map(read_catalogue, common), *(source(code) for source in _sources)):
        for section, entries in part.items():
            merged.setdefault(section, {}).update(entries)
    return merged


def as_story(pieces: Sequence[str], spoken: Language) -> list[str]:
    """With the capitals and stops that a recogniser may leave out. "Che ..." carries on the piece before."""
    goes_on = [piece[:1].islower() and piece.split()[0] in spoken.relatives for piece in pieces]
    sentences = []
    for place, piece in enumerate(pieces):
        opened = piece if goes_on[place] and place else piece[:1].upper() + piece[1:]
        is_closed = piece[-1:].isalnum() and not any(goes_on[place + 1 : place + 2])
        sentences.append(f"{opened}." if is_closed else opened)
    return sentences


def _by_count(entry: Any, values: dict[str, object]) -> Any:
    return entry["one" if values["count"] == 1 else "other"] if isinstance(entry, dict) else entry


def _terse_value(value: object) -> object:
    if isinstance(value, list):
        return list(map(_terse_value, value))
    return tersely(value) if isinstance(value, str) else value


class Wording(string.Formatter):
    def __init__(self, code: str, on_page: bool = False) -> None:
        """`on_page`: its readers may have no terminal, so a line in SECTION_on_page comes before one in SECTION."""
        self.code, self.on_page = code, on_page
        # If it speaks to one, a line in SECTION_child or SECTION_adult comes first.
        self.patient: Literal["", "child", "adult"] = ""
        self.language = language(code)
        self._catalogue = catalogue(code)
        self._times_said: Counter[str] = Counter()

    def line(self, key: str, /, **values: object) -> str:
        """`key` is "section.name"."""
        section, name = key.split(".")
        for_pages = self._catalogue.get(f"{section}_on_page", {}) if self.on_page else {}
        values = {field: list(value) if isinstance(value, Iterator) else value for field, value in values.items()}
        for_patient = self._catalogue.get(f"{section}_{self.patient}", {})
        entry = _by_count(for_patient.get(name) or for_pages.get(name) or self._catalogue[section][name], values)
        if isinstance(entry, list):
            entry = entry[self._times_said[key] % len(entry)]
            self._times_said[key] += 1
        short = _by_count(self._catalogue.get(f"{section}_terse", {}).get(name, entry), values)
        sound, _, short = short[1:].partition(" ") if short.startswith("♪") else ("", "", short)
        text = self.vformat(entry, (), values)
        terse = self.vformat(short, (), {field: _terse_value(value) for field, value in values.items()})
        return text if terse == text else TwoWayLine(text, terse, sound)

    def section(self, name: str) -> dict[str, Any]:
        return self._catalogue[name]

    def ways(self, meaning: str) -> list[str]:
        """Of saying this, the usual one first."""
        of_patients = self._catalogue["patients_phrases"].get(meaning, []) if self.patient else []
        return [*self._catalogue["phrases"][meaning], *of_patients]

    def with_names(self, key: str, names: Sequence[str], section: str = "words") -> list[str]:
        """Each form of that list, with each name in it."""
        return [form.format(name=name) for form in self._catalogue[section][key] for name in names]

    def explain(self, error: Explained) -> str:
        causes = {
            name: "\n".join(map(self.explain, value))
            for name, value in error.details.items()
            if name == "faults" and isinstance(value, list)
        }
        return self.line(f"errors.{error.reason}", **(error.details | causes))

    def format_field(self, value: Any, format_spec: str) -> str:
        """Also `and`, `or`, `list`, `cap`, `colour`, `decimal`, `quoted`, and those of the grammar section."""
        if format_spec in ("and", "or"):
            return self._listed(value, format_spec)
        if format_spec == "list":
            return self.format_field(", ".join(value), "cap")
        if format_spec == "quoted":
            return self._listed((self.line("words.quoted", text=item) for item in value), "or")
        if format_spec == "cap":
            return str(value)[:1].upper() + str(value)[1:]
        if format_spec == "decimal":
            return f"{value:.1f}".replace(".", self.line("words.decimal_mark"))
        if format_spec == "colour":
            return str(self._catalogue["colours"][value][0])
        if format_spec in self._catalogue["grammar"]:
            rules = self._catalogue["grammar"][format_spec]
            found = ((re.match(opening, str(value), re.IGNORECASE), words) for opening, words in rules)
            return next(f"{words}{str(value)[match.end() :]}" for match, words in found if match)
        return str(super().format_field(value, format_spec))

    def _listed(self, items: Iterable[object], conjunction: str) -> str:
        *others, last = [str(item) for item in items] or [""]
        return f"{', '.join(others)} {self.line(f'words.{conjunction}')} {last}" if others else last
