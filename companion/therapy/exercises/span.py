"""Span: patient and companion add a piece in turn, and the patient retells the whole story after each."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from companion.decks.deck import Deck, Picture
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
from companion.therapy.exercises.sitting import ExerciseWord, Sitting
from companion.therapy.marking.measures import holds
from rules.cards import shuffled


async def run_span(sitting: Sitting, deck: Deck, seed: int, longest: int) -> None:
    dialogue, line = sitting.dialogue, sitting.dialogue.wording.line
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
            text = dialogue.wording.format(sentence, card=picture.with_article)
            told = line("exercise.my_piece" if number else "exercise.first_piece", text=text)
            await sitting.let_it_be_read([told], picture=picture.emoji)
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
    dialogue = sitting.dialogue
    lines = Lines(dialogue.wording, SaidBefore(), Random(picture.name))
    prompt = Dictate(
        answers=dialogue.answers(ExerciseWord.CUE),
        read_as=dict.fromkeys((Intent.HINT, Intent.HELP), ExerciseWord.CUE),
        wanted=NewPiece(picture.names, is_a_record=True),
        hints=(picture.name,),
        privacy=Privacy.SECRET,
        nudges=False,
    )
    while True:
        dialogue.speak(
            dialogue.wording.line("exercise.your_piece", card=picture.with_article), secret=True, picture=picture.emoji
        )
        reply = await dialogue.hear_or_choose(prompt)
        while isinstance(reply, Chose) or therapists_mark(dialogue.wording, reply.text):
            if isinstance(reply, Chose):
                dialogue.speak(question_for(lines, Tale(), card_noun(dialogue.wording, picture)), secret=True)
            reply = await dialogue.hear_or_choose(prompt)
        if not reply.is_live:
            return reply.text
        dialogue.speak(dialogue.wording.line("exercise.understood", text=reply.text), secret=True)
        if await dialogue.confirm("exercise.is_that_right"):
            return reply.text
