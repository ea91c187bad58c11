"""Finds all the sound in a file whose own headers would make FFmpeg stop early."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from mmap import mmap
from typing import Any

_CHUNK_NAME = re.compile(rb"[\w ]{4}")
_FLAC_OPENING = re.compile(rb"fLaC[\x00\x80]\x00\x00\x22")
_OGG_PAGE = re.compile(rb"OggS\x00([\x00-\x07])")
_OPENS_A_STREAM = 2  # among an Ogg page's flags
_RIFF_HEADER, _CHUNK_HEADER = 12, 8


@dataclass(frozen=True)
class SoundPart:
    """Bytes that are a sound file by themselves."""

    start: int
    end: int
    outlasts_header: bool = False  # the recorder stopped before it had written the final length


def parts_of(data: mmap) -> list[SoundPart]:
    """Several, where files have been joined end to end."""
    if _is_wav(data, 0):
        return list(_wav_parts(data))
    starts = []
    if data[:4] == b"OggS":
        starts = _ogg_starts(data)
    elif data[:4] == b"fLaC":
        starts = [opening.start() for opening in _FLAC_OPENING.finditer(data, 1)]
    return [SoundPart(start, end) for start, end in pairwise([0, *starts, len(data)])]


def _is_wav(data: mmap, place: int) -> bool:
    return data[place : place + 4] == b"RIFF" and data[place + 8 : place + 12] == b"WAVE"


def _wav_parts(data: mmap) -> Iterator[SoundPart]:
    start, place, latest = 0, _RIFF_HEADER, b""
    while place + _CHUNK_HEADER <= len(data):
        if _is_wav(data, place):
            yield SoundPart(start, place)
            start, place, latest = place, place + _RIFF_HEADER, b""
        elif _is_chunk(data, place):
            latest, place = data[place : place + 4], _chunk_end(data, place)
            place += data[place : place + 1] == b"\0" and (place - start) % 2  # not every writer pads
        else:
            is_tag = data[place : place + 3] in (b"ID3", b"TAG")
            yield SoundPart(start, len(data), outlasts_header=latest == b"data" and not is_tag)
            return
    yield SoundPart(start, len(data))


def _is_chunk(data: mmap, place: int) -> bool:
    return bool(_CHUNK_NAME.match(data, place)) and _chunk_end(data, place) <= len(data)


def _chunk_end(data: mmap, place: int) -> int:
    return place + _CHUNK_HEADER + int.from_bytes(data[place + 4 : place + _CHUNK_HEADER], "little")


def _ogg_starts(data: mmap) -> list[int]:
    """Of each recording but the first. Streams that play together, as in a video, open on neighbouring pages."""
    pages = [(page.start(), page[1][0] & _OPENS_A_STREAM) for page in _OGG_PAGE.finditer(data)]
    return [place for (_, opened), (place, opens) in pairwise(pages) if opens and not opened]


class PartReader(io.RawIOBase):
    def __init__(self, data: mmap, part: SoundPart) -> None:
        self._data, self._part, self._place = data, part, part.start

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        piece = self._data[self._place : min(self._place + len(buffer), self._part.end)]
        buffer[: len(piece)] = piece
        self._place += len(piece)
        return len(piece)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        origin = {io.SEEK_SET: self._part.start, io.SEEK_CUR: self._place, io.SEEK_END: self._part.end}[whence]
        self._place = max(origin + offset, self._part.start)
        return self._place - self._part.start
