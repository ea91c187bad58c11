"""Proposes today's work from a patient's goals. Tests come first, since practice would give their answers away."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property, partial

from companion.errors import Problem
from companion.therapy.attempt import Exercise, Mode, Unit
from companion.therapy.exercises.naming import name_some, name_the_missed
from companion.therapy.exercises.picking import (
    ACTION,
    OWN,
    PictureWish,
    all_pictures,
    by_key,
    pictures_for,
    stories_in_pictures,
    stories_to_retell,
    suits,
)
from companion.therapy.exercises.picture_story import run_picture_story
from companion.therapy.exercises.retell import run_retell
from companion.therapy.library import library
from companion.therapy.progress.goals import Goal
from companion.therapy.progress.spacing import by_need, due
from companion.therapy.records.materials import Materials
from companion.therapy.reports.chronicle import Chronicle
from companion.therapy.story_files import Story
from companion.therapy.visit import Planned
from companion.wording import Wording
from rules.cards import shuffled

PICTURES, CONTROLS = 10, 5
_OF_STORIES: tuple[Exercise, ...] = ("retell", "pictures", "order", "question")


class Planner:
    def __init__(self, chronicle: Chronicle, materials: Materials, wording: Wording, seed: int) -> None:
        self._chronicle, self._materials, self._wording, self._seed = chronicle, materials, wording, seed
        self._age, self._attempts = chronicle.patient.age, chronicle.attempts
        self._pictures = by_key(all_pictures(materials))

    def proposal(self) -> list[Planned]:
        # Goals for a story's order, retelling and questions share one exercise.
        steps = {
            (step.title, goal.exercise == "naming" and goal.targets): step
            for goal in self._open_goals
            for step in self._towards(goal)
        }
        return sorted(steps.values() or self._without_goals(), key=lambda step: step.mode == "practice")

    def lost_targets(self) -> list[str]:
        """Those that have since been renamed or deleted, or are in another language."""
        return list(dict.fromkeys(target for goal in self._open_goals for target in self._lost_of(goal)))

    def naming(self, pool: Sequence[Unit], count: int, mode: Mode, about: str = "") -> Planned:
        pool = self.to_practise(pool) if mode == "practice" else pool
        about = about or self._wording.line("plan.pictures", count=min(count, len(pool)))
        return Planned(
            self.title("naming", mode, about), partial(name_some, pool=pool, count=count, seed=self._seed), mode
        )

    def to_practise(self, pool: Sequence[Unit]) -> Sequence[Unit]:
        """Without the goals' controls, unless she has asked for nothing else."""
        return [unit for unit in pool if unit.text not in self.control_words] or pool

    def in_pictures(self, story: Story, mode: Mode) -> Planned:
        return Planned(
            self.title("pictures", mode, story.title), partial(run_picture_story, story=story, seed=self._seed), mode
        )

    def title(self, exercise: Exercise, mode: Mode, about: str = "") -> str:
        return self.marked(self._wording.line(f"exercises.{exercise}") + (f": {about}" if about else ""), mode)

    def marked(self, title: str, mode: Mode) -> str:
        return self._wording.line("plan.practice", title=title) if mode == "practice" else title

    def next_story(self, exercise: Exercise, mode: Mode, titles: Sequence[str] = (), least: int = 0) -> Story | None:
        """For a test the one heard longest ago, and for practice one that is due."""
        stories = self.stories_for(exercise)
        # What is her own may be about another patient, so it is proposed only as a target.
        shipped = (story for name, story in stories.items() if not name.startswith(OWN))
        fitting = [one for one in shipped if suits(one.suits, self._age) and _items_of(one, exercise) >= least]
        fitting.sort(key=lambda story: len(story.units) if exercise == "retell" else 0)
        by_title = {
            story.title: story
            for story in ([one for one in stories.values() if one.title in titles] if titles else fitting)
        }
        told_as: Exercise = "retell" if exercise == "retell" else "pictures"
        needed = by_need(list(by_title), self._attempts, told_as, date.today() if mode == "practice" else date.min)
        needed.sort(key=self._is_awaited)
        return by_title[needed[0]] if needed else None

    def story_of_level(self, level: int, mode: Mode) -> Story:
        """Repeat visits need parallel stories."""
        stories = [story for name, story in self.stories_for("retell").items() if name[0] == str(level)]
        titles = [story.title for story in [one for one in stories if suits(one.suits, self._age)] or stories]
        if not titles or not (story := self.next_story("retell", mode, titles)):
            raise Problem("no_shipped_stories")
        return story

    def stories_for(self, exercise: Exercise) -> dict[str, Story]:
        return (stories_to_retell if exercise == "retell" else stories_in_pictures)(self._materials)

    def check(self, goal: Goal) -> None:
        """One visit must be able to reach its number of items."""
        if goal.right > goal.out_of:
            raise Problem("goal_impossible", right=goal.right, out_of=goal.out_of)
        if goal.exercise == "naming":
            items = len(goal.targets) or goal.out_of
        else:
            stories = self.stories_for(goal.exercise).values()
            sizes = [_items_of(one, goal.exercise) for one in stories if not goal.targets or one.title in goal.targets]
            items = (min if goal.targets else max)(sizes, default=0)
        if items < goal.out_of:
            raise Problem("goal_needs_more", out_of=goal.out_of, count=items)

    def words_for_home(self) -> list[str]:
        aimed = [word for word in self._targets("naming") if word in self._pictures]
        return by_need(aimed, self._attempts, "naming", date.today()) or self._due_words()

    def stories_for_home(self, exercise: str) -> set[str]:
        """By their titles."""
        alike = [name for name in _OF_STORIES if (name == "retell") == (exercise == "retell")]
        return {title for name in alike for title in self._targets(name)}

    def _lost_of(self, goal: Goal) -> list[str]:
        if goal.exercise == "naming" or not goal.targets:
            return [word for word in goal.targets if word not in self._pictures]
        titles = {story.title for story in self.stories_for(goal.exercise).values()}
        return [title for title in goal.targets if title not in titles]

    def _targets(self, exercise: str) -> list[str]:
        return list(
            dict.fromkeys(target for goal in self._open_goals if goal.exercise == exercise for target in goal.targets)
        )

    def _towards(self, goal: Goal) -> Iterator[Planned]:
        modes: list[Mode] = ["test", "practice"] if goal.mode == "test" else ["practice"]
        if goal.exercise == "naming":
            yield from (step for mode in modes if (step := self._naming_towards(goal, mode)))
        elif story := self.next_story(
            goal.exercise, "practice" if goal.targets else goal.mode, goal.targets, goal.out_of
        ):
            missed = None if goal.targets or goal.mode == "practice" else self._missed_story(goal.exercise)
            for mode in modes:
                yield self._story(missed if missed and mode == "practice" else story, goal.exercise, mode)

    def _naming_towards(self, goal: Goal, mode: Mode) -> Planned | None:
        if not goal.targets:
            return self.naming(self._any_pictures(), goal.out_of, mode) if mode == goal.mode else self._the_missed()
        if not (targets := [self._pictures[word].unit for word in goal.targets if word in self._pictures]):
            return None
        count = len(targets) if mode == goal.mode else min(len(targets), PICTURES)
        about = self._wording.line("plan.targets", count=count, word=min(goal.targets))
        if controls := self._controls(goal) if mode == "test" else []:
            about = self._wording.line("plan.with_controls", about=about, count=len(controls))
        return self.naming([*targets, *controls], count + len(controls), mode, about)

    def _the_missed(self) -> Planned:
        pictures = {
            word: item.unit for word, item in self._pictures.items() if item.unit.text not in self.control_words
        }
        title = self.title("naming", "practice", self._wording.line("plan.missed"))
        return Planned(title, partial(name_the_missed, pictures=pictures, most=PICTURES), "practice")

    @property
    def _open_goals(self) -> list[Goal]:
        return [one.goal for one in self._chronicle.goals.values() if one.reached_at is None]

    @cached_property
    def control_words(self) -> set[str]:
        aimed = (
            goal for goal in self._open_goals if goal.exercise == "naming" and goal.targets and goal.mode == "test"
        )
        return {unit.text for goal in aimed for unit in self._controls(goal)}

    def _controls(self, goal: Goal) -> list[Unit]:
        """Like the targets in kind and frequency, never practised, and the same ones at every visit."""
        used = {one.heard.units[0].text for one in self._attempts if one.heard.mode == "practice"}
        used |= {self._pictures[word].unit.text for word in self._targets("naming") if word in self._pictures}
        aimed = [self._pictures[word] for word in goal.targets if word in self._pictures]
        kinds, bands = {item.kind for item in aimed}, {item.band for item in aimed}
        others = [item for item in library(self._wording.code) if suits(item.suits, self._age)]
        others = [item for item in others if item.kind != ACTION or ACTION in kinds]
        others = sorted(
            shuffled(others, " ".join(goal.targets)), key=lambda one: (one.kind not in kinds, one.band not in bands)
        )
        return self._materials.with_her_names(item.unit for item in others if item.unit.text not in used)[:CONTROLS]

    def _without_goals(self) -> Iterator[Planned]:
        exercise: Exercise = "pictures" if self._age == "child" else "retell"
        if story := self.next_story(exercise, "test"):
            yield self._story(story, exercise, "test")
        yield self.naming(self._any_pictures(), PICTURES, "test")
        yield self._the_missed()
        if again := self._missed_story(exercise):
            yield self._story(again, exercise, "practice")

    def _missed_story(self, exercise: Exercise) -> Story | None:
        missed = due(self._attempts, "retell" if exercise == "retell" else "pictures", date.today())
        titles = [title for title in missed if not self._is_awaited(title)]
        return self.next_story(exercise, "practice", titles) if titles else None

    def _is_awaited(self, title: str) -> bool:
        """Reading it again would end the wait for its delayed recall."""
        return bool((awaited := self._chronicle.awaited) and awaited[0].heard.title == title)

    def _story(self, story: Story, exercise: Exercise, mode: Mode) -> Planned:
        if exercise != "retell":
            return self.in_pictures(story, mode)
        retell = partial(run_retell, story=story, second_reading=False, delay=None)
        return Planned(self.title("retell", mode, story.title), retell, mode)

    def _due_words(self) -> list[str]:
        return [word for word in due(self._attempts, "naming", date.today()) if word in self._pictures]

    def _any_pictures(self) -> list[Unit]:
        return [unit for unit in pictures_for(self._materials, self._age, PictureWish()) if not unit.image]


def _items_of(story: Story, exercise: Exercise) -> int:
    return len(story.questions if exercise == "question" else story.units)
