"""The real studio, served from the test's own process, and a therapist who uses it over HTTP."""

import re
import sys
import time
from contextlib import closing, contextmanager
from urllib.parse import quote

import requests

from companion.settings import Settings
from companion.therapy.attempt import Unit
from companion.web.server import serving
from companion.web.studio.app import studio_app
from companion.web.studio.studio_site import Studio

PATIENCE_S = 30
PICTURES = [Unit(name, name, "un animale", emoji=emoji) for name, emoji in (("giraffa", "🦒"), ("leone", "🦁"))]
PASSPHRASE = "perché sì, 7 volte"


class Therapist:
    def __init__(self, address):
        self.address, self.url, self._session = address.rstrip("/"), f"{address}?key=k", requests.Session()
        self._session.get(self.url)

    def get(self, path, **options):
        return self._session.get(self.address + path, **options)

    def post(self, path, data=None, **fields):
        return self._session.post(self.address + path, fields if data is None else data)

    def upload(self, path, content, passphrase="", name="file"):
        headers = {"X-Passphrase": quote(passphrase)}
        return self._session.post(self.address + path, content, params={"name": name}, headers=headers)

    def backup(self, **options):
        return self._session.post(f"{self.address}/backup", {"passphrase": PASSPHRASE, "again": PASSPHRASE}, **options)

    def restore(self, content, passphrase=PASSPHRASE):
        return self.upload("/restore", content, passphrase)

    def begin_visit(self, patient=1, is_ready=lambda state: state["is_listening"], **plan):
        page = self.post(f"/patients/{patient}/visit", no_microphone="on", **plan)
        window = Window(self, re.search(r'data-visit="(\w+)"', page.text)[1])
        window.do("next")
        window.until(is_ready)
        return window


class Window:
    """Hers, during a visit."""

    def __init__(self, therapist, visit):
        self._therapist, self._path = therapist, f"/visit/state?visit={visit}"
        self.until(lambda _: True)

    def do(self, action, **wish):
        about = {"step": self.state["begun"], "attempt": self.state["attempt"], "question": self.state["question"]}
        answer = self._therapist.post(self._path, action=action, **about, **wish).json()
        self.state |= answer
        return answer

    def press(self, answer, text=""):
        return self.do("answer", answer=answer, text=text)

    def until(self, holds):
        deadline = time.monotonic() + PATIENCE_S
        while not holds(state := self._therapist.get(self._path).json()):
            assert time.monotonic() < deadline, state
            time.sleep(0.02)
        self.state = state
        return state

    def finish(self, text=""):
        self.press("finished", text)
        return self.until(lambda state: not state["running"])


@contextmanager
def open_studio(timers=0.01):
    with (
        closing(Studio(Settings(timers=timers), mute=True)) as studio,
        studio_app("k", studio) as app,
        serving(app, 0, largest_body=sys.maxsize) as address,
    ):
        yield Therapist(address)
