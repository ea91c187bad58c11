"""How long each player stops to think, learnt during the evening, so that a slow teller is not cut off."""

from collections import defaultdict, deque
from itertools import pairwise

from companion.prompts.replies import Said

PAUSES_KEPT = 20
SHORTEST_PAUSE_S, LONGEST_PAUSE_S = 0.5, 8.0  # less is a breath, and more is not the same turn
MARGIN, MOST_PATIENCE_S = 1.25, 4.0


class Pauses:
    def __init__(self) -> None:
        self._pauses: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=PAUSES_KEPT))
        self._last_word: dict[str, float] = {}

    def learn(self, player: str, said: Said) -> None:
        if not said.is_live or not said.utterance or not (voiced := said.utterance.voiced):
            return
        pauses = [after[0] - before[1] for before, after in pairwise(voiced)]
        if said.earlier and player in self._last_word:
            # They were cut off, which need not happen twice to be believed.
            pauses += [voiced[0][0] - self._last_word[player]] * 2
        self._pauses[player].extend(pause for pause in pauses if SHORTEST_PAUSE_S < pause < LONGEST_PAUSE_S)
        self._last_word[player] = voiced[-1][1]

    def silence_for(self, player: str) -> float:
        """The least that may end their turn. It goes by their second longest pause, since one proves nothing."""
        longest = sorted(self._pauses[player])[-2:]
        return min(longest[0] * MARGIN, MOST_PATIENCE_S) if len(longest) == 2 else 0.0
