"""The whole program in a virtual room, where its microphone also hears its loudspeaker. The players are synthetic."""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count

import pytest
from playwright.sync_api import expect
from rapidfuzz.distance import Levenshtein

from companion.decks.reading import read_deck
from companion.devices.provisioning.trial import bundled_recordings
from companion.games import GAMES
from companion.saving.setup import Player, Setup
from companion.saving.shelf import find_saved_game, read_game
from companion.settings import save_settings
from rules.continua import Continua
from rules.pizza import Pizza
from speech.audio import RATE
from speech.audio.files import read_audio, recordings_in
from speech.language.language import language
from tests.support.browser import TV, open_page, violations
from tests.support.clips import TEXTS, joined, overlapped, sound
from tests.support.pages import socket_to, state_of, state_where
from tests.support.program import named, records, running, said
from tests.support.room import virtual_room
from tests.support.shelf import numbered, shelved

pytestmark = pytest.mark.slow
plain_words = language("it").plain_words
QUICK = ("--engine", "parakeet", "--rate", 300)


@pytest.fixture
def room(parakeet_folder, request):
    save_settings(voice="system")  # or a machine's first game would offer a better one
    with virtual_room(getattr(request, "param", 0)) as opened:
        yield opened


def ricorda(room, *options):
    players = ("--players", "Sara,Nicola,Ugo", "--seed", 1)
    return running("play", "ricorda", *players, "--engine", "parakeet", *options, env=room.env)


@pytest.mark.long
def test_a_television_is_no_part_of_the_story_and_a_player_may_start_over_the_voice(room):
    television = joined("retell-whole", 1, "subtitles") / 12
    with ricorda(room, "--referee", "auto") as game, ThreadPoolExecutor(1) as meanwhile:
        game.until("listening")
        programme = meanwhile.submit(room.speak, television[: 9 * RATE])
        time.sleep(2)
        room.speak(sound("story-gatto"))
        first = game.until("verdict")
        programme.result()
        game.until("say", "Nicola")
        time.sleep(1)
        room.speak(joined("story-gatto", "story-pescatore"))
        second = game.until("verdict")
    assert plain_words(first["continuation"]) == plain_words(TEXTS["story-gatto"])
    assert (second["player"], second["verdict"], second["pieces"]) == ("Nicola", "pass", ["verbatim"])


@pytest.mark.long
def test_continua_holds_only_the_tellers_words_though_a_third_voice_keeps_interrupting(room, tmp_path):
    names = ["farfalla", "valigia", "drago", "pinguino", "torta", "gufo", "treno", "leone", "robot", "polpo"]
    (deck := tmp_path / "deck.csv").write_text("nome,colore\n" + "".join(f"{name},blu\n" for name in names))

    def is_dealt_to_tellers(seed):
        state, _ = Continua.start(Setup("continua", (Player("x"),) * 2, seed, read_deck(deck)).deal(0))
        annas = {card.name for card in state.hands[0]}
        return annas >= set(names[:2]) and annas.isdisjoint(names[2:4])

    turns = [
        ["anna-1"],
        ["luca-1a", 0.4, "luca-1b"],
        ["anna-2a", 0.4, "heckler-1", 0.4, "anna-2b", 0.4, "heckler-2"],
        ["heckler-3", 2.5, "luca-2", 0.4, "heckler-1"],
    ]
    options = "--players", "Anna,Luca", "--deck", deck, "--seed", next(filter(is_dealt_to_tellers, count()))
    with running("play", "continua", *options, "--open-hands", *QUICK, env=room.env) as game:
        for turn in turns:
            game.until("listening")
            room.speak(joined(*turn))
            game.until("turn")
    story = read_game(find_saved_game(None), GAMES)[1].now.state.story
    told = [" ".join(TEXTS[part] for part in turn if str(part).startswith(("anna", "luca"))) for turn in turns]
    errors = [
        Levenshtein.distance(plain_words(one.text), plain_words(text)) for one, text in zip(story, told, strict=True)
    ]
    assert max(errors) <= 1, str(
        [one.text for one in story]
    )  # the recogniser may slip; the shortest remark has six words


