"""What both ANNAOTTO hosts answer: challenges, disputes, and the placings."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from enum import StrEnum, auto
from typing import Any

from companion.dialogue.dialogue import After, Handler, Request
from companion.games.annaotto.disputes import Disputes
from companion.games.annaotto.move_phrases import MovePhrases
from companion.games.annaotto.options import PLACINGS
from companion.games.kit.stage import Stage
from companion.prompts import Answer, Button, Choose
from companion.prompts.keywords import Keyword
from companion.prompts.scenes import Look
from rules.annaotto.moves import Finished
from rules.contract import Event, GameOver, Seat


class AnnaottoWord(StrEnum):
    CHALLENGE = auto()
    MY_SIDES = auto()
    FIRST = auto()
    SECOND = auto()
    YOU_CHOOSE = auto()
    DRAW = auto()
    KEEP = auto()
    PLAY_IT = auto()
    SETTLE = auto()
    NONE = auto()


class Umpire:
    def __init__(self, stage: Stage[Any]) -> None:
        self._stage, self._wording = stage, stage.wording
        self._words, self._specials = stage.wording.section("annaotto_words"), stage.wording.section("specials")
        names = stage.setup.names
        self.phrases = MovePhrases(names, stage.wording)
        self.challenges = stage.wording.with_names("challenges", names, "annaotto_words")

    def commands(self, answer_challenge: Callable[[Request], Awaitable[After]]) -> dict[StrEnum, Handler]:
        return {
            AnnaottoWord.CHALLENGE: Handler(answer_challenge, self.challenges),
            **Disputes(self._stage, self.phrases).commands(),
        }

    def call(self, special: str, seat: Seat | None = None) -> Answer[str]:
        ways = self._specials[special]
        return Answer(special, special, ways, Button(ways[0], seat, self._wording.section("keys")[special]))

    async def was_called(self, question: str, call: str, seat: Seat | None) -> bool:
        """The table is asked. For those who cannot read, the buttons show the call and, if known, whose it was."""
        dialogue, look = self._stage.dialogue, Look(self._specials[call][0], special=call)
        answers = [
            replace(answer, button=answer.button and replace(answer.button, card=look, owner=seat))
            for answer in dialogue.answers(Keyword.YES, Keyword.NO)
        ]
        prompt = Choose(question=question, answers=answers, for_table=dialogue.is_shared)
        return await dialogue.choose(prompt) is Keyword.YES

    def standings(self) -> str:
        stage = self._stage
        places = zip(self._words["places"], stage.state.places, strict=False)
        lines = [stage.line("place", place=place, names=stage.names_of(seats)) for place, seats in places]
        return " ".join(lines) or stage.line("nobody_out")

    def with_placings(self, event: Event, line: str) -> str:
        """`line` is what is said of the event when there are none."""
        if isinstance(event, Finished) and PLACINGS.of(self._stage.setup):
            place = self._words["places"][event.place - 1]
            return self._stage.line("finished", name=self._stage.name_of(event.seat), place=place)
        if isinstance(event, GameOver) and PLACINGS.of(self._stage.setup):
            return f"{line} {self.standings()}"
        return line
