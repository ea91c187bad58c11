"""`exercise`: tests and practice with one patient."""

from datetime import date, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from companion.cli import common
from companion.cli.attachments import attachments
from companion.cli.common import chosen, chosen_deck, chosen_seed, explained
from companion.cli.hearing import listening
from companion.devices.room import Wishes
from companion.devices.terminal.displays import notify, print_json
from companion.errors import Problem
from companion.therapy.attempt import Mode
from companion.therapy.exercises.games import run_continua, run_ricorda
from companion.therapy.exercises.naming import name_some
from companion.therapy.exercises.picking import MOST_IN_PICTURES, MOST_SYLLABLES, PictureWish, pictures_for
from companion.therapy.exercises.picture_story import run_picture_story
from companion.therapy.exercises.recordings import record_retelling
from companion.therapy.exercises.retell import run_delayed, run_retell
from companion.therapy.exercises.span import run_span
from companion.therapy.planning import Planner
from companion.therapy.records.in_use import records_in_use
from companion.therapy.records.store import Records, Visit, open_records
from companion.therapy.reports.chronicle import Chronicle
from companion.therapy.story_files import find_story, picture_stories, read_story, shipped_stories, with_pictures
from companion.therapy.visit import run_exercise
from companion.wording import Wording
from speech.audio.files import recordings_in
from speech.errors import SpeechError
from speech.recognition.utterance import Expectation

app = typer.Typer(
    help="Therapy exercises with one patient. Not a diagnostic test.", no_args_is_help=True, rich_markup_mode=None
)

Pseudonym = Annotated[str, typer.Argument(help="The patient's pseudonym, from `cantastorie patients`.")]
CueAfter = Annotated[float | None, typer.Option(min=1, max=600, help="Give a cue after this many seconds of silence.")]
NewVisit = Annotated[bool, typer.Option("--new-visit", help="Begin another visit, though there has been one today.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same cards.")]
Practice = Annotated[bool, typer.Option("--practice", help="With cues, models and feedback. It is reported apart.")]
_STORY_HELP = "A name from `exercise stories`, or your own text file."


def _planner(records: Records, pseudonym: str, wording: Wording) -> Planner:
    return Planner(Chronicle(records, records.patient(pseudonym)), records.materials(wording.language), wording, 0)


def _mode(is_practice: bool) -> Mode:
    return "practice" if is_practice else "test"


def _wishes(text: bool, audio: Path | None, mute: bool, json: bool, web: bool = False) -> Wishes:
    return Wishes(text, audio, mute, json, has_page=web, attachments=attachments(web))


@app.command()
@explained
def span(
    patient: Pseudonym,
    longest: Annotated[int, typer.Option(min=1, max=50, help="Stop at this many pieces.")] = 12,
    deck: common.DeckFile = None,
    seed: Seed = None,
    practice: Practice = False,
    cue_after: CueAfter = None,
    new_visit: NewVisit = False,
    text: common.Text = False,
    audio: common.Audio = None,
    mute: common.Mute = False,
    lang: common.Lang = None,
    engine: common.Engine = None,
    json: common.Json = False,
) -> None:
    """Build a story card by card, for as long as it is recalled."""
    settings, _ = chosen(lang=lang, engine=engine)
    cards = chosen_deck(deck, settings)
    exercise = partial(run_span, deck=cards, seed=chosen_seed(seed), longest=longest)
    run_exercise(patient, exercise, settings, _wishes(text, audio, mute, json), cue_after, new_visit, _mode(practice))


@app.command()
@explained
def retell(
    patient: Pseudonym,
    story: Annotated[str | None, typer.Option(help=_STORY_HELP)] = None,
    story_level: Annotated[int, typer.Option(min=1, max=3, help="Without --story: the next one of this level.")] = 1,
    second_reading: Annotated[bool, typer.Option("--second-reading", help="Read and recall it twice.")] = False,
    delay: Annotated[float, typer.Option(min=0, max=100_000, help="Minutes until the delayed recall is due.")] = 10,
    practice: Practice = False,
    cue_after: CueAfter = None,
    new_visit: NewVisit = False,
    text: common.Text = False,
    audio: common.Audio = None,
    mute: common.Mute = False,
    lang: common.Lang = None,
    engine: common.Engine = None,
    json: common.Json = False,
) -> None:
    """Read a story and take its immediate recall. `exercise delayed` takes the delayed one."""
    settings, wording = chosen(lang=lang, engine=engine)
    with open_records() as records:
        told = (
            find_story(story, wording.language)
            if story
            else _planner(records, patient, wording).story_of_level(story_level, _mode(practice))
        )
    exercise = partial(run_retell, story=told, second_reading=second_reading, delay=timedelta(minutes=delay))
    run_exercise(patient, exercise, settings, _wishes(text, audio, mute, json), cue_after, new_visit, _mode(practice))


