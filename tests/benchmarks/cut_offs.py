"""How often a teller is cut off in mid-turn, and how long one who has finished waits. The pauses are simulated.

python -m tests.benchmarks.cut_offs
"""

from dataclasses import dataclass, replace
from random import Random
from statistics import median

from companion.language.wanted.stories import RetellingReader
from companion.prompts.wanted import Retelling
from models.training.recitations import read_cases
from speech.language.language import language
from speech.listening.turn_ending import Closure, Lull, PatientEnding
from tests.benchmarks import CASES

WORD_S, TURNS_EACH, EVENINGS = 0.36, 4, 5
SHORTEST_PAUSE_S = 0.25  # the phrase cutter notices none shorter


@dataclass(frozen=True)
class Teller:
    pauses_per_word: float  # three times as many after a comma or a full stop, and twice as many in the new piece
    usual_pause_s: float  # the median of a log-normal spread
    spread: float = 0.6


TELLERS = {"brisk": Teller(0.05, 0.35, 0.4), "ordinary": Teller(0.1, 0.55), "hesitant": Teller(0.25, 0.9)}


class FixedEnding(PatientEnding):
    """For comparison: it never closes sooner, and learns only from turns that are over."""

    def silence_for(self, lull):
        closure = Closure.COMPLETE if lull.closure is Closure.SETTLED else lull.closure
        return super().silence_for(replace(lull, closure=closure, voiced=()))


def spoken(case, teller, chance):
    """At each pause: how the words stand, the voiced stretches so far, and how long it lasts."""
    story = tuple((piece["text"], piece["card"]) for piece in case["story"])
    reader = RetellingReader(Retelling(story, case["new_card"], (case["new_card"],)), language("it"))
    words, voiced, start, time = case["said"].split(), [], 0.0, 0.0
    for count, word in enumerate(words, 1):
        time += WORD_S
        is_new = len(words) - count < len(case["continuation"].split())
        likelihood = teller.pauses_per_word * (3 if word[-1] in ",." else 1) * (2 if is_new else 1)
        pause = teller.usual_pause_s * chance.lognormvariate(0, teller.spread)
        if count == len(words) or (chance.random() < likelihood and pause >= SHORTEST_PAUSE_S):
            voiced.append((start, time))
            yield reader.closure(" ".join(words[:count])), tuple(voiced), pause
            start = time = time + pause


def figures(ending_kind, turns):
    cut, waits = 0, []
    for number, (*pauses, (closure, voiced, _)) in enumerate(turns):
        if number % TURNS_EACH == 0:
            ending = ending_kind()
        cut += any(ending.silence_for(Lull(how, 1, "teller", so_far)) < pause for how, so_far, pause in pauses)
        waits.append(ending.silence_for(Lull(closure, 1, "teller", voiced)))
        ending.learn("teller", voiced, was_cut_off=False)
    return {"turns": len(turns), "cut_off": round(100 * cut / len(turns), 1), "silence_s": round(median(waits), 2)}


if __name__ == "__main__":
    cases = [case for case in read_cases(CASES / "recall-held-out.jsonl") if case["verdict"] == "pass"]
    for name, teller in TELLERS.items():
        chance = Random(0)
        turns = [list(spoken(case, teller, chance)) for _ in range(EVENINGS) for case in cases]
        print(name, "fixed:", figures(FixedEnding, turns), "own:", figures(PatientEnding, turns))
