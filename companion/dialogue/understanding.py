"""What words, a key or a tap mean, given the question that is being asked. Knows nothing of time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from companion.dialogue.lexicon import Lexicon
from companion.dialogue.meanings import Word
from companion.dialogue.phrasebook import Phrasebook
from companion.dialogue.prompts import Answer, Choose, Claim, Dictate, Manner, Prompt, Race
from companion.files import printable
from companion.wording import Wording
from speech.utterance import Expectation, Utterance

ALONE_AFTER_S = 2.5  # in mid-turn a command counts only after this much silence; sooner, it is story
OTHER_WORDS = 2  # that may stand around the answer to a required question
TYPED_ORDER_S = 0.01  # between the calls of one typed line

Meaning = Answer[Any] | StrEnum  # the second is a command, or Word.FINISHED


@dataclass(frozen=True)
class Sense:
    words: str = ""  # all of them, as heard or typed
    meaning: Meaning | None = None
    speech: str = ""  # the free speech among them
    finished: bool = False  # it closed with "ho finito"
    utterance: Utterance | None = None  # of the free speech
    guess: Answer[Any] | None = None  # a near miss
    began: float | None = None  # of a call


@dataclass(frozen=True, eq=False)
class Question:
    """A prompt as it is put to the table."""

    number: int
    prompt: Prompt[Any]
    wording: Wording
    commands: Mapping[StrEnum, Sequence[str]]  # with the ways of saying each
    asides: frozenset[StrEnum] = frozenset()  # commands that a seat's page may give without interrupting anybody
    may_be_cut_short: bool = False

    @cached_property
    def expectation(self) -> Expectation:
        prompt, vocabulary = self.prompt, self._book.vocabulary
        if self.may_be_cut_short and not isinstance(prompt, Race):
            vocabulary = tuple(dict.fromkeys([*vocabulary, *self.wording.ways(Word.CUT_SHORT)]))
        if isinstance(prompt, Dictate):
            return Expectation(vocabulary, True, prompt.hints, prompt.keep_audio)
        return Expectation(vocabulary, dictate=False, race=isinstance(prompt, Race))

    def cuts_short(self, words: str) -> bool:
        """Said over the voice. "Basta" is then about the talking, and not about the game."""
        lexicon = Lexicon(self.wording.language, {Word.CUT_SHORT: self.wording.ways(Word.CUT_SHORT)})
        tokens = lexicon.tokens(words)
        others = [token.words[0].plain for token in tokens if lexicon.says_something(token)]
        is_only_that = set(others) <= {*self.wording.language.politeness, *self._plain_yes_and_no}
        return is_only_that and any(token.meaning and token.exact for token in tokens)

    def is_yes_or_no(self, words: str) -> bool:
        return set(self.wording.language.plain_words(words)) <= self._plain_yes_and_no

    @cached_property
    def _plain_yes_and_no(self) -> set[str]:
        ways = (*self.wording.ways(Word.YES), *self.wording.ways(Word.NO))
        return {word for way in ways for word in self.wording.language.plain_words(way)}

    def sense_of_text(self, text: str) -> Sense:
        text = printable(text)
        meaning = self._book.meaning(text) or (self.meaning_of_key(text.lower()) if len(text) == 1 else None)
        return self._sense(text, meaning or self._answer_in(text))

    def sense_of_speech(self, utterance: Utterance) -> Sense:
        phrases, text = utterance.phrases, printable(utterance.text)
        if utterance.calls:
            # The calls of a race pile up, and a command among them comes before the rest.
            meanings = [(self._book.meaning(call.phrase), call.start) for call in utterance.calls]
            meaning, began = min(
                meanings, key=lambda pair: isinstance(self.prompt, Race) and isinstance(pair[0], Answer)
            )
            return Sense(text, meaning, began=began)
        if not isinstance(self.prompt, Dictate):
            meaning = self._book.meaning(text) or self._answer_in(text)
            guesses = [self._book.meaning(call.phrase) for call in utterance.near_misses[-1:]]
            guess = next((guess for guess in guesses if isinstance(guess, Answer)), None)
            return Sense(text, meaning, utterance=utterance, guess=guess)
        if len(phrases) > 1 and phrases[-1].start - phrases[-2].end >= ALONE_AFTER_S:
            meaning = self._book.meaning(phrases[-1].text, spoken=True)
            if meaning not in (None, Word.FINISHED):
                before = replace(utterance, phrases=phrases[:-1])
                return Sense(text, meaning, printable(before.text), utterance=before)
        return self._sense(text, self._book.meaning(text, spoken=True), utterance)

    def meaning_of_key(self, key: str) -> Meaning | None:
        if (answer_id := self.prompt.keys_for(self.prompt.seat).get(key)) is not None:
            return self._answers[answer_id]
        keys = self.wording.section("keys")
        return next((self.command(name) for name in (*self.commands, Word.FINISHED) if keys[name] == key), None)

    def button(self, answer_id: str, seat: int | None) -> Answer[Any] | None:
        return self._answers[answer_id] if answer_id in self.prompt.buttons_for(seat) else None

    def command(self, name: str) -> Meaning | None:
        """An answer of the same name takes a command's place: an objection is then about the verdict just given."""
        command = next((command for command in (*self.commands, Word.FINISHED) if command == name), None)
        return self._answers.get(command, command) if command else None

    def claims_in(self, utterance: Utterance, start: float) -> list[Claim[Any]]:
        """`start` is that of the race, on the utterance's clock."""
        meanings = ((call, self._book.meaning(call.phrase)) for call in (*utterance.calls, *utterance.near_misses))
        return [
            Claim(answer.value, call.start - start, call.sure, near_miss=call in utterance.near_misses)
            for call, answer in meanings
            if isinstance(answer, Answer)
        ]

    def claims_typed(self, text: str, time: float) -> list[Claim[Any]]:
        """One line may hold several calls."""
        answers = [answer for answer in self._book.answers_in_a_row(text) if isinstance(answer, Answer)]
        return [Claim(answer.value, time + order * TYPED_ORDER_S) for order, answer in enumerate(answers)]

    def _sense(self, text: str, meaning: Meaning | None, utterance: Utterance | None = None) -> Sense:
        if meaning or not isinstance(self.prompt, Dictate):
            return Sense(text, meaning)
        before = self._book.split_ending(text, self._answers.get(Word.FINISHED, Word.FINISHED))
        return Sense(text, None, before or text, bool(before), utterance)

    def _answer_in(self, text: str) -> Meaning | None:
        """Only for a closed question. While the table may just be talking, an answer must stand alone."""
        if not isinstance(self.prompt, Choose) or self.prompt.manner in (Manner.AMBIENT, Manner.UNANNOUNCED):
            return None
        return self._book.answer_in(text, OTHER_WORDS if self.prompt.manner is Manner.REQUIRED else 0)

    @cached_property
    def _answers(self) -> dict[str, Answer[Any]]:
        return {answer.id: answer for answer in self.prompt.answers}

    @cached_property
    def _book(self) -> Phrasebook[Meaning]:
        answers: dict[Meaning, Sequence[str]] = {answer: answer.ways for answer in self.prompt.answers}
        others: dict[Meaning, Sequence[str]] = {}
        if isinstance(self.prompt, Dictate):
            others[Word.FINISHED] = self.wording.ways(Word.FINISHED)
        for command, ways in self.commands.items():
            others[command] = ways
        return Phrasebook(self.wording.language, answers, others)
