"""Renders one sentence to a file with pyttsx3, then exits. Run by `system_voice.py`, which explains why."""

import json
import re
import sys
import threading
from typing import Any

NO_SUCH_VOICE = 3


def speaks(voice: Any, language: str) -> bool:
    codes = [code.decode(errors="ignore") if isinstance(code, bytes) else str(code) for code in voice.languages]
    return any(re.match(rf"\W*{language}(?![a-z])", code.lower()) for code in codes)


def main(language: str) -> int:
    import pyttsx3

    engine = pyttsx3.init()
    voices = [voice for voice in engine.getProperty("voices") if speaks(voice, language)]
    if not voices:
        return NO_SUCH_VOICE
    engine.setProperty("voice", min(voices, key=lambda voice: len(voice.id)).id)
    if not (line := sys.stdin.readline()):
        return 0
    request, finished = json.loads(line), threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    engine.setProperty("rate", request["rate"])
    engine.save_to_file(request["text"], request["file"])
    engine.runAndWait()
    # On Linux runAndWait returns before the file is written.
    if sys.platform == "linux":
        finished.wait(30)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
