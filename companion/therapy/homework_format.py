"""What travels between the studio and a home. Field names are part of the two file formats."""

from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.therapy.attempt import Age, Heard, Unit
from speech.judge import Level
from speech.language.phonology import Process

VERSION = 1
MOST_WORDS, MOST_STORIES = 60, 7


class Image(Struct, frozen=True):
    media_type: Literal["image/webp", "image/gif", "image/png", "image/jpeg"]
    content: bytes


class HomeStory(Struct, frozen=True):
    text: str  # as in a story's file
    in_pictures: bool


class Homework(Struct, frozen=True, tag="homework", tag_field="kind"):
    version: int
    id: str
    made: date
    lang: Literal["it", "en"]
    pseudonym: str
    age: Age
    patience: Annotated[float, Meta(ge=0.5, le=10)]
    level: Level
    rate: int
    keep_audio: bool
    patterns: tuple[Process, ...]
    words: Annotated[tuple[Unit, ...], Meta(max_length=MOST_WORDS)]  # the most needed first
    stories: Annotated[tuple[HomeStory, ...], Meta(max_length=MOST_STORIES)]
    images: dict[str, Image] = {}  # by a unit's `image`
    days: Annotated[int, Meta(ge=1, le=31)] = 7
    minutes: Annotated[int, Meta(ge=1, le=60)] = 10
    follows: str = ""  # the id of the patient's first homework, unless this is it
    number: int = 1  # it rises with each homework, and follows the clock so that a restore cannot set it back

    @property
    def course(self) -> str:
        """Whose it is. A pseudonym cannot say: two studios may use the same one."""
        return self.follows or self.id

    @property
    def recency(self) -> tuple[date, int]:
        return self.made, self.number


class DoneAtHome(Struct, frozen=True):
    heard: Heard
    series: str  # the `uid` of the first attempt of the same exercise
    wav: bytes | None = None


class Results(Struct, frozen=True, tag="results", tag_field="kind"):
    version: int
    pseudonym: str
    attempts: tuple[DoneAtHome, ...]
