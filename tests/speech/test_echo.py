"""Hearing over the loudspeaker, and over a television. The detector and cancellers are real, the room simulated."""

from types import SimpleNamespace

import numpy as np
import pytest
import soxr

from models.training.rooms import across_a_room
from speech.audio import RATE, VOICE_RATE, silence
from speech.audio.echo.playback import Playback
from speech.audio.echo.source import pause_before
from speech.audio.loudspeaker import BUFFER_S
from speech.detection.background import Background
from speech.detection.phrases import FRAME_S, Moment
from speech.language.language import language
from speech.listening.own_words import OwnWords
from speech.listening.reports import Dismissed, Paused
from speech.recognition.protocol import Phrase
from speech.recognition.utterance import Utterance
from speech.voice.tones import tone
from tests.support.clips import joined, sound
from tests.support.duplex import at_level, lags_found, listened

VOICE = joined("retell-whole", "subtitles")
TONE = soxr.resample(tone("listening"), VOICE_RATE, RATE)
TELEVISION = at_level(joined("retell-whole", 1.0, "subtitles"), -20)


class Timing:
    """Writes each phrase as the second at which it began."""

    def dictation(self, hints, verbatim):
        phrases = []
        return SimpleNamespace(
            begin=lambda time: phrases.append(Phrase(str(round(time)), time, time)),
            feed=len,
            end=str,
            phrases=lambda: phrases,
        )


def mixed(*sounds):
    length = max(map(len, sounds))
    return sum(np.pad(samples, (0, length - len(samples))) for samples in sounds)


def heard_in_silence(air):
    """When each stretch of speech that was kept began."""
    outcome = listened(Timing(), silence(1), air)
    last = [report for report in outcome.reports if isinstance(report, Paused | Dismissed)][-1]
    return [start for start, _ in last.utterance.voiced] if isinstance(last, Paused) else []


@pytest.mark.parametrize(("lag_s", "echo_db"), [(0.02, 10), (0.8, 0), (1.9, 0)])
@pytest.mark.slow
def test_the_lag_is_measured_and_its_own_voice_interrupts_nothing(lag_s, echo_db):
    outcome = listened(Timing(), VOICE, silence(1), echo_db, lag_s)
    assert outcome.playback.lag_s == pytest.approx(lag_s, abs=0.04)
    assert (outcome.interruptions, outcome.text) == ([], "")


