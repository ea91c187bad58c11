"""What is planned for a patient: goals and homework."""

import sqlite3
from dataclasses import dataclass

import msgspec

from companion.errors import Problem
from companion.therapy.homework_format import Homework
from companion.therapy.progress.goals import Goal

MOST_GOALS = 12


@dataclass(frozen=True)
class Plans:
    db: sqlite3.Connection

    def goals(self, patient: int) -> dict[int, Goal]:
        rows = self.db.execute("SELECT id, goal FROM goals WHERE patient = ? ORDER BY id", (patient,))
        return {number: msgspec.json.decode(goal, type=Goal) for number, goal in rows}

    def add_goal(self, patient: int, goal: Goal) -> None:
        if goal in (goals := self.goals(patient).values()):
            return
        if len(goals) >= MOST_GOALS:
            raise Problem("too_many_goals", most=MOST_GOALS)
        with self.db:
            self.db.execute("INSERT INTO goals VALUES (NULL, ?, ?)", (patient, msgspec.json.encode(goal).decode()))

    def delete_goal(self, patient: int, number: int) -> None:
        with self.db:
            self.db.execute("DELETE FROM goals WHERE patient = ? AND id = ?", (patient, number))

    def homework(self, patient: int) -> list[tuple[Homework, str]]:
        """The newest first, each with the words that lock it."""
        rows = self.db.execute("SELECT content, words FROM homework WHERE patient = ?", (patient,))
        found = [(msgspec.json.decode(content, type=Homework), words) for content, words in rows]
        return sorted(found, key=lambda entry: entry[0].recency, reverse=True)

    def keep_homework(self, patient: int, homework: Homework, words: str) -> None:
        values = homework.id, patient, words, msgspec.json.encode(homework).decode()
        with self.db:
            self.db.execute("INSERT OR IGNORE INTO homework VALUES (?, ?, ?, ?)", values)
