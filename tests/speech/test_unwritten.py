"""Speech for which a recogniser wrote nothing is heard again, and is never proof of a fault."""

from dataclasses import replace

import pytest

from companion.devices.provisioning.trial import words_right
from speech.audio import RATE
from speech.judge import ToldPiece, align, decide
from speech.language.language import language
from speech.recognition.engines.stretches import Stretches
from speech.recognition.protocol import Phrase
from speech.recognition.transcript import with_unwritten_marked
from tests.support.clips import TEXTS, joined

ITALIAN = language("it")
STORY = [
    ToldPiece("Un gatto va al mercato", "gatto"),
    ToldPiece("Il pirata accende una candela", "pirata"),
    ToldPiece("La balena suona il tamburo", "balena"),
]
FIRST, _, THIRD = (piece.text for piece in STORY)
NEW = "poi arriva un drago"


def timed(text, start, end):
    words = [Phrase(word, start + 0.3 * n, start + 0.3 * (n + 1), 0.9) for n, word in enumerate(text.split())]
    return Phrase.of(words, start, end)


def verdict(phrases, voiced=None):
    marked = with_unwritten_marked(phrases, voiced or [(phrase.start, phrase.end) for phrase in phrases])
    return decide(
        align(ITALIAN, tuple(STORY), " ".join(phrase.text for phrase in phrases), "drago"), phrases=marked
    ).verdict


@pytest.mark.parametrize("scrap", ["D", "Il", "E du"])
def test_a_scrap_and_then_nothing(scrap):
    assert verdict([timed(f"{FIRST} {STORY[1].text}", 0, 3), timed(scrap, 5, 10)]) == "unsure"


@pytest.mark.parametrize("phrase", [timed, Phrase])
@pytest.mark.parametrize(("voice", "expected"), [((4, 6), "unsure"), ((4, 4.3), "fail"), ((14, 16), "fail")])
def test_a_whole_phrase_with_no_words_counts_only_in_the_pieces_place(phrase, voice, expected):
    phrases = [phrase(FIRST, 0, 1.5), phrase(f"{THIRD} {NEW}", 8, 10.7)]
    assert verdict(phrases, sorted([(0, 1.5), voice, (8, 10.7)])) == expected


def test_without_word_times_a_text_too_short_for_its_voice():
    assert verdict([Phrase(FIRST, 0, 7), Phrase(f"{THIRD} {NEW}", 9, 12)]) == "unsure"


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["parakeet", "whisper"])
def test_what_a_recogniser_gives_up_on_is_heard_in_parts(request, engine):
    names = ["story-gatto", "story-tamburo"]
    clip, real = joined(*names), request.getfixturevalue(engine).dictation()._transcribe

    def giving_up(samples):
        found = real(samples)
        return replace(found, text=found.text.split()[0], words=found.words[:1]) if len(samples) == len(clip) else found

    dictation = Stretches(giving_up)
    dictation.begin(0)
    dictation.feed(clip)
    dictation.end(len(clip) / RATE)
    assert words_right(ITALIAN, " ".join(map(TEXTS.get, names)), dictation.phrases()[0].text) >= 80
