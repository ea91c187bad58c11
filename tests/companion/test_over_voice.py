"""What the floor does about speech that begins while the companion is speaking, and about slow tellers."""

import pytest

from companion.dialogue.floor.effects import Done, GiveWay, Hold, Release, Remind
from companion.dialogue.floor.inputs import Circumstances, Spoke, TimerDue
from companion.dialogue.floor.machine import advance
from companion.dialogue.floor.state import Floor, VoiceState
from companion.dialogue.inputs import LastLine, Quiet
from companion.language.wanted.stories import RetellingReader
from companion.prompts import Answer, Choose, Dictate, Pause
from companion.prompts.keywords import Command
from companion.prompts.wanted import NewPiece, Retelling
from speech.language.language import language
from speech.listening.reports import Interrupting, Paused, Speaking
from speech.listening.turn_ending import Closure, Lull, PatientEnding
from speech.recognition.protocol import Phrase
from speech.recognition.utterance import Utterance
from tests.support.floor import intake_for
from tests.support.table import Sitting

YES_OR_NO = Choose(question="Va bene?", answers=[Answer(True, "yes", ["sì"]), Answer(False, "no", ["no"])])


def talked_over(prompt, words, asked_at=0.5):
    """The effects of `words`, said from second 1 to second 2 while the voice has more to say."""
    intake = intake_for(1, prompt, Circumstances(has_ear=True, has_speaker=True, hears_over_voice=True))
    phrases = (Phrase(words, 1, 2),) if words else ()
    floor, effects = Floor(), []
    for item, now in [
        (Spoke(), 0),
        (intake.ask, 0),
        *([(LastLine(1, asked_at), asked_at)] if asked_at else []),
        (Speaking(1), 1.1),
        (Interrupting(1), 1.2),
        (Paused(1, Utterance(phrases, (), ((1, 2),)), 2), 2.3),
    ]:
        floor, more = advance(floor, intake.take(item, 1), now)
        effects += more
    if GiveWay() in effects:
        floor, _ = advance(floor, Quiet(1, 2.3), 2.3)
    while floor.next_timer is not None:
        floor, more = advance(floor, TimerDue(), floor.next_timer)
        effects += more
    return effects


def steering(effects):
    return [type(effect) for effect in effects if isinstance(effect, Hold | Release | GiveWay | Remind | Done)]


def test_a_turn_begun_over_the_voice_is_kept_and_what_was_cut_is_said_in_a_long_pause():
    effects = talked_over(Dictate(wanted=NewPiece(("divano",))), "c'era una volta un")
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


@pytest.mark.parametrize(("began", "meant"), [(1, Command.HUSH), (3, Command.QUIT)])
def test_a_basta_is_for_the_voice_if_it_began_over_it_however_late_it_is_decoded(began, meant):
    intake = intake_for(1, YES_OR_NO, Circumstances(has_ear=True, has_speaker=True, hears_over_voice=True))
    pause = Paused(1, Utterance((Phrase("basta", began, began + 0.5),), (), ((began, began + 0.5),)), began + 0.5)
    floor = Floor()
    for item, now in [(Spoke(), 0), (intake.ask, 0), (Quiet(1, 1.3), 1.3), (pause, 4)]:
        floor, _ = advance(floor, intake.take(item, 1), now)
    assert floor.question.gathered.heard.meaning is meant


def test_a_slow_teller_earns_patience_and_nobody_else_does():
    ending = PatientEnding()
    ending.learn("Gigi", ((0, 1), (3, 4), (6.4, 7)), was_cut_off=False)
    ending.learn("Lia", ((0, 1), (1.3, 2), (5, 6)), was_cut_off=False)
    assert [ending.silence_for(Lull(Closure.COMPLETE, teller=name)) for name in ("Gigi", "Lia")] == [2.5, 1.1]


def test_the_voice_can_be_cut_short_where_nothing_else_is_taken():
    sitting = Sitting(speech=["pausa", "silenzio", "riprendi"]).play("ricorda")
    assert sitting.all("understood", "as") == ["pause", "hush", "resume"]


def test_after_a_needless_hold_at_its_last_word_the_voice_is_quiet():
    intake = intake_for(1, YES_OR_NO, Circumstances(has_ear=True, has_speaker=True, hears_over_voice=True))
    pause = Paused(1, Utterance((), (), ((1, 2),)), 2)
    floor = Floor()
    for item, now in [(Spoke(), 0), (intake.ask, 0), (Interrupting(1), 1.2), (Quiet(1, 1.3), 1.3), (pause, 2.3)]:
        floor, _ = advance(floor, intake.take(item, 1), now)
    while floor.next_timer is not None:
        floor, _ = advance(floor, TimerDue(), floor.next_timer)
    assert floor.question.voice is VoiceState.QUIET


@pytest.mark.parametrize(
    ("voiced", "silence_s"),
    [([(0, 2), (2.3, 5)], 0.7), ([(0, 2)], 1.1), ([(0, 2), (3, 5)], 1.1), ([(0, 1), (3, 4), (6, 8)], 2.5)],
)
def test_only_a_teller_who_has_shown_to_be_brisk_is_answered_sooner(voiced, silence_s):
    assert PatientEnding().silence_for(Lull(Closure.SETTLED, teller="Anna", voiced=voiced)) == silence_s


@pytest.mark.parametrize(
    ("card", "piece", "closure"),
    [
        ("divano", "e poi suonò il tamburo", Closure.SETTLED),
        ("divano", "e poi il tamburo suonava", Closure.COMPLETE),
        ("divano", "e poi chiamò un amico", Closure.LIKELY_COMPLETE),
        ("gufo", "e poi chiamò un amico", Closure.SETTLED),
    ],
)
def test_a_turn_is_settled_by_a_whole_sentence_with_its_card_if_the_table_names_them(card, piece, closure):
    first = "un signore dormiva sul divano"
    reader = RetellingReader(Retelling(((first, card),), "tamburo", ("tamburo",)), language("it"))
    assert reader.closure(f"{first} {piece}") is closure
