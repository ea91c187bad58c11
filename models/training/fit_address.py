"""Fits wording/CODE/learnt/address.npz: what is said to the companion, against the asides and wording/CODE/chatter."""

import numpy as np

from companion.prompts.intents import Intent
from companion.wording import Wording
from models.training.fit_intents import Filler, fit_sentences, recited, written
from models.training.shipped import LANGUAGES, WORDING

STRENGTH = 10


def make() -> None:
    for code in LANGUAGES:
        filler, (pieces, turns) = Filler(code), recited(code)
        examples = [(line, int(intent is not Intent.ASIDE)) for line, intent in [*written(code), *pieces, *turns[::3]]]
        examples += [(way, 1) for ways in Wording(code).section("phrases").values() for way in ways]
        for path in sorted((WORDING / code / "chatter").glob("*.txt")):
            examples += [(line, 0) for line in path.read_text(encoding="utf-8").splitlines()]
        weights = fit_sentences(filler, [example for example in examples if filler.filled(example[0])], STRENGTH)
        np.savez_compressed(WORDING / code / "learnt" / "address.npz", allow_pickle=False, **weights)
