"""Where the user's things are kept, and reading and writing them safely."""

import codecs
import os
import re
import unicodedata
from pathlib import Path

from platformdirs import user_config_path, user_data_path

from companion.errors import Problem

LARGEST_TEXT_FILE_MB = 20
_CONTROLS_AND_SURROGATES = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def data_folder() -> Path:
    return Path(os.environ.get("CANTASTORIE_HOME") or user_data_path("cantastorie", appauthor=False))


def config_folder() -> Path:
    return Path(os.environ.get("CANTASTORIE_HOME") or user_config_path("cantastorie", appauthor=False))


def read_text(path: Path) -> str:
    """A text file as any editor or spreadsheet saves it, with newlines and accents in one form."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_TEXT_FILE_MB * 10**6 + 1)
    except FileNotFoundError:
        raise Problem("file_missing", path=path) from None
    except OSError as error:
        raise Problem("file_unreadable", path=path, cause=error.strerror) from error
    if len(data) > LARGEST_TEXT_FILE_MB * 10**6:
        raise Problem("file_too_large", path=path, megabytes=LARGEST_TEXT_FILE_MB)
    text = decode(data)
    if "\0" in text or text.startswith(("PK\x03\x04", "%PDF", "{\\rtf")):
        raise Problem("not_text", path=path)
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            # Italian and English need only these two, and the bytes of their accented letters hardly overlap.
            mac, windows = (sum(data.count(byte) for byte in "àèéìòù".encode(name)) for name in ("mac_roman", "cp1252"))
            mac -= data.count(0x93)  # also Windows' opening quote
            text = data.decode("mac_roman" if mac > windows else "cp1252", errors="replace")
    return unicodedata.normalize("NFC", text.replace("\ufeff", ""))


def write_whole(path: Path, data: bytes, private: bool = False) -> None:
    """The file ends up with all of the new content or all of the old."""
    if path.is_dir():
        raise Problem("is_a_folder", path=path)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(0o600 if private else 0o666)
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Problem("file_unwritable", path=path, cause=error.strerror) from error


def printable(text: str) -> str:
    """One line with no control characters, so that a name or a story cannot command a terminal."""
    return " ".join(unicodedata.normalize("NFC", _CONTROLS_AND_SURROGATES.sub(" ", text)).split())
