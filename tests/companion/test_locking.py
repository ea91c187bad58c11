"""The library that locks files times this machine, which may be busy just then."""

from unittest.mock import Mock

import pyrage
import pytest

from companion.errors import Problem
from companion.therapy.locking import locked, unlocked


def header(work):
    stanza = f"-> scrypt {'A' * 22} {work}\n{'A' * 43}\n"
    return f"age-encryption.org/v1\n{stanza}--- {'A' * 43}\n".encode() + bytes(32)


def refusal():
    with pytest.raises(pyrage.DecryptError) as raised:
        pyrage.passphrase.decrypt(header(40), "gatto luna")
    return raised.value


def test_a_busy_moment_does_not_refuse_a_sound_file(monkeypatch):
    monkeypatch.setattr(pyrage.passphrase, "decrypt", Mock(side_effect=[refusal(), refusal(), b"compiti"]))
    assert unlocked(header(18), "gatto luna", "Leo.age") == b"compiti"


def test_a_file_that_is_too_hard_for_this_machine_is_not_called_damaged():
    with pytest.raises(Problem, match="too_slow_to_unlock"):
        unlocked(header(40), "gatto luna", "Leo.age")


def test_a_busy_moment_does_not_weaken_a_new_file(monkeypatch):
    monkeypatch.setattr(pyrage.passphrase, "encrypt", Mock(side_effect=[header(11), header(18)]))
    assert locked(b"compiti", "gatto luna") == header(18)
