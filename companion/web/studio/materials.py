"""The therapist's own stories and pictures, and recordings made elsewhere."""

from datetime import date
from functools import lru_cache
from itertools import chain, count
from pathlib import Path
from typing import get_args

from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse, Response

from companion.devices.consent import Audience
from companion.devices.provisioning.engines import Engines
from companion.errors import Problem
from companion.files import printable
from companion.therapy.attempt import Phase
from companion.therapy.exercises.picking import all_pictures, stories_in_pictures, stories_to_retell
from companion.therapy.exercises.recordings import record_retelling
from companion.therapy.records.in_use import records_in_use
from companion.therapy.records.store import Visit
from companion.therapy.story_files import split_into_units
from companion.web.studio.asking import Asking, go_to
from companion.wording import Wording
from speech.audio.files import read_blocks
from speech.errors import SpeechError
from speech.recognition.protocol import Recogniser
from speech.recognition.utterance import Expectation, hear_recording


def everything(asking: Asking) -> Response:
    materials, items = asking.materials, all_pictures(asking.materials)
    stories = stories_in_pictures(materials) | stories_to_retell(materials)
    pictures = sorted(materials.pictures(), key=lambda picture: bool(picture.name))
    one_of_each = {item.unit.text: item.unit for item in reversed(items)}  # a list of names holds for all of that name
    units = sorted(one_of_each.values(), key=lambda unit: unit.text.casefold())
    return asking.page("materials", stories=stories, pictures=pictures, units=units)


def describe(asking: Asking) -> Response:
    """Only what she has changed on this page, as with the other names."""
    form, changed = asking.form, dict[int, tuple[str, str]]()
    for picture in asking.materials.pictures():
        now, before = (
            (form.get(f"{prefix}word-{picture.image}", ""), form.get(f"{prefix}cue-{picture.image}", ""))
            for prefix in ("", "before-")
        )
        if now != before:
            changed[int(picture.image)] = now
    try:
        asking.materials.describe_pictures(changed)
    except Problem as error:
        written = [" | ".join(both) for both in changed.values()]
        return asking.page("problem", 400, problem=asking.studio.wording.explain(error), written=written)
    if form.get("delete", "").isdecimal():
        asking.materials.delete_picture(int(form["delete"][:18]))
    return go_to("/materials?saved")


def other_names(asking: Asking) -> Response:
    """Only the lists that she has changed on this page, so that an old tab undoes nothing."""
    form = asking.form
    listed = {field.removeprefix("names-"): text for field, text in form.items() if field.startswith("names-")}
    changed = {picture: text for picture, text in listed.items() if text != form.get(f"before-{picture}")}
    try:
        asking.materials.keep_other_names(changed)
    except Problem as error:
        return asking.page("problem", 400, problem=asking.studio.wording.explain(error), written=[*changed.values()])
    return go_to("/materials?saved")


def story(asking: Asking) -> Response:
    """Pasted text is first shown as units, and kept only once she has seen them."""
    form, number, wording = asking.form, asking.request.path_params.get("story"), asking.studio.wording
    if "delete" in form and number:
        asking.materials.delete_story(number)
        return go_to("/materials")
    title, _, units = asking.materials.story_text(number or 0).removeprefix("# ").partition("\n")
    title, units, problem = form.get("title", title), form.get("units", units), ""
    if "prose" in form:
        found, lines = split_into_units(form["prose"], wording.language)
        title, units = title or found, "\n".join(lines)
    elif asking.is_post:
        try:
            asking.materials.keep_story(title or _untitled(asking), units, number)
            return go_to("/materials?saved")
        except Problem as error:
            problem = wording.explain(error)
    return asking.page("story", 400 if problem else 200, title=title, units=units, number=number, problem=problem)


def _untitled(asking: Asking) -> str:
    usual, taken = asking.studio.wording.line("studio.untitled"), asking.materials.titles()
    return next(title for title in chain([usual], (f"{usual} {n}" for n in count(2))) if title.casefold() not in taken)


def add_picture(asking: Asking, upload: Path) -> Response:
    file = asking.request.query_params.get("name", "")
    name = asking.materials.keep_picture(upload, file)
    return PlainTextResponse(asking.studio.wording.line("studio.picture_kept", path=printable(file), name=name or "?"))


def picture(asking: Asking) -> Response:
    number = asking.request.path_params["picture"]
    if not (image := asking.materials.image(number)):
        raise HTTPException(404)
    return Response(image[1], media_type=image[0])


def recording(asking: Asking, upload: Path) -> Response:
    given, settings, wording = asking.request.query_params, asking.studio.settings, asking.studio.wording
    told, name = (
        stories_to_retell(asking.materials).get(given.get("story", "")),
        Path(printable(given.get("name", ""))).name,
    )
    phase: Phase = next((phase for phase in get_args(Phase) if phase and phase == given.get("phase")), "immediate")
    try:
        day = date.fromisoformat(given.get("day", ""))
    except ValueError:
        day = None
    if told is None or day is None:
        raise Problem("recording_needs_details")
    damage: list[SpeechError] = []
    with records_in_use():
        visit, blocks = Visit(asking.patient, day), read_blocks(upload, warn=damage.append)
        try:
            expectation = Expectation(keep_audio=visit.patient.keep_audio, verbatim=True)
            utterance = hear_recording(_recogniser(settings.engine, wording), wording.language, expectation, blocks)
        except SpeechError as error:
            raise SpeechError(error.reason, **(error.details | {"path": name})) from error
        attempt = record_retelling(asking.records, visit, told, phase, Path(name), utterance, wording.code)
    scored = wording.line("exercise.scored", path=name, count=attempt.recalled, units=len(told.units))
    warnings = (wording.explain(SpeechError(fault.reason, path=name)) for fault in damage)
    return PlainTextResponse(" ".join([scored, *warnings]))


@lru_cache(1)
def _recogniser(engine: str, wording: Wording) -> Recogniser:
    engines = Engines(wording, audience=Audience.PAGE)
    return engines.load(engines.provide(engine))


def release_recogniser() -> None:
    """A visit loads its own, and two would not fit a small machine."""
    _recogniser.cache_clear()