@app.command()
@explained
def delayed(
    patient: Pseudonym,
    dismiss: Annotated[bool, typer.Option("--dismiss", help="Do without it, and without any older one.")] = False,
    practice: Practice = False,
    cue_after: CueAfter = None,
    text: common.Text = False,
    audio: common.Audio = None,
    mute: common.Mute = False,
    engine: common.Engine = None,
    json: common.Json = False,
) -> None:
    """Take the delayed recall of the patient's latest story, waiting until it is due."""
    with open_records() as records:
        awaited = records.awaiting_recall(records.patient(patient))
        if awaited is None:
            raise Problem("nothing_to_recall", name=patient)
        if dismiss:
            records.dismiss_recall(awaited[0])
            notify(chosen()[1].line("patients.saved"))
            return
    settings, _ = chosen(lang=awaited[0].heard.lang, engine=engine)
    exercise = partial(run_delayed, learnt=awaited[0], due=awaited[1])
    run_exercise(patient, exercise, settings, _wishes(text, audio, mute, json), cue_after, mode=_mode(practice))


@app.command()
@explained
def naming(
    patient: Pseudonym,
    pictures: Annotated[int, typer.Option(min=1, max=1000, help="How many to show.")] = 10,
    category: Annotated[str, typer.Option(help="Of the library, such as animal, food or action.")] = "",
    sound: Annotated[str, typer.Option(help="The first sound, as it is written.")] = "",
    syllables: Annotated[int | None, typer.Option(min=1, max=MOST_SYLLABLES, help="4 takes longer words too.")] = None,
    frequency: Annotated[Literal["high", "middle", "low"] | None, typer.Option(help="How common the word is.")] = None,
    deck: common.DeckFile = None,
    seed: Seed = None,
    web: Annotated[bool, typer.Option("--web", help="Show the pictures large, in a browser on this machine.")] = False,
    practice: Practice = False,
    cue_after: CueAfter = None,
    new_visit: NewVisit = False,
    text: common.Text = False,
    audio: common.Audio = None,
    mute: common.Mute = False,
    lang: common.Lang = None,
    engine: common.Engine = None,
    json: common.Json = False,
) -> None:
    """Show pictures to name, and time the answers. A patient with no age band names the deck, unless you pick."""
    settings, wording = chosen(lang=lang, engine=engine)
    wish = PictureWish(category.lower(), sound, syllables or 0, frequency or "")
    with open_records() as records:
        known, materials = records.patient(patient), records.materials(wording.language)
        if deck or (not known.age and wish == PictureWish()):
            cards = chosen_deck(deck, settings)
            pool = materials.units_of((cards.with_images_kept() if web else cards).pictures)
        else:
            pool = [unit for unit in pictures_for(materials, known.age, wish) if unit.emoji]  # her own need the studio
        if not (pool := [unit for unit in pool if unit.emoji or (unit.image and web)]):
            raise Problem("no_pictures")
        pool = list(_planner(records, patient, wording).to_practise(pool)) if practice else pool
    exercise = partial(name_some, pool=pool, count=pictures, seed=chosen_seed(seed))
    run_exercise(
        patient, exercise, settings, _wishes(text, audio, mute, json, web), cue_after, new_visit, _mode(practice)
    )


