"""Span: patient and companion add a piece in turn, and the patient retells the whole story after each."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from companion.decks.deck import Deck, Picture
from companion.language.phrasebook import Phrasebook
from companion.language.wanted.patients import therapists_mark
from companion.prompts import Dictate, Privacy
from companion.prompts.intents import Intent
from companion.prompts.replies import Chose
from companion.prompts.wanted import NewPiece
from companion.telling.lines import Lines
from companion.telling.memory import SaidBefore
from companion.telling.nouns import card_noun
from companion.telling.remarks import question_for
from companion.telling.tale import Tale
from companion.therapy.attempt import Attempt, Exercise, Unit
from companion.therapy.exercises.events import Span
from companion.therapy.exercises.sitting import ExerciseWord, Sitting, no_idea
from companion.therapy.marking.measures import holds
from companion.wording import Wording
from rules.cards import shuffled


async def run_span(sitting: Sitting, deck: Deck, seed: int, longest: int) -> None:
    dialogue = sitting.dialogue
    sentences = dialogue.wording.section("bots")
    middles = shuffled(sentences["middle"], str(seed))
    units: list[Unit] = []
    series, span = None, 0
    dialogue.say("exercise.span_welcome")
    for number, picture in enumerate(shuffled(deck.pictures, str(seed))[:longest]):
        if number % 2:
            text = await patients_piece(sitting, picture)
            await dialogue.conceal()
        else:
            sentence = middles[number // 2 % len(middles)] if number else Random(seed).choice(sentences["opening"])
            text = await _own_piece(
                sitting, sentence, picture, "exercise.my_piece" if number else "exercise.first_piece"
            )
        units.append(Unit(text, picture.name, picture.category))
        attempt = await recitation(sitting, "span", units, series)
        series = attempt.series
        if not holds(attempt.scores.free):
            break
        span = len(units)
        dialogue.tone("right")
    dialogue.emit(Span(span, sitting.mode))
    dialogue.say("exercise.span_over" if span else "exercise.thanks", count=span)


async def recitation(sitting: Sitting, exercise: Exercise, units: Sequence[Unit], series: int | None) -> Attempt:
    """In practice one that fails gets its cues and a second try, which is the one that is returned."""
    line = sitting.dialogue.wording.line
    attempt = await sitting.attempt(
        sitting.begin(exercise, line(f"exercises.{exercise}"), units), line("exercise.recite"), series
    )
    if holds(attempt.scores.free) or not sitting.is_practice or sitting.was_skipped:
        return attempt
    again = replace(sitting.begin(exercise, attempt.heard.title, units), is_return=True)
    return await sitting.attempt(again, line("practice.tell_again"), attempt.series)


async def patients_piece(sitting: Sitting, picture: Picture) -> str:
    """It is read back, since a misheard piece would spoil every later check."""
    dialogue, wording = sitting.dialogue, sitting.dialogue.wording
    lines, was_at_a_loss = Lines(wording, SaidBefore(), Random(picture.name)), False
    prompt = Dictate(
        answers=[*dialogue.answers(ExerciseWord.CUE, ExerciseWord.SKIP), no_idea(wording)],
        read_as=dict.fromkeys((Intent.HINT, Intent.HELP), ExerciseWord.CUE) | {Intent.GIVE_UP: ExerciseWord.NO_IDEA},
        wanted=NewPiece(picture.names, is_a_record=True),
        hints=(picture.name,),
        privacy=Privacy.SECRET,
        nudges=False,
    )
    stuck = Phrasebook(wording.language, {answer.value: answer.ways for answer in prompt.answers})
    invitation = wording.line("exercise.your_piece", card=picture.with_article)
    dialogue.speak(invitation, secret=True, picture=picture.emoji)
    while True:
        reply = await dialogue.hear_or_choose(prompt)
        # What she types on her page is never read as a request, but it may be the patient's "non lo so".
        wish = reply.value if isinstance(reply, Chose) else stuck.meaning(reply.text)
        if isinstance(reply, Chose) or wish:
            if wish is ExerciseWord.SKIP or (wish is ExerciseWord.NO_IDEA and was_at_a_loss):
                return await _own_piece(
                    sitting, Random(picture.name).choice(wording.section("bots")["middle"]), picture
                )
            was_at_a_loss |= wish is ExerciseWord.NO_IDEA
            dialogue.speak(_idea_for(lines, picture), secret=True)
        elif _tells_something(wording, reply.text):
            if not reply.is_live:
                return reply.text
            dialogue.speak(wording.line("exercise.understood", text=reply.text), secret=True)
            if await dialogue.confirm("exercise.is_that_right"):
                return reply.text
            dialogue.speak(invitation, secret=True, picture=picture.emoji)


async def _own_piece(sitting: Sitting, sentence: str, picture: Picture, opening: str = "exercise.my_piece") -> str:
    wording = sitting.dialogue.wording
    text = wording.format(sentence, card=picture.with_article)
    await sitting.let_it_be_read([wording.line(opening, text=text)], picture=picture.emoji)
    return text


def _tells_something(wording: Wording, text: str) -> bool:
    language = wording.language
    return bool(set(language.plain_words(text)) - language.fillers) and not therapists_mark(wording, text)


def _idea_for(lines: Lines, picture: Picture) -> str:
    """The games' questions are for children."""
    wording = lines.wording
    if wording.patient == "adult":
        return wording.line("exercise.idea_for_an_adult", card=picture.with_article)
    return question_for(lines, Tale(), card_noun(wording, picture))
