"""The sound check's page sends its calls at once, and they arrive in any order."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from companion.devices.audio.sound_check import CheckResult
from companion.web.upkeep import sound_loan


class Check:
    def __init__(self, *_):
        self.hearing = CheckResult()

    def listen(self, _):
        self.hearing = CheckResult("listening")

    def close(self):
        self.hearing = CheckResult()


@pytest.mark.parametrize(("calls", "stage"), [(["listen", "devices"], "listening"), (["devices"], "idle")])
def test_listing_the_devices_neither_ends_nor_begins_a_try(monkeypatch, calls, stage):
    monkeypatch.setattr(sound_loan, "SoundCheck", Check)
    monkeypatch.setattr(sound_loan, "THIS_MACHINE", Mock())
    monkeypatch.setattr(sound_loan, "device_names", lambda _: [])
    loan = sound_loan.SoundLoan(
        SimpleNamespace(wording=None, is_mute=True, settings=None, has_freed_sound=lambda: True)
    )
    for call in calls:
        loan.answers()[call]({})
    assert loan.check.hearing.stage == stage
