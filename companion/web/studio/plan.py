"""Choosing a visit's exercises."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from starlette.responses import Response

from companion.decks.reading import default_deck
from companion.errors import Problem
from companion.therapy.attempt import Exercise, Mode
from companion.therapy.exercises.games import run_continua, run_ricorda
from companion.therapy.exercises.picking import MOST_SYLLABLES, PictureWish, all_pictures, pictures_for
from companion.therapy.exercises.retell import run_delayed, run_retell
from companion.therapy.exercises.sitting import Sitting
from companion.therapy.exercises.span import run_span
from companion.therapy.visit import Planned
from companion.web.studio.asking import Asking, go_to
from companion.web.studio.live_visit import LiveVisit
from companion.web.studio.materials import release_recogniser


def plan(asking: Asking) -> Response:
    studio, form, problem = asking.studio, asking.form, ""
    if asking.is_post:
        try:
            studio.require_no_exercise()
            if not (planned := asking.planner.proposal() if "proposed" in form else list(_planned(asking))):
                raise Problem("nothing_planned")
            release_recogniser()
            listens, is_new = "no_microphone" not in form, "new_visit" in form
            studio.visit = LiveVisit(
                asking.patient, planned, studio.settings, studio.wording, listens, studio.is_mute, is_new
            )
            return go_to("/visit")
        except Problem as error:
            problem = studio.wording.explain(error)
    kinds = Counter(item.kind for item in all_pictures(asking.materials))
    stories = {name: asking.planner.stories_for(name) for name in ("retell", "pictures")}
    values = {
        "stories": stories,
        "kinds": kinds,
        "form": form,
        "chosen": asking.lists.get("exercise"),
        "problem": problem,
    }
    return asking.page(
        "plan", 400 if problem else 200, proposal=asking.planner.proposal(), **values, **asking.about_patient
    )


def _planned(asking: Asking) -> Iterator[Planned]:
    """In the order that lets the other exercises fill the delay."""
    makers = {
        "retell": _retell,
        "naming": _naming,
        "pictures": _pictures,
        "span": _span,
        "game": _game,
        "delayed": _delayed,
    }
    for name, make in makers.items():
        if name in asking.lists.get("exercise", []):
            yield make(asking, _mode(asking, name))


def _mode(asking: Asking, name: str) -> Mode:
    return "practice" if asking.form.get(f"{name}_mode") == "practice" else "test"


def _retell(asking: Asking, mode: Mode) -> Planned:
    story = asking.planner.stories_for("retell").get(asking.form.get("story", "1"))
    story = story or asking.planner.story_of_level(int(asking.number("story", 1, 1, 3)), mode)
    delay = timedelta(minutes=asking.number("delay", 10, 0, 100_000))
    retell = partial(run_retell, story=story, second_reading="second_reading" in asking.form, delay=delay)
    return Planned(asking.planner.title("retell", mode, story.title), retell, mode)


def _naming(asking: Asking, mode: Mode) -> Planned:
    form, syllables = asking.form, round(asking.number("syllables", 0, 0, MOST_SYLLABLES))
    wish = PictureWish(form.get("kind", ""), form.get("sound", ""), syllables, form.get("band", ""))
    pool, count = (
        pictures_for(asking.materials, asking.patient.age, wish),
        round(asking.number("pictures", 10, 1, 1000)),
    )
    return asking.planner.naming(pool, count, mode)


def _pictures(asking: Asking, mode: Mode) -> Planned:
    planner = asking.planner
    story = planner.stories_for("pictures").get(asking.form.get("picture_story", "")) or planner.next_story(
        "pictures", mode
    )
    if story is None:
        raise Problem("no_shipped_stories")
    return planner.in_pictures(story, mode)


def _span(asking: Asking, mode: Mode) -> Planned:
    deck, longest = default_deck(asking.studio.wording.code), round(asking.number("longest", 12, 1, 50))
    return Planned(
        asking.planner.title("span", mode), partial(run_span, deck=deck, seed=asking.seed, longest=longest), mode
    )


def _game(asking: Asking, mode: Mode) -> Planned:
    game: Exercise = "ricorda" if asking.form.get("game") == "ricorda" else "continua"
    deck, rounds = default_deck(asking.studio.wording.code), round(asking.number("rounds", 4, 1, 12))
    play = partial(run_ricorda if game == "ricorda" else run_continua, deck=deck, seed=asking.seed, rounds=rounds)
    return Planned(asking.planner.title(game, mode), play, mode)


def _delayed(asking: Asking, mode: Mode) -> Planned:
    has_story = "retell" in asking.lists["exercise"] and _mode(asking, "retell") == "test"
    if not has_story and not asking.chronicle.awaited:
        raise Problem("nothing_to_recall", name=asking.patient.pseudonym)
    earlier, wording = (
        {attempt.id for attempt in asking.chronicle.attempts} if has_story else set(),
        asking.studio.wording,
    )
    title = asking.planner.marked(wording.format("{:cap}", wording.line("phases.delayed")), mode)
    return Planned(title, partial(_take_delayed_recall, not_of=earlier), mode, needs_first=has_story)


async def _take_delayed_recall(sitting: Sitting, not_of: set[int]) -> None:
    awaited = sitting.records.awaiting_recall(sitting.visit.patient)
    if not awaited or awaited[0].id in not_of:
        raise Problem("nothing_to_recall", name=sitting.visit.patient.pseudonym)
    await run_delayed(sitting, *awaited)
