"""Seeded properties of the floor, under any interleaving of speech, keys, taps, timers and faults."""

import copy
from itertools import count
from random import Random

import pytest

from companion.dialogue.floor.effects import AwaitQuiet, Done, Listen
from companion.dialogue.floor.machine import advance
from companion.dialogue.floor.state import Ask, Circumstances, Floor, Kept, Spoke, Tick
from companion.dialogue.inputs import Key, Quiet, Stamp, Tap, VoiceTrouble
from companion.language.interpret import Question
from companion.prompts import Answer, Button, Choose, Compete, Dictate, Pause, Wanted
from companion.prompts.keywords import Command
from companion.prompts.replies import Chose, Raced, Said, Silence, Source
from companion.wording import Wording
from speech.errors import SpeechError
from speech.listening.reports import Paused, Speaking, Trouble
from speech.recognition.protocol import Phrase
from speech.recognition.utterance import Utterance
from tests.support.table import Key as Pressed
from tests.support.table import Sitting, stacked

WORDING = Wording("it")
ANY_WORDS = Wanted(fit=lambda _: 100, is_story=False)
COMMANDS = {Command.REPEAT: ["ripeti"]}
NOTICES = [Trouble(SpeechError("microphone_silent"), False), VoiceTrouble(SpeechError("voice_hung"))]
FAILURE = Trouble(SpeechError("recogniser_failed", cause="x"), False)


class Table:
    """Drives the floor as the loop would, with devices that do anything at any time."""

    def __init__(self, seed):
        self.chance, self.floor, self.now = Random(seed), Floor(), 0.0
        self.numbers, self.words = count(1), (f"gatto{'a' * number}" for number in count())
        self.session = self.quiet = None
        self.answered = 0
        self.ask_anew()

    def ask_anew(self):
        number = next(self.numbers)
        answers = [Answer(("answer", number), "a", button=Button("a", key="a"))]
        prompt = self.chance.choice(
            [
                Dictate(answers=answers, closing_silence=lambda _: 1.2, wanted=ANY_WORDS),
                Dictate(answers=answers, closing_silence=lambda _: 8, wanted=ANY_WORDS),
                Choose(answers=answers),
                Compete(answers=answers, is_decided=bool, timeout=4),
                Pause(timeout=1),
            ]
        )
        self.question, self.heard, self.sent, self.lost = Question(number, prompt, WORDING, COMMANDS), [], 0, False
        self.ask(Kept())

    def ask(self, kept):
        self.phrases, self.is_speaking, self.session = [], False, None
        if self.chance.random() < 0.5:
            self.send(Spoke())
        self.send(Ask(self.question, Circumstances(has_ear=True, has_speaker=True, idle_s=30), kept))

    def send(self, item):
        before, snapshot = self.floor, (copy.copy(self.floor.listening), self.floor.session)
        self.floor, effects = advance(before, item, self.now)
        assert (before.listening, before.session) == snapshot, "the floor changed the state that it was given"
        for effect in effects:
            match effect:
                case Listen(session):
                    self.session, self.phrases = session, []
                case AwaitQuiet(session):
                    self.quiet = session
                case Done():
                    self.check(effect, item)

    def check(self, done, cause):
        outcome, is_dictation = done.outcome, isinstance(self.question.prompt, Dictate)
        if not isinstance(outcome, Said | Chose | Raced | Silence):
            assert not is_dictation or done.kept.speech.split() == self.heard, "an interruption lost words"
            self.lost |= self.is_speaking and cause is FAILURE
            assert not is_dictation or not self.is_speaking or cause is FAILURE, "a phrase was cut off"
            return self.ask(done.kept)
        assert not isinstance(cause, Trouble | VoiceTrouble), "a fault answered a question"
        if is_dictation:
            said = outcome.said if isinstance(outcome, Chose) else outcome
            assert (said.text.split(), self.is_speaking) == (self.heard, False), "words were lost"
            assert said.clipped or not self.lost, "a lost phrase went unmarked"
        if isinstance(outcome, Chose) or (isinstance(outcome, Raced) and outcome.claims):
            assert self.sent, "an input meant for another question answered this one"
        self.answered += 1
        return self.ask_anew()

    def happen(self):
        chance, due = self.chance, self.floor.next_timer
        later = self.now + chance.choice([0.01, 0.2, 0.7, 2])
        if due is not None and due <= later:
            self.now = max(self.now, due)
            return self.send(Tick())
        self.now = later
        act = chance.choice([self.speak] * 4 + [self.fall_quiet] * 2 + [self.press, self.report_late, self.fail])
        return act()

    def speak(self):
        if self.session is None:
            return
        self.is_speaking = not self.is_speaking
        if self.is_speaking:
            self.send(Speaking(self.session))
            return
        self.heard.append(word := next(self.words))
        self.phrases.append(Phrase(word, self.now - 0.5, self.now))
        self.send(Paused(self.session, Utterance(tuple(self.phrases)), self.now))

    def fall_quiet(self):
        session, self.quiet = self.quiet, None
        if session is not None:
            self.send(Quiet(session, self.now))

    def press(self):
        number = self.question.number - self.chance.choice([0, 1, 1, 2])
        stamp = Stamp(Source.KEYBOARD, self.now, number)
        item = self.chance.choice([Key("a", stamp), Tap("a", stamp), Key("r", stamp), Key("space", stamp)])
        self.sent += number == self.question.number and "a" in vars(item).values()
        self.send(item)

    def report_late(self):
        old = self.floor.session - self.chance.choice([1, 2])
        stale = Paused(old, Utterance((Phrase("vecchio", 0, 1),)), self.now)
        self.send(self.chance.choice([Speaking(old), stale, Quiet(old, self.now)]))

    def fail(self):
        self.send(self.chance.choice([*NOTICES, FAILURE]))


@pytest.mark.parametrize("seed", range(20))
def test_nothing_heard_is_lost_and_no_input_answers_a_later_question(seed):
    table = Table(seed)
    for _ in range(600):
        table.happen()
    assert table.answered > 3


PIECES = ["Un investigatore cercava indizi", "dietro un quadro trovò una cassaforte", "poi ordinò una pizza ai funghi"]


@pytest.mark.parametrize("seed", range(30))
def test_nobody_who_says_everything_is_eliminated_by_a_fault(seed, monkeypatch):
    chance = Random(seed)
    turns = [[part for piece in PIECES[:length] for part in (piece, chance.uniform(0.4, 3))] for length in (1, 2, 3)]
    sitting = Sitting(speech=[tuple(turn) for turn in turns])
    inbox, stray_keys = sitting.channels.inbox, [Pressed(key) for key in ("z", "escape", "5")]
    for _ in range(8):
        inbox.put(chance.choice([*NOTICES, *stray_keys]), inbox.time + chance.uniform(0, 30))
    # The words under way when the recogniser fails are gone, which must not be taken for forgetting.
    inbox.put(FAILURE, inbox.time + chance.uniform(0, 40))
    sitting.play("ricorda", deck=stacked(monkeypatch, "investigatore", "quadro", "pizza", "gatto"), referee="auto")
    assert sitting.state.lives == (1, 1)
