"""Makes the recordings that Parakeet hears before every clip, so that it stays in the table's language.

python -m tests.benchmarks.make_carriers

Each is a synthetic sentence and a few lone words, in a simulated room: a dry carrier helps less with a word that
echoes. The words are in no deck and no command, so that the carrier favours no call.
"""

import numpy as np

from speech.audio import RATE, silence
from speech.recognition.engines.parakeet import carrier_file
from tests.benchmarks.speakers import synthesised
from tests.support.clips import encoded
from tests.support.echoes import across_a_room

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

if __name__ == "__main__":
    for code, script in SCRIPTS.items():
        clips = [synthesised([text], code, voice)[0] for voice, text in script]
        dry = np.concatenate([part for clip in clips for part in (clip / np.abs(clip).max(), silence(0.4))])
        encoded(carrier_file(code), across_a_room(dry, noise_db=-18), "libopus", RATE)
