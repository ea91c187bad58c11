"""Putting a story's pictures in order. One is tapped, or called by its name or by anything that its sentence has."""

from collections.abc import Sequence
from dataclasses import replace as changed
from itertools import takewhile

from msgspec.structs import replace

from companion.decks.drawings import signs_in
from companion.decks.drawings.by_name import names_of
from companion.language.context import Context
from companion.language.details import people_in, steps_in
from companion.language.own_words import answer_by_own_words
from companion.language.slots import found
from companion.prompts import Answer, Button, Choose
from companion.prompts.keywords import Keyword
from companion.prompts.question import Question
from companion.prompts.replies import Leaving
from companion.therapy.attempt import Attempt, Cue, Heard
from companion.therapy.exercises.events import CueGiven
from companion.therapy.exercises.showing import list_without_a_page, show
from companion.therapy.exercises.sitting import BEFORE_A_CUE_S, ExerciseWord, Sitting, no_idea
from companion.wording import Wording


class Ordering:
    def __init__(self, sitting: Sitting, heard: Heard, shuffled: Sequence[int]) -> None:
        self._sitting, self._dialogue, self._heard, self._shuffled = sitting, sitting.dialogue, heard, shuffled
        self._placed: list[int] = []
        self._own: list[int | None] = []  # for the record: None where the patient placed none
        self._cues: list[Cue] = []
        self._said_ahead: list[int] = []  # as in "prima la bambina, poi la palla"

    async def record(self) -> Attempt:
        """What has been placed is kept, also if they leave."""
        try:
            await (self._with_help() if self._sitting.is_practice else self._alone())
        except Leaving:
            if any(unit is not None for unit in self._own) and not self._sitting.is_discarded:
                await self._sitting.keep(self._so_far)
            else:
                self._sitting.keep_if_practised(self._so_far)
            raise
        return await self._sitting.keep(self._so_far)

    @property
    def _so_far(self) -> Heard:
        unplaced = [None] * (len(self._shuffled) - len(self._own))
        return replace(self._heard, order=(*self._own, *unplaced), cues=tuple(self._cues))

    async def _alone(self) -> None:
        dialogue = self._dialogue
        while await self._places_all():
            self._own = [*self._placed, *self._left]
            show(dialogue, [self._heard.units[unit] for unit in (*self._placed, *self._left)])
            answers: list[Answer[str]] = [*dialogue.answers(Keyword.YES, Keyword.NO)]
            answers += dialogue.answers(ExerciseWord.TAKE_BACK)
            chosen = await dialogue.choose(
                Choose(question=dialogue.wording.line("in_pictures.is_it_done"), answers=answers)
            )
            if chosen is Keyword.YES:
                return
            self._placed, self._said_ahead = [] if chosen is Keyword.NO else self._placed[:-1], []

    async def _places_all(self) -> bool:
        """False if they give up, which takes a second "non lo so"."""
        dialogue, last = self._dialogue, None
        while len(self._left) > 1:
            self._own = [*self._placed]
            words = (ExerciseWord.TAKE_BACK, ExerciseWord.SKIP) if self._placed else (ExerciseWord.SKIP,)
            picked = await self._pick(dialogue.answers(*words))
            if isinstance(picked, int):
                self._placed.append(picked)
            elif picked is ExerciseWord.TAKE_BACK:
                self._placed.pop()
            elif picked in (ExerciseWord.SKIP, last):
                return False
            else:
                dialogue.say("in_pictures.try_or_skip")
            last = picked
        return True

    async def _with_help(self) -> None:
        """After a miss or a silence the sentence is read again, and after two its picture is put in place."""
        dialogue, units = self._dialogue, self._heard.units
        others, first = dialogue.answers(ExerciseWord.CUE, ExerciseWord.SKIP), None
        for place, unit in enumerate(units[:-1]):
            picked = first = await self._pick(others)
            if first not in (place, ExerciseWord.SKIP):
                line = "in_pictures.not_yet" if isinstance(first, int) else "in_pictures.listen"
                text, self._said_ahead = dialogue.wording.line(line, text=unit.text.rstrip(".")), []
                self._cues.append(Cue(place, "whole", text, first is ExerciseWord.CUE))
                dialogue.emit(CueGiven(place, "whole"))
                dialogue.speak(text)
                picked, self._said_ahead = await self._pick(others), []
                if first is None and picked is None:
                    await self._sitting.check_for_an_empty_room()
            self._own.append(place if picked == place else None)
            self._placed.append(place)
            dialogue.tone("right") if picked == place else dialogue.say("in_pictures.this_one")
        # The last picture is all that is left, so it is theirs only if the choice before it was.
        self._own.append(len(units) - 1 if first == len(units) - 2 else None)
        dialogue.say("in_pictures.now_in_order" if self._cues or None in self._own else "in_pictures.all_in_order")

    @property
    def _left(self) -> list[int]:
        return [unit for unit in self._shuffled if unit not in self._placed]

    async def _pick(self, others: Sequence[Answer[ExerciseWord]]) -> int | ExerciseWord | None:
        """None is a silence, in practice."""
        dialogue, wording = self._dialogue, self._dialogue.wording
        show(dialogue, [self._heard.units[unit] for unit in self._placed])
        if self._said_ahead:
            return self._said_ahead.pop(0)
        pictures = [self._answer(unit, place) for place, unit in enumerate(self._left)]
        list_without_a_page(dialogue, pictures)
        is_timed = self._sitting.is_practice and dialogue.channels.ear is not None
        prompt = Choose[int | ExerciseWord](
            question=wording.line("in_pictures.and_then" if self._placed else "in_pictures.what_first"),
            answers=[*pictures, *others, no_idea(wording)],
            timeout=BEFORE_A_CUE_S * dialogue.settings.patience if is_timed else None,
            goes_by_own_words=True,
            is_first_of_several=True,
        )
        if not (chosen := await dialogue.offer(prompt)):
            return None
        context = Context(Question(0, changed(prompt, answers=pictures)), wording)
        named = (answer_by_own_words(context, step) for step in steps_in(_unhedged(chosen.words, wording), wording))
        in_a_row = [one.value for one in dict.fromkeys(takewhile(bool, named)) if one]
        is_a_guess = chosen.value is ExerciseWord.NO_IDEA and bool(in_a_row)  # "non so, forse la palla"
        picked: int | ExerciseWord = in_a_row[0] if is_a_guess else chosen.value
        self._said_ahead = in_a_row[1:] if in_a_row[:1] == [picked] else []
        return picked

    def _answer(self, number: int, place: int) -> Answer[int]:
        """It goes by the names of what it alone shows, too."""
        unit, others = self._heard.units[number], [self._heard.units[one] for one in self._left if one != number]
        signs = (sign for sign in signs_in(unit.emoji) if not any(sign in other.emoji for other in others))
        names = (name for sign in signs for name in names_of(sign, self._heard.lang))
        ways = [unit.keyword, unit.text, *(name for name in names if not any(name in other.text for other in others))]
        if "character" in unit.elements:  # "Luca" is the boy, though a later sentence names him too
            ways += people_in(self._dialogue.wording.language, unit.text)
        return Answer(number, f"picture-{place}", ways, Button(unit.keyword, picture=unit.emoji), description=unit.text)


def _unhedged(words: str, wording: Wording) -> str:
    """The "non" of "non so, la palla" denies no picture."""
    for hedge in reversed(found(wording.language, words, no_idea(wording).ways)):
        words = words[: hedge.start] + words[hedge.end :]
    return words
