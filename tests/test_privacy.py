"""A spoken game and a spoken exercise, with every connection and every new file recorded by strace.

It sees native code and child processes too, so the next library that phones home is caught here.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from models.catalogue import voice_for
from models.store import Store
from tests.support.clips import folder_of
from tests.support.program import COMMAND, named
from tests.support.room import virtual_room

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="strace is Linux's")]

CALLS = "connect,sendto,sendmsg,sendmmsg,%file"
MAKES_A_FILE = re.compile(r"\d+ +(?:(?:mkdir|mknod|creat|rename|link|symlink)\w*\(|open\w*\(.*O_(?:CREAT|TMPFILE))")
PATH = re.compile(r'(?:<([^>]*)>, )?"([^"]*)"')
ADDRESS = re.compile(r'sa_family=AF_INET6?,.*?port=htons\((\d+)\).*?"([^"]+)"')
DNS_PORT = "53"  # a resolver on this machine would pass the question on


def without_network():
    """Where the system allows it, so that a library that is caught has still sent nothing."""
    prefix = ["unshare", "--user", "--map-root-user", "--net"]
    return prefix if subprocess.run([*prefix, "true"], capture_output=True).returncode == 0 else []


def files_made(calls):
    return {
        Path(folder, name) for call in calls if MAKES_A_FILE.match(call) for folder, name in PATH.findall(call)[-1:]
    }


def outside_addresses(calls):
    found = {address for call in calls for address in ADDRESS.findall(call)}
    return {(host, port) for port, host in found if host not in ("127.0.0.1", "::1") or port == DNS_PORT}


@pytest.fixture
def room():
    with virtual_room() as opened:
        yield opened


def test_nothing_leaves_the_machine_and_no_library_keeps_files(tmp_path, room, parakeet_folder, whisper_folder):
    voice = Store().fetch(model := voice_for("en")) / f"{model.name}.onnx"
    home, scratch, trace = tmp_path / "home", tmp_path / "scratch", tmp_path / "trace"
    for folder in (home, scratch):
        folder.mkdir()
    # Built from nothing: this process has imported the program, so its own environment has the switches.
    env = {name: value for name, value in room.env.items() if name.startswith(("PULSE_", "PATH", "LANG"))}
    env |= {"HOME": home, "TMPDIR": scratch, "CANTASTORIE_MODELS": Store().root, "PYTHONDONTWRITEBYTECODE": "1"}
    strace = ["strace", "-f", "--seccomp-bpf", "-y", "-A", "-o", trace, "-e", f"trace={CALLS}"]

    def traced(*arguments):
        command = [*without_network(), *strace, *COMMAND, *arguments]
        done = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    def heard(*arguments, clip):
        output = traced(*arguments, "--audio", folder_of(tmp_path / clip, [clip]), "--json")
        return " ".join(named(list(map(json.loads, output.splitlines())), "heard", "text"))

    traced("settings", "rate=300")
    game = ["play", "ricorda", "--players", "Anna,Luca", "--referee", "auto", "--engine", "parakeet"]
    assert "gatto" in heard(*game, clip="story-gatto")
    traced("settings", f"voice={voice}")
    traced("patients", "add", "P1")
    (story := tmp_path / "story.txt").write_text("Marta passeggia\nIl vento soffia\n")
    assert "Marta" in heard("exercise", "retell", "P1", "--story", story, "--engine", "whisper", clip="retell-poor")

    calls = trace.read_text().splitlines()
    for sign in ("pyttsx3_process.py", voice.name, "records.sqlite", room.env["PULSE_SERVER"].removeprefix("unix:")):
        assert any(sign in call for call in calls), f"{sign} was never used"
    ours = [home / ".config/cantastorie", home / ".local/share/cantastorie", Store().root]
    sound_system = [home / ".config/pulse", *Path("/dev/shm").glob("jack*")]  # PortAudio looks for both servers
    kept = [*ours, *sound_system]
    strangers = {
        path
        for path in files_made(calls)
        if not any(path.is_relative_to(folder) or folder.is_relative_to(path) for folder in [*kept, scratch])
    }
    assert (outside_addresses(calls), strangers, list(scratch.iterdir())) == (set(), set(), [])
