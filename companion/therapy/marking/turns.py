"""Marks where each unit is a turn of its own, so that a cue counts against that unit alone."""

from collections.abc import Iterator

from rapidfuzz.distance import LCSseq

from companion.therapy.attempt import RECALLED, Exercise, Heard, Help, Mark, Review, Scores
from companion.therapy.marking.scoring import patients_words, scorer
from speech.judge import names
from speech.language.language import language
from speech.language.phonology import restored

BY_TURNS: tuple[Exercise, ...] = ("order", "continua")

Found = tuple[list[int], str]  # after how many cues the unit was right, each time; and what shows it


def marks_of_turns(heard: Heard, review: Review) -> Scores:
    found = _places(heard) if heard.exercise == "order" else list(_cards_used(heard, review))
    free, cued, helped_by = list[Mark](), list[Mark | None](), list[Help]()
    for unit, (times, _) in enumerate(found):
        for tick in (tick for tick in review.ticks if tick.unit == unit):
            times = [*times, tick.after_cues] if tick.is_recalled else [one for one in times if one > tick.after_cues]
        kept = (place for place in range(len(heard.cues)) if place not in review.removed_cues)
        own = [place for place in kept if heard.cues[place].unit == unit]
        needed = [place for place in own if not times or place < min(times)]
        mark: Mark = "right" if times else "wrong"
        free.append(review.free.get(unit) or ("wrong" if needed else mark))
        cued.append(review.cued.get(unit, mark) if own and free[-1] not in RECALLED else None)
        if free[-1] in RECALLED or not own:
            helped_by.append("none" if free[-1] in RECALLED else "uncued")
        else:
            helped_by.append(heard.cues[(needed or own)[-1]].kind if cued[-1] in RECALLED else "missed")
    said, in_practice = tuple(text for _, text in found), tuple(helped_by) if heard.mode == "practice" else ()
    return Scores(tuple(free), tuple(cued), said, review.intrusions or 0, scorer(), None, in_practice)


def _places(heard: Heard) -> list[Found]:
    """One picture out of place must not make all the later ones wrong.

    Those that were never placed are taken to follow in order, or any single one would be in order by itself.
    """
    units = range(len(heard.units))
    unplaced = (unit for unit in units if unit not in heard.order)
    whole = [next(unplaced) if unit is None else unit for unit in heard.order]
    blocks = LCSseq.opcodes(list(units), whole).as_matching_blocks()
    in_order = {unit for block in blocks for unit in range(block.a, block.a + block.size)} & set(heard.order)
    places = (str(heard.order.index(unit) + 1) if unit in heard.order else "" for unit in units)
    return [([len(heard.cues)] if unit in in_order else [], place) for unit, place in enumerate(places)]


def _cards_used(heard: Heard, review: Review) -> Iterator[Found]:
    """Each in its own turn."""
    spoken, segments = language(heard.lang), patients_words(heard, review)
    for turn, unit in enumerate(heard.units, 1):
        own = (segment for segment in segments if segment.turn == turn)
        meant = ((one, restored(spoken, one.text, [unit.keyword], frozenset(heard.patterns)).text) for one in own)
        uses = [
            one for one, text in meant if any(names(spoken, text, name) for name in (unit.keyword, *unit.other_names))
        ]
        yield [one.after_cues for one in uses], uses[0].text if uses else ""
