"""One answer of a patient, as it was heard and as the therapist has reviewed it. These are stored as JSON."""

from datetime import date, datetime
from typing import Literal, get_args

from msgspec import Struct

from companion.wording.cues import CueKind
from speech.judge import Level
from speech.language.phonology import Process

# A story in pictures leaves its `order`, its retelling from the `pictures`, and each `question`.
Exercise = Literal["span", "retell", "naming", "order", "pictures", "question", "continua", "ricorda"]
Mode = Literal["test", "practice"]
Age = Literal["", "child", "teen", "adult"]
Phase = Literal["", "immediate", "second", "delayed"]
Mark = Literal["verbatim", "reworded", "omitted", "out_of_order", "uncertain", "right", "wrong"]
Response = Literal[
    "right", "synonym", "sound_error", "related", "circumlocution", "self_corrected", "list", "other", "none"
]
Speaker = Literal["patient", "therapist"]
Element = Literal["character", "setting", "problem", "attempt", "ending"]

Help = Literal["none", CueKind, "indirect", "uncertain", "uncued", "missed"]  # `indirect`: after another unit's cue

RECALLED: tuple[Mark, ...] = ("verbatim", "reworded", "out_of_order", "right")
RECITED: tuple[Exercise, ...] = ("span", "ricorda")  # in order, as in the game
RIGHT_OR_WRONG: tuple[Exercise, ...] = ("order", "question", "continua")


class Unit(Struct, frozen=True):
    """An idea to recall, or a picture to name."""

    text: str
    keyword: str = ""
    category: str = ""
    other_names: tuple[str, ...] = ()
    emoji: str = ""
    image: str = ""  # the number of a picture of the therapist's own
    lead_in: str = ""  # a sentence that the key word completes
    elements: tuple[Element, ...] = ()  # of the story's grammar
    foils: tuple[str, ...] = ()  # a question's wrong answers

    @property
    def key(self) -> str:
        """By which a picture is a target, or returns. One family's "mamma" must never stand in for another's."""
        return f"{self.text} #{self.image}" if self.image else self.text


class Segment(Struct, frozen=True):
    text: str
    speaker: Speaker = "patient"
    start: float | None = None  # seconds from the invitation to speak; None when typed
    end: float | None = None
    after_cues: int = 0  # how many had been given by then
    words: tuple[tuple[str, float], ...] = ()  # each with its place in the kept audio, in seconds
    is_unclear: bool = False  # it names the picture, but the sound may have been a simpler word
    turn: int = 0  # in Continua: how many cards the patient had chosen by then


class Cue(Struct, frozen=True):
    unit: int
    kind: CueKind
    text: str
    requested: bool
    at: float | None = None


class LiveMark(Struct, frozen=True):
    """The therapist's ✓ or ✕ during the attempt."""

    unit: int
    is_recalled: bool
    after_cues: int


class Scores(Struct, frozen=True):
    free: tuple[Mark, ...]
    cued: tuple[Mark | None, ...]  # None where no cue was given, or none was needed
    heard: tuple[str, ...]
    intrusions: int
    scorer: int = 1  # see `scoring.py`
    response: Response | None = None  # to a picture
    helped_by: tuple[Help, ...] = ()  # in practice: the least cue that worked, for each unit


class Heard(Struct, frozen=True):
    """The machine's original. It never changes."""

    exercise: Exercise
    title: str
    started: datetime
    lang: str
    level: Level
    units: tuple[Unit, ...]
    segments: tuple[Segment, ...]
    cues: tuple[Cue, ...] = ()
    phase: Phase = ""
    source: str = ""  # the name of a recording made elsewhere
    patterns: tuple[Process, ...] = ()  # of speech, as they were noted for the patient at the time
    mode: Mode = "test"
    is_return: bool = False  # of an item that was missed earlier in the same exercise
    order: tuple[int | None, ...] = ()  # the unit that the patient put in each place
    homework: str = ""  # its id, if this was done at home
    uid: str = ""  # then also its own, so that it is brought back only once

    @property
    def item(self) -> str:
        """What was to be learnt: a picture, or a story."""
        return self.units[0].key if self.exercise == "naming" else self.title


