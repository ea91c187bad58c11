"""A virtual room: a private PulseAudio server whose one microphone hears its one loudspeaker."""

import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from speech.audio import RATE, pcm16


class Room:
    def __init__(self, server, socket):
        self.server, self.env = server, os.environ | {"PULSE_SERVER": f"unix:{socket}"}

    def speak(self, samples):
        """Returns when the last word ended, on the monotonic clock."""
        player = ["paplay", "--raw", "--format=s16le", "--channels=1", f"--rate={RATE}", "--latency-msec=40"]
        subprocess.run(player, input=pcm16(samples), env=self.env, check=True)
        return time.monotonic() - (len(samples) - np.flatnonzero(np.abs(samples) > 0.01)[-1]) / RATE


@contextmanager
def virtual_room():
    with tempfile.TemporaryDirectory() as folder:
        socket = Path(folder, "socket")
        modules = [
            "module-null-sink rate=48000 norewinds=1",
            f"module-native-protocol-unix auth-anonymous=1 socket={socket}",
        ]
        command = ["pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load={module}" for module in modules)]
        environment = os.environ | {"XDG_RUNTIME_DIR": folder, "HOME": folder}
        with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as server:
            try:
                while not socket.exists():
                    assert server.poll() is None, "pulseaudio did not start"
                    time.sleep(0.05)
                yield Room(server, socket)
            finally:
                server.kill()
