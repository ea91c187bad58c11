"""All that a room asks of the machine's sound. A device's name is the one in the settings; empty means the default."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from typing import Protocol

from companion.devices.provisioning.voices import open_voice
from companion.settings import Settings
from speech.audio.devices import look_for_new_devices
from speech.audio.echo.playback import Playback
from speech.audio.echo.steady_loudspeaker import SteadyLoudspeaker
from speech.audio.loudspeaker import Loudspeaker
from speech.audio.microphone import Microphone, SoundSource
from speech.voice import Synthesiser
from speech.voice.speaker import Output


class Transport(Protocol):
    """What cannot be opened raises SpeechError."""

    def microphone(self, device: str) -> SoundSource: ...

    def loudspeaker(self, device: str, playback: Playback | None) -> AbstractContextManager[Output]:
        """`playback` is told what is played, so that its echo can be removed."""

    def voice(self, settings: Settings) -> Synthesiser: ...

    def look_for_new_devices(self) -> None: ...


class LocalTransport:
    """This machine's sound cards, and its voices."""

    def microphone(self, device: str) -> SoundSource:
        return Microphone(device or None)

    @contextmanager
    def loudspeaker(self, device: str, playback: Playback | None) -> Iterator[Output]:
        if playback is None:
            yield Loudspeaker(device or None)
        else:
            with closing(SteadyLoudspeaker(device or None, playback)) as steady:
                yield steady

    def voice(self, settings: Settings) -> Synthesiser:
        return open_voice(settings)

    def look_for_new_devices(self) -> None:
        look_for_new_devices()


THIS_MACHINE = LocalTransport()
