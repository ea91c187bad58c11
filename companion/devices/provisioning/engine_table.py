"""The recognisers. Another one is an adapter among the engines, a row here, and its model in `models.catalogue`."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from models.catalogue import Engine
from speech.language.language import Language
from speech.recognition.engines.parakeet import ParakeetRecogniser
from speech.recognition.engines.vosk import VoskRecogniser
from speech.recognition.engines.whisper import WhisperRecogniser
from speech.recognition.protocol import Recogniser


@dataclass(frozen=True)
class EngineRow:
    name: Engine
    load: Callable[[Path, Language], Recogniser]
    accuracy: int  # higher is better
    memory_gb: float  # that a machine must have for it, beside a desktop and a browser
    cores: int  # that it can keep busy
    has_fixed_vocabulary: bool = False


# In the order in which a first run tries to fetch them.
ENGINES: dict[str, EngineRow] = {
    row.name: row
    for row in (
        EngineRow("vosk", VoskRecogniser, accuracy=1, memory_gb=0, cores=1, has_fixed_vocabulary=True),
        EngineRow("parakeet", ParakeetRecogniser, accuracy=3, memory_gb=3.0, cores=4),
        EngineRow("whisper", WhisperRecogniser, accuracy=2, memory_gb=1.5, cores=4),
    )
}
ENGINE_NAMES = [row.name for row in ENGINES.values()]
