"""Makes the recordings that Parakeet hears before every clip, so that it stays in the table's language.

Each is a synthetic sentence and a few lone words, in a simulated room: a dry carrier helps less with a word that
echoes. The words are in no deck and no command, so that the carrier favours no call.
"""

import av
import numpy as np

from models.training.kokoro import spoken
from models.training.rooms import across_a_room
from speech.audio import RATE, silence
from speech.recognition.engines.parakeet import carrier_file

SCRIPTS = {
    "it": [
        ("if_sara", "Quando giro la carta, guardate bene la figura e dite subito come si chiama."),
        ("im_nicola", "Finestra!"),
        ("if_sara", "Bicchiere!"),
        ("im_nicola", "Giardino!"),
    ],
    "en": [
        ("af_heart", "When I turn the card over, look at the picture and call out its name."),
        ("am_michael", "Window!"),
        ("af_heart", "Pocket!"),
        ("am_michael", "Garden!"),
    ],
}


def make() -> None:
    for code, script in SCRIPTS.items():
        clips = [spoken([text], code, voice)[0] for voice, text in script]
        dry = np.concatenate([part for clip in clips for part in (clip / np.abs(clip).max(), silence(0.4))])
        frame = av.AudioFrame.from_ndarray(across_a_room(dry, noise_db=-18)[None], format="flt", layout="mono")
        frame.sample_rate = RATE
        with av.open(str(carrier_file(code)), "w") as container:
            stream = container.add_stream("libopus", rate=RATE, layout="mono")
            container.mux([*stream.encode(frame), *stream.encode(None)])
