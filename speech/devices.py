"""Opens sound devices through sounddevice, in whatever format they will accept."""

from collections.abc import Callable
from typing import Any, Literal

from speech.errors import SpeechError


def portaudio() -> Any:
    try:
        import sounddevice
    except OSError as error:  # on Linux the import itself needs the system library
        raise SpeechError("no_portaudio") from error
    return sounddevice


def open_stream(kind: Literal["input", "output"], device: str | None, rate: int, make: Callable[..., Any]) -> Any:
    """A started stream: mono at `rate` if the device allows, else in its own format."""
    sounddevice = portaudio()
    failure = SpeechError("no_microphone" if kind == "input" else "no_loudspeaker")
    chosen = int(device) if device and device.isdecimal() else device
    try:
        about = sounddevice.query_devices(chosen, kind)
    except (sounddevice.PortAudioError, ValueError) as error:
        raise (SpeechError("no_such_device", device=device) if device else failure) from error
    own_rate, own_channels = int(about["default_samplerate"]), about[f"max_{kind}_channels"]
    for samplerate, channels in ((rate, 1), (own_rate, 1), (own_rate, min(own_channels, 2)), (own_rate, own_channels)):
        try:
            stream = make(device=chosen, samplerate=samplerate, channels=channels, dtype="float32")
            stream.start()
        except sounddevice.PortAudioError as error:
            failure.__cause__ = error
        else:
            return stream
    raise failure


def device_names(kind: Literal["input", "output"]) -> list[str]:
    return [about["name"] for about in portaudio().query_devices() if about[f"max_{kind}_channels"]]
