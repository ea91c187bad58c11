"""Commands and games on recorded, synthetic speech."""

import json

import pytest

from companion.devices.provisioning.trial import bundled_recordings
from companion.prompts.keywords import Keyword
from tests.support.clips import TEXTS, clip, folder_of
from tests.support.program import named, records, run, said
from tests.support.table import Sitting

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("parakeet_folder")]
PARAKEET = ("--engine", "parakeet")


@pytest.mark.parametrize("lang", ["it", pytest.param("en", marks=pytest.mark.long)])
def test_the_demo_plays_ricorda_to_its_winner_and_saves_nothing(lang, home, meaning):
    events = records("demo", "--mute", "--lang", lang, *PARAKEET)
    assert [(v["verdict"], v["faulty"]) for v in named(events, "verdict")] == [("pass", [])] * 3 + [("fail", [1])]
    assert (named(events, "game_over", "winners"), home.exists()) == ([["Sara"]], False)


def played(tmp_path, game, names, *options):
    folder = folder_of(tmp_path / "turni", names)
    events = records("play", game, "--players", "Anna", "--seed", 1, "--mute", "--audio", folder, *PARAKEET, *options)
    assert named(events, "game_over"), said(events)
    return events


def test_continua(tmp_path):
    played(
        tmp_path,
        "continua",
        ["play-gatto", *(f"story-{card}" for card in ("gatto", "pescatore", "tamburo", "divano", "pizza"))],
        "--bots",
        1,
    )
    pieces = records("stories")[0]["pieces"]
    assert [piece["card"] for piece in pieces[::2]] == ["gatto", "pescatore", "tamburo", "divano", "pizza"]
    assert "molto pigro" in pieces[0]["text"]


def test_poker(tmp_path):
    names = []

    def player(prompt):
        if prompt.seat is None:
            return None
        is_a_bots_ending = prompt.answers[0].value is Keyword.UP_TO_YOU
        names.append("story-pizza" if is_a_bots_ending else f"story-{prompt.answers[0].value.name}")
        return TEXTS[names[-1]]

    typed = Sitting(player).play("poker", "Anna", bots=1)
    assert named(played(tmp_path, "poker", names, "--bots", 1), "game_over", "winners") == typed.all(
        "game_over", "winners"
    )


@pytest.fixture
def blue_deck(tmp_path):
    (path := tmp_path / "blu.csv").write_text(
        "nome,colore\n"
        + "".join(f"{name},blu\n" for name in ("pizza", "occhiali", "balena", "treno", "leone", "corona"))
    )
    return path


def test_due_mazzi(tmp_path, blue_deck):
    events = played(
        tmp_path,
        "due-mazzi",
        ["left", "story-gatto", "story-tamburo", "left", "story-pizza", "story-divano"],
        "--bots",
        2,
        "--deck",
        blue_deck,
    )
    assert named(events, "game_over", "winners") == [["Scintilla"]]


def test_pizza(tmp_path, blue_deck):
    options = "--bots", 2, "--deck", blue_deck
    opening = said(records("play", "pizza", "--players", "Anna", "--seed", 1, "--mute", "--text", *options))
    held = opening.partition("la tua carta: ")[2].split()[0]
    assert f"Anna lancia la carta {held}" in said(played(tmp_path, "pizza", [held], *options))


def test_transcribe_reports_a_bad_file_and_goes_on(tmp_path):
    (bad := tmp_path / "nota.wav").write_text("ciao")
    done = run("transcribe", bad, clip("story-gatto"), "--json", *PARAKEET, status=1)
    assert "nota.wav non è un file audio" in done.stderr
    found = json.loads(done.stdout)
    assert (found["file"], found["text"].rstrip(".")) == (str(clip("story-gatto")), TEXTS["story-gatto"].rstrip("."))


def test_spot():
    found = records("spot", "--words", "Pizza,treno", clip("pizza"), clip("pizza-in-a-sentence"), *PARAKEET)
    assert [[word["word"] for word in record["words"]] for record in found] == [["Pizza"], []]


def test_judge_hears_a_case(tmp_path):
    story = [{"card": "divano", "text": "C'era un divano che voleva vedere il mondo"}]
    case = {"id": "a", "story": story, "new_card": "astronave", "audio": str(bundled_recordings("it") / "02.ogg")}
    (cases := tmp_path / "cases.jsonl").write_text(json.dumps(case))
    (found,) = records("judge", cases, *PARAKEET)
    assert (found["verdict"], "astronave" in found["continuation"]) == ("pass", True)
