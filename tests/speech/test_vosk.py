"""The Vosk adapter against the real library."""

import json
import os
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from models.catalogue import model_for
from models.store import Store
from speech.audio import RATE, silence
from speech.errors import SpeechError
from speech.language.language import language
from speech.recognition.engines.vosk import VoskRecogniser
from speech.recognition.spotting import Spotter
from speech.recognition.utterance import Expectation, hear_recording
from tests.support.clips import saved
from tests.support.program import named, records, running
from tests.support.room import virtual_room
from tests.support.systems import not_on_windows
from tests.support.vosk_models import korean, tones

ITALIAN = language("it")


@pytest.fixture(scope="module")
def vosk(tone_model):
    return VoskRecogniser(tone_model, ITALIAN)


def texts(words):
    return [word.text for word in words]


def test_words_come_with_their_times(vosk):
    words = vosk.hear(tones("gatto", "più")).freely()
    assert texts(words) == ["gatto", "più"]
    assert [word.start for word in words] == pytest.approx([0.4, 0.9], abs=0.06)


def test_dictated_words_are_timed_on_the_callers_clock_with_their_confidence(vosk):
    dictation = vosk.dictation()
    for start in (10, 20):
        dictation.begin(start)
        for block in np.split(tones("gatto", "passo"), [round(0.4 * RATE)]):
            dictation.feed(block)
        dictation.end(start + 1)
    words = [word for phrase in dictation.phrases() for word in phrase.words]
    assert [word.start for word in words] == pytest.approx([10, 10.5, 20, 20.5], abs=0.1)
    assert all(0.5 < word.confidence <= 1 for word in words)


@pytest.mark.parametrize(
    ("known", "grammar"),
    [
        ("non ce l'ho perché [unk]", ["non ce l'ho", "perché", "[unk]"]),
        ("non ce l' ho perchè <UNK>", ["non ce l' ho", "perchè", "<UNK>"]),
        ("non ce l ho perche", ["non ce l ho", "perche"]),
    ],
)
def test_a_grammar_is_spelt_as_the_model_spells(tone_model, monkeypatch, known, grammar):
    recogniser, given = VoskRecogniser(tone_model, ITALIAN), []
    recogniser._model = SimpleNamespace(vosk_model_find_word=lambda word: 1 if word in known.split() else -1)
    words = [{"word": word, "start": 0, "end": 1, "conf": 1} for word in ("!SIL", "non", "<UNK>")]
    fake = SimpleNamespace(SetWords=bool, FinalResult=lambda: json.dumps({"result": words}))
    monkeypatch.setattr("vosk.KaldiRecognizer", lambda _, __, text: given.extend(json.loads(text)) or fake)
    assert texts(recogniser.stream(["non ce l’ho", "Perché"]).flush()) == ["non"]
    assert given == grammar


@pytest.mark.parametrize("user", ["Niccolò", "Ștefan", "小明"])
def test_a_model_loads_whatever_the_user_is_called(tone_model, tmp_path, user):
    recogniser = VoskRecogniser(shutil.copytree(tone_model, tmp_path / user / "vosk"), ITALIAN)
    assert recogniser.unknown_words(["gatto", "cane"]) == ["cane"]


def test_an_accented_word_survives_in_a_grammar(vosk):
    assert [call.phrase for call in Spotter(ITALIAN, ["Più", "passo"]).spot(vosk.hear(tones("più"))).calls] == ["Più"]
    assert vosk.hear(tones("più")).prefers("più", ["gatto"])


def test_chatter_is_not_bent_into_a_grammar_word(vosk):
    for chatter in (["gatto"], ["[unk]"], ["gatto", "passo", "gatto", "più"]):
        assert Spotter(ITALIAN, ["passo"]).spot(vosk.hear(tones(*chatter))).calls == []


@pytest.mark.parametrize("grammar", [[], [""], ["?!"], ["astronave"]])
def test_an_empty_grammar_never_reaches_the_library(vosk, grammar):
    stream = vosk.stream(grammar)
    stream.feed(tones("gatto"))
    assert texts(stream.flush()) == ["gatto"]


def test_a_word_that_the_model_lacks_is_named_and_heard_by_its_sound(vosk):
    assert vosk.unknown_words(["gatto", "Gato", "cambia giro"]) == ["gato", "cambia", "giro"]
    assert [call.phrase for call in Spotter(ITALIAN, ["Gato"]).spot(vosk.hear(tones("gatto"))).calls] == ["Gato"]


