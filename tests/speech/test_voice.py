import math
import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import onnxruntime
import pytest
import soxr

from models.catalogue import voice_for
from models.store import Store
from speech.audio import RATE, VOICE_RATE
from speech.errors import SpeechError
from speech.language.language import language
from speech.recognition.engines.whisper import WhisperRecogniser
from speech.voice.piper_voice import PiperVoice
from speech.voice.pyttsx3_process import _allow_several_languages, _best, _on_nearest_step
from speech.voice.sentences import sentences_of
from speech.voice.speaker import Speaker
from speech.voice.system_voice import SystemVoice
from tests.support.clips import encoded, sound
from tests.support.systems import not_on_windows, not_under_wine

SENTENCES = ["Sì.", "Tocca a te, con il gabbiano.", "Una storia molto più lunga delle altre due, che non finisce mai."]


def spoken(voice, texts, rate=165):
    played, errors = [], []
    output = SimpleNamespace(play=lambda samples, _: played.append(len(samples) / VOICE_RATE), drain=lambda: 0)
    with closing(Speaker(voice, output, rate, lambda error: errors.append(error.reason))) as speaker:
        for text in texts:
            speaker.say(text)
    return played, errors


def faulty_voice(program):
    request = "import json, shutil, sys, time; request = json.loads(sys.stdin.readline()); "
    return SystemVoice("it", [sys.executable, "-c", request + program], time_limit_s=1)


@not_under_wine("it has no voices")
def test_every_sentence_is_spoken_in_order_and_the_rate_is_heeded():
    seconds, errors = spoken(SystemVoice("it"), SENTENCES)
    assert (len(seconds), seconds, errors) == (3, sorted(seconds), [])
    assert spoken(SystemVoice("it"), SENTENCES[-1:], rate=300)[0][0] < 0.7 * seconds[-1]


def test_on_windows_each_rate_gets_the_nearest_of_the_voices_steps():
    def step_that_pyttsx3_takes(rate):
        return int(math.log(rate / 156.63, 1.11))

    rates = [80, 130, 145, 157, 170, 190, 300]
    assert [step_that_pyttsx3_takes(_on_nearest_step(rate)) for rate in rates] == [-6, -2, -1, 0, 1, 2, 6]


def test_a_hang_times_out_and_an_aiff_named_wav_is_read(tmp_path):
    aiff = encoded(tmp_path / "voice.aiff", sound("pizza"), "pcm_s16be")
    voice = faulty_voice(f"time.sleep(60 * (request['text'] == 'hang')); shutil.copy({str(aiff)!r}, request['file'])")
    played, errors = spoken(voice, ["hang", "next"])
    assert (len(played), errors) == (1, ["voice_hung"])


@not_under_wine("it has no voices")
def test_an_empty_file_and_a_missing_voice_are_reported():
    assert spoken(faulty_voice("open(request['file'], 'w')"), ["ciao"]) == ([], ["voice_failed"])
    assert spoken(SystemVoice("zz"), ["ciao"]) == ([], ["no_voice"])


def test_any_error_in_the_voices_thread_is_reported_and_nobody_waits_for_it():
    voice = SimpleNamespace(render=lambda *_: 1 / 0, close=lambda: None)
    assert spoken(voice, ["uno", "due"]) == ([], ["voice_failed"] * 2)


def test_hushing_drops_what_is_queued():
    started, hushed, still_wanted = threading.Event(), threading.Event(), []

    def play(_, wanted):
        started.set()
        hushed.wait()
        still_wanted.append(wanted())

    voice = SimpleNamespace(render=lambda *_: np.zeros(10, np.float32), close=lambda: None)
    with closing(Speaker(voice, SimpleNamespace(play=play, drain=lambda: 0), 165, print)) as speaker:
        for text in SENTENCES:
            speaker.say(text)
        started.wait()
        speaker.hush()
        hushed.set()
    assert still_wanted == [False]


def test_names_are_said_as_names_and_a_line_goes_by_the_sentence():
    assert sentences_of("Tocca a UGO, EVA e Lia🦄. Spegni la TV! 🎉") == ["Tocca a Ugo, Eva e Lia.", "Spegni la TV!"]


def test_a_sentence_is_rendered_once_and_another_pitch_keeps_its_length():
    rendered = []

    def render(text, rate):
        rendered.append(text)
        return np.zeros(round(VOICE_RATE * 165 / rate), np.float32)

    lengths = []
    output = SimpleNamespace(play=lambda samples, _: lengths.append(len(samples) / VOICE_RATE), drain=lambda: 0)
    with closing(Speaker(SimpleNamespace(render=render, close=list), output, 165, print)) as speaker:
        speaker.prepare("Quasi!")
        speaker.say("Quasi!")
        speaker.say("Un drago.", pitch=1.3)
    assert rendered == ["Quasi!", "Un drago."]
    assert lengths == pytest.approx([1, 1], abs=0.2)


def test_the_best_of_the_systems_voices_is_chosen():
    ids = ["com.apple.eloquence.it-IT.Flo", "com.apple.voice.compact.it-IT.Alice", "com.apple.voice.premium.it-IT.Emma"]
    assert [_best([SimpleNamespace(id=id_) for id_ in ids[:count]]).id for count in (2, 3)] == ids[1:]


def test_a_windows_voice_with_several_languages_does_not_break_the_list():
    class Driver:
        _toVoice = staticmethod(lambda token: int(token.GetAttribute("Language"), 16))

    _allow_several_languages(Driver)
    assert Driver()._toVoice(SimpleNamespace(Id="", GetDescription=str, GetAttribute=lambda _: "409;9")) == 0x409


@not_on_windows("its package has no Piper")
def test_a_missing_piper_voice_is_an_error(tmp_path):
    with pytest.raises(SpeechError, match="voice_unloadable"):
        PiperVoice(tmp_path / "none.onnx")


@pytest.mark.slow
def test_piper_speaks_intelligibly(whisper_folder):
    onnxruntime.set_seed(1)  # Piper draws noise for each sentence, and Whisper mishears a few draws
    model = voice_for("en")
    voice = PiperVoice(Store().fetch(model) / f"{model.name}.onnx")
    samples = voice.render("The dragon found an umbrella.", 165)
    heard = WhisperRecogniser(whisper_folder, language("en")).transcribe(soxr.resample(samples, VOICE_RATE, RATE), "")
    assert "umbrella" in heard.lower()
    assert len(voice.render("The dragon found an umbrella.", 300)) < 0.8 * len(samples)
