"""A story in pictures: it is shown and read, put in order, retold, and asked about."""

from random import Random

from msgspec.structs import replace

from companion.prompts import Answer, Button
from companion.therapy.attempt import Unit
from companion.therapy.exercises import feedback
from companion.therapy.exercises.ordering import Ordering
from companion.therapy.exercises.retell import READING_S_A_UNIT, is_to_return, take_up_again
from companion.therapy.exercises.showing import list_without_a_page, show
from companion.therapy.exercises.sitting import Sitting
from companion.therapy.progress.spacing import Round
from companion.therapy.story_files import Story, StoryQuestion


async def run_picture_story(sitting: Sitting, story: Story, seed: int) -> None:
    dialogue, chance = sitting.dialogue, Random(seed)
    sitting.units_in_view = story.units
    dialogue.say("in_pictures.welcome")
    with sitting.reading_for(sitting.begin("pictures", story.title, story.units)):
        for unit in story.units:
            await sitting.let_it_be_read([f"{unit.text.rstrip('.')}."], READING_S_A_UNIT, unit.emoji)
    sitting.units_in_view = ()
    shuffled = list(range(len(story.units)))
    while shuffled == sorted(shuffled):
        chance.shuffle(shuffled)
    dialogue.say("in_pictures.put_in_order")
    ordering = Ordering(sitting, sitting.begin("order", story.title, story.units), shuffled)
    series = (await ordering.record()).series
    show(dialogue, story.units)
    heard = sitting.begin("pictures", story.title, story.units)
    told = await sitting.attempt(heard, dialogue.wording.line("in_pictures.tell"), series)
    returns = sitting.is_practice and is_to_return(sitting, told)
    await sitting.let_it_sink_in()
    await _ask_questions(sitting, story, series, chance)
    if returns:
        show(dialogue, story.units)
        await take_up_again(sitting, told)
    else:
        dialogue.say("exercise.thanks")


async def _ask_questions(sitting: Sitting, story: Story, series: int, chance: Random) -> None:
    turns = Round(story.questions)
    for question, is_return in turns:
        show(sitting.dialogue, [])
        options = [
            Answer(option.ways[0], f"picture-{place}", (), Button(option.ways[0], picture=option.emoji))
            for place, option in enumerate(chance.sample(question.options, len(question.options)))
        ]
        list_without_a_page(sitting.dialogue, options)
        heard = replace(sitting.begin("question", story.title, [unit_of(question)]), is_return=is_return)
        answered = await sitting.attempt(heard, question.text, series, options=options)
        if sitting.is_practice:
            will_return = not is_return and turns.note(bool(answered.recalled))
            feedback.after_an_answer(sitting.dialogue, answered, will_return)
            await sitting.let_it_sink_in()


def unit_of(question: StoryQuestion) -> Unit:
    right, *wrong = question.options
    return Unit(question.text, right.ways[0], other_names=right.ways[1:], foils=tuple(one.ways[0] for one in wrong))
