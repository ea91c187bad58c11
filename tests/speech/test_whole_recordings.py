"""Whatever a recorder, a copy or a join has done to a file, all of its speech is read."""

import struct

import numpy as np
import pytest

from speech.audio import RATE
from speech.audio.files import read_audio, read_blocks, recordings_in
from tests.support.clips import encoded, saved, sound

VOICE = sound("story-gatto")


def read(path):
    """How many times the voice it lasts, and the warnings."""
    warnings = []
    length = sum(map(len, read_blocks(path, warn=warnings.append)))
    return pytest.approx(length / len(VOICE), abs=0.15), [warning.reason for warning in warnings]


@pytest.mark.parametrize("written", [0, 2, RATE, 0xFFFFFFFF - 36])
def test_a_header_that_was_never_brought_up_to_date(tmp_path, written):
    whole = saved(tmp_path / "whole.wav", VOICE)
    data = bytearray(whole.read_bytes())
    data[4:8], data[40:44] = struct.pack("<I", written + 36), struct.pack("<I", written)
    (tmp_path / "stale.wav").write_bytes(data)
    assert np.array_equal(read_audio(tmp_path / "stale.wav"), read_audio(whole))


@pytest.mark.parametrize("tag", [b"LIST" + struct.pack("<I", 4000) + b"x" * 4000, b"TAG" + b"x" * 125])
def test_tags_after_the_sound_are_not_sound(tmp_path, tag):
    whole = saved(tmp_path / "whole.wav", VOICE)
    (tmp_path / "tagged.wav").write_bytes(whole.read_bytes() + tag)
    assert np.array_equal(read_audio(tmp_path / "tagged.wav"), read_audio(whole))


@pytest.mark.parametrize(
    ("name", "codec"), [("a.mp3", "mp3"), ("a.flac", "flac"), ("a.aac", "aac"), ("a.m4a", "aac"), ("a.mka", "mp3")]
)
def test_damage_costs_only_its_own_spot(tmp_path, name, codec):
    data = bytearray((path := encoded(tmp_path / name, np.tile(VOICE, 4), codec)).read_bytes())
    data[len(data) // 3 : len(data) // 3 + 700] = np.random.default_rng(1).bytes(700)
    path.write_bytes(data)
    length, warnings = read(path)
    assert length.expected > 3.5
    assert warnings or length == 4


@pytest.mark.parametrize(
    ("name", "codec"),
    [("a.mp3", "mp3"), ("a.wav", "pcm_s16le"), ("a.ogg", "libopus"), ("a.aac", "aac"), ("a.flac", "flac")],
)
@pytest.mark.parametrize("second", [(48_000, "mono"), (24_000, "stereo")])
def test_joined_files_are_read_to_the_end_though_rate_and_channels_change(tmp_path, name, codec, second):
    parts = [encoded(tmp_path / name, VOICE, codec, *form).read_bytes() for form in ((48_000, "mono"), second)]
    (tmp_path / name).write_bytes(b"".join(parts))
    assert read(tmp_path / name)[0] == 2


def test_what_was_stepped_over_is_told_once(tmp_path):
    path = encoded(tmp_path / "a.mp3", VOICE, "mp3")
    assert read(path) == (1, [])
    path.write_bytes(path.read_bytes() * 3)
    assert read(path)[1] == ["audio_damaged"]


@pytest.mark.parametrize(
    ("name", "codec"), [("a.avi", "mp3"), ("a.mts", "mp2"), ("a.au", "pcm_s16be"), ("a.wma", "mp3"), ("a.mov", "aac")]
)
def test_other_containers_are_found_and_read(tmp_path, name, codec):
    encoded(tmp_path / name, VOICE, codec)
    assert [read(path) for path in recordings_in(tmp_path)] == [(1, [])]


def test_recordings_are_taken_as_people_count(tmp_path):
    names = ["1.wav", "2.ogg", "10.wav", "prova.wav", "prova 2.wav", "Prova 9.wav", "prova 10.wav"]
    for name in names:
        (tmp_path / name).touch()
    assert [path.name for path in recordings_in(tmp_path)] == names
