"""Health data that travels is encrypted with age, which other programs can open too."""

import errno
import unicodedata
import zipfile
import zlib
from pathlib import Path

import pyrage

from companion.errors import Problem

SHORTEST_PASSPHRASE = 10
# The library sets how hard a passphrase is to try, and the hardest that it will open, by timing a few milliseconds of
# work. One busy moment then weakens a new file or refuses a sound one, and it takes no other figure.
TIMINGS, LEAST_WORK = 10, 15  # the second is scrypt's, as a power of two
_AGE, _ZIP = b"age-encryption.org/", b"PK\x03\x04"
_KEY, _CONTENT = "key.age", "records.sqlite.age"


def locked(content: bytes, passphrase: str) -> bytes:
    for _ in range(TIMINGS):
        sealed = bytes(pyrage.passphrase.encrypt(content, unicodedata.normalize("NFC", passphrase)))
        if int(sealed.split(b"\n", 2)[1].split()[-1]) >= LEAST_WORK:
            break
    return sealed


def unlocked(content: bytes, passphrase: str, name: str) -> bytes:
    if not content.startswith(_AGE):
        raise Problem("not_locked", name=name)
    for _ in range(TIMINGS):
        try:
            return bytes(pyrage.passphrase.decrypt(content, unicodedata.normalize("NFC", passphrase)))
        except pyrage.DecryptError as error:
            if not str(error).startswith("Excessive work"):
                is_wrong = str(error).startswith("Decryption failed")
                raise Problem("wrong_passphrase" if is_wrong else "locked_file_damaged", name=name) from error
    raise Problem("too_slow_to_unlock", name=name)


def is_locked_archive(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_ZIP)) == _ZIP


def lock_file(source: Path, target: Path, passphrase: str) -> None:
    """Of any size. The library streams only to a key, so the passphrase locks a key that travels beside the content."""
    key = pyrage.x25519.Identity.generate()
    with zipfile.ZipFile(target, "w") as archive, source.open("rb") as reader:
        archive.writestr(_KEY, locked(f"{key}\n".encode(), passphrase))
        with archive.open(_CONTENT, "w", force_zip64=True) as writer:
            pyrage.encrypt_io(reader, writer, [key.to_public()])


def unlock_file(source: Path, target: Path, passphrase: str, name: str) -> None:
    try:
        with zipfile.ZipFile(source) as archive, target.open("wb") as writer:
            if not {_KEY, _CONTENT} <= set(archive.namelist()):
                raise Problem("not_a_backup", name=name)
            if not passphrase:
                raise Problem("needs_passphrase", name=name)
            key = pyrage.x25519.Identity.from_str(unlocked(archive.read(_KEY), passphrase, name).decode().strip())
            with archive.open(_CONTENT) as reader:
                pyrage.decrypt_io(reader, writer, [key])
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, pyrage.DecryptError, OSError) as error:
        if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise Problem("locked_file_damaged", name=name) from error
