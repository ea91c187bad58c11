"""A therapist's own stories and pictures. They live with the records, so that one backup holds everything."""

import re
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from companion.decks.deck import Picture
from companion.decks.reading import LONGEST_NAME
from companion.errors import Problem
from companion.files import printable
from companion.therapy.attempt import Unit
from companion.therapy.marking.naming.knowledge import knowledge
from companion.therapy.records.photographs import in_usual_case, name_in, scaled_picture
from companion.therapy.story_files import LONGEST_UNIT, Story, picture_stories, read_story, shipped_stories, story_from
from speech.language.language import Language

MOST_OTHER_NAMES = 30


@dataclass(frozen=True)
class Materials:
    db: sqlite3.Connection
    language: Language

    def stories(self) -> dict[int, Story]:
        rows = self.db.execute("SELECT id, text FROM stories WHERE lang = ? ORDER BY id", (self.language.code,))
        return {number: story_from(text, str(number), self.language) for number, text in rows}

    def story_text(self, number: int) -> str:
        row = self.db.execute("SELECT text FROM stories WHERE id = ?", (number,)).fetchone()
        return str(row[0]) if row else ""

    def keep_story(self, title: str, units: str, number: int | None = None) -> None:
        """Attempts keep their own copy of the units, so changing a story changes no score."""
        text = f"# {printable(title)}\n{units}"
        story_from(text, printable(title), self.language, is_new=True)
        if printable(title).casefold() in self.titles(but_for=number):
            raise Problem("story_exists", title=printable(title))
        with self.db:
            self.db.execute("INSERT OR REPLACE INTO stories VALUES (?, ?, ?)", (number, self.language.code, text))

    def titles(self, but_for: int | None = None) -> set[str]:
        """Those that are taken, casefolded. Goals and returns know a story by its title."""
        code, own = self.language.code, self.stories()
        shipped = (read_story(path, self.language) for path in (shipped_stories(code) | picture_stories(code)).values())
        taken = {story.title.casefold() for story in (*shipped, *own.values())}
        return taken - {own[but_for].title.casefold()} if but_for in own else taken

    def delete_story(self, number: int) -> None:
        with self.db:
            self.db.execute("DELETE FROM stories WHERE id = ?", (number,))

    def pictures(self) -> list[Picture]:
        """Each `image` is the picture's number. One that awaits its name has none."""
        rows = self.db.execute("SELECT id, name, category FROM pictures WHERE lang = ?", (self.language.code,))
        return [Picture(name, "", image=str(number), category=category) for number, name, category in rows]

    def image(self, number: int) -> tuple[str, bytes] | None:
        row = self.db.execute("SELECT media_type, content FROM pictures WHERE id = ?", (number,)).fetchone()
        return (row[0], bytes(row[1])) if row else None

    def keep_picture(self, upload: Path, file_name: str) -> str:
        """Returns its name, if its file gave one. The same picture is kept only once."""
        media_type, content = scaled_picture(upload, printable(file_name))
        name = in_usual_case(name_in(file_name, self.language), self.language)
        name = name if len(name) <= LONGEST_NAME else ""
        same = "SELECT name FROM pictures WHERE lang = ? AND length(content) = ? AND content = ?"
        if kept := self.db.execute(same, (self.language.code, len(content), content)).fetchone():
            return str(kept[0])
        with self.db:
            values = self.language.code, name, media_type, content
            self.db.execute("INSERT INTO pictures VALUES (NULL, ?, ?, '', ?, ?)", values)
        return name

    def describe_pictures(self, described: Mapping[int, tuple[str, str]]) -> None:
        """A name and a cue for each, by its number. Where she changes only a name's case, as to "Fido", it stands."""
        names = {int(picture.image): picture.name.lower() for picture in self.pictures()}
        with self.db:
            for number, (written, category) in described.items():
                name = printable(written)
                name = name if name.lower() == names.get(number) else in_usual_case(name, self.language)
                if (name and not self.language.words(name)) or len(name) > LONGEST_NAME:
                    raise Problem("picture_needs_name", most=LONGEST_NAME)
                values = name, printable(category)[:LONGEST_UNIT], number
                self.db.execute("UPDATE pictures SET name = ?, category = ? WHERE id = ?", values)

    def units_of(self, pictures: Iterable[Picture]) -> list[Unit]:
        """To name. Of a deck's other names only the close ones count."""
        accepted = knowledge(self.language).accepted_names
        units = (Unit(one.name, one.name, one.category, accepted(one), one.emoji, one.image) for one in pictures)
        return self.with_her_names(unit for unit in units if unit.text)

    def with_her_names(self, units: Iterable[Unit]) -> list[Unit]:
        rows = self.db.execute("SELECT picture, names FROM other_names WHERE lang = ?", (self.language.code,))
        hers = {picture: msgspec.json.decode(names, type=tuple[str, ...]) for picture, names in rows}
        return [replace(unit, other_names=hers.get(unit.text, unit.other_names)) for unit in units]

    def keep_other_names(self, written: Mapping[str, str]) -> None:
        """By the name of the pictures that they hold for. Attempts keep their own copy, so this changes no score."""
        with self.db:
            for picture, names in written.items():
                self._keep_names(picture, self._names_in(names))

    def _keep_names(self, picture: str, names: list[str]) -> None:
        values = self.language.code, picture, msgspec.json.encode(names).decode()
        self.db.execute("INSERT OR REPLACE INTO other_names VALUES (?, ?, ?)", values)

    def _names_in(self, written: str) -> list[str]:
        parts = (printable(part).strip(" .").lower() for part in re.split("[,;/\n]", written))
        names = list(dict.fromkeys(name for name in parts if self.language.words(name)))
        if len(names) > MOST_OTHER_NAMES or any(len(name) > LONGEST_NAME for name in names):
            raise Problem("too_many_names", count=MOST_OTHER_NAMES, most=LONGEST_NAME)
        return names

    def delete_picture(self, number: int) -> None:
        with self.db:
            self.db.execute("DELETE FROM pictures WHERE id = ?", (number,))
