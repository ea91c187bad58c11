"""A virtual room: a private PulseAudio server whose one microphone hears its one loudspeaker."""

import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from speech.audio import RATE, pcm16

_ONE_SIDE = "channels=1 channel_map=mono remix=no master_channel_map="
# The left channel of one sink is the cable to a lagging loudspeaker and the right is the air, so they share a clock.
_WIRING = [
    "module-null-sink sink_name=room rate=48000 channels=2 norewinds=1",
    f"module-remap-sink sink_name=cable master=room {_ONE_SIDE}front-left",
    f"module-remap-sink sink_name=air master=room {_ONE_SIDE}front-right",
    f"module-remap-source source_name=sent master=room.monitor {_ONE_SIDE}front-left",
    f"module-remap-source source_name=microphone master=room.monitor {_ONE_SIDE}front-right",
]


class Room:
    def __init__(self, server, socket, loudspeaker):
        devices = {"PULSE_SERVER": f"unix:{socket}", "PULSE_SINK": loudspeaker, "PULSE_SOURCE": "microphone"}
        self.server, self.env = server, os.environ | devices

    def speak(self, samples):
        """Returns when the last word ended, on the monotonic clock."""
        player = ["paplay", "--raw", "--format=s16le", "--channels=1", f"--rate={RATE}", "--latency-msec=40"]
        subprocess.run([*player, "--device=air"], input=pcm16(samples), env=self.env, check=True)
        return time.monotonic() - (len(samples) - np.flatnonzero(np.abs(samples) > 0.01)[-1]) / RATE


@contextmanager
def virtual_room(lag_s=0):
    with tempfile.TemporaryDirectory() as folder:
        socket = Path(folder, "socket")
        lagging = f"module-loopback source=sent sink=air adjust_time=0 latency_msec={round(lag_s * 1000)}"
        modules = [
            *_WIRING,
            *([lagging] if lag_s else []),
            f"module-native-protocol-unix auth-anonymous=1 socket={socket}",
        ]
        command = ["pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load={module}" for module in modules)]
        environment = os.environ | {"XDG_RUNTIME_DIR": folder, "HOME": folder}
        with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as server:
            try:
                while not socket.exists():
                    assert server.poll() is None, "pulseaudio did not start"
                    time.sleep(0.05)
                yield Room(server, socket, "cable" if lag_s else "air")
            finally:
                server.kill()
