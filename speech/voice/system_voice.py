"""The operating system's voice, through pyttsx3.

A reused pyttsx3 engine drops sentences or hangs, differently on each system, so every sentence gets a process of its
own with a time limit. The next process is started ahead, so that it is ready when it is needed.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import psutil

from speech.audio import VOICE_RATE, Samples
from speech.audio.files import read_audio
from speech.errors import SpeechError
from speech.voice import pyttsx3_process

TIME_LIMIT_S = 8.0
_FOLDER = "cantastorie-voice"
_MARKUP = re.compile(r"[<>\[\]«»\x00-\x1f]")  # system voices take some of these for commands


def remove_abandoned_renderings() -> None:
    """A kill leaves the sentence that was being rendered, which may be a patient's own."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_FOLDER}-[0-9]*-*"):
        if not psutil.pid_exists(int(folder.name.split("-")[2])):
            shutil.rmtree(folder, ignore_errors=True)


class SystemVoice:
    def __init__(self, language: str, command: list[str] | None = None, time_limit_s: float = TIME_LIMIT_S) -> None:
        self._language, self._time_limit_s = language, time_limit_s
        self._command = command or [sys.executable, "-P", pyttsx3_process.__file__, language]
        self._ready = self._start()

    def render(self, text: str, words_per_minute: int) -> Samples:
        process = self._ready
        with tempfile.TemporaryDirectory(prefix=f"{_FOLDER}-{os.getpid()}-") as folder:
            file = Path(folder, "speech.wav")
            request = {"text": _MARKUP.sub(" ", text), "rate": words_per_minute, "file": str(file)}
            try:
                process.communicate(json.dumps(request).encode() + b"\n", timeout=self._time_limit_s + len(text) / 200)
            except subprocess.TimeoutExpired:
                process.kill()
                process.communicate()
                raise SpeechError("voice_hung") from None
            finally:
                self._ready = self._start()
            if process.returncode == pyttsx3_process.NO_SUCH_VOICE:
                raise SpeechError("no_voice", language=self._language)
            try:
                samples = read_audio(file, VOICE_RATE)
            except SpeechError as error:
                raise SpeechError("voice_failed") from error
        if not len(samples):
            raise SpeechError("voice_failed")
        # Without its closing silence, the end of playback is the end of the voice.
        return samples[: np.flatnonzero(np.abs(samples) > 0.004).max(initial=0) + 1]

    def close(self) -> None:
        self._ready.kill()
        self._ready.communicate()

    def _start(self) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            self._command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
