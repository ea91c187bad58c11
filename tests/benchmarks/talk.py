"""What is made of everyday talk, typed, by the `understood` events. Never fit on these cases.

A development set's name, such as `it`, shows its mistakes. Those on English and the held-out sets are best left
unseen. The argument `spoken` puts half of a held-out set through a synthetic voice and Parakeet.
"""

import os
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle

from companion.decks.reading import default_deck
from companion.devices.provisioning.engine_table import ENGINES
from companion.language.context import Context
from companion.language.interpret import Interpreter
from companion.prompts import Dictate
from companion.prompts.question import Question
from companion.prompts.replies import Leaving
from companion.prompts.wanted import CardOrPiece
from companion.table.evening import play_evening
from companion.table.seating import seated
from companion.wording import Wording
from models.catalogue import model_for
from models.store import Store
from models.training.recitations import read_cases
from speech.audio import silence
from speech.language.language import language
from speech.recognition.utterance import Expectation, hear_recording
from tests.benchmarks import CASES
from tests.benchmarks.speakers import synthesised
from tests.support.table import Sitting, setup_of

TOLD = {
    "it": [
        "c'era una principessa sul tetto",
        "e un fulmine le brucia il cappello",
        "e poi arriva un gufo",
        "gioco il cactus",
    ],
    "en": [
        "there was a princess on the roof",
        "and lightning burns her hat",
        "and then an owl comes",
        "I play the cactus",
    ],
}
SETS = ("it", "it-regional", "it-halting", "it-held-out", "it-regional-held-out", "en")
CHANGES_PLAY = {"story", "card", "game", "players", "give_up", "accept", "undo", "quit", "leave"}


def situations(lang):
    """Each is a game, its players, its seed, and what has been said before."""
    first, second, third, choice = TOLD[lang]
    three, story = ["Marta", "Paolo", "Irene"], [first, f"{first} {second}"]
    return {
        "game": ("", [], 12, []),
        "names": ("poker", [], 12, []),
        "recite": ("ricorda", three, 12, story),
        "objection": ("ricorda", three, 12, [*story, f"{first} {third}"]),
        "choose": ("continua", three[:2], 12, []),
        "tell": ("continua", three[:2], 12, [choice]),
    }


def understood(said, situation, lang):
    game, names, seed, before = situation
    sitting = Sitting([*before, said], lang=lang)
    draft = setup_of(game, seated(names, 0, sitting.dialogue.wording), seed, default_deck(lang), lang=lang)
    with tempfile.TemporaryDirectory() as os.environ["CANTASTORIE_HOME"], suppress(Leaving):
        play_evening(sitting.dialogue, draft)
    return next((event for event in sitting.all("understood") if event["text"] == said), {"as": "no event"})


def figures(cases, situations, lang, show=lambda *_: None):
    right, harmful, lost = 0, 0, 0
    for case in cases:
        found = understood(case["said"], situations[case["situation"]], lang)
        details = [
            str(found.get(key)).lower() == str(case[key]).lower() for key in ("card", "game", "players") if key in case
        ]
        is_right = found["as"] in case["as"] and all(details)
        right, harmful = right + is_right, harmful + (not is_right and found["as"] in CHANGES_PLAY)
        lost += case["as"] == ["story"] and found["as"] not in ("story", "unclear")
        if not is_right:
            show(case, found)
    stories = sum(case["as"] == ["story"] for case in cases)
    return {
        "right": 100 * right / len(cases),
        "harmful": 100 * harmful / len(cases),
        "story_lost": 100 * lost / stories,
    }


def slowest_ms(cases, lang):
    """To read one utterance in the middle of a game, once the models are loaded."""
    wanted = CardOrPiece(default_deck(lang), default_deck(lang).cards[:5])
    interpreter, times = Interpreter(Context(Question(1, Dictate(wanted=wanted)), Wording(lang))), []
    for case in cases:
        began = time.perf_counter()
        interpreter.of_line(case["said"], 0, is_by_hand=False)
        times.append(1000 * (time.perf_counter() - began))
    return sorted(times)[len(times) // 2], max(times)


def through_parakeet(cases):
    """The same cases as Festival's two Italian voices say them in turn, and as Parakeet then writes them."""
    italian = language("it")
    parakeet = ENGINES["parakeet"].load(Store().fetch(model_for("parakeet", "it")), italian)
    for case, voice in zip(cases, cycle(["lp_diphone", "pc_diphone"])):
        (clip,) = synthesised([case["said"].encode("latin-1", "ignore").decode("latin-1")], "it", voice)
        heard = hear_recording(parakeet, italian, Expectation((), dictate=True), [silence(0.5), clip, silence(0.5)])
        yield case | {"said": heard.text or "…"}


def rounded(found):
    return {figure: round(value, 1) for figure, value in found.items()}


if __name__ == "__main__":
    if "spoken" in sys.argv:
        cases = read_cases(CASES / "talk-it-held-out.jsonl")[::2]
        for name, each in (("typed", cases), ("spoken", list(through_parakeet(cases)))):
            print(name, len(each), rounded(figures(each, situations("it"), "it")))
        sys.exit()
    for name in SETS:
        cases, code = read_cases(CASES / f"talk-{name}.jsonl"), name[:2]
        found = figures(cases, situations(code), code, print if name in sys.argv[1:] else lambda *_: None)
        print(name, len(cases), rounded(found))
        print("{:.1f} ms an utterance, {:.1f} at most".format(*slowest_ms(cases, code)))
