"""A therapist's own stories and pictures. They live with the records, so that one backup holds everything."""

import sqlite3
from dataclasses import dataclass
from pathlib import Path

from companion.decks.deck import Picture
from companion.decks.reading import LONGEST_NAME
from companion.errors import Problem
from companion.files import printable
from companion.therapy.records.photographs import scaled_picture
from companion.therapy.story_files import Story, story_from
from speech.language.language import Language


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
        story_from(text, printable(title), self.language)
        with self.db:
            self.db.execute("INSERT OR REPLACE INTO stories VALUES (?, ?, ?)", (number, self.language.code, text))

    def delete_story(self, number: int) -> None:
        with self.db:
            self.db.execute("DELETE FROM stories WHERE id = ?", (number,))

    def pictures(self) -> list[Picture]:
        """Each `image` is the picture's number."""
        rows = self.db.execute("SELECT id, name, category FROM pictures WHERE lang = ?", (self.language.code,))
        return [Picture(name, "", image=str(number), category=category) for number, name, category in rows]

    def image(self, number: int) -> tuple[str, bytes] | None:
        row = self.db.execute("SELECT media_type, content FROM pictures WHERE id = ?", (number,)).fetchone()
        return (row[0], bytes(row[1])) if row else None

    def keep_picture(self, name: str, category: str, upload: Path) -> None:
        name = printable(name).lower()
        if not self.language.words(name) or len(name) > LONGEST_NAME:
            raise Problem("picture_needs_name", most=LONGEST_NAME)
        media_type, content = scaled_picture(upload)
        with self.db:
            values = self.language.code, name, printable(category), media_type, content
            self.db.execute("INSERT INTO pictures VALUES (NULL, ?, ?, ?, ?, ?)", values)

    def delete_picture(self, number: int) -> None:
        with self.db:
            self.db.execute("DELETE FROM pictures WHERE id = ?", (number,))
