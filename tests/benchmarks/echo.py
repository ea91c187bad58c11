"""Listening while speaking, in a simulated room with a laptop's loudspeaker. Arguments: sounds that are no speech."""

import sys
import time
from contextlib import closing
from itertools import cycle
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import soxr
from rapidfuzz.distance import Levenshtein

from companion.devices.provisioning.voices import open_voice
from companion.games import GAMES
from companion.settings import Settings
from companion.wording import Wording
from models.catalogue import model_for, voice_for
from models.store import Store
from models.training.rooms import across_a_room
from speech.audio import RATE, VOICE_RATE, silence
from speech.audio.files import read_audio
from speech.audio.loudspeaker import BUFFER_S, CHUNK_S
from speech.language.language import language
from speech.recognition.engines.parakeet import ParakeetRecogniser
from speech.voice.piper_voice import PiperVoice
from speech.voice.sentences import sentences_of
from speech.voice.speaker import BEFORE_FIRST_SOUND_S, Speaker
from tests.support.clips import TEXTS, joined, sound
from tests.support.duplex import at_level, listened

SENTENCES = [name for name, text in TEXTS.items() if len(text.split()) > 5]


def voices():
    model = voice_for("en")
    return {
        "espeak-ng": (open_voice(Settings(voice="system")), "it"),
        "Piper": (PiperVoice(Store().fetch(model) / f"{model.name}.onnx"), "en"),
    }


def own_speech(voice, lang, seconds):
    wording = Wording(lang)
    lines = [line for game in GAMES.values() for line in sentences_of(wording.section(game.section)["rules"])]
    parts, rendered = [], cycle([soxr.resample(voice.render(line, 165), VOICE_RATE, RATE) for line in lines])
    while sum(map(len, parts)) < seconds * RATE:
        parts += [next(rendered), silence(0.15)]
    return np.concatenate(parts)


def interrupted_starts(recogniser, speech, echo_db):
    """With no echo level, the voice is silent."""
    errors, words, delays, italian = 0, 0, [], language("it")
    for number, name in enumerate(SENTENCES):
        start, player = 12 + 0.37 * number, at_level(across_a_room(sound(name), noise_db=-40, seed=number))
        voice = silence(1) if echo_db is None else speech[number * 7 * RATE :][: round(start + 3) * RATE]
        outcome = listened(recogniser, voice, joined(start, player), echo_db or 0)
        onset = start + np.flatnonzero(np.abs(player) > np.abs(player).max() / 10)[0] / RATE
        delays.append(min(outcome.interruptions, default=np.inf) + CHUNK_S + BUFFER_S - onset)
        said = italian.plain_words(TEXTS[name])
        errors, words = errors + Levenshtein.distance(said, italian.plain_words(outcome.text)), words + len(said)
    return 100 * errors / words, delays


def seconds_to_sound(voice, line):
    played = []
    output = SimpleNamespace(play=lambda *_: played.append(time.monotonic()), drain=time.monotonic)
    with closing(Speaker(SimpleNamespace(render=voice.render, close=list), output, 165, print)) as speaker:
        began = time.monotonic()
        speaker.say(line)
    return played[0] - began + BEFORE_FIRST_SOUND_S + BUFFER_S


def main(noises):
    recogniser = ParakeetRecogniser(Store().fetch(model_for("parakeet", "it")), language("it"))
    print(f"Quiet start, {len(SENTENCES)} sentences: {interrupted_starts(recogniser, None, None)[0]:.1f}% word errors")
    for name, (voice, lang) in voices().items():
        speech, wording = own_speech(voice, lang, 600), Wording(lang)
        lines = [wording.line("ricorda.card", name=who, card=card) for who in ("Ugo", "Lia") for card in "ABC"]
        print(f"{name}: sound at most {max(seconds_to_sound(voice, line) for line in lines):.2f} s after a new line")
        for echo_db in (0, 10):
            false = listened(recogniser, speech, silence(1), echo_db, stops=False).interruptions
            errors, delays = interrupted_starts(recogniser, speech, echo_db)
            stopped = [
                path.name
                for path in noises
                if listened(
                    recogniser, speech[: 16 * RATE], joined(12, at_level(read_audio(path))), echo_db
                ).interruptions
            ]
            print(
                f"{name}, echo +{echo_db} dB: {len(false)} false interruptions in ten minutes {false[:5]};",
                f"stops after {np.median(delays):.2f} s, all of them {np.round(sorted(delays), 1)};",
                f"{errors:.1f}% word errors;",
                f"stopped by {len(stopped)} of {len(noises)} other sounds {stopped}",
            )
        voice.close()


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
