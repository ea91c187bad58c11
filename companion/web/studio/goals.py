"""Setting a patient's goals."""

from typing import get_args

from starlette.responses import Response

from companion.errors import Problem
from companion.therapy.exercises.picking import all_pictures, by_key
from companion.therapy.progress.goals import Goal, GoalExercise
from companion.web.studio.asking import Asking, go_to


def goals(asking: Asking) -> Response:
    form, plans, patient, problem = asking.form, asking.records.plans, asking.patient, ""
    if form.get("delete", "").isdecimal():
        plans.delete_goal(patient.id, int(form["delete"][:18]))
        return go_to(f"/patients/{patient.id}/goals?saved")
    if asking.is_post:
        try:
            asking.planner.check(goal := _goal(asking))
            plans.add_goal(patient.id, goal)
            return go_to(f"/patients/{patient.id}?saved")
        except Problem as error:
            problem = asking.studio.wording.explain(error)
    values = {"form": form, "picked": asking.lists, "problem": problem, **to_pick_from(asking)}
    return asking.page("goals", 400 if problem else 200, **values, **asking.about_patient)


def to_pick_from(asking: Asking) -> dict[str, object]:
    stories = {name: asking.planner.stories_for(name) for name in ("retell", "pictures")}
    items = list(by_key(all_pictures(asking.materials)).values())
    sounds = sorted({(item.first_sound,) * 2 for item in items})
    return {"items": items, "sounds": sounds, "stories": stories, "controls": asking.planner.control_words}


def _goal(asking: Asking) -> Goal:
    exercise: GoalExercise = next(
        (one for one in get_args(GoalExercise) if one == asking.form.get("exercise")), "naming"
    )
    if exercise == "naming":
        targets = [word for word in by_key(all_pictures(asking.materials)) if word in asking.lists.get("word", [])]
    else:
        picked = asking.lists.get("retell" if exercise == "retell" else "pictures", [])
        targets = [story.title for name, story in asking.planner.stories_for(exercise).items() if name in picked]
    right, out_of = (round(asking.number(name, usual, 1, 200)) for name, usual in (("right", 8), ("out_of", 10)))
    visits, is_practice = round(asking.number("visits", 3, 1, 20)), asking.form.get("mode") == "practice"
    return Goal(exercise, right, out_of, visits, tuple(targets), "practice" if is_practice else "test")