@pytest.mark.parametrize("lag_s", [0.02, 1.9])
@pytest.mark.slow
def test_a_greeting_that_was_cut_short_is_no_proof_of_headphones(lag_s):
    voice = joined(VOICE[RATE : RATE + RATE // 8], 4, VOICE)
    outcome = listened(Timing(), voice, silence(1), lag_s=lag_s, speaks_at=4.125)
    assert (outcome.interruptions, outcome.text) == ([], "")


def test_with_headphones_a_player_is_heard_over_the_voice_after_a_greeting_that_was_cut_short():
    voice, player = joined(VOICE[RATE : RATE + RATE // 8], 4, VOICE), at_level(sound("story-gatto"))
    outcome = listened(Timing(), voice, joined(9, player), echo_db=-80, speaks_at=4.125)
    assert 9 < outcome.interruptions[0] < 10


@pytest.mark.parametrize(("device", "lag_s"), [("loudspeaker", 0.02), ("loudspeaker", 1.9), ("microphone", 0.02)])
@pytest.mark.slow
def test_after_dropped_sound_its_own_voice_is_no_player_and_a_player_is_heard_again(device, lag_s):
    player = at_level(across_a_room(sound("story-gatto"), noise_db=-40))
    outcome = listened(Timing(), VOICE, joined(14, player), lag_s=lag_s, gaps={device: 7})
    assert 14 < outcome.interruptions[0] < 15
    assert outcome.text.split()[0] == "14"


@pytest.mark.parametrize(("noise", "lag_s", "cut_s"), [(4e-4, 0.02, 5.13), (1e-5, 0.8, 5.0), (0, 0.8, 4.66)])
@pytest.mark.parametrize("knock", [0, 0.5])
def test_no_knock_or_player_passes_for_the_echo_of_a_voice_that_was_cut_short(monkeypatch, noise, lag_s, cut_s, knock):
    monkeypatch.setattr("tests.support.duplex.NOISE_LEVEL", noise)
    voice = joined(VOICE[: int(cut_s * RATE)], 1.6, TONE)
    air = joined(len(voice) / RATE + lag_s + 0.2, at_level(sound("story-gatto")))
    air[int((cut_s + 0.6) * RATE)] = knock
    assert lags_found(voice, air, -15 if knock else 0, lag_s) == [round(lag_s, 1)]


@pytest.mark.parametrize(("lag_s", "gap_s"), [(0.02, 0.032), (0.8, 0.096), (0.8, 0.256)])
def test_after_dropped_sound_whoever_begins_at_the_tone_is_heard_whole(monkeypatch, lag_s, gap_s):
    monkeypatch.setattr("tests.support.duplex.GAP", round(gap_s * RATE))
    voice, words = joined(VOICE[: 6 * RATE], 4, TONE), at_level(sound("story-gatto"))
    begins = len(voice) / RATE + BUFFER_S + lag_s + 0.3
    air = joined(begins, words[np.flatnonzero(np.abs(words) > 0.005)[0] :])
    heard = listened(Timing(), voice, air, lag_s=lag_s, gaps={"loudspeaker": 9}).utterance
    assert not heard.clipped
    assert heard.voiced[0][0] == pytest.approx(begins, abs=0.1)


@pytest.mark.parametrize(("lag_s", "gap_s"), [(0.02, 0.096), (0.8, 0.256)])
def test_after_sound_dropped_in_the_last_words_the_tone_waits_until_a_player_can_be_heard(monkeypatch, lag_s, gap_s):
    monkeypatch.setattr("tests.support.duplex.GAP", round(gap_s * RATE))
    said, words, gaps = VOICE[: 6 * RATE], at_level(sound("story-gatto")), {"loudspeaker": 5.6}
    so_far = listened(Timing(), said, silence(1, RATE), lag_s=lag_s, gaps=gaps).playback
    voice = joined(said, float(pause_before(len(TONE) / RATE, so_far, so_far.last_sound)), TONE)
    begins = len(voice) / RATE + BUFFER_S + lag_s + 0.3
    air = joined(begins, words[np.flatnonzero(np.abs(words) > 0.005)[0] :])
    heard = listened(Timing(), voice, air, lag_s=lag_s, gaps=gaps).utterance
    assert not heard.clipped
    assert heard.voiced[0][0] == pytest.approx(begins, abs=0.1)


def test_a_player_stops_the_voice_and_a_plate_does_not():
    time = np.arange(RATE // 2) / RATE
    player = at_level(across_a_room(sound("story-gatto"), noise_db=-40))
    plate = sum(np.sin(2 * np.pi * hertz * time) for hertz in (1870, 2950, 4410)) * np.exp(-14 * time)
    outcome = listened(Timing(), VOICE, mixed(joined(8, at_level(plate, 6)), joined(11, player)))
    assert 11 < outcome.interruptions[0] < 11.7
    assert outcome.text.split()[-1] == "11"


def test_a_television_is_left_out_before_and_after_a_players_words():
    story = at_level(sound("story-gatto"))
    starts = heard_in_silence(mixed(TELEVISION, joined(4, story)))
    assert starts
    assert all(3.5 < start < 4 + len(story) / RATE for start in starts)


def test_a_softly_spoken_ending_is_kept():
    air = joined(1, at_level(sound("story-gatto")), 0.8, at_level(sound("story-tamburo"), -18))
    assert heard_in_silence(air)[-1] > 1 + len(sound("story-gatto")) / RATE


def test_a_loud_cheer_does_not_turn_a_quiet_childs_story_into_background():
    air = joined(1, at_level(sound("story-gatto"), -18), 0.6, at_level(sound("pizza")))
    assert heard_in_silence(air)[0] < 1.5


def test_words_that_repeat_the_voice_at_that_moment_are_dropped_and_later_ones_are_not():
    playback = Playback()
    playback.lag_s = 0.1
    playback.begin_sentence("Tocca a Luca, con il gabbiano.", 10, 2)
    guard = OwnWords(playback, language("it"))

    def kept(text, start):
        return guard.removed_from(Utterance((Phrase(text, start, start + 1),), (), ((start, start + 1),)), False).text

    assert [kept("con il gabbiano", 11), kept("con il gabbiano", 13), kept("c'era un re", 11)] == [
        "",
        "con il gabbiano",
        "c'era un re",
    ]
    assert not guard.keeps_hearing_itself
    kept("tocca a luca", 10.1)
    assert guard.keeps_hearing_itself


def test_a_quiet_child_is_heard_after_a_loud_adult():
    background = Background()
    for step in range(100):
        background.note(Moment(step * FRAME_S, 0.1, True, True, True, 1.0), is_over_own_voice=False)
    background.begin_turn(last_was_taken=True)
    for step in range(100, 300):
        background.note(Moment(step * FRAME_S, 0.01, True, True, True, 1.0), is_over_own_voice=False)
        assert background.discover(least_player_s=0.8) is None
    assert background.faintest_player < 0.01
