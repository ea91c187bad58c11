"""The table's page, in real headless Chromium against the real server."""

import json
import re
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest
import requests
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from companion.games import GAMES
from companion.saving.shelf import find_saved_game, read_game
from tests.support.browser import TV, open_page, violations
from tests.support.program import run, running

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
    socket = game.sockets.enter_context(connect(f"ws://{urlsplit(game.address).netloc}/live", proxy=None, **options))
    socket.send(json.dumps({"token": token}))
    return socket


def join(game, code):
    return requests.post(f"{game.address}join", json={"code": code})


def state_where(socket, wanted):
    while not wanted(state := json.loads(socket.recv(20))):
        pass
    return state


def next_to_move(pages, is_over):
    """The page that has something to do, once there is one."""
    for _ in range(2000):
        for page in pages:
            if page.locator("#choices button, #telling:not([hidden])").count() and not is_over():
                return page
        if is_over():
            return None
        pages[0].wait_for_timeout(5)
    raise AssertionError("nobody has a move")


def move(page, act):
    """Acts, and waits until the table has moved on."""

    def number():
        return next(state["prompt"]["number"] for state in map(json.loads, reversed(page.traffic)) if "prompt" in state)

    before = number()
    act()
    for _ in range(2000):
        if number() != before:
            return
        page.wait_for_timeout(5)
    raise AssertionError("the move was not taken")


def secrets_sent(page, seat):
    """Cards named to this page while they were still in another seat's hand, or never left the stock."""
    history = read_game(find_saved_game(None), GAMES)[1]
    dealt = history.positions[0].state
    hidden = {card.name for own, hand in enumerate(dealt.hands) if own != seat for card in hand} | {
        c.name for c in dealt.stock.cards
    }
    leaked = set()
    for frame in page.traffic:
        centre = (json.loads(frame).get("scene") or {}).get("centre", [])
        hidden -= {name for name in hidden if any(re.search(rf"\b{name}\b", look["name"]) for look in centre)}
        leaked |= {name for name in hidden - {""} if re.search(rf"(?<![\w/+]){name}(?![\w/+])", frame)}
    return leaked


@pytest.mark.slow
def test_poker_on_three_seats_with_no_secret_in_anybody_elses_traffic(chromium):
    with web_game("poker", "--players", "Anna,<img src=x>,Sara", "--seed", 4, "--timers", 0, seats=3) as game:
        table, guest = open_page(chromium, game.table_url, TV), open_page(chromium, game.address)
        expect(table.get_by_role("img", name="Codice QR")).to_have_count(3)
        assert violations(table) == violations(guest) == []
        seats = [open_page(chromium, seat["url"]) for seat in game.seats[:2]] + [open_page(chromium, game.address)]
        seats[2].get_by_label("scrivi il tuo codice").fill(game.seats[2]["code"])
        seats[2].keyboard.press("Enter")
        for page in seats:
            expect(page.locator("#hand li")).to_have_count(5)
            assert violations(page) == []
        expect(seats[0].locator("#choices .pictured")).to_have_count(5)
        seats[0].reload()
        expect(seats[0].locator("#hand li")).to_have_count(5)
        while page := next_to_move(seats, lambda: "Vinc" in table.inner_text("#turn")):
            if page.locator("#choices button").count():
                move(page, page.locator("#choices button").first.click)
            else:
                page.fill("#text", "un <b>faro</b>")
                move(page, lambda: page.press("#text", "Enter"))
        assert game.until("game_over")["winners"]
        expect(table.locator("#story")).to_contain_text("un <b>faro</b>")
        assert violations(table) == violations(seats[0]) == []
        for seat, page in [(None, table), (None, guest), *enumerate(seats)]:
            assert (secrets_sent(page, seat), page.errors, page.locator("main img:not([src^='data:'])").count()) == (
                set(),
                [],
                0,
            )
            assert {urlsplit(url).netloc for url in page.requests} == {urlsplit(game.address).netloc}
        assert not any(seat["code"] in str(guest.traffic).replace(" ", "") for seat in game.seats)


