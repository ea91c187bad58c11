"""What words, a key or a tap mean, given the question that is being asked. Knows nothing of time.

Set phrases come first. Anything else is read by `reading.py`, from examples.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from companion.files import printable
from companion.language.classify import ANSWERS_FIRST, CLEAR, LIKELY, Reading, Remark, Situation, read
from companion.language.classify import Meaning as Meaning
from companion.language.fit import quotes
from companion.language.intents.features import Cast
from companion.language.intents.remarks import AT_A_SEAM, parted
from companion.language.phrasebook import Phrasebook
from companion.language.slots import Lexicon
from companion.prompts import Answer, Choose, Claim, Compete, Dictate, Manner, Prompt
from companion.prompts.intents import Intent
from companion.prompts.keywords import Keyword
from companion.wording import Wording
from speech.language.language import occurrences
from speech.listening.turn_ending import UNFINISHED_S
from speech.recognition.protocol import Phrase
from speech.recognition.spotting import Call
from speech.recognition.utterance import Expectation, Utterance

ALONE_AFTER_S = 2.5  # in mid-turn a command counts only after this much silence; sooner, it is story
SAME_REMARK_S = 1.0  # phrases that are closer together are read as one
OTHER_WORDS = 2  # that may stand around the answer to a required question
ASSENT_REACH = 1  # words that may stand before a yes, as in "ma sì"
NAMED_ANSWER = 3.0  # log odds, for a longer sentence that holds one answer's phrase
ASKS_ABOUT_A_CARD = 1.5  # a card's name speaks for a question about it too
TYPED_ORDER_S = 0.01  # between the calls of one typed line
SHORTEST_STORY = 6  # words; with fewer beside it, a request is all that was said
_CHOICES = (Intent.CARD, Intent.GAME, Intent.PLAYERS)  # how people pick one thing among several


@dataclass(frozen=True)
class Sense:
    words: str = ""  # all of them, as heard or typed
    meaning: Meaning | None = None
    speech: str = ""  # the free speech among them
    finished: bool = False  # it closed with "ho finito"
    utterance: Utterance | None = None  # of the free speech
    guess: Answer[Any] | None = None  # a near miss
    began: float | None = None  # of a call
    reading: Reading | None = None  # None for a set phrase
    request: str = ""  # the words that gave the meaning, if they are not all


@dataclass(frozen=True, eq=False)
class Question:
    """A prompt as it is put to the table."""

    number: int
    prompt: Prompt[Any]
    wording: Wording
    commands: Mapping[StrEnum, Sequence[str]]  # with the ways of saying each
    asides: frozenset[StrEnum] = frozenset()  # commands that a seat's page may give without interrupting anybody
    may_be_cut_short: bool = False
    intents: Mapping[Intent, StrEnum] = field(default_factory=dict)  # the command that each asks for
    cast: Cast = field(default_factory=Cast)
    may_ask: bool = True
    unlisted: frozenset[StrEnum] = frozenset()  # commands that are left out of help and of the buttons

    @property
    def listed(self) -> list[StrEnum]:
        return [command for command in self.commands if command not in self.unlisted]

    @cached_property
    def expectation(self) -> Expectation:
        prompt, vocabulary = self.prompt, self._book.vocabulary
        if self.may_be_cut_short and not isinstance(prompt, Compete):
            vocabulary = tuple(dict.fromkeys([*vocabulary, *self.wording.ways(Keyword.CUT_SHORT)]))
        if isinstance(prompt, Dictate):
            return Expectation(
                vocabulary, True, prompt.hints, prompt.keep_audio, own_words=self.cast.cards | self.cast.names
            )
        if isinstance(prompt, Compete):
            contenders = tuple(way for answer in prompt.answers for way in answer.ways)
            return Expectation(vocabulary, dictate=False, race=True, contenders=contenders)
        return Expectation(vocabulary, dictate=False, sentences=self._reads_sentences)

    def cuts_short(self, words: str) -> bool:
        """Said over the voice. "Basta" is then about the talking, and not about the game."""
        lexicon = Lexicon(self.wording.language, {Keyword.CUT_SHORT: self.wording.ways(Keyword.CUT_SHORT)})
        tokens = lexicon.tokens(words)
        others = [token.words[0].plain for token in tokens if lexicon.says_something(token)]
        is_only_that = set(others) <= {*self.wording.language.politeness, *self._plain_yes_and_no}
        return is_only_that and any(token.meaning and token.exact for token in tokens)

    def is_yes_or_no(self, words: str) -> bool:
        return set(self.wording.language.plain_words(words)) <= self._plain_yes_and_no

    @cached_property
    def _plain_yes_and_no(self) -> set[str]:
        ways = (*self.wording.ways(Keyword.YES), *self.wording.ways(Keyword.NO))
        return {word for way in ways for word in self.wording.language.plain_words(way)}

    def sense_of_text(self, text: str, is_by_hand: bool = False) -> Sense:
        return self._unless_retold(self._sense_of_text(text, is_by_hand))

    def sense_of_speech(self, utterance: Utterance) -> Sense:
        return self._unless_retold(self._sense_of_speech(utterance), utterance)

    def _unless_retold(self, sense: Sense, utterance: Utterance | None = None) -> Sense:
        story = self.prompt.wanted.retold if isinstance(self.prompt, Dictate) else ""
        if not story or not (sense.meaning or sense.finished):
            return sense
        request = sense.request or sense.words.removeprefix(sense.speech)
        is_retold = quotes(self.wording.language, request, story, in_any_form=sense.reading is not None)
        return Sense(sense.words, None, sense.words, utterance=utterance) if is_retold else sense

    def _sense_of_text(self, text: str, is_by_hand: bool) -> Sense:
        text = printable(text)
        if meaning := self._book.meaning(text) or (self.meaning_of_key(text.lower()) if len(text) == 1 else None):
            return Sense(text, meaning)
        if not isinstance(self.prompt, Dictate):
            return self._sense_of_answer(text)
        return self._sense_of_writing(text, self.prompt) if is_by_hand else self._sense_of_dictation(text)

    def surely_uses(self, sense: Sense) -> bool:
        if sense.meaning is None:
            return isinstance(self.prompt, Dictate)
        return not isinstance(sense.meaning, Remark) and (sense.reading is None or sense.reading.is_sure)

    def _sense_of_speech(self, utterance: Utterance) -> Sense:
        phrases, text = utterance.phrases, printable(utterance.text)
        if utterance.calls:
            return self._sense_of_calls(text, utterance.calls)
        if not isinstance(self.prompt, Dictate):
            text = text if isinstance(self.prompt, Compete) else _latest_remark(phrases)
            sense = Sense(text, meaning) if (meaning := self._book.meaning(text)) else self._sense_of_answer(text)
            guesses = [self._book.meaning(call.phrase) for call in utterance.near_misses[-1:]]
            guess = next((guess for guess in guesses if isinstance(guess, Answer)), None)
            if guess and sense.meaning in (None, Remark.ASIDE):
                sense = Sense(text, guess=guess)
            return replace(sense, utterance=utterance)
        if len(phrases) > 1 and phrases[-1].start - phrases[-2].end >= ALONE_AFTER_S:
            meaning = self._book.meaning(phrases[-1].text, spoken=True)
            if meaning not in (None, Keyword.FINISHED):
                before = replace(utterance, phrases=phrases[:-1])
                return Sense(text, meaning, printable(before.text), utterance=before, request=phrases[-1].text)
        if meaning := self._book.meaning(text, spoken=True):
            return Sense(text, meaning)
        sense = self._sense_of_dictation(text, _places_after_pauses(phrases))
        return replace(sense, utterance=utterance) if sense.speech or sense.meaning in (None, Remark.UNCLEAR) else sense

    def meaning_of_key(self, key: str) -> Meaning | None:
        if (answer_id := self.prompt.keys_for(self.prompt.seat).get(key)) is not None:
            return self._answers[answer_id]
        keys = self.wording.section("keys")
        return next((self.command(name) for name in (*self.commands, Keyword.FINISHED) if keys.get(name) == key), None)

    def button(self, answer_id: str, seat: int | None) -> Answer[Any] | None:
        return self._answers[answer_id] if answer_id in self.prompt.buttons_for(seat) else None

    def command(self, name: str) -> Meaning | None:
        """An answer of the same name takes a command's place: an objection is then about the verdict just given."""
        command = next((command for command in (*self.commands, Keyword.FINISHED) if command == name), None)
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

    def _sense_of_calls(self, text: str, calls: Sequence[Call]) -> Sense:
        """The calls of a race pile up. A command among them comes first, unless it is a guess at mingled voices."""
        senses = {call: Sense(text, self._book.meaning(call.phrase), began=call.start) for call in calls}
        if not isinstance(self.prompt, Compete):
            return senses[calls[0]]
        answers = [sense for sense in senses.values() if isinstance(sense.meaning, Answer)]
        commands = [sense for call, sense in senses.items() if call.sure and not isinstance(sense.meaning, Answer)]
        return [*commands, *answers, Sense(text)][0]

    def _sense_of_writing(self, text: str, prompt: Dictate[Any]) -> Sense:
        """Nothing is cut from it, and it is the wanted words unless it is clearly a request."""
        reading = self._read_dictation(text, prompt)
        if reading.meaning is None or isinstance(reading.meaning, Remark) or reading.chance < LIKELY:
            return Sense(text, None, text)
        return Sense(text, reading.meaning, reading=reading)

    def _sense_of_dictation(self, text: str, pauses: Sequence[int] = ()) -> Sense:
        prompt, language = self.prompt, self.wording.language
        assert isinstance(prompt, Dictate)
        before = self._book.split_ending(text, self._answers.get(Keyword.FINISHED, Keyword.FINISHED))
        turn = before or text
        if not language.words(turn):
            return Sense(text, None, turn)
        reading = self._read_dictation(turn, prompt)
        wanted = prompt.wanted
        seams = {**dict.fromkeys(pauses, AT_A_SEAM), **wanted.seams(turn)}
        parts = parted(language, self.cast, turn, wanted.fit, seams, wanted.known(turn)) if wanted.is_story else None
        if parts and parts.story != turn and self._read_dictation(parts.story, prompt).meaning is None:
            if parts.last_remark and not before and prompt.closing_silence(parts.story) >= UNFINISHED_S:
                # The turn is not over, so it stays open whatever the remark was.
                request = self._read_dictation(parts.last_remark, prompt)
                if request.meaning in (None, Remark.UNCLEAR):
                    request = Reading(Remark.ASIDE)
                if request.meaning is not Remark.ASIDE or not wanted.keeps_everything:
                    return Sense(text, request.meaning, parts.story, reading=request, request=parts.last_remark)
            is_mostly_story = reading.meaning is None or len(language.words(parts.story)) >= SHORTEST_STORY
            if is_mostly_story and not prompt.wanted.keeps_everything:
                return Sense(text, None, parts.story, bool(before))
        if reading.meaning is None or (before and not isinstance(reading.meaning, Remark)):
            return Sense(text, None, turn, bool(before))
        return Sense(text, reading.meaning, guess=reading.guess, reading=reading)

    def _read_dictation(self, text: str, prompt: Dictate[Any]) -> Reading:
        wanted = prompt.wanted
        meanings = {**self._meanings, **dict.fromkeys(wanted.intents)}
        favours = dict.fromkeys(wanted.intents, fit := wanted.fit(text))
        favours[Intent.DESCRIBE] = min(max(fit, 0), ASKS_ABOUT_A_CARD)
        leans = not self.may_ask or wanted.keeps_everything
        reading = read(text, Situation(self.wording.language, self.cast, meanings, favours, leans))
        is_no_clear_request = isinstance(reading.meaning, Remark) or reading.chance < CLEAR
        if (wanted.keeps_everything and is_no_clear_request) or (leans and reading.may_be_speech):
            return Reading(None)
        answers_nothing = reading.meaning in self.commands and self.is_yes_or_no(text)
        return Reading(Remark.ASIDE) if answers_nothing or self._lacks_assent(text, reading.meaning) else reading

    def _lacks_assent(self, text: str, meaning: Meaning | None) -> bool:
        """Only a yes is a yes: the words must open with one, whatever else they sound like."""
        if not isinstance(meaning, Answer) or not meaning.is_consent:
            return False
        language = self.wording.language
        assents = frozenset(map(language.plain_words, self.wording.ways(Keyword.ASSENT)))
        words = [word for word in language.plain_words(text) if word not in language.fillers]
        is_denied = language.no in words or bool(language.negations & set(words))
        return is_denied or all(start > ASSENT_REACH for start, _ in occurrences(words, assents))

    def _sense_of_answer(self, text: str) -> Sense:
        """Only for a closed question. While the table may just be talking, an answer must stand alone."""
        prompt = self.prompt
        if not isinstance(prompt, Choose) or not self._reads_sentences or not self.wording.language.words(text):
            return Sense(text)
        other_words = OTHER_WORDS if prompt.manner is Manner.REQUIRED and not prompt.find else 0
        if answer := self._book.answer_in(text, other_words=0):
            return Sense(text, answer)
        meanings: dict[Intent, Meaning | None] = dict(self._meanings)
        favours = {intent: ANSWERS_FIRST for intent, meaning in meanings.items() if isinstance(meaning, Answer)}
        if found := self._answer_described(text, prompt):
            favours[Intent.RULES] = found[1] + ANSWERS_FIRST / 2
            meanings |= dict.fromkeys(_CHOICES, found[0])
            favours |= dict.fromkeys(_CHOICES, found[1] + ANSWERS_FIRST)
        else:
            meanings |= dict.fromkeys(_CHOICES if prompt.manner is Manner.REQUIRED else (), Remark.UNCLEAR)
        reading = read(text, Situation(self.wording.language, self.cast, meanings, favours))
        is_a_request = reading.meaning in self.commands and reading.chance >= CLEAR
        answer = self._book.answer_in(text, other_words)
        if isinstance(answer, Answer) and (not is_a_request or answer.id in (Keyword.YES, Keyword.NO)):
            return Sense(text, answer)
        # A word or two, just after a question, is more likely a misheard answer than a remark.
        is_brief = prompt.manner is Manner.REQUIRED and len(self.wording.language.words(text)) <= OTHER_WORDS
        may_be_an_answer = reading.meaning is Remark.ASIDE and (is_brief or self._book.denies_an_answer(text))
        is_doubtful = reading.meaning is Remark.UNCLEAR or (prompt.manner is Manner.AMBIENT and reading.chance < CLEAR)
        if self._lacks_assent(text, reading.meaning):
            return Sense(text)
        if may_be_an_answer or is_doubtful:
            return Sense(text, guess=reading.guess)
        return Sense(text, reading.meaning, reading=reading)

    def _answer_described(self, text: str, prompt: Choose[Any]) -> tuple[Answer[Any], float] | None:
        if prompt.find:
            found = prompt.find(text)
            return found and (next(answer for answer in prompt.answers if answer.value == found[0]), found[1])
        answer = self._book.answer_chosen(text)
        is_read_otherwise = answer in self._meanings.values()  # a "no" turns up in any sentence
        return (answer, NAMED_ANSWER) if isinstance(answer, Answer) and not is_read_otherwise else None

    @property
    def _reads_sentences(self) -> bool:
        prompt = self.prompt
        is_asked = prompt.manner in (Manner.REQUIRED, Manner.OPTIONAL, Manner.CHECK)
        return isinstance(prompt, Choose) and (is_asked or prompt.exclusive)

    @cached_property
    def _meanings(self) -> dict[Intent, Meaning]:
        commands = {intent: self._answers.get(command, command) for intent, command in self.intents.items()}
        named = {intent: self._answers[intent] for intent in Intent if intent in self._answers}
        of_value = {answer.value: answer for answer in self.prompt.answers if self.prompt.read_as}
        finishing = {Intent.FINISHED: Keyword.FINISHED} if isinstance(self.prompt, Dictate) else {}
        return {**finishing, **commands, **named, **{intent: of_value[v] for intent, v in self.prompt.read_as.items()}}

    @cached_property
    def _answers(self) -> dict[str, Answer[Any]]:
        return {answer.id: answer for answer in self.prompt.answers}

    @cached_property
    def _book(self) -> Phrasebook[Meaning]:
        answers: dict[Meaning, Sequence[str]] = {answer: answer.ways for answer in self.prompt.answers}
        others: dict[Meaning, Sequence[str]] = {}
        if isinstance(self.prompt, Dictate):
            others[Keyword.FINISHED] = self.wording.ways(Keyword.FINISHED)
        for command, ways in self.commands.items():
            others[command] = ways
        return Phrasebook(self.wording.language, answers, others)


def _places_after_pauses(phrases: Sequence[Phrase]) -> list[int]:
    return [
        len(printable(" ".join(phrase.text for phrase in phrases[:place])))
        for place in range(1, len(phrases))
        if phrases[place].start - phrases[place - 1].end >= SAME_REMARK_S
    ]


def _latest_remark(phrases: Sequence[Phrase]) -> str:
    first = max(len(phrases) - 1, 0)
    while first and phrases[first].start - phrases[first - 1].end < SAME_REMARK_S:
        first -= 1
    return printable(" ".join(phrase.text for phrase in phrases[first:]))
