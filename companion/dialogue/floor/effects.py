"""What the floor wants done. `floor_runner` does it."""

from dataclasses import dataclass

from companion.dialogue.floor.inputs import Kept
from companion.prompts.replies import Interruption, Reply
from speech.errors import SpeechError
from speech.voice.tones import Tone


@dataclass(frozen=True)
class Show:
    is_open: bool  # false for a race that has not started


@dataclass(frozen=True)
class Announce:
    player: str | None
    microphone: bool


@dataclass(frozen=True)
class Invite:
    """It is the moment for an answer, which is when a script gives one."""


@dataclass(frozen=True)
class Listen:
    session: int
    since: float


@dataclass(frozen=True)
class StopListening:
    pass


@dataclass(frozen=True)
class AwaitQuiet:
    session: int


@dataclass(frozen=True)
class AwaitLastLine:
    session: int


@dataclass(frozen=True)
class Hold:
    pass


@dataclass(frozen=True)
class Release:
    pass


@dataclass(frozen=True)
class GiveWay:
    """Like `Hush`, but what the player has to know is kept for `Remind`."""


@dataclass(frozen=True)
class Remind:
    pass


@dataclass(frozen=True)
class Sound:
    tone: Tone


@dataclass(frozen=True)
class Hush:
    pass


@dataclass(frozen=True)
class Notice:
    """A fault to be shown but not spoken, since somebody is in mid-turn."""

    error: SpeechError


@dataclass(frozen=True)
class LetGo:
    """Words that were meant for somebody else. The question stays as it is."""

    words: str


@dataclass(frozen=True)
class Done:
    outcome: Reply | Interruption
    kept: Kept
    words: str = ""  # as they were heard or typed
    spoken: bool = False
    speaker: str | None = None


VoiceEffect = AwaitQuiet | AwaitLastLine | Sound | Hold | Release | GiveWay | Remind | Hush
Effect = Show | Announce | Invite | Listen | StopListening | VoiceEffect | Notice | LetGo | Done