@app.command()
@explained
def pictures(
    patient: Pseudonym,
    story: Annotated[str | None, typer.Option(help=f"{_STORY_HELP} Default: one for their age.")] = None,
    seed: Seed = None,
    practice: Practice = False,
    cue_after: CueAfter = None,
    new_visit: NewVisit = False,
    text: common.Text = False,
    audio: common.Audio = None,
    mute: common.Mute = False,
    lang: common.Lang = None,
    engine: common.Engine = None,
    json: common.Json = False,
) -> None:
    """Tell a story in pictures, to be put in order, retold and asked about."""
    settings, wording = chosen(lang=lang, engine=engine)
    with open_records() as records:
        planner = _planner(records, patient, wording)
        told = find_story(story, wording.language) if story else planner.next_story("pictures", _mode(practice))
    if told is None or len(told.units) > MOST_IN_PICTURES:
        raise Problem("too_long_for_pictures", most=MOST_IN_PICTURES)
    exercise = partial(run_picture_story, story=with_pictures(told, wording.language), seed=chosen_seed(seed))
    run_exercise(patient, exercise, settings, _wishes(text, audio, mute, json), cue_after, new_visit, _mode(practice))


@app.command()
@explained
def game(
    name: Annotated[Literal["continua", "ricorda"], typer.Argument()],
    patient: Pseudonym,
    rounds: Annotated[int, typer.Option(min=1, max=12, help="Turns for each of you.")] = 4,
    deck: common.DeckFile = None,
    seed: Seed = None,
    practice: Practice = False,
    cue_after: CueAfter = None,
    new_visit: NewVisit = False,
    text: common.Text = False,
    audio: common.Audio = None,
    mute: common.Mute = False,
    lang: common.Lang = None,
    engine: common.Engine = None,
    json: common.Json = False,
) -> None:
    """Play with a patient. Their turns are recorded, and no game is saved."""
    settings, _ = chosen(lang=lang, engine=engine)
    play = run_ricorda if name == "ricorda" else run_continua
    exercise = partial(play, deck=chosen_deck(deck, settings), seed=chosen_seed(seed), rounds=rounds)
    run_exercise(patient, exercise, settings, _wishes(text, audio, mute, json), cue_after, new_visit, _mode(practice))


@app.command()
@explained
def score(
    patient: Pseudonym,
    recordings: Annotated[list[Path], typer.Argument(help="Sound files, or folders of them.")],
    story: Annotated[str, typer.Option(help=_STORY_HELP)],
    phase: Annotated[
        Literal["immediate", "second", "delayed"], typer.Option(help="Which recall they are.")
    ] = "immediate",
    day: Annotated[
        datetime | None, typer.Option("--date", formats=["%Y-%m-%d"], help="The visit's. Default: today.")
    ] = None,
    new_visit: NewVisit = False,
    lang: common.Lang = None,
    engine: common.Engine = None,
    json: common.Json = False,
) -> None:
    """Score retellings recorded elsewhere. A bad file is reported and does not stop the rest."""
    settings, wording = chosen(lang=lang, engine=engine)
    told, hear, failed = find_story(story, wording.language), listening(settings, wording), False
    files = [file for path in recordings for file in (recordings_in(path) if path.is_dir() else [path])]
    with records_in_use(), open_records() as records:
        visit = Visit(records.patient(patient), day.date() if day else date.today(), new_visit)
        for number, file in enumerate(files, 1):
            notify(f"[{number}/{len(files)}] {file}")
            try:
                utterance = hear(file, Expectation(keep_audio=visit.patient.keep_audio, verbatim=True))
                attempt = record_retelling(records, visit, told, phase, file, utterance, settings.lang)
            except (SpeechError, Problem) as error:
                notify(wording.explain(error))
                failed = True
                continue
            if json:
                print_json({"file": str(file), "attempt": attempt.id, "free": attempt.scores.free})
            else:
                print(
                    wording.line("exercise.scored", path=file, count=attempt.recalled, units=len(told.units)),
                    flush=True,
                )
    if failed:
        raise typer.Exit(1)


@app.command()
@explained
def stories(
    story: Annotated[str | None, typer.Argument(help=f"{_STORY_HELP} Its units are shown.")] = None,
    lang: common.Lang = None,
) -> None:
    """List the stories that come with the program, or show how one is split into units."""
    wording = chosen(lang=lang)[1]
    if story:
        told = find_story(story, wording.language)
        print(f"# {told.title}", *(f"{unit.text} | {unit.keyword} | {unit.category}" for unit in told.units), sep="\n")
        return
    if not shipped_stories(wording.code):
        raise Problem("no_shipped_stories")
    for name, path in (shipped_stories(wording.code) | picture_stories(wording.code)).items():
        told = read_story(path, wording.language)
        print(wording.line("exercise.story_listed", name=name, title=told.title, units=len(told.units)))
