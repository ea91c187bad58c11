"""The microphone and the loudspeaker, on loan to the sound check for as long as its page keeps asking."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from companion.devices.audio.sound_check import SoundCheck
from companion.devices.audio.transport import THIS_MACHINE
from companion.errors import Problem
from companion.web.upkeep.calls import Wish
from companion.web.upkeep.site import Site
from speech.audio.devices import device_names

LAPSES_AFTER_S = 5.0
HANDED_OVER_WITHIN_S = 15.0  # a model that is being loaded is waited for


class SoundLoan:
    def __init__(self, site: Site) -> None:
        self._site, self.check = site, SoundCheck(site.wording, site.is_mute)
        self._lapses: float | None = None
        self._lock = threading.RLock()

    def answers(self) -> dict[str, Callable[[Wish], object]]:
        return {"say": self._say, "listen": self._listen, "devices": self._devices, "give_back": self._give_back}

    @property
    def is_on(self) -> bool:
        return self._lapses is not None

    def renew(self) -> None:
        with self._lock:
            self._lapses = time.monotonic() + LAPSES_AFTER_S

    def end_if_lapsed(self) -> None:
        with self._lock:
            if self._lapses is not None and time.monotonic() > self._lapses:
                self.close()

    def start_afresh(self) -> None:
        """With the language and the devices that are now chosen."""
        with self._devices_closed():
            self.check = SoundCheck(self._site.wording, self._site.is_mute)

    def close(self) -> None:
        with self._lock:
            self.check.close()
            self._lapses = None

    @contextmanager
    def _devices_closed(self) -> Iterator[None]:
        """A try that was under way begins again afterwards: a page's calls arrive in any order."""
        with self._lock:
            was_trying = self.check.hearing.stage in ("preparing", "listening")
            self.check.close()
            yield
            if was_trying:
                self.renew()  # the page could not, while the last try was being stopped
                self.check.listen(self._site.settings)

    def _take(self) -> None:
        deadline = time.monotonic() + HANDED_OVER_WITHIN_S
        self.renew()
        while not self._site.has_freed_sound():
            if time.monotonic() > deadline:
                raise Problem("sound_in_use")
            time.sleep(0.05)
            self.renew()

    def _say(self, wish: Wish) -> object:
        self._take()
        with self._lock:
            self.check.say(str(wish.get("text", "")), self._site.settings)
        return {}

    def _listen(self, _: Wish) -> object:
        self._take()
        with self._lock:
            self.check.listen(self._site.settings)
        return {}

    def _devices(self, _: Wish) -> object:
        self._take()
        with self._devices_closed():
            THIS_MACHINE.look_for_new_devices()
            return {"microphone": device_names("input"), "loudspeaker": device_names("output")}

    def _give_back(self, _: Wish) -> object:
        self.close()
        return {}
