import struct

import numpy as np
import pytest

from speech.audio import RATE
from speech.audio.files import read_audio
from speech.errors import SpeechError
from tests.support.clips import clip, encoded, saved, sound


@pytest.mark.parametrize(
    ("name", "codec", "rate", "layout"),
    [
        ("a.wav", "pcm_u8", 8000, "mono"),
        ("a.wav", "pcm_s24le", 96_000, "5.1"),
        ("a.flac", "flac", 44_100, "stereo"),
        ("a.ogg", "libopus", 48_000, "stereo"),
        ("è un file.mp3", "mp3", 22_050, "stereo"),
        ("a.m4a", "aac", 44_100, "mono"),
    ],
)
def test_any_format_rate_and_channel_count(tmp_path, name, codec, rate, layout):
    original, read = (
        sound("story-gatto"),
        read_audio(encoded(tmp_path / name, sound("story-gatto"), codec, rate, layout)),
    )
    assert abs(len(read) - len(original)) < 0.15 * RATE
    assert np.abs(read).argmax() == pytest.approx(np.abs(original).argmax(), abs=RATE)
    assert read.std() > original.std() / 5


@pytest.mark.parametrize(
    ("content", "reason"), [(b"", "audio_empty"), (b"ciao" * 500, "not_audio"), (None, "file_unreadable")]
)
def test_what_is_no_sound_says_why(tmp_path, content, reason):
    if content is not None:
        (tmp_path / "a.wav").write_bytes(content)
    with pytest.raises(SpeechError, match=reason):
        read_audio(tmp_path / "a.wav")


def test_a_playlist_is_not_followed(tmp_path):
    (tmp_path / "a.wav").write_text(f"ffconcat version 1.0\nfile '{clip('pizza')}'\n")
    with pytest.raises(SpeechError, match="not_audio"):
        read_audio(tmp_path / "a.wav")


def test_a_tag_in_latin_1_does_no_harm(tmp_path):
    plain = saved(tmp_path / "a.wav", sound("pizza")).read_bytes()
    title = "perché no\0".encode("latin-1")
    tags = b"INFOINAM" + struct.pack("<I", len(title)) + title
    body = plain[8:36] + b"LIST" + struct.pack("<I", len(tags)) + tags + plain[36:]
    (tmp_path / "tagged.wav").write_bytes(b"RIFF" + struct.pack("<I", len(body)) + body)
    assert np.array_equal(read_audio(tmp_path / "tagged.wav"), read_audio(tmp_path / "a.wav"))


def float_wav(path, channels):
    data, count = np.stack(channels, axis=1).astype("<f4").tobytes(), len(channels)
    form = struct.pack("<IHHIIHH", 16, 3, count, RATE, 4 * count * RATE, 4 * count, 32)
    body = b"WAVEfmt " + form + b"data" + struct.pack("<I", len(data)) + data
    path.write_bytes(b"RIFF" + struct.pack("<I", len(body)) + body)
    return path


@pytest.mark.parametrize("gains", [(1, -1), (0, 1), (0, 0, 0, 1, 0, 0), (-0.5, 1, 0, 1)])
def test_dead_and_inverted_channels_lose_nothing(tmp_path, gains):
    voice = sound("story-gatto")
    read = read_audio(float_wav(tmp_path / "a.wav", [voice * gain for gain in gains]))
    assert abs(np.corrcoef(read, voice)[0, 1]) > 0.99
    assert read.std() > 0.8 * voice.std()


def test_two_people_on_two_channels_are_both_kept(tmp_path):
    left, right = np.pad(sound("pizza"), (0, 2 * RATE)), np.pad(sound("pizza") / 20, (2 * RATE, 0))
    assert np.corrcoef(read_audio(float_wav(tmp_path / "a.wav", [left, right])), left + right)[0, 1] > 0.999


@pytest.mark.parametrize("damage", [np.inf, -np.inf, np.nan, 1e30])
def test_one_damaged_sample_spoils_no_other(tmp_path, damage):
    voice = sound("story-gatto")
    voice[9000] = damage
    assert np.abs(read_audio(float_wav(tmp_path / "a.wav", [voice]), 22_050)).max() < 2
