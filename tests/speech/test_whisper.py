"""Real recognition, of synthetic speech."""

import numpy as np
import pytest

from speech.audio import RATE, silence
from speech.language.language import language
from speech.utterance import Expectation, hear_recording
from tests.support.clips import TEXTS, joined, overlapped, sound

pytestmark = pytest.mark.slow
ITALIAN = language("it")
CARDS = ("pizza", "occhiali", "balena", "treno", "leone", "corona", "castello", "caramella")


def heard(whisper, samples, **expected):
    return hear_recording(whisper, ITALIAN, Expectation(**expected), [samples.astype(np.float32)])


def called(whisper, samples, vocabulary=CARDS):
    return [call.phrase for call in heard(whisper, samples, vocabulary=vocabulary, dictate=False, race=True).calls]


@pytest.mark.parametrize("gain", [1, 0.01, 20], ids=["ordinary", "very quiet", "clipped"])
def test_a_sentence_is_written_out_at_any_level(whisper, gain):
    text = heard(whisper, (sound("story-tamburo") * gain).clip(-1, 1)).text
    assert ITALIAN.sound_of(text) == ITALIAN.sound_of(TEXTS["story-tamburo"])


def test_silence_and_noise_give_neither_hints_nor_subtitle_credits(whisper):
    for samples in (silence(4), np.random.default_rng(0).normal(0, 0.05, 4 * RATE)):
        utterance = heard(whisper, samples, vocabulary=CARDS, hints=CARDS)
        assert (utterance.text, utterance.calls) == ("", ())
    assert (
        whisper.without_phantoms("Un gatto dormiva. Sottotitoli creati dalla comunità Amara.org") == "Un gatto dormiva."
    )


@pytest.mark.parametrize("name", ["pizza", "occhiali", "balena", "treno", "corona"])
def test_a_called_name_is_spotted(whisper, name):
    assert called(whisper, sound(name)) == [name]


@pytest.mark.parametrize("name", ["cammello", "pizza-in-a-sentence", "passo"])
def test_a_near_miss_or_a_name_in_a_sentence_is_not(whisper, name):
    assert called(whisper, sound(name)) == []


@pytest.mark.parametrize(
    ("name", "calls"), [("anna", ["anna"]), ("otto", ["otto"]), ("panna", []), ("annas-turn", []), ("eight-cards", [])]
)
def test_calls(whisper, name, calls):
    assert called(whisper, sound(name), ("anna", "otto", "tutti")) == calls


@pytest.mark.parametrize("gap", [0.45, 0.8])
def test_the_first_of_two_voices_comes_first(whisper, gap):
    assert called(whisper, overlapped("occhiali", "balena", gap))[0] == "occhiali"
    assert called(whisper, overlapped("balena", "treno", gap))[0] == "balena"


def test_a_call_is_timed_from_the_audio(whisper):
    (call,) = heard(whisper, joined(2, "pizza"), vocabulary=CARDS, dictate=False).calls
    assert call.start == pytest.approx(2.25, abs=0.2)
