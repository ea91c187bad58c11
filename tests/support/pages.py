"""A game with pages, and players' hands on them."""

import json
import time
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest
import requests
from websockets.sync.client import connect

from companion.dialogue.floor.timing import BOUNCE_S
from tests.support.program import PATIENCE_S, running

NO_MICROPHONE = ("--mute", "--web")


@pytest.fixture(autouse=True)
def no_sound_server(monkeypatch):
    monkeypatch.setenv("PULSE_SERVER", "unix:/nonexistent")


@contextmanager
def web_game(*arguments, seats=0):
    with running("play", *arguments, *NO_MICROPHONE) as game, ExitStack() as game.sockets:
        game.table_url = game.until("web")["url"]
        game.address = game.table_url.partition("#")[0]
        game.seats = [game.until("seat") for _ in range(seats)]
        yield game


def socket_to(game, token="", **options):
    address = f"ws://{urlsplit(game.address).netloc}/live"
    socket = game.sockets.enter_context(connect(address, proxy=None, max_queue=None, **options))
    socket.send(json.dumps({"token": token}))
    return socket


def join(game, code):
    return requests.post(f"{game.address}join", json={"code": code})


def state_where(socket, wanted):
    while "role" not in (state := json.loads(socket.recv(20))) or not wanted(state):
        pass
    return state


def next_whisper(socket):
    while "whisper" not in (message := json.loads(socket.recv(20))):
        pass
    return message["whisper"]


def state_of(page):
    """The last that it was sent. The first is waited for: a game begins once its phones have joined, which is before
    the last of them has opened its socket.
    """
    return until(page, lambda: next((one for one in map(json.loads, reversed(page.traffic)) if "role" in one), None))


def until(page, look):
    """What `look` finds, once it finds anything."""
    deadline = time.monotonic() + PATIENCE_S
    while not (found := look()):
        assert time.monotonic() < deadline, page.traffic[-3:]
        page.wait_for_timeout(25)
    return found


def has_a_move(page):
    prompt = state_of(page)["prompt"]
    return bool(prompt and (prompt["choices"] or prompt["takes_text"]))


def next_to_move(pages):
    """The page that has something to do, once there is one. None when the game is over."""

    def is_over():
        return any((state_of(page)["scene"] or {}).get("winners") is not None for page in pages)

    page = until(pages[0], lambda: is_over() or next(filter(has_a_move, pages), None))
    return None if page is True else page


def move(page, act):
    """Acts, and waits until the table has moved on."""
    before = state_of(page)["prompt"]["number"]
    act()
    until(page, lambda: state_of(page)["prompt"]["number"] != before)


def _answer(page, choice, act, by_key=False):
    """Two quick presses of one button, or in one place, count as one."""
    last, when = getattr(page, "last_answer", (None, 0))
    if last == choice["meaning"] or not by_key:
        page.wait_for_timeout(max(when + BOUNCE_S + 0.1 - time.monotonic(), 0) * 1000)
    move(page, act)
    page.last_answer = choice["meaning"], time.monotonic()


def press(page, choice):
    _answer(page, choice, lambda: page.keyboard.press(choice["key"].replace("enter", "Enter")), by_key=True)


def tap(page, meaning=None):
    """The choice with that meaning, or else the first."""

    def offered():
        choices = (state_of(page)["prompt"] or {}).get("choices", [])
        return next((choice for choice in choices if meaning in (None, choice["meaning"])), None)

    choice = until(page, offered)
    _answer(page, choice, page.locator("#choices").get_by_role("button", name=choice["label"], exact=True).first.click)


def write(page, text):
    until(page, lambda: state_of(page)["prompt"]["takes_text"])
    page.fill("#text", text)
    move(page, lambda: page.press("#text", "Enter"))


def is_in_sight(page, selector):
    """All of each, with no scrolling."""
    return page.eval_on_selector_all(
        selector,
        """found => Promise.all(found.map(one => new Promise(resolve =>
            new IntersectionObserver(([seen]) => resolve(seen.intersectionRatio > 0.99)).observe(one)
        ))).then(all => all.length > 0 && all.every(Boolean))""",
    )
