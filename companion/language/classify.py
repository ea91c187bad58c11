"""Decides what an utterance is when it is none of the set phrases: the speech that is wanted, an answer, a request,
an aside, or unclear. The examples give each intent a chance, and the question says which are possible now.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from math import exp
from typing import Any

from companion.language.intents.features import Cast
from companion.language.intents.model import intent_model
from companion.prompts import Answer
from companion.prompts.intents import Intent
from companion.prompts.interpretation import Interpretation, Meaning, Remark
from speech.language.language import Language

OUT_OF_PLACE = -2.0  # added to the log chance of an intent that means nothing now
ANSWERS_FIRST = 1.5  # and to that of an answer to a closed question
LIKELY, CLEAR, SURE = 0.5, 0.8, 0.95
TAKEN_AS_SPEECH = 0.7
WORTH_TRYING = 0.3  # a request that changes nothing, if it cannot have been the wanted speech
MAY_BE_SPEECH = 0.15
WORTH_ASKING = 0.25
# These change the game, so the table is asked first unless they are sure.
GRAVE = frozenset(
    {
        Intent.GIVE_UP,
        Intent.ACCEPT,
        Intent.QUIT,
        Intent.LEAVE,
        Intent.UNDO,
        Intent.REDO,
        Intent.PASS,
        Intent.CHANGE_GAME,
    }
    | {Intent.YES, Intent.NO, Intent.GAME, Intent.FINISHED}
)


@dataclass(frozen=True)
class Classification:
    meaning: Meaning | None  # None for the speech that is wanted
    chance: float = 1.0
    may_be_speech: bool = False
    guess: Answer[Any] | None = None
    is_sure: bool = True  # enough to act on it unasked

    def of(self, words: str) -> Interpretation:
        return Interpretation(
            words,
            self.meaning,
            is_set_phrase=False,
            is_sure=self.is_sure,
            may_be_speech=self.may_be_speech,
            guess=self.guess,
        )


@dataclass(frozen=True)
class Situation:
    language: Language
    cast: Cast
    meanings: Mapping[Intent, Meaning | None]  # of the intents that are in place
    favours: Mapping[Intent, float]  # what the game knows, as log odds
    leans_to_speech: bool = False  # nobody can be asked, so whatever is not clearly something else is the speech


def classify(text: str, situation: Situation) -> Classification:
    chances, grave = _chances(text, situation)
    speech = chances.pop(None, 0.0)
    best = max(chances, key=chances.__getitem__)
    chance = chances[best]
    if speech >= TAKEN_AS_SPEECH or (situation.leans_to_speech and speech > 1 - CLEAR):
        return Classification(None, speech)
    if best is not Remark.UNCLEAR and (chance >= CLEAR or speech < MAY_BE_SPEECH):
        # An answer cannot be taken back, whereas a grave command asks before it acts.
        least = WORTH_TRYING if best not in grave else CLEAR if isinstance(best, Answer) else LIKELY
        if chance >= least:
            return Classification(best, chance, is_sure=chance >= (SURE if best in grave else CLEAR))
    answers = [meaning for meaning in chances if isinstance(meaning, Answer) and meaning.ways]
    answers = [answer for answer in answers if chances[answer] >= WORTH_ASKING]
    return Classification(
        Remark.UNCLEAR, 0.0, speech >= MAY_BE_SPEECH, max(answers, key=chances.__getitem__, default=None)
    )


def _chances(text: str, situation: Situation) -> tuple[dict[Meaning | None, float], set[Meaning | None]]:
    scores = intent_model(situation.language).scores(situation.language.words(text), situation.cast)
    weights: dict[Meaning | None, float] = defaultdict(float)
    for intent, score in scores.items():
        score += situation.favours.get(intent, 0)
        if intent in situation.meanings:
            weights[situation.meanings[intent]] += exp(score)
        elif intent is Intent.ASIDE:
            weights[Remark.ASIDE] += exp(score)
        else:
            weights[Remark.UNCLEAR if intent is Intent.STORY else Remark.ASIDE] += exp(score + OUT_OF_PLACE)
    grave = {meaning for intent, meaning in situation.meanings.items() if intent in GRAVE}
    grave -= {situation.meanings.get(Intent.OBJECT)}  # it can only save a player
    return {meaning: weight / sum(weights.values()) for meaning, weight in weights.items()}, grave
