"""Text to sound, and sound to the loudspeaker."""

from typing import Protocol

from speech.audio import Samples


class Synthesiser(Protocol):
    def render(self, text: str, words_per_minute: int) -> Samples:
        """At VOICE_RATE. Raises SpeechError."""

    def close(self) -> None: ...
