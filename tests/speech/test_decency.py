"""No slur or obscenity comes out of a recogniser, and nothing else is touched."""

import shutil
import subprocess

import pytest

from companion.decks.reading import default_deck
from speech.audio.files import read_audio
from speech.detection.phrases import PhraseBegan, PhraseEnded
from speech.language.decency import offensive_words
from speech.language.language import language
from speech.recognition.engines.vosk import VoskRecogniser
from speech.recognition.protocol import Phrase
from speech.recognition.transcript import made_decent
from speech.recognition.utterance import Expectation, UtteranceBuilder, hear_recording
from tests.support.vosk_models import tones


def written(code, text, spared=()):
    words = [Phrase(word, place, place + 1, 0.9) for place, word in enumerate(text.split())]
    timed, bare = (made_decent(p, language(code), spared) for p in (Phrase.of(words, 0, 9), Phrase(text, 0, 9)))
    assert timed.text == bare.text == " ".join(word.text for word in timed.words)
    return timed.text


@pytest.mark.parametrize(
    ("code", "heard", "text"),
    [
        ("it", "Il gatto negro, e la notte negra.", "Il gatto nero, e la notte nera."),
        ("it", "Negri come il carbone", "Neri come il carbone"),
        ("it", "per cazzo trovò l'oro", "per caso trovò l'oro"),
        ("en", "She can cunt to ten!", "She can count to ten!"),
        ("en", "you motherfuckers", "you …"),
    ],
)
def test_a_near_word_takes_its_place(code, heard, text):
    assert written(code, heard) == text


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("it", "Il cavallo di Troia va in Montenegro con un finocchio, una scopa, una sega e dei fichi"),
        ("it", "Il porco dà un cazzotto al cuculo nella culla, con la cazzuola del pompiere: che figura magnifica"),
        ("en", "The cockerel and the pussy cat read Moby Dick in Scunthorpe, with shiitake and a spicy cocktail"),
    ],
)
def test_innocent_words_stay(code, text):
    assert written(code, text) == text


@pytest.mark.parametrize("code", ["it", "en"])
def test_no_card_of_ours_is_touched(code):
    names = " ".join(name for picture in default_deck(code).pictures for name in picture.names)
    assert offensive_words(language(code), names) == []


def test_a_tables_own_card_stays_and_is_preferred():
    assert written("en", "the cock sings", {"cock"}) == "the cock sings"
    assert written("en", "the dick swims", {"duck"}) == "the duck swims"


@pytest.mark.parametrize(
    ("expectation", "text"),
    [
        (Expectation(), "nero"),
        (Expectation(("passo",), dictate=False), "nero"),
        (Expectation(own_words=frozenset({"Negro"})), "negro"),
    ],
)
def test_vosk(tone_model, tmp_path, expectation, text):
    words = shutil.copytree(tone_model, tmp_path / "model") / "graph/words.txt"
    words.write_text(words.read_text("utf-8").replace("gatto", "negro"), "utf-8")
    builder = UtteranceBuilder(VoskRecogniser(tmp_path / "model", language("it")), language("it"), expectation)
    for part in (PhraseBegan(0), tones("gatto"), PhraseEnded(0.9)):
        builder.take(part)
    assert builder.utterance().text == text


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["parakeet", "whisper"])
def test_the_other_engines(request, tmp_path, engine):
    command = ["espeak-ng", "-v", "it", "-s", "140", "-w", path := tmp_path / "a.wav"]
    subprocess.run([*command, "Questa è una giornata di merda, disse il gatto."], check=True)

    def heard(expectation):
        return hear_recording(request.getfixturevalue(engine), language("it"), expectation, [read_audio(path)]).text

    assert "merda" in heard(Expectation(own_words=frozenset({"merda"})))
    assert "merda" not in (text := heard(Expectation()))
    assert "disse il gatto" in text