class Review(Struct, frozen=True):
    """The therapist's decisions."""

    segments: tuple[Segment, ...] | None = None
    free: dict[int, Mark] = {}
    cued: dict[int, Mark] = {}
    intrusions: int | None = None
    note: str = ""
    response: Response | None = None
    is_checked: bool = False  # the therapist has saved it, changed or not
    is_excluded: bool = False  # spoiled: it stays on record, and counts for nothing
    ticks: tuple[LiveMark, ...] = ()  # in the order given
    removed_cues: tuple[int, ...] = ()  # their places among those heard
    may_be_misscored: bool = False  # by a rule of the records' version 2, until she saves it again
    grammar: dict[Element, bool] = {}  # where she disagrees with the marks

    def cues_kept(self, given: int) -> int:
        """Of the first so many."""
        return sum(place not in self.removed_cues for place in range(given))


class Attempt(Struct, frozen=True):
    id: int
    visit: int  # its number for this patient, from one
    series: int  # the first attempt of the same exercise run: a retelling and its delayed recall share it
    heard: Heard
    machine_scores: Scores
    review: Review
    scores: Scores
    has_audio: bool

    @property
    def segments(self) -> tuple[Segment, ...]:
        return self.heard.segments if self.review.segments is None else self.review.segments

    @property
    def cues(self) -> list[Cue]:
        return self.cues_between(0, len(self.heard.cues))

    def cues_between(self, first: int, last: int) -> list[Cue]:
        """By their places among those heard, which is what `after_cues` counts."""
        return [self.heard.cues[place] for place in range(first, last) if place not in self.review.removed_cues]

    @property
    def recalled(self) -> int:
        return sum(mark in RECALLED for mark in self.scores.free)

    @property
    def recalled_with_cues(self) -> int:
        return sum(mark in RECALLED for mark in self.scores.cued)

    @property
    def was_skipped(self) -> bool:
        """Practice in which nothing was said, given or marked."""
        is_empty = not (self.segments or self.cues or self.heard.order or self.review.ticks or self.review.free)
        return is_empty and self.heard.mode == "practice"

    @property
    def occasion(self) -> tuple[int, date | None]:
        """A visit, or one day of a homework."""
        return self.visit, self.heard.started.date() if self.heard.homework else None

    @property
    def proposed_grammar(self) -> dict[Element, bool]:
        """An element is there if any of its units was told unaided."""
        marks = list(zip(self.heard.units, self.scores.free, strict=True)) if self.heard.exercise == "pictures" else []
        return {
            element: any(told)
            for element in get_args(Element)
            if (told := [mark in RECALLED for unit, mark in marks if element in unit.elements])
        }

    @property
    def grammar(self) -> dict[Element, bool]:
        return self.proposed_grammar | self.review.grammar

    @property
    def is_unclear(self) -> bool:
        """A name that counts, but that nobody has confirmed was said rightly."""
        is_confirmed = self.review.is_checked or bool(self.review.ticks)
        is_named = bool(self.recalled or self.recalled_with_cues)
        return is_named and not is_confirmed and any(segment.is_unclear for segment in self.segments)

    @property
    def awaits_review(self) -> bool:
        response, said = self.scores.response, self.scores.heard[0].lower()
        is_listed = response == "synonym" and any(name in said for name in self.heard.units[0].other_names)
        is_settled = response in (None, "right", "none") or is_listed
        is_open = "uncertain" in self.scores.free or not is_settled or self.is_unclear or bool(self.grammar)
        is_open &= self.heard.mode == "test"  # a week of practice would bury the tests that need her
        is_wanted = self.review.may_be_misscored or (is_open and not self.review.is_checked)
        return is_wanted and not self.review.is_excluded