@pytest.mark.slow
def test_annaotto_by_keyboard_alone(chromium):
    options = "--players", "Anna,Luca", "--seed", 2, "--hand-size", 6, "--timers", 0
    with web_game("annaotto", *options, seats=2) as game:
        table, seats = (
            open_page(chromium, game.table_url, TV),
            [open_page(chromium, seat["url"]) for seat in game.seats],
        )
        expect(seats[0].locator("#whisper")).to_contain_text("oppure")
        seats[0].keyboard.press("t")
        expect(seats[0].locator("#whisper")).to_have_text("Tocca ad Anna.")
        moves = 0
        while page := next_to_move(seats, lambda: "Vinc" in table.inner_text("#turn")):
            if (moves := moves + 1) == 16:
                assert violations(page) == violations(table) == []
            callers = (
                [
                    seat
                    for seat in seats
                    if seat.locator("#choices button").first.inner_text().startswith(("Anna", "Otto", "Tutti"))
                    and not seat.locator("#choices .pictured").count()
                ]
                if page.get_by_role("button", name="avanti").count()
                else []
            )
            page = (callers or [page])[0]
            page.keyboard.press("Tab")
            expect(page.locator("#choices button").first).to_be_focused()
            move(page, lambda: page.keyboard.press("Enter"))  # noqa: B023
        assert game.until("game_over")["winners"]
        for seat, page in [(None, table), *enumerate(seats)]:
            states = [state for state in map(json.loads, page.traffic) if state.get("scene")]
            assert not any(
                about["hand"] for state in states for own, about in enumerate(state["scene"]["seats"]) if own != seat
            )
        assert not any(
            choice["card"] for frame in table.traffic for choice in (json.loads(frame)["prompt"] or {})["choices"]
        )
        assert not any("whisper" in frame for frame in table.traffic)


@pytest.mark.slow
def test_the_table_page_sets_up_ricorda_hides_the_story_and_overrules(chromium):
    with web_game("--seed", 1) as game:
        table = open_page(chromium, game.table_url, TV)
        expect(table.locator("#choices button")).to_have_count(6)
        assert violations(table) == []

        def write(text):
            expect(table.locator("#telling")).to_be_visible()
            table.fill("#text", text)
            move(table, lambda: table.press("#text", "Enter"))

        move(table, table.get_by_role("button", name="Ricorda la storia").click)
        write("Anna, Luca e Sara")
        for answer in ("sì", "no"):
            move(table, table.locator("#choices").get_by_role("button", name=answer, exact=True).click)
        write("Un divano russava forte")
        expect(table.locator("#turn")).to_contain_text("Luca")
        write("Un divano russava forte e svegliò un'astronave")
        expect(table.locator("#turn")).to_contain_text("Sara")
        assert "russava" not in table.content()
        write("Svegliò un'astronave e poi suonò il tamburo")
        expect(table.locator("#verdict li")).to_have_text(["✗ 1: mancante", "✓ 2: uguale"])
        assert violations(table) == []
        table.get_by_role("button", name="Cambia il verdetto").click()
        assert game.until("overruled")["verdict"] == "pass"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game_name", "options"),
    [
        ("continua", ()),
        ("due-mazzi", ()),
        ("pizza", ("--timers", 9, "--referee", "auto")),
        ("annaotto", ("--cards", "real")),
    ],
)
def test_the_other_views_pass_axe_and_fit_a_narrow_screen(chromium, game_name, options):
    with web_game(game_name, "--players", "Anna,Luca,Sara", "--seed", 1, "--lang", "en", *options, seats=3) as game:
        for page in (
            open_page(chromium, game.seats[0]["url"], {"width": 320, "height": 600}),
            open_page(chromium, game.table_url, TV),
        ):
            expect(page.locator(".seat")).to_have_count(3)
            page.click("summary")
            assert violations(page) == []
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.slow
def test_printed_sheets_have_their_backs_exactly_behind_and_the_storybook_passes_axe(chromium, tmp_path):
    run("deck", "print", "--braille", "--output", sheets := tmp_path / "carte.html")
    page = open_page(chromium, sheets.as_uri(), TV)
    assert (violations(page), len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True)))) == ([], 10)
    centres = """sheets => sheets.map(sheet => [...sheet.children].map(card => {
        const [box, paper] = [card.getBoundingClientRect(), sheet.getBoundingClientRect()];
        return [box.x + box.width / 2 - paper.x - paper.width / 2, box.y + box.height / 2 - paper.y]}))"""
    sides = page.eval_on_selector_all(".sheet", centres)
    for faces, backs in zip(sides[::2], sides[1::2], strict=True):
        assert [part for x, y in faces for part in (-x, y)] == pytest.approx(
            [part for back in backs for part in back], abs=0.5
        )
    run("play", "continua", "--bots", 2, "--mute")
    run("stories", "export", "--output", story := tmp_path / "storia.html")
    assert violations(open_page(chromium, story.as_uri())) == []


