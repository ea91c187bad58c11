"""Every command that reads sound hears past the damage, and says that there was some."""

import pytest

from tests.support.clips import encoded, sound
from tests.support.program import run

pytestmark = pytest.mark.slow


@pytest.fixture
def recording(tmp_path):
    (folder := tmp_path / "recordings").mkdir()
    path = folder / "1.mp3"
    parts = [encoded(path, sound(name), "mp3").read_bytes() for name in ("story-gatto", "story-tamburo")]
    path.write_bytes(b"".join(parts))
    return path


@pytest.mark.parametrize("command", ["transcribe", "play"])
def test_both_parts_of_a_joined_file_are_heard(parakeet_folder, recording, command):
    game = ["ricorda", "--players", "Anna,Luca", "--referee", "auto", "--mute", "--audio", recording.parent]
    done = run(command, *(game if command == "play" else [recording]), "--engine", "parakeet", "--json")
    assert ("gatto molto pigro" in done.stdout, "trovarono un tamburo" in done.stdout) == (True, True)
    assert done.stderr.count("punti rovinati") == 1
