"""What the floor does about speech that begins while the companion is speaking, and about slow tellers."""

import pytest

from companion.dialogue.floor.effects import Done, GiveWay, Hold, Release, Remind
from companion.dialogue.floor.machine import advance
from companion.dialogue.floor.state import Ask, Circumstances, Floor, Kept, Spoke, Tick
from companion.dialogue.inputs import LastLine
from companion.dialogue.pauses import Pauses
from companion.language.interpret import Question
from companion.prompts import Answer, Choose, Dictate, Pause
from companion.prompts.keywords import Command
from companion.prompts.replies import Said, Source
from companion.wording import Wording
from speech.listening.reports import Interrupting, Paused, Speaking
from speech.recognition.protocol import Phrase
from speech.recognition.utterance import Utterance

YES_OR_NO = Choose(question="Va bene?", answers=[Answer(True, "yes", ["sì"]), Answer(False, "no", ["no"])])


def talked_over(prompt, words, asked_at=0.5):
    """The effects of `words`, said from second 1 to second 2 while the voice has more to say."""
    question = Question(1, prompt, Wording("it"), {Command.QUIT: ["basta"]}, may_be_cut_short=True)
    circumstances = Circumstances(has_ear=True, has_speaker=True, hears_over_voice=True)
    phrases = (Phrase(words, 1, 2),) if words else ()
    floor, effects = Floor(), []
    for item, now in [
        (Spoke(), 0),
        (Ask(question, circumstances, Kept()), 0),
        *([(LastLine(1, asked_at), asked_at)] if asked_at else []),
        (Speaking(1), 1.1),
        (Interrupting(1), 1.2),
        (Paused(1, Utterance(phrases, (), ((1, 2),)), 2), 2.3),
    ]:
        floor, more = advance(floor, item, now)
        effects += more
    while floor.next_timer is not None:
        floor, more = advance(floor, Tick(), floor.next_timer)
        effects += more
    return effects


def steering(effects):
    return [type(effect) for effect in effects if isinstance(effect, Hold | Release | GiveWay | Remind | Done)]


def test_a_turn_begun_over_the_voice_is_kept_and_what_was_cut_is_said_in_a_long_pause():
    effects = talked_over(Dictate(closing_silence=lambda _: 8), "c'era una volta un")
    assert steering(effects) == [Hold, GiveWay, Remind, Done]
    assert effects[-1].outcome.text == "c'era una volta un"


@pytest.mark.parametrize("words", ["", "passami il sale"])
def test_the_voice_goes_on_after_a_noise_or_other_talk(words):
    assert steering(talked_over(YES_OR_NO, words)) == [Hold, Release]


def test_an_answer_counts_once_the_question_has_begun():
    assert talked_over(YES_OR_NO, "sì")[-1].outcome.value is True
    assert steering(talked_over(YES_OR_NO, "no", asked_at=None)) == [Hold, Release]


@pytest.mark.parametrize("words", ["basta", "aspetta", "sì sì ho capito"])
def test_these_words_cut_a_reading_short_and_do_not_end_the_game(words):
    assert talked_over(Pause(timeout=0), words)[-1].outcome.command is Command.HUSH


def test_a_slow_teller_earns_patience_and_nobody_else_does():
    pauses = Pauses()
    pauses.learn("Gigi", Said("", Source.MICROPHONE, Utterance((), (), ((0, 1), (3, 4), (6.4, 7)))))
    pauses.learn("Lia", Said("", Source.MICROPHONE, Utterance((), (), ((0, 1), (1.3, 2), (5, 6)))))
    assert (pauses.silence_for("Gigi"), pauses.silence_for("Lia")) == (2.5, 0)
