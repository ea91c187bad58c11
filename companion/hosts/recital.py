"""Hears one recitation to its end and judges it. What the machine may have missed is asked for again, never failed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from companion.talk.conversation import Conversation
from companion.talk.prompt import SILENCE, Prompt, Reply
from speech.judge import Judgement, Level, Piece, judge
from speech.turn_ending import UNFINISHED_S

CARRY_ON_S = 2.8
MOST_RETRIES = 2
LONGEST_CHATTER = 10  # words
BEGAN_AT_ONCE_S = 0.7  # a voice this soon after the tone may have taken a breath just as it sounded


@dataclass(frozen=True)
class Recited:
    text: str
    judgement: Judgement
    live: bool = False


class Recital:
    def __init__(
        self,
        talk: Conversation,
        prompt: Prompt,
        story: list[Piece],
        new_card: str,
        level: Level,
        asks: bool,
        silence_after_piece: Callable[[str], float],
    ) -> None:
        self._talk, self._story, self._asks, self._silence_after_piece = talk, story, asks, silence_after_piece
        self._language = talk.wording.language
        self._prompt = replace(prompt, closing_silence=self.closing_silence, answers=talk.wording.phrases("give_up"))
        self.judged = lru_cache(4)(lambda text: judge(self._language, story, text, new_card, level))

    def hear(self, reply: Reply | None = None) -> Recited:
        """`reply` is what the player has already said, if they did not wait to be asked."""
        so_far, retries = "", 0
        while True:
            reply = reply or self._talk.ask(self._prompt, so_far)
            recited = Recited(reply.text, self._judgement(reply), reply.live)
            trouble = self._trouble(reply, recited.judgement, retries)
            if trouble is None:
                return recited
            self._talk.say(f"recital.{trouble}")
            so_far, reply, retries = reply.text if trouble == "go_on" else "", None, retries + 1

    def carried_on(self, recited: Recited) -> Recited | None:
        """The same turn made longer, if the player goes on just after the verdict."""
        if not recited.live or recited.judgement.gave_up:
            return None
        prompt = replace(self._prompt, answers={}, timeout=CARRY_ON_S, optional=True, quiet=True)
        reply = self._talk.ask(prompt, recited.text)
        if reply.meaning == SILENCE or not reply.live:
            return None
        words = self._language.plain_words(reply.text[len(recited.text) :])
        goes_on = len(words) >= 3 or (len(words) == 2 and words[:1] in self._language.openers)
        return Recited(reply.text, self.judged(reply.text), live=True) if goes_on else None

    def _judgement(self, reply: Reply) -> Judgement:
        if reply.meaning != "give_up" or not self._story:
            return self.judged(reply.text)
        surrender = self._talk.wording.phrases("give_up")["give_up"][0]
        return self.judged(f"{reply.text} {surrender}")

    def closing_silence(self, text: str) -> float:
        judgement = self.judged(text)
        if judgement.gave_up:
            return self._silence_after_piece(text)
        return self._silence_after_piece(judgement.continuation) if judgement.reached_end else UNFINISHED_S

    def _trouble(self, reply: Reply, judgement: Judgement, retries: int) -> str | None:
        if reply.clipped and not judgement.gave_up and (judgement.verdict != "pass" or not self._story):
            return "start_again"
        if reply.meaning == "give_up" and not self._story and self._asks:
            return "nothing_to_remember"
        if not self._asks or judgement.verdict == "pass" or judgement.gave_up:
            return None
        words, missing = self._language.words(reply.text), [f.status == "missing" for f in judgement.findings]
        if all(missing) and len(words) <= LONGEST_CHATTER and (retries < MOST_RETRIES or "?" in reply.text):
            return "no_story"
        if reply.live and missing[0] and self._began_at_once(reply) and not retries:
            return "start_again"
        is_unfinished = not judgement.reached_end and len(self._language.words(judgement.continuation)) < 4
        return "go_on" if reply.live and is_unfinished and not reply.finished else None

    def _began_at_once(self, reply: Reply) -> bool:
        voiced = reply.utterance.voiced if reply.utterance else ()
        return bool(voiced) and voiced[0][0] - reply.opened < BEGAN_AT_ONCE_S
