"""One turn's check against the story: what the game knows while it listens, and the judge's verdict at the end."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from companion.language.fit import fit_of_piece, fit_of_retelling
from companion.language.intents.features import Cast
from companion.language.intents.remarks import AT_A_SEAM, IN_MID_STORY, parted
from speech.judge import Judgement, Level, ToldPiece, judge, shared_words
from speech.language.language import Language
from speech.recognition.protocol import Phrase


class Check:
    def __init__(self, language: Language, story: list[ToldPiece], new_card: str) -> None:
        self._language, self._story, self._new_card = language, story, new_card
        self._retold = " ".join(piece.text for piece in story)
        self._by_words = lru_cache(4)(lambda text, level: judge(language, story, text, new_card, level))

    def judged(self, text: str, level: Level, phrases: Sequence[Phrase] = ()) -> Judgement:
        """The sound is consulted only where the words do not pass."""
        judgement = self._by_words(text, level)
        if judgement.verdict == "pass" or not phrases:
            return judgement
        uncut = " ".join(phrase.text for phrase in phrases)
        if judgement.verdict == "unsure" or not uncut.startswith(text) or uncut == text:
            return judge(self._language, self._story, text, self._new_card, level, phrases)
        # What was cut as a remark may be the last piece, misheard.
        with_remark = judge(self._language, self._story, uncut, self._new_card, level, phrases)
        return judgement if with_remark.verdict == "fail" else replace(with_remark, continuation=judgement.continuation)

    def has_begun(self, text: str) -> bool:
        return shared_words(self._language, self._retold, text) >= 1

    def fit(self, text: str) -> float:
        if not self._story:
            return fit_of_piece(self._language, text, [self._new_card])
        of_card = fit_of_piece(self._language, text, [self._new_card])
        of_story = fit_of_retelling(self._language, text, self._retold)
        return max(of_story, 0) + of_card if of_card else of_story

    def seams(self, text: str) -> dict[int, float]:
        """Where the retelling ends, or breaks off."""
        judgement = self._by_words(text, "normal")
        if judgement.reached_end:
            return {text.rindex(judgement.continuation): AT_A_SEAM} if judgement.continuation else {}
        return {self.retold_until(text): IN_MID_STORY}

    def retold_until(self, text: str) -> int:
        """Up to here nothing is cut as a remark: the judge steps over chatter, and a piece may sound like any."""
        findings = self._by_words(text, "normal").findings
        return max((finding.start + len(finding.heard) for finding in findings), default=0)

    def without_remarks(self, text: str) -> str:
        """As the table's ear would pass it on."""
        cast = Cast.of(self._language, [self._new_card, *(piece.card for piece in self._story)])
        return parted(self._language, cast, text, self.fit, self.seams(text), self.retold_until(text)).story
