"""Continua and Ricorda between a patient and the therapist. No game is saved: the patient's turns are attempts."""

from collections.abc import Sequence
from functools import partial

from companion.decks.deck import Deck, Picture
from companion.prompts import Answer, Button, Choose, Dictate
from companion.prompts.keywords import Keyword
from companion.prompts.replies import Leaving
from companion.prompts.wanted import NewPiece, Retelling
from companion.therapy.attempt import Segment, Unit
from companion.therapy.exercises.cues import is_recalled
from companion.therapy.exercises.draft import Draft
from companion.therapy.exercises.showing import show
from companion.therapy.exercises.sitting import ExerciseWord, Sitting, no_idea
from companion.therapy.exercises.span import patients_piece, recitation
from companion.therapy.marking.marks import score
from companion.therapy.marking.measures import holds
from rules.cards import shuffled
from speech.judge import ToldPiece, align, names

HAND = 3


async def run_continua(sitting: Sitting, deck: Deck, seed: int, rounds: int) -> None:
    sitting.dialogue.say("with_her.continua_welcome")
    heard = sitting.begin("continua", sitting.dialogue.wording.line("exercises.continua"), [])
    await sitting.recorded(heard, partial(_tell_in_turn, sitting, list(shuffled(deck.pictures, str(seed))), rounds))
    sitting.dialogue.say("with_her.story_over")


async def _tell_in_turn(sitting: Sitting, stock: list[Picture], rounds: int, draft: Draft) -> None:
    dialogue, line, hand = sitting.dialogue, sitting.dialogue.wording.line, list[Picture]()
    for left in reversed(range(min(rounds, (len(stock) - HAND) // 2))):
        hers = stock.pop()
        show(dialogue, [_unit(hers)])
        question = line("with_her.her_card", card=hers.with_article)
        done = dialogue.answers(Keyword.FINISHED)
        prompt = Dictate[str](
            question=question, answers=done, wanted=NewPiece(hers.names, is_a_record=True), nudges=False
        )
        await sitting.hear_the_therapist(draft, prompt)
        hand += [stock.pop() for _ in range(HAND - len(hand))]
        card, begun = await _chosen_card(sitting, hand)
        hand.remove(card)
        draft.add_unit(_unit(card, line("with_her.lead_in")))
        show(dialogue, [_unit(card)])
        said_before = draft.said
        draft.add_spoken([Segment(begun)], "patient")
        dialogue.say("with_her.go_on" if begun else "with_her.your_piece" if left else "with_her.your_ending")
        try:
            await sitting.hear_out(draft)
        except Leaving as leaving:
            is_begun = draft.said != said_before or draft.being_typed or (leaving.said and leaving.said.text)
            if not is_begun and not draft.last_tick(len(draft.heard.units) - 1):
                draft.drop_last_unit()
            raise
        if is_recalled(score(draft.heard, draft.review), len(draft.heard.units) - 1):
            dialogue.tone("right")


async def _chosen_card(sitting: Sitting, hand: Sequence[Picture]) -> tuple[Picture, str]:
    """And the words that chose it, if they already tell something."""
    dialogue = sitting.dialogue
    show(dialogue, [] if dialogue.channels.pages else [_unit(card) for card in hand])
    answers = [
        Answer(card, f"picture-{place}", card.names, Button(card.name, picture=card.emoji))
        for place, card in enumerate(hand)
    ]
    question = dialogue.wording.line("with_her.pick_a_card")
    stuck = [no_idea(dialogue.wording), *dialogue.spoken_answers(ExerciseWord.CUE, ExerciseWord.SKIP)]
    prompt = Choose[Picture | ExerciseWord](question=question, answers=[*answers, *stuck], goes_by_own_words=True)
    chosen = await dialogue.offer(prompt)
    assert chosen
    if isinstance(chosen.value, ExerciseWord):
        dialogue.say("with_her.i_pick", card=hand[0].with_article)
        return hand[0], ""
    spoken, idle = (
        dialogue.wording.language,
        [*chosen.value.names, *dialogue.wording.section("answer_words")["choosing"]],
    )
    told = set(spoken.plain_words(chosen.words)) - spoken.function_words - spoken.fillers
    return chosen.value, chosen.words if told - set(spoken.plain_words(" ".join(idle))) else ""


async def run_ricorda(sitting: Sitting, deck: Deck, seed: int, rounds: int) -> None:
    """She is not marked, so she may forget on purpose."""
    dialogue, cards = sitting.dialogue, shuffled(deck.pictures, str(seed))[: 2 * rounds - 1]
    units, series, longest = list[Unit](), None, 0
    dialogue.say("with_her.ricorda_welcome")
    for number, card in enumerate(cards):
        text = await patients_piece(sitting, card) if number % 2 else await _her_piece(sitting, units, card)
        await dialogue.conceal(0)
        units.append(Unit(text, card.name, card.category))
        if number % 2 == 0:
            attempt = await recitation(sitting, "ricorda", units, series)
            if not holds(attempt.scores.free):
                break
            series, longest = attempt.series, len(units)
            dialogue.tone("right")
    dialogue.say("exercise.span_over" if longest else "exercise.thanks", count=longest)


async def _her_piece(sitting: Sitting, units: Sequence[Unit], card: Picture) -> str:
    """It is read back if it was heard, since the patient will be held to it."""
    dialogue, story = sitting.dialogue, tuple((unit.text, unit.keyword) for unit in units)
    while True:
        wanted = Retelling(story, card.name, card.names) if story else NewPiece(card.names, is_a_record=True)
        asked = dialogue.wording.line(
            "with_her.her_retelling" if story else "with_her.her_card", card=card.with_article
        )
        dialogue.speak(asked, picture=card.emoji)
        said = await dialogue.hear(Dictate(wanted=wanted, hints=(card.name,), nudges=False))
        aligned = align(dialogue.wording.language, tuple(ToldPiece(*piece) for piece in story), said.text, card.name)
        if story and not aligned.continuation and not names(dialogue.wording.language, said.text, card.name):
            story = ()  # she has retold it, and has yet to add her own
            continue
        piece = (aligned.continuation if story else "") or said.text
        if not said.is_live:
            return piece
        dialogue.speak(dialogue.wording.line("exercise.understood", text=piece), secret=True)
        if await dialogue.confirm("exercise.is_that_right"):
            return piece


def _unit(card: Picture, lead_in: str = "") -> Unit:
    return Unit(card.with_article, card.name, card.category, card.other_names, card.emoji, lead_in=lead_in)
