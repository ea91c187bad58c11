"""Reads a sentence as the answer to a closed question."""

import re
from dataclasses import replace
from typing import Any

from companion.language.classify import ANSWERS_FIRST, CLEAR, Classification, Situation, classify
from companion.language.context import Context
from companion.language.details import best_described, steps_in
from companion.language.intents.features import given_names
from companion.language.own_words import answer_by_own_words
from companion.prompts import Answer, Choose, Manner
from companion.prompts.intents import Intent
from companion.prompts.interpretation import Interpretation, Meaning, Remark
from companion.prompts.keywords import Keyword

OTHER_WORDS = 2  # that may stand around the answer to a required question
BY_PHRASE, BY_NAME, BY_DESCRIPTION = 3.0, 4.0, 1.0  # log odds that a longer sentence picks an answer
_OPENING = re.compile(r"[,.;:!]")
_OF_A_GAME = (Intent.RULES, Intent.LIVES, Intent.NO_ELIMINATION, Intent.HINTS_ALLOWED, Intent.MATCH)  # may name it too
_CHOICES = (Intent.CARD, Intent.GAME, Intent.PLAYERS)  # how people pick one thing among several


def read_answer(context: Context, text: str) -> Interpretation:
    if isinstance(prompt := context.question.prompt, Choose) and prompt.is_first_of_several:
        return replace(_read(context, steps_in(text, context.wording)[0]), words=text)
    return _read(context, text)


def _read(context: Context, text: str) -> Interpretation:
    """While the table may just be talking, an answer must stand alone."""
    prompt, book = context.question.prompt, context.phrasebook
    if (answer := book.answer_in(text, other_words=0)) and not context.has_reservation(text, answer):
        return Interpretation(text, answer)
    if answer := answer_by_own_words(context, text):
        return Interpretation(text, answer, is_set_phrase=False)
    likeliest, is_required = _classified(context, text), prompt.manner is Manner.REQUIRED
    is_a_request = likeliest.meaning in context.question.commands and likeliest.chance >= CLEAR
    if isinstance(prompt, Choose) and prompt.goes_by_own_words and not is_a_request:
        return likeliest.of(text) if likeliest.meaning in prompt.answers and likeliest.is_sure else Interpretation(text)
    answer = book.answer_in(text, OTHER_WORDS) if is_required and not _has_descriptions(context) else None
    if isinstance(answer, Answer) and (not is_a_request or answer.id in (Keyword.YES, Keyword.NO)):
        return Interpretation(text, answer)
    opening = book.meaning(_OPENING.split(text)[0]) if is_required and likeliest.meaning in (*Remark,) else None
    if isinstance(opening, Answer) and opening.id in (Keyword.YES, Keyword.NO):
        return Interpretation(text, opening)  # "no, abbiamo le carte originali"
    if context.lacks_assent(text, likeliest.meaning):
        return Interpretation(text)
    # A word or two, just after a question, is more likely a misheard answer than a remark.
    is_brief = is_required and len(context.language.words(text)) <= OTHER_WORDS
    may_be_an_answer = likeliest.meaning is Remark.ASIDE and (is_brief or book.denies_an_answer(text))
    is_doubtful = likeliest.meaning is Remark.UNCLEAR or (prompt.manner is Manner.AMBIENT and likeliest.chance < CLEAR)
    return Interpretation(text, guess=likeliest.guess) if may_be_an_answer or is_doubtful else likeliest.of(text)


def _classified(context: Context, text: str) -> Classification:
    meanings: dict[Intent, Meaning | None] = dict(context.meanings)
    favours = {intent: ANSWERS_FIRST for intent, meaning in meanings.items() if isinstance(meaning, Answer)}
    if picked := _picked(context, text):
        answer, odds = picked
        meanings |= dict.fromkeys(_CHOICES, answer)
        about_it = _OF_A_GAME if odds == BY_NAME else (Intent.RULES,)
        favours |= dict.fromkeys(about_it, odds + ANSWERS_FIRST / 2) | dict.fromkeys(_CHOICES, odds + ANSWERS_FIRST)
    elif context.question.prompt.manner is Manner.REQUIRED:
        meanings |= dict.fromkeys(_CHOICES, Remark.UNCLEAR)
        if _has_descriptions(context) and _lists_people(context, text) and Intent.JOIN in meanings:
            meanings[Intent.PLAYERS] = meanings[Intent.JOIN]  # the names are given before the game
    return classify(text, Situation(context.language, context.cast, meanings, favours))


def _picked(context: Context, text: str) -> tuple[Answer[Any], float] | None:
    named = context.phrasebook.answers.chosen(text)
    if isinstance(named, Answer) and named not in context.meanings.values():  # a "no" turns up in any sentence
        return named, BY_NAME if named.description else BY_PHRASE
    if _lists_people(context, text):
        return None
    descriptions = {answer: answer.description for answer in context.question.prompt.answers}
    described = best_described(context.language, text, descriptions) if _has_descriptions(context) else None
    return (described, BY_DESCRIPTION) if described else None


def _lists_people(context: Context, text: str) -> bool:
    return len(given_names(context.language.code).intersection(context.language.plain_words(text))) > 1


def _has_descriptions(context: Context) -> bool:
    return any(answer.description for answer in context.question.prompt.answers)
