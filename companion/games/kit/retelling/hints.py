"""Memory hints: the exercises' cues, one step at a time, for the first piece that has not come back."""

from collections import Counter
from typing import Any

from companion.dialogue.dialogue import Request
from companion.games.kit.options import HINTS
from companion.games.kit.retelling.recitation import RecitationTurn, RetellingWord
from companion.games.kit.stage import Stage
from companion.games.kit.storytelling import Storytelling
from companion.saving.journal import Hint
from companion.wording.cues import cues_for
from rules.contract import Seat
from rules.story import Piece
from speech.judge import Judgement


class Hints:
    def __init__(self, stage: Stage[Any]) -> None:
        self._stage = stage
        self._given: Counter[tuple[int, int]] = Counter()  # by position and piece

    def answer(self, request: Request, story: Storytelling) -> None:
        """Whoever has nothing left to remember gets an idea for their own piece."""
        stage, prompt = self._stage, request.question.prompt
        seat, is_reciting = stage.state.turn, RetellingWord.GIVE_UP in {answer.value for answer in prompt.answers}
        if prompt.seat != seat:
            stage.dialogue.say("retelling.hint_in_your_turn")
        elif not is_reciting or not self._give(seat, RecitationTurn(stage).judged(request.so_far)):
            story.give_idea(seat, stage.state.card)

    def _give(self, seat: Seat, so_far: Judgement) -> bool:
        """False if the whole story has been retold, so that what is lacking is the new piece."""
        stage, history = self._stage, self._stage.history
        lacking = [index for index, found in enumerate(so_far.findings) if found.status in ("missing", "replaced")]
        if not lacking:
            return False
        if history.hints[history.now.game_number, seat] >= HINTS.of(stage.setup):
            stage.dialogue.say("retelling.no_more_hints")
            return True
        cues, place = self._cues_for(stage.state.to_retell[lacking[0]]), (len(history.positions), lacking[0])
        history.take(Hint(seat))
        about = stage.wording.line("retelling.hint_for_next" if lacking[0] else "retelling.hint_for_first")
        stage.dialogue.speak(f"{about} {cues[min(self._given[place], len(cues) - 1)]}", secret=True)
        self._given[place] += 1
        return True

    def _cues_for(self, piece: Piece) -> list[str]:
        language = self._stage.wording.language
        picture = self._stage.setup.deck.picture(piece.card)
        # Cardboard may never have been named, and then the piece's own last word stands in.
        named = language.content_words(picture.name)
        told = language.content_words(piece.text)
        keyword = " ".join(named or told[-1:])
        cues = [text for _, text in cues_for(self._stage.wording, keyword, picture.category, piece.text)]
        return cues or [self._stage.wording.line("story.nothing_yet")]
