"""A recogniser may stop writing in mid-clip, as after a foreign word. It mostly gets the same speech in parts."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from speech.audio import RATE, Samples
from speech.recognition.protocol import Phrase

LONGEST_GAP_S = 1.4  # between two words of a clip, which has its pauses cut out
SHORTEST_HALVED_S = 2.4
MOST_OF_A_CLIP = 0.7  # so long a gap would fail again as the whole did
SLOWEST_LETTERS_PER_S, QUIET_EDGES_S = 5, 1.0  # ordinary speech has about thirteen
CUT_S = 0.08
BELIEVABLE = 0.4  # mean confidence; a part may be a laugh, for which anything gets written

Transcribe = Callable[[Samples], Phrase]


def is_too_short_for(text: str, seconds: float) -> bool:
    return _letters(text) < (seconds - QUIET_EDGES_S) * SLOWEST_LETTERS_PER_S


def heard_whole(transcribe: Transcribe, clip: Samples) -> Phrase:
    return completed(transcribe(clip), transcribe, clip)


def completed(found: Phrase, transcribe: Transcribe, clip: Samples) -> Phrase:
    """`found` is what was written for the whole clip."""
    seconds = len(clip) / RATE
    if not found.words:
        return _fuller(found, _in_halves(transcribe, clip)) if is_too_short_for(found.text, seconds) else found
    edges = zip([0, *(word.end for word in found.words)], [*(word.start for word in found.words), seconds], strict=True)
    gaps = [(start, end) for start, end in edges if end - start > LONGEST_GAP_S]
    if any(end - start > MOST_OF_A_CLIP * seconds for start, end in gaps):
        return _fuller(found, _in_halves(transcribe, clip))
    parts = [_part(transcribe, clip, round(start * RATE), round(end * RATE)) for start, end in gaps]
    words = sorted([*found.words, *(word for part in parts for word in part.words)], key=lambda word: word.start)
    return _fuller(found, Phrase.of(words, 0, seconds))


def _in_halves(transcribe: Transcribe, clip: Samples) -> Phrase:
    """Cut where the middle third is quietest."""
    if len(clip) < SHORTEST_HALVED_S * RATE:
        return Phrase("", 0, 0)
    third, width = len(clip) // 3, round(CUT_S * RATE)
    energy = np.cumsum(np.square(clip[third : 2 * third], dtype=np.float64))
    cut = third + int(np.argmin(energy[width:] - energy[:-width])) + width // 2
    halves = _part(transcribe, clip, 0, cut), _part(transcribe, clip, cut, len(clip))
    joined = Phrase.of([word for half in halves for word in half.words], 0, len(clip) / RATE)
    return replace(joined, text=" ".join(half.text for half in halves if half.text))


def _part(transcribe: Transcribe, clip: Samples, start: int, end: int) -> Phrase:
    found, shift = heard_whole(transcribe, clip[start:end]), start / RATE
    if found.words and np.mean([word.confidence or 0 for word in found.words]) < BELIEVABLE:
        return Phrase("", 0, 0)
    return replace(found, words=tuple(replace(w, start=w.start + shift, end=w.end + shift) for w in found.words))


def _fuller(first: Phrase, second: Phrase) -> Phrase:
    return second if _letters(second.text) > _letters(first.text) else first


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))
