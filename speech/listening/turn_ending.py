"""How much silence ends a turn. Speed is never bought by cutting people off."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from typing import Protocol

from speech.language.language import Language, plain


class Closure(Enum):
    """How the words stand at a pause."""

    DECLARED = auto()  # "ho finito", or an answer that is all there is to say
    KEYWORD = auto()  # "pausa" may yet turn out to be the first word of a story
    SETTLED = auto()  # the whole story, then a whole sentence that names its card
    COMPLETE = auto()  # whoever carries on just after a verdict still extends their turn
    LIKELY_COMPLETE = auto()
    HALF_NAMED = auto()  # a card without its colour, or a title that may go on
    LISTING = auto()  # people look round the table between names
    HALF_A_REMARK = auto()
    BROKEN_OFF = auto()  # a list or a move that stops on "e" or "la"
    UNFINISHED = auto()  # a five-second pause to think is ordinary


SILENCE_S = {
    Closure.DECLARED: 0.0,
    Closure.KEYWORD: 0.6,
    Closure.SETTLED: 0.7,
    Closure.COMPLETE: 1.1,
    Closure.LIKELY_COMPLETE: 1.2,
    Closure.HALF_NAMED: 1.4,
    Closure.LISTING: 2.2,
    Closure.HALF_A_REMARK: 3.0,
    Closure.BROKEN_OFF: 4.0,
    Closure.UNFINISHED: 8.0,
}
LAST_CHANCE = 1.55  # times as long
PAUSES_KEPT = 20
SHORTEST_PAUSE_S, LONGEST_PAUSE_S = 0.5, 8.0  # less is a breath, and more is not the same turn
MARGIN, MOST_LEARNT_S = 1.25, 4.0
SHOWS_THEIR_PACE_S = 3.0  # of speech; until then nobody is taken for brisk

Voiced = Sequence[tuple[float, float]]


@dataclass(frozen=True)
class Lull:
    closure: Closure
    patience: float = 1.0
    teller: str | None = None  # of the free speech that it may end
    voiced: Voiced = ()  # of this turn so far
    is_last_chance: bool = False  # they could not carry on afterwards
    unfinished_s: float | None = None  # in place of the usual wait


class TurnEnding(Protocol):
    def silence_for(self, lull: Lull) -> float: ...

    def learn(self, teller: str, voiced: Voiced, was_cut_off: bool) -> None:
        """From a turn that has ended. `was_cut_off` says that it carries on their one before."""


class PatientEnding:
    """Goes by the words, and by the pauses that this teller has been seen to make."""

    def __init__(self) -> None:
        self._pauses: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=PAUSES_KEPT))
        self._spoken_s: defaultdict[str, float] = defaultdict(float)
        self._last_word: dict[str, float] = {}

    def silence_for(self, lull: Lull) -> float:
        if lull.closure is Closure.UNFINISHED and lull.unfinished_s:
            return lull.unfinished_s
        pauses = sorted([*self._pauses[lull.teller], *_pauses_in(lull.voiced)]) if lull.teller else []
        silence = self._after_settled(lull, pauses) if lull.closure is Closure.SETTLED else SILENCE_S[lull.closure]
        silence *= lull.patience * (LAST_CHANCE if lull.is_last_chance else 1)
        # It goes by the second longest, since one proves nothing.
        return max(silence, min(pauses[-2] * MARGIN, MOST_LEARNT_S)) if silence and len(pauses) > 1 else silence

    def learn(self, teller: str, voiced: Voiced, was_cut_off: bool) -> None:
        self._pauses[teller].extend(_pauses_in(voiced))
        if was_cut_off and teller in self._last_word:  # this need not happen twice to be believed
            self._pauses[teller].extend(_pauses_in([(0, self._last_word[teller]), voiced[0]]) * 2)
        self._spoken_s[teller] += _length(voiced)
        self._last_word[teller] = voiced[-1][1]

    def _after_settled(self, lull: Lull, pauses: list[float]) -> float:
        """A single long pause is enough to show that somebody is not brisk."""
        soonest, usual = SILENCE_S[Closure.SETTLED], SILENCE_S[Closure.COMPLETE]
        if not lull.teller or self._spoken_s[lull.teller] + _length(lull.voiced) < SHOWS_THEIR_PACE_S:
            return usual
        return min(max(soonest, MARGIN * max(pauses, default=0)), usual)


def _pauses_in(voiced: Voiced) -> list[float]:
    gaps = (after[0] - before[1] for before, after in pairwise(voiced))
    return [gap for gap in gaps if SHORTEST_PAUSE_S < gap < LONGEST_PAUSE_S]


def _length(voiced: Voiced) -> float:
    return sum(end - start for start, end in voiced)


def hangs(language: Language, text: str) -> bool:
    """Whether the text stops where no sentence can: on "e poi", an article, a filler or a comma."""
    words = language.words(text)
    if not words or text.rstrip().endswith(","):
        return True
    last = words[-1]
    # An accent may be wrong or missing, but it is not ignored: "lì" and "sì" end a sentence where "li" and "si" cannot.
    misspelt = any(word != plain(word) == last.plain for word in language.hanging)
    return last.written in language.hanging or misspelt or last.plain in language.fillers


def closure_of(language: Language, sentence: str, on_topic: bool) -> Closure:
    """`on_topic` says that the sentence has come to its card, which is mostly what it was heading for."""
    if hangs(language, sentence):
        return Closure.UNFINISHED
    words = language.words(sentence)
    only_a_subject = sum(word.plain not in language.function_words for word in words) < 2
    if on_topic:
        return Closure.UNFINISHED if only_a_subject and (words[0].plain,) in language.openers else Closure.COMPLETE
    trails_off = sentence.rstrip().endswith(("...", "…")) or language.is_verb(words[-1].written)
    return Closure.UNFINISHED if only_a_subject or trails_off else Closure.LIKELY_COMPLETE


def is_a_whole_sentence(language: Language, sentence: str, ends_on_topic: bool) -> bool:
    """One that ends on its verb may be heading for an object, and one that opens with its card for a verb."""
    words = [word for word in language.words(sentence) if word.plain not in language.function_words]
    verbs = [language.is_verb(word.written) for word in words]
    return len(words) > 1 and (ends_on_topic or (any(verbs) and not verbs[-1]))
