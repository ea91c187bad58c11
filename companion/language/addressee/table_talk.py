"""The last minute at the table: what was said that was not for the companion."""

from collections import deque
from dataclasses import dataclass
from math import exp

from rapidfuzz.fuzz import ratio
from rapidfuzz.utils import default_process

REMEMBERED_S, FADING_S = 60.0, 25.0
REMEMBERED = 10  # utterances, for a script, whose lines take no time
WORDS_A_REMARK = 16  # several people talking on with no pause come as one utterance
SAID_AGAIN_WITHIN, SAME_WORDS = 2, 85  # utterances; per cent
SHORTEST_REPEAT = 5  # letters; "sì" and "no" come twice in any conversation
CHATTING = 1.9  # remarks; a single one is part of any game


@dataclass(frozen=True)
class _Utterance:
    time: float
    words: str
    remarks: int  # none if it was for the companion


class TableTalk:
    def __init__(self) -> None:
        self._latest: deque[_Utterance] = deque(maxlen=REMEMBERED)
        self._called_at: float | None = None
        self.since_question = 0  # utterances that were let go

    def let_go(self, now: float, words: str) -> None:
        self._latest.append(_Utterance(now, words, 1 + len(words.split()) // WORDS_A_REMARK))
        self._called_at, self.since_question = None, self.since_question + 1

    def took(self, now: float) -> None:
        self._latest.append(_Utterance(now, "", 0))
        self._called_at = None

    def was_called(self, now: float) -> None:
        """By its name alone, so whatever comes next is for it."""
        self._called_at = now

    def is_attending(self, now: float) -> bool:
        return self._called_at is not None and now - self._called_at < FADING_S

    def remarks(self, now: float) -> float:
        """How many, with each counting for less as time passes and as the table turns to the companion again."""
        count = 0.0
        for utterance in self._latest:
            age = now - utterance.time
            count = (
                count + utterance.remarks * exp(-age / FADING_S) * (age < REMEMBERED_S)
                if utterance.remarks
                else count / 2
            )
        return count

    def is_chatting(self, now: float) -> bool:
        return self.remarks(now) >= CHATTING

    def was_just_let_go(self, now: float, words: str) -> bool:
        if len(words) < SHORTEST_REPEAT:
            return False
        latest = list(self._latest)[-SAID_AGAIN_WITHIN:]
        return any(
            one.remarks
            and now - one.time < FADING_S
            and ratio(one.words, words, processor=default_process) >= SAME_WORDS
            for one in latest
        )
