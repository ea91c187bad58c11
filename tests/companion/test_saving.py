import errno
import json
import os
import re
import shutil
import signal
import time
from pathlib import Path
from random import Random

import pytest

from companion.decks.learnt import learnt_deck
from companion.errors import Problem
from companion.games import GAMES
from companion.saving.household import load_household
from companion.saving.index import summaries
from companion.saving.journal import held_journal
from companion.saving.shelf import find_saved_game, read_game
from rules.contract import Action
from tests.support.program import named, records, run, running, said
from tests.support.systems import not_on_windows
from tests.support.table import Sitting

ONE, TWO = "C'era un divano stanco", "che partì con un'astronave"
STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture
def saved():
    return Sitting([ONE, f"{ONE} {TWO}"]).play("ricorda").path


def story(path):
    return [piece.text for piece in Sitting().resume(path).state.story]


def test_another_action_of_the_same_name_spoils_no_saved_game():
    path = Sitting().play("annaotto", "", bots=2).path
    namesakes = [type(name, (Action,), {}) for name in ("Draw", "Discard")]
    assert namesakes and read_game(path, GAMES)[1].now.state.winners


def test_a_list_replays_only_the_games_that_have_changed(saved, monkeypatch):
    for number in range(5):
        shutil.copy(saved, saved.with_stem(f"copy-{number}"))
    assert len(summaries(GAMES, [])) == 6
    Sitting(["non mi ricordo"]).resume(saved)
    saved.with_stem("copy-0").unlink()
    monkeypatch.setattr("companion.saving.index.read_game", lambda *_: pytest.fail("it replayed a game"))
    assert sorted(summary.is_finished for summary in summaries(GAMES, [])) == [False] * 4 + [True]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text.replace(b'"yellow"', b'"giallo"'),
        lambda text: text + b'{"step":"move","actions":[{"type":[]}]}\n',
        lambda text: re.sub(rb'"started":"[^"]+"', b'"started":"0001-01-01T00:00:00"', text),
        lambda text: text.replace(b'"lang":"it"', b'"lang":"fr"'),
        lambda _: b"\x00\x05\x16\x07Mac OS X\xff",
        pytest.param(None, marks=not_on_windows("only an administrator may make a link")),
    ],
    ids=["colour", "action", "date", "language", "macOS", "dangling link"],
)
def test_one_bad_file_is_named_and_hides_no_other(saved, spoil):
    bad, problems = saved.with_stem("._bad"), []
    if spoil:
        bad.write_bytes(spoil(saved.read_bytes()))
    else:
        bad.symlink_to("nowhere")
    assert [summary.path for summary in summaries(GAMES, problems)] == [saved] == [find_saved_game(None)]
    assert [problem.details["path"] for problem in problems] == [bad]


def test_a_last_line_torn_anywhere_loses_only_itself(saved):
    whole = saved.read_bytes()
    for cut in range(2, len(whole.splitlines()[-1]), 7):
        saved.write_bytes(whole[:-cut] + b"\0" * (cut % 3))
        assert [piece.text for piece in Sitting([f"{ONE} {TWO} blu"]).resume(saved).state.story] == [ONE, f"{TWO} blu"]
    saved.write_bytes(whole[:-9])
    assert "salvata a metà" in Sitting().resume(saved).said
    saved.write_bytes(whole[:-1])
    assert len(Sitting(["annulla"]).resume(saved).state.story) == 1


def test_a_journal_that_has_been_through_a_windows_editor_opens(saved):
    saved.write_bytes(b"\xef\xbb\xbf" + saved.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert story(saved) == [ONE, TWO]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"version":3', b'"version":4', "versione più recente"),
        (b'{"step":"move","actions":[{"type":"Tell","seat":0', b"rotto", "riga 2"),
        (b'"seat":1', b'"seat":5', "riga 3"),
    ],
)
def test_a_damaged_or_newer_journal_is_named_and_left_alone(saved, old, new, message):
    saved.write_bytes(changed := saved.read_bytes().replace(old, new))
    assert message in run("resume", "--text", "--mute", status=1).stderr
    assert saved.read_bytes() == changed


def test_two_copies_cannot_play_one_game(saved):
    with held_journal(saved):
        assert "già aperta" in run("resume", "--text", "--mute", status=1).stderr
    assert Sitting().play("ricorda").path != Sitting().play("ricorda").path


def test_on_a_full_disk_the_move_waits_until_it_can_be_saved(saved, monkeypatch):
    failures = iter([OSError(errno.ENOSPC, "No space left on device")] * 4)  # the middle two are the index's

    def fsync(_):
        if failure := next(failures, None):
            raise failure

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(Problem, match="file_unwritable"):
        Sitting(["annulla"]).resume(saved)
    sitting = Sitting(speech=["annulla", "riprova"]).resume(saved)
    assert "Il disco potrebbe essere pieno" in sitting.said
    assert "annullato" in sitting.said


