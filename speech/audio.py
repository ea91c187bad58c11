"""Sound as the rest of the package takes it (mono float32 at 16 kHz), and sound files."""

import wave
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import soxr
from numpy.typing import NDArray

from speech.channels import Mixer
from speech.errors import SpeechError

Samples = NDArray[np.float32]

RATE = 16_000
LONGEST_FILE_S = 3 * 3600
AUDIO_SUFFIXES = frozenset({".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".m4a", ".aac", ".aif", ".aiff", ".webm"})
# Only containers that hold their own sound: FFmpeg would follow a playlist to other files or the network.
_CONTAINERS = "wav,w64,flac,ogg,mp3,mov,aac,aiff,caf,amr,matroska,asf"


def read_blocks(path: Path, rate: int = RATE) -> Iterator[Samples]:
    """The file's sound, a piece at a time, whatever its name says about its format."""
    import av

    # Before version 19 a tag that is not UTF-8 is an error unless this is passed; since then, passing it is one.
    lenient_tags: dict[str, Any] = {"metadata_errors": "ignore"} if int(av.__version__.split(".")[0]) < 19 else {}
    try:
        with path.open("rb") as file:
            if not file.peek(1):
                raise SpeechError("audio_empty", path=path)
            with av.open(file, "r", options={"format_whitelist": _CONTAINERS}, **lenient_tags) as container:
                if not container.streams.audio:
                    raise SpeechError("not_audio", path=path)
                if (container.duration or 0) > LONGEST_FILE_S * av.time_base:
                    raise SpeechError("audio_too_long", path=path, hours=LONGEST_FILE_S // 3600)
                as_floats = av.AudioResampler("flt")
                frames = (part for frame in container.decode(audio=0) for part in as_floats.resample(frame))
                yield from _as_mono(frames, rate)
    except (av.FFmpegError, ValueError) as error:
        raise SpeechError("not_audio", path=path) from error
    except OSError as error:
        raise SpeechError("file_unreadable", path=path, cause=error.strerror) from error


def _as_mono(frames: Iterator[Any], rate: int) -> Iterator[Samples]:
    if (first := next(frames, None)) is None:
        return
    channels = len(first.layout.channels)
    mixer, resampler = Mixer(channels), soxr.ResampleStream(first.sample_rate, rate, 1)
    for frame in chain([first], frames):
        yield resampler.resample_chunk(mixer.mixed(frame.to_ndarray().reshape(-1, channels)))
    yield resampler.resample_chunk(silence(0), last=True)


def read_audio(path: Path, rate: int = RATE) -> Samples:
    return np.concatenate([silence(0), *read_blocks(path, rate)])


def write_wav(file: BinaryIO, samples: Samples, rate: int = RATE) -> None:
    with wave.open(file, "wb") as output:
        output.setparams((1, 2, rate, len(samples), "NONE", ""))
        output.writeframes(pcm16(samples))


def pcm16(samples: Samples) -> bytes:
    return bytes((samples.clip(-1, 1) * 32767).astype("<i2").tobytes())


def silence(seconds: float, rate: int = RATE) -> Samples:
    return np.zeros(round(seconds * rate), np.float32)


def recordings_in(folder: Path) -> list[Path]:
    """In name order. Notes and hidden files beside the recordings are passed over."""
    try:
        found = [path for path in folder.iterdir() if path.suffix.lower() in AUDIO_SUFFIXES]
    except OSError as error:
        raise SpeechError("file_unreadable", path=folder, cause=error.strerror) from error
    if not (visible := sorted(path for path in found if not path.name.startswith("."))):
        raise SpeechError("no_recordings", path=folder)
    return visible
