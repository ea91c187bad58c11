import sys
import threading
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import soxr
from huggingface_hub import hf_hub_download

from speech.audio import RATE
from speech.engines.whisper import WhisperRecogniser
from speech.errors import SpeechError
from speech.language.language import language
from speech.voice import VOICE_RATE
from speech.voice.piper_voice import PiperVoice
from speech.voice.speaker import Speaker
from speech.voice.system_voice import SystemVoice
from tests.support.clips import encoded, sound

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


def test_every_sentence_is_spoken_in_order_and_the_rate_is_heeded():
    seconds, errors = spoken(SystemVoice("it"), SENTENCES)
    assert (len(seconds), seconds, errors) == (3, sorted(seconds), [])
    assert spoken(SystemVoice("it"), SENTENCES[-1:], rate=300)[0][0] < 0.7 * seconds[-1]


def test_a_hang_times_out_and_an_aiff_named_wav_is_read(tmp_path):
    aiff = encoded(tmp_path / "voice.aiff", sound("pizza"), "pcm_s16be")
    voice = faulty_voice(f"time.sleep(60 * (request['text'] == 'hang')); shutil.copy({str(aiff)!r}, request['file'])")
    played, errors = spoken(voice, ["hang", "next"])
    assert (len(played), errors) == (1, ["voice_hung"])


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


def test_a_missing_piper_voice_is_an_error(tmp_path):
    with pytest.raises(SpeechError, match="voice_unloadable"):
        PiperVoice(tmp_path / "none.onnx")


@pytest.mark.slow
def test_piper_speaks_intelligibly(whisper_folder):
    files = (f"en/en_US/ljspeech/medium/en_US-ljspeech-medium.{suffix}" for suffix in ("onnx.json", "onnx"))
    *_, file = (hf_hub_download("rhasspy/piper-voices", name) for name in files)
    voice = PiperVoice(Path(file))
    samples = voice.render("The dragon found an umbrella.", 165)
    heard = WhisperRecogniser(whisper_folder, language("en")).transcribe(soxr.resample(samples, VOICE_RATE, RATE), "")
    assert "umbrella" in heard.lower()
    assert len(voice.render("The dragon found an umbrella.", 300)) < 0.8 * len(samples)
