"""The whole program in a virtual room, where its microphone also hears its loudspeaker. The players are synthetic."""

import sys
from itertools import count

import pytest

from companion.decks.reading import read_deck
from companion.devices.trial import bundled_recordings
from companion.saving.setup import Player, Setup
from rules.pizza import Pizza
from speech.audio import read_audio, recordings_in
from tests.support.clips import joined, overlapped, sound
from tests.support.program import named, records, running, said
from tests.support.room import virtual_room

pytestmark = pytest.mark.slow
QUICK = ("--engine", "parakeet", "--rate", 300)


@pytest.fixture
def room(parakeet_folder):
    with virtual_room() as opened:
        yield opened


def test_ricorda_to_a_winner_with_a_long_pause_and_an_unchallenged_elimination(room):
    turns = [read_audio(path) for path in recordings_in(bundled_recordings("it"))]
    turns[2] = joined(turns[0], 5, turns[1][len(turns[0]) - 6000 :], "story-tamburo")
    with running("play", "ricorda", "--players", "Sara,Nicola", "--seed", 1, *QUICK, env=room.env) as game:
        game.process.stdin.close()
        for turn in [*turns[:3], joined(turns[0], "story-tamburo", "story-gatto")]:
            game.until("listening")
            last_word = room.speak(turn)
            assert game.until("verdict")["arrived"] > last_word
        assert game.until("game_over")["winners"] == ["Sara"]
    assert named(game.events, "verdict", "verdict") == ["pass", "pass", "pass", "fail"]
    assert len(named(game.events, "heard")) == 4, "it heard itself"
    assert game.process.returncode == 0


def test_pizza_hears_a_call_at_the_very_end_of_its_voice_and_the_first_of_two(room, tmp_path):
    (deck := tmp_path / "deck.csv").write_text(
        "nome,colore\npizza,blu\nocchiali,blu\nbalena,blu\ntreno,blu\nleone,giallo\ncorona,giallo"
    )

    def held(seed):
        state, _ = Pizza.start(Setup("pizza", (Player("x"),) * 3, seed, read_deck(deck)).deal(0))
        return [hand[0].name for hand in state.hands[:2]] + [state.centre[0].name]

    seed = next(seed for seed in count() if held(seed) == ["balena", "occhiali", "pizza"])
    with running(
        "play",
        "pizza",
        "--players",
        "Anna,Luca,Sara",
        "--deck",
        deck,
        "--seed",
        seed,
        "--referee",
        "auto",
        *QUICK,
        env=room.env,
    ) as game:
        game.until("listening")
        room.speak(overlapped("occhiali", "balena", 0.6)[3000:])
        assert game.until("game_over")["winners"] == ["Luca"]
    assert "Luca lancia occhiali" in said(game.events)


def test_an_annaotto_ending_with_every_kind_of_call(room):
    rigged = [sys.executable, "-m", "tests.support.annaotto"]
    with running("play", "annaotto", "--players", "Anna,Luca", *QUICK, command=rigged, env=room.env) as game:
        for turn, answer in [
            (joined("luna-rossa", 1.3, "anna"), "Anna chiama Anna"),
            (sound("luna-verde"), "Luca: luna verde"),
            (sound("annas-turn"), "disegno e colore"),
            (sound("challenge"), "Luca l'ha detto?"),
            (sound("no"), "Luca non ha chiamato Anna e pesca una carta"),
            ("fai tu", "Ci penso io"),
            (joined(sound("luna-blu")[:-6000], sound("otto")[2000:]), "Anna chiama Otto"),
        ]:
            game.until("listening")
            game.type(turn) if isinstance(turn, str) else room.speak(turn)
            game.until("say", answer)
        assert game.until("game_over")["winners"] == ["Anna"]


def test_an_unplugged_microphone_is_said_and_the_game_is_kept(room):
    with running("play", "ricorda", "--players", "Anna,Luca", "--seed", 1, "--mute", *QUICK, env=room.env) as game:
        game.until("listening")
        game.type("C'era un divano stanco")
        game.until("listening")
        room.server.kill()
        game.until("say", "Non sento più il microfono")
    assert "Luca" in named(records("resume", "--text", "--mute"), "listening", "player")


def test_doctor_checks_the_devices_and_tries_the_model(room):
    with running("doctor", "--engine", "parakeet", env=room.env) as doctor:
        checks = {check["check"]: check["ok"] for check in doctor.rest()}
    assert checks == {
        "microphone": False,
        "voice": True,
        "loudspeaker": True,
        "parakeet-tdt-0.6b-v3": True,
        "log": True,
    }  # nothing but zeros