@pytest.mark.parametrize("room", [0.8], indirect=True)
@pytest.mark.long
def test_with_a_lagging_loudspeaker_it_does_not_answer_itself_and_can_be_interrupted(room):
    with ricorda(room) as game:
        game.until("listening")
        game.type("regole")
        game.until("say", "obiezione")
        time.sleep(4)
        room.speak(sound("enough"))
        game.until("listening")
        room.speak(sound("story-gatto"))
        game.until("verdict")
    assert [plain_words(text) for text in named(game.events, "heard", "text")] == [plain_words(TEXTS["story-gatto"])]
    assert "Volete smettere" not in said(game.events)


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


@pytest.mark.alone
def test_pizza_is_won_during_the_cards_name_by_the_first_of_two_voices(room, tmp_path):
    (deck := tmp_path / "deck.csv").write_text(
        "nome,colore\npizza,blu\nocchiali,blu\nbalena,blu\ntreno,blu\nleone,giallo\ncorona,giallo"
    )

    def held(seed):
        state, _ = Pizza.start(Setup("pizza", (Player("x"),) * 3, seed, read_deck(deck)).deal(0))
        return [hand[0].name for hand in state.hands[:2]] + [state.centre[0].name]

    seed = next(seed for seed in count() if held(seed) == ["balena", "occhiali", "pizza"])
    options = "--players", "Anna,Luca,Sara", "--deck", deck, "--seed", seed, "--referee", "auto", "--open-hands"
    with running("play", "pizza", *options, "--web", *QUICK, env=room.env) as game, ExitStack() as game.sockets:
        game.address, _, key = game.until("web")["url"].partition("#table=")
        table = socket_to(game, key)
        # Loading can starve the loudspeaker, and the cancellers then learn afresh. Once a word is heard, it is over.
        game.type("pausa")
        game.until("say", "pausa")
        game.until("listening")
        room.speak(sound("annas-turn"))
        game.until("understood")
        game.type("riprendi")
        game.until("say", "Pizza!")
        # The buttons come as the name begins to sound, however long a busy machine takes over that.
        state_where(table, lambda state: state["prompt"]["choices"])
        room.speak(overlapped("occhiali", "balena", 0.6))
        assert game.until("say", " lancia ")["text"] == "Luca lancia la carta occhiali.", game.events[-9:]
        assert game.until("say", " prende ")["text"].startswith("Luca")


@pytest.mark.long
def test_an_annaotto_ending_with_every_kind_of_call(room):
    rigged = [sys.executable, "-m", "tests.support.annaotto"]
    with running("play", "annaotto", "--players", "Anna,Luca", *QUICK, command=rigged, env=room.env) as game:
        for turn, answer in [
            (joined("luna-rossa", 1.3, "anna"), "Anna chiama Anna"),
            (sound("luna-verde"), "Luca: luna verde"),
            (sound("annas-turn"), "Tocca ad Anna"),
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


@pytest.mark.long
def test_doctor_checks_the_devices_and_tries_the_model(room):
    with running("doctor", "--engine", "parakeet", env=room.env) as doctor:
        checks = {check["check"]: check["ok"] for check in doctor.rest()}
    assert checks == {
        "microphone": False,
        "voice": True,
        "loudspeaker": True,
        "echo": True,
        "parakeet-tdt-0.6b-v3": True,
        "log": True,
    }  # nothing but zeros


@pytest.mark.long
def test_the_page_shows_that_it_hears_and_what_and_turns_the_pictures_with_the_voice(room, chromium):
    shelved(*numbered("a"))
    players = "--players", "Anna,Luca", "--seed", 1, "--open-hands"
    with running("play", "continua", *players, "--web", *QUICK, env=room.env) as game:
        table = open_page(chromium, game.until("web")["url"], TV)
        game.until("listening")
        expect(table.locator("#ear")).to_contain_text("Ti ascolto")
        room.speak(sound("story-gatto"))
        expect(table.locator("#story")).to_contain_text("molto pigro")
        frames = list(map(json.loads, table.traffic))
        assert max(frame.get("level", 0) for frame in frames) >= 0.3
        assert any("gatto" in frame["heard"]["text"] for frame in frames if "heard" in frame)
        assert violations(table) == []
        game.type("la storia di ieri")
        expect(table.locator("#reading")).to_contain_text("2 di 10")
        assert state_of(table)["reading"]["at"] in (1, 2)