@pytest.mark.slow
@not_on_windows("one process cannot signal another")
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGINT", "SIGHUP", "SIGKILL"])
def test_resume_after_a_signal(stop):
    with running("play", "ricorda", "--players", "Anna,Luca", "--seed", 1, "--text", "--mute") as game:
        game.type(ONE)
        game.until("listening", "Luca")
        game.process.send_signal(signal.Signals[stop])
        assert game.process.wait() == (-9 if stop == "SIGKILL" else 0)
    events = records("resume", "--text", "--mute", lines=[f"{ONE} {TWO}"])
    assert "l'astronave" in said(events)
    assert [(verdict["player"], verdict["verdict"]) for verdict in named(events, "verdict")] == [("Luca", "pass")]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("game", ["poker", pytest.param("annaotto", marks=pytest.mark.long)])
def test_killed_at_a_hundred_random_points_a_game_ends_as_if_it_had_not_been(game, monkeypatch):
    """Forked, since a hundred fresh starts would take minutes."""
    # A sentence that was picked just before the kill counts as said, so another would be told in its place.
    monkeypatch.setattr("companion.telling.memory.SaidBefore._note", lambda *_: None)
    options = {"players": "", "bots": 4, "games": 6}
    expected, chance = Sitting().play(game, **options).history.positions, Random(0)
    with monkeypatch.context() as patch:
        patch.setattr("tests.support.table.sit_down", lambda *_: None)
        path = Sitting().play(game, **options).path
    for _ in range(100):
        reading, writing = os.pipe()
        if (child := os.fork()) == 0:
            sitting = Sitting()
            sitting.channels.displays = [
                type("Told", (), {"show": lambda _, event, pipe=writing: os.write(pipe, b".")})()
            ]
            sitting.resume(path)
            os._exit(0)
        os.read(reading, 1)
        time.sleep(chance.random() * 0.003)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        os.close(reading), os.close(writing)
        so_far = read_game(path, GAMES)[1].positions
        assert so_far == expected[: len(so_far)]
    assert Sitting().resume(path).history.positions == expected


def test_a_forgotten_anna_is_still_challenged_after_a_restart():
    sitting = Sitting().play("annaotto", players="", bots=4, games=2)
    lines = sitting.path.read_text(encoding="utf-8").splitlines(keepends=True)
    challenge = next(place for place, line in enumerate(lines) if '"Challenge"' in line)
    sitting.path.write_text("".join(lines[:challenge]), encoding="utf-8")
    Sitting().resume(sitting.path)
    assert sitting.path.read_text(encoding="utf-8") == "".join(lines)


@pytest.mark.parametrize("version", ["1", "2"])
def test_games_saved_in_each_format_open_whole(home, version):
    shutil.copytree(STORED / version, home)
    expected = json.loads((home / "expected.json").read_text(encoding="utf-8"))
    histories = {path.stem: read_game(path, GAMES)[1] for path in (home / "games").glob("*.jsonl")}
    found = {name: [len(history.positions), list(history.now.state.winners)] for name, history in histories.items()}
    assert (found, {history.setup.game for history in histories.values()}) == (expected["games"], set(GAMES))
    assert records("stories") == expected["stories"]


def test_format_2_keeps_changes_to_the_table_and_the_households_own_files(home):
    shutil.copytree(STORED / "2/hosted", home)
    history = Sitting().resume(home / "games/ricorda.jsonl").history
    assert [(player.name, player.lives) for player in history.setup.players] == [("Anna", 0), ("Luca", 3), ("Sara", 0)]
    assert (history.hints, history.titles) == ({(0, 1): 1}, {0: "Il signore spaziale"})
    assert Sitting().resume(home / "games/pizza.jsonl").state.winners == (2,)
    assert (load_household().levels, list(load_household().rules)) == ({"luca": "gentle"}, ["Domenica"])
    assert [picture.name for picture in learnt_deck("it").pictures] == ["faro", "nave"]


def test_format_2_keeps_its_settings(home):
    shutil.copytree(STORED / "2", home)
    assert records("settings")[0].items() >= {"rate": 180, "voice": "system", "take_turns": True}.items()


def test_format_1_keeps_its_settings_and_its_games_options_and_can_be_played_on(home):
    shutil.copytree(STORED / "1", home)
    assert records("settings")[0]["rate"] == 200
    header = (home / "games/1-ricorda.jsonl").read_bytes().splitlines()[0]
    (path := home / "games/old.jsonl").write_bytes(header.replace(b'"lives":1', b'"lives":3') + b"\n")
    assert set(Sitting([ONE]).resume(path).history.positions[0].state.lives) == {3}
    assert len(path.read_bytes().splitlines()) > 1