def test_foreign_hosts_and_origins_and_large_or_flooding_messages_are_refused():
    with web_game("poker", "--players", "Anna,Luca", seats=2) as game:
        assert urlsplit(game.address).hostname == "127.0.0.1"
        assert requests.get(game.address, headers={"Host": "example.test"}).status_code == 403
        assert (
            requests.post(f"{game.address}join", json={}, headers={"Origin": "http://example.test"}).status_code == 403
        )
        assert requests.post(f"{game.address}join", data="x" * 40_000).status_code == 413
        with pytest.raises(InvalidStatus):
            socket_to(game, origin="http://example.test")
        for messages in (["x" * 40_000], ["{}"] * 50, ["[1"], [b"\xff"]):
            with socket_to(game) as socket, pytest.raises(ConnectionClosed):
                for message in messages:
                    socket.send(message)
                state_where(socket, lambda _: False)
        assert requests.get(game.address).ok


def test_a_code_works_once_and_guessing_is_slowed():
    with web_game("poker", "--players", "Anna,Luca", seats=2) as game:
        assert len(join(game, game.seats[0]["code"]).json()["token"]) >= 22
        assert [join(game, game.seats[0]["code"]).status_code for _ in range(11)] == [403] * 10 + [429]


def test_only_the_right_seat_can_answer_and_only_the_current_prompt():
    with web_game("poker", "--players", "Anna,Luca", "--seed", 1, seats=2) as game:
        tokens = [join(game, seat["code"]).json()["token"] for seat in game.seats]
        anna, luca, guest = socket_to(game, tokens[0]), socket_to(game, tokens[1]), socket_to(game, "made up")
        number = state_where(anna, lambda state: "card:pizza" in str(state))["prompt"]["number"]
        for wish in (
            {"prompt": number, "meaning": "card:gatto"},
            {"prompt": number, "text": "il gatto"},
            {"command": "quit"},
        ):
            luca.send(json.dumps(wish))
            guest.send(json.dumps(wish))
        luca.send(json.dumps({"command": "hand"}))
        assert "Luca, hai" in state_where(luca, lambda state: "whisper" in state)["whisper"]
        anna.send(json.dumps({"prompt": number - 1, "meaning": "card:gatto"}))
        anna.send(json.dumps({"prompt": number, "meaning": "card:pizza"}))
        assert "la pizza" in game.until("say", "Anna gioca")["text"]
        table = socket_to(game, game.table_url.partition("#table=")[2])
        table.send(json.dumps({"reopen": "Anna"}))
        assert state_where(anna, lambda state: state.get("role") == "guest")["scene"]["seats"][0]["hand"] == []


@pytest.mark.slow
def test_a_races_button_is_there_only_once_it_has_started():
    with web_game("pizza", "--players", "Anna,Luca,Sara", "--seed", 16, "--referee", "auto", seats=3) as game:
        anna = socket_to(game, join(game, game.seats[0]["code"]).json()["token"])
        for _ in range(2):
            early = state_where(anna, lambda state: "Colore" in str(state.get("captions", [])[-1:]))
            assert early["prompt"]["choices"] == []
            started = state_where(anna, lambda state: state.get("prompt", {}).get("choices"))
            assert started["captions"][-1]["text"].endswith("!")


def test_a_new_game_shows_no_verdict_of_the_last():
    with web_game("ricorda", "--players", "Anna,Luca", "--seed", 1, "--timers", 0.01) as game:
        table = socket_to(game, game.table_url.partition("#table=")[2])
        for line in ("Un divano russava", "non mi ricordo", "ancora"):
            game.until("listening")
            game.type(line)
        assert state_where(table, lambda state: "Partita numero 2" in str(state))["verdict"] is None
