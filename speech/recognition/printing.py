"""Gives a short clip's phrase and calls their voice prints, where the recogniser makes them."""

from dataclasses import replace
from math import inf

from speech.recognition.protocol import Hearing, Phrase, Printing, VoicePrint
from speech.recognition.spotting import Spotted

APART_S = 0.5  # calls that begin nearer than this to each other overlap, and their print would be nobody's


def with_prints(phrase: Phrase, found: Spotted, hearing: Hearing, began: float) -> tuple[Phrase, Spotted]:
    """`began` is the time of the hearing's first sample."""
    if not isinstance(hearing, Printing):
        return phrase, found

    def between(start: float, end: float) -> VoicePrint:
        return VoicePrint(hearing.voice_print(start - began, end - began), start, end)

    if len(found.calls) <= 1:
        whole = between(phrase.start, phrase.end)
        calls = [replace(call, voice_print=whole if call.sure else None) for call in found.calls]
        near_misses = [replace(call, voice_print=whole) for call in found.near_misses]
        return replace(phrase, prints=(whole,)), Spotted(calls, near_misses)
    starts, calls = [call.start for call in found.calls], []
    for before, call, after in zip([-inf, *starts[:-1]], found.calls, [*starts[1:], inf], strict=True):
        is_alone = call.sure and min(call.start - before, after - call.start) >= APART_S and call.start < phrase.end
        calls.append(replace(call, voice_print=between(call.start, min(after, phrase.end))) if is_alone else call)
    prints = tuple(call.voice_print for call in calls if call.voice_print)
    return replace(phrase, prints=prints if len(prints) == len(calls) else ()), Spotted(calls, found.near_misses)