def test_audio_from_before_a_pause_does_not_come_back_after_it(vosk):
    dictation = vosk.dictation()
    for start, samples in ((10, tones("gatto")[:-4500]), (20, tones("passo"))):
        dictation.begin(start)
        dictation.feed(samples)
        dictation.end(start + 1)
    assert [(phrase.text, phrase.start) for phrase in dictation.phrases()] == [("gatto", 10), ("passo", 20)]


@not_on_windows("the locale is made with glibc's localedef")
def test_words_survive_a_decimal_comma_locale(tone_model, tmp_path):
    subprocess.run(["localedef", "-i", "it_IT", "-f", "UTF-8", tmp_path / "it_IT.UTF-8"], check=True)
    program = f"""
import locale, pathlib
from tests.speech.test_vosk import *
locale.setlocale(locale.LC_ALL, "it_IT.UTF-8")
assert locale.localeconv()["decimal_point"] == ","
print(*texts(VoskRecogniser(pathlib.Path({str(tone_model)!r}), ITALIAN).hear(tones("gatto", "passo")).freely()))
"""
    heard = subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"LOCPATH": str(tmp_path)})
    assert heard.split() == [b"gatto", b"passo"]


def test_a_folder_that_is_no_model_is_an_error(tmp_path):
    with pytest.raises(SpeechError, match="model_unloadable"):
        VoskRecogniser(tmp_path, ITALIAN)


# The last one ends unlike the others: to a judge of Italian, a Korean ending in common is a word recalled.
PIECES = ["고양이가 학교에 가요", "친구를 만났어요", "저녁에 집으로 돌아왔어요", "선물을 받았습니다"]


@pytest.fixture
def korean_installed(korean_model, tmp_path, monkeypatch):
    monkeypatch.setenv("CANTASTORIE_MODELS", str(tmp_path / "models"))
    Store().adopt(korean_model, [model_for("vosk", "it")])


@pytest.mark.slow
def test_a_real_model_without_unk_spots_calls_in_order_and_no_chatter(korean_model, tmp_path):
    vosk, calls = VoskRecogniser(korean_model, ITALIAN), Expectation(("어머니", "아버지", "피자"), dictate=False)
    assert vosk.unknown_words(["[unk]"]) == ["[unk]"]
    race = korean(tmp_path, "아버지", "어머니")
    assert [call.phrase for call in hear_recording(vosk, ITALIAN, calls, [race]).calls] == ["아버지", "어머니"]
    for chatter in (korean(tmp_path, PIECES[0]), silence(2)):
        assert hear_recording(vosk, ITALIAN, calls, [chatter]).calls == ()


@pytest.mark.slow
def test_three_turns_through_vosk_with_a_piece_left_out(korean_installed, tmp_path):
    *first, second = PIECES
    (turns := tmp_path / "turns").mkdir()
    # A few foreign words are rightly not understood, so the first piece is a long one.
    for number, turn in enumerate([first, [*first, second], [second, second]]):
        saved(turns / f"{number}.wav", korean(tmp_path, *turn))
    options = "--players", "Anna,Luca", "--seed", 1, "--referee", "auto", "--engine", "vosk"
    events = records("play", "ricorda", *options, "--mute", "--audio", turns)
    verdicts, faulty = named(events, "verdict", "verdict"), named(events, "verdict", "faulty")
    assert "fail" not in verdicts[:2] and verdicts[2] != "pass" and 0 in faulty[2], json.dumps(
        events, ensure_ascii=False
    )


@pytest.mark.slow
def test_vosk_streams_from_the_microphone_and_names_the_words_it_lacks(korean_installed, tmp_path):
    with (
        virtual_room() as room,
        running(
            "play", "ricorda", "--players", "Anna,Luca", "--seed", 1, "--mute", "--engine", "vosk", env=room.env
        ) as game,
    ):
        game.until("say", "Non so riconoscere bene")
        game.until("listening")
        room.speak(korean(tmp_path, PIECES[-1]))
        # Which words it hears depends on where in a frame the sound begins, and a room leaves that to chance.
        assert re.search("[가-힣]", game.until("understood")["text"])
