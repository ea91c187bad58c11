"""Two searches through a clip's lattice: for any text, and for the phrases of a vocabulary."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from speech.recognition.engines.parakeet.lattice import Lattice, Text, floored_log
from speech.recognition.engines.parakeet.network import FRAME_S
from speech.recognition.engines.parakeet.tokens import Spellings
from speech.recognition.protocol import Hypothesis

BEAM = 3
BEAM_REACH = 0.05  # a text less likely than this share of the best one is dropped
HINT_FAVOUR = 12.0  # how many times likelier a word is for being expected
FAR_BEHIND = np.exp(-4)  # the search for readings ends when nothing left can come nearer than this to the best one
MOST_STEPS = 24  # each takes about 2 ms


@dataclass(frozen=True)
class _Guess:
    text: Text
    score: float
    favour: float = 1.0  # for the hints that it holds
    hint: Spellings | None = None  # how far it has come in spelling another


def likeliest_text(lattice: Lattice, hints: Spellings, favour_of: Callable[[Text, int | None], float]) -> Text:
    """`favour_of` multiplies the chance of a text going on with a token or, for None, ending."""
    guesses, best = [_Guess((), 1.0)], _Guess((), 0.0)
    while guesses and len(guesses[0].text) <= 2 * lattice.length:
        longer = []
        for guess in guesses:
            prefix = lattice.prefix(guess.text)
            score = prefix.complete * guess.favour * favour_of(guess.text, None)
            best = _Guess(guess.text, score) if score > best.score else best
            hinted = hints.branches | (guess.hint.branches if guess.hint else {})
            for token in {*np.argpartition(-prefix.following, BEAM)[:BEAM].tolist(), *hinted}:
                favour = guess.favour * favour_of(guess.text, token)
                longer.append(_guess((*guess.text, token), prefix.following[token], favour, hinted.get(token)))
        longer.sort(key=lambda guess: -guess.score)
        guesses = [guess for guess in longer[:BEAM] if guess.score > max(best.score, longer[0].score * BEAM_REACH)]
    return best.text


def _guess(text: Text, chance: float, favour: float, hint: Spellings | None) -> _Guess:
    """A hint is favoured from its first token, so that it stays in the beam, but for good only once it is whole."""
    if hint is None:
        return _Guess(text, chance * favour, favour)
    if hint.phrase is None:
        return _Guess(text, chance * favour * HINT_FAVOUR, favour, hint)
    return _Guess(text, chance * favour * HINT_FAVOUR, favour * HINT_FAVOUR)


@dataclass(frozen=True)
class _Path:
    text: Text
    branch: Spellings
    phrases: tuple[str, ...] = ()  # those before the one that `branch` is in
    first_tokens: tuple[int, ...] = (0,)  # where each phrase begins in the text


def readings(
    lattice: Lattice, root: Spellings, marks: Sequence[int], most_phrases: int, floor: float
) -> list[Hypothesis]:
    """Always goes on with the likeliest path. A reading's chance is the sum over its spellings and punctuation."""
    totals: dict[tuple[str, ...], float] = defaultdict(float)
    starts: dict[tuple[str, ...], tuple[float, ...]] = {}
    order = count()
    queue = [(-1.0, next(order), _Path((), root))]
    for _ in range(MOST_STEPS):
        least = max(max(totals.values(), default=0) * FAR_BEHIND, np.exp(floor))
        if not queue or -queue[0][0] < least:
            break
        path = heapq.heappop(queue)[2]
        prefix = lattice.prefix(path.text)
        if path.branch.phrase:
            phrases = (*path.phrases, path.branch.phrase)
            totals[phrases] += prefix.complete
            frames = (lattice.timing(path.text[: place + 1])[0] for place in path.first_tokens)
            starts.setdefault(phrases, tuple(frame * FRAME_S for frame in frames))
        likely = np.flatnonzero(prefix.following >= least).tolist()
        for longer in _paths_after(path, likely, root, marks):
            if len(longer.phrases) < most_phrases:
                heapq.heappush(queue, (-prefix.following[longer.text[-1]], next(order), longer))
    ranked = sorted(totals, key=totals.__getitem__, reverse=True)
    return [Hypothesis(phrases, starts[phrases], floored_log(totals[phrases])) for phrases in ranked]


def _paths_after(path: _Path, tokens: list[int], root: Spellings, marks: Sequence[int]) -> Iterator[_Path]:
    whole = path.branch.phrase
    for token in tokens:
        text = (*path.text, token)
        if token in path.branch.branches:
            yield _Path(text, path.branch.branches[token], path.phrases, path.first_tokens)
        if whole and token in root.branches:
            yield _Path(text, root.branches[token], (*path.phrases, whole), (*path.first_tokens, len(path.text)))
        if whole and token in marks and path.text[-1] not in marks:
            yield _Path(text, Spellings(phrase=whole), path.phrases, path.first_tokens)
