"""The one question that the judge may hand to a model: does this piece, as retold, tell another event?"""

from dataclasses import dataclass
from typing import Protocol

from speech.judge.alignment import Alignment, PieceEvidence
from speech.judge.events import event_features, place_of
from speech.judge.odds import chance_from


@dataclass(frozen=True)
class Rewording:
    told: str  # the piece in the story
    said: str  # what stands in its place in the turn
    features: dict[str, float]  # of who does what to what


class MeaningModel(Protocol):
    def chance_of_other_event(self, rewording: Rewording) -> float: ...


class FittedMeaning:
    """A regression over the features, which needs no download."""

    def chance_of_other_event(self, rewording: Rewording) -> float:
        return chance_from("event_weights", rewording.features)


def rewording_of(alignment: Alignment, index: int, evidence: PieceEvidence, retelling_end: int) -> Rewording | None:
    """None where there is nothing to ask: the piece was said word for word, put right, or not said."""
    if evidence.was_put_right or not (features := event_features(alignment, index, evidence, retelling_end)):
        return None
    said = alignment.text_of(*place_of(alignment, index, retelling_end))
    return Rewording(alignment.story[index].text, said, features)
