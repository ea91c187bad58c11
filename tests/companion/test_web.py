"""The table's page, in real headless Chromium against the real server."""

import json
import re
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from companion.games import GAMES
from companion.saving.shelf import find_saved_game, read_game
from tests.support.browser import TV, open_page, violations
from tests.support.pages import (
    has_a_move,
    is_in_sight,
    next_to_move,
    no_sound_server,  # noqa: F401
    press,
    state_of,
    tap,
    until,
    web_game,
    write,
)
from tests.support.program import run, running, said

pytestmark = pytest.mark.slow
EIGHT = "Anna,Luca,Sara,Nonno Giuseppe,Matilde,Leo,Beatrice,Zio Pino"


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
        inside = {name for name in hidden if name and name in frame}
        leaked |= {name for name in inside if re.search(rf"(?<![\w/+]){name}(?![\w/+])", frame)}
    return leaked


def test_poker_on_three_seats_with_no_secret_in_anybody_elses_traffic(chromium):
    with web_game("poker", "--players", "Anna,<img src=x>,Sara", "--seed", 4, "--timers", 0, seats=3) as game:
        table, guest = open_page(chromium, game.table_url, TV), open_page(chromium, game.address)
        expect(table.locator("#joins a")).to_have_count(3)
        assert violations(table) == violations(guest) == []
        seats = [open_page(chromium, seat["url"]) for seat in game.seats[:2]] + [open_page(chromium, game.address)]
        expect(seats[2].locator("#code")).to_be_focused()
        seats[2].keyboard.type(game.seats[2]["code"] + "\n")
        expect(seats[2].locator("#news")).to_contain_text("Ciao, Sara")
        expect(table.locator("#joins")).to_be_hidden()
        seats[0].reload()
        for page in seats:
            expect(page.locator("#dock .card")).to_have_count(5)
            assert violations(page) == [] and is_in_sight(page, "#dock .card")
        while page := next_to_move(seats):
            tap(page) if state_of(page)["prompt"]["choices"] else write(page, "un <b>faro</b>")
        assert game.until("game_over")["winners"]
        expect(table.locator("#story")).to_contain_text("un <b>faro</b>")
        assert violations(table) == violations(seats[0]) == []
        for seat, page in [(None, table), (None, guest), *enumerate(seats)]:
            assert (secrets_sent(page, seat), page.errors, page.locator("main img").count()) == (set(), [], 0)
            assert {urlsplit(url).netloc for url in page.requests} == {urlsplit(game.address).netloc}
        assert not any(seat["code"] in str(guest.traffic).replace(" ", "") for seat in game.seats)

        table.click("#joining > summary")
        for answer, role in (("no", "seat"), ("sì", "guest")):
            table.get_by_role("button", name="Nuovo codice: Sara").click()
            table.locator("#sure").get_by_role("button", name=answer).click()
            expect(seats[2].locator("body")).to_have_attribute("data-role", role)


def test_annaotto_by_keyboard_alone(chromium):
    options = "--players", "Anna,Luca", "--seed", 2, "--hand-size", 6, "--timers", 0
    with web_game("annaotto", *options, seats=2) as game:
        table = open_page(chromium, game.table_url, TV)
        seats = [open_page(chromium, seat["url"]) for seat in game.seats]
        expect(seats[0].locator("#whisper")).to_contain_text("Prima faccia")
        seats[0].keyboard.press("t")
        expect(seats[0].locator("#whisper")).to_have_text("Tocca ad Anna.")
        moves = calls = 0
        while page := next_to_move(seats):
            if (moves := moves + 1) == 8:
                assert violations(page) == violations(table) == []
            if "go_on" in str(state_of(page)["prompt"]):
                until(page, lambda: all(map(has_a_move, seats)))
                page = next(seat for seat in seats if state_of(seat)["prompt"]["choices"][0]["seat"] is not None)
                calls += 1
            prompt = state_of(page)["prompt"]
            choices = prompt["choices"]
            press(page, next((choice for choice in choices if choice["meaning"] == "you_choose"), choices[0]))
            until(page, lambda: all(state_of(seat)["prompt"]["number"] != prompt["number"] for seat in seats))  # noqa: B023
        assert game.until("game_over")["winners"] and calls
        for seat, page in [(None, table), *enumerate(seats)]:
            states = [state for state in map(json.loads, page.traffic) if state.get("scene")]
            assert not any(
                about["hand"] for state in states for own, about in enumerate(state["scene"]["seats"]) if own != seat
            )
        assert not any(
            choice["card"] for frame in table.traffic for choice in (json.loads(frame)["prompt"] or {})["choices"]
        )
        assert not any("whisper" in frame for frame in table.traffic)


@pytest.fixture
def pizza_in_which_every_card_fits(tmp_path):
    names = "treno pizza balena leone corona gatto faro sole luna"
    (deck := tmp_path / "blu.csv").write_text("nome,colore\n" + "".join(f"{name},blu\n" for name in names.split()))
    return "pizza", "--players", "Anna,Luca,Sara", "--seed", 1, "--timers", 9, "--deck", deck


def test_the_pizza_button_comes_up_under_the_waiting_thumb(chromium, pizza_in_which_every_card_fits):
    # While the dealer has yet to name the card, the others wait for as long as the test needs.
    with web_game(*pizza_in_which_every_card_fits, "--dealer-names", seats=3) as game:
        racer, _, dealer = [open_page(chromium, seat["url"]) for seat in game.seats]
        expect(racer.locator(".race")).to_contain_text("Aspetta il nome")
        resting = racer.locator(".race").bounding_box()
        dealer.click("#choices .of-cards button")
        expect(racer.locator("button.race")).to_be_visible()
        assert racer.locator(".race").bounding_box() == pytest.approx(resting, abs=4)


@pytest.mark.parametrize("first", [pytest.param(0, marks=pytest.mark.long), 1])
def test_of_two_taps_in_pizza_the_first_wins_though_the_other_keeps_tapping(
    chromium, pizza_in_which_every_card_fits, first
):
    with web_game(*pizza_in_which_every_card_fits, seats=3) as game:
        seats = [open_page(chromium, seat["url"]) for seat in game.seats][:2]
        for page in seats:
            expect(page.locator("button.race")).to_be_visible()
        # Each page taps by its own clock, so that the 0.3 s does not depend on how busy this process is.
        start = seats[0].evaluate("Date.now()") + 1000
        for page, at in ((seats[first], start), (seats[1 - first], start + 300)):
            page.evaluate(
                """at => { const button = document.querySelector("button.race");
                    setTimeout(() => button.dispatchEvent(new PointerEvent("pointerdown")), at - Date.now()) }""",
                at,
            )
        seats[1 - first].evaluate(
            """at => { const tap = () => document.querySelector("button.race")?.click();
                setTimeout(() => setInterval(tap, 150), at - Date.now()) }""",
            start + 350,
        )
        expect(seats[first].locator("#picked")).to_contain_text("Lancia")
        assert game.until("say", " prende ")["text"].startswith(("Anna", "Luca")[first])


@pytest.mark.long
def test_a_typed_ricorda_needs_no_click_hides_the_story_and_marks_the_disputed_card(chromium):
    with web_game("ricorda", "--players", "Anna,Luca,Sara", "--seed", 1) as game:
        table = open_page(chromium, game.table_url, TV)
        expect(table.locator("#text")).to_be_focused()
        table.keyboard.type("Un divano russava forte\n")
        expect(table.locator("#captions")).to_contain_text("Un divano russava forte")
        expect(table.locator("#turn")).to_have_text(re.compile("🐼.*Luca"))
        table.keyboard.type("Un divano russava forte e svegliò un'astronave\n")
        expect(table.locator("#turn")).to_contain_text("Sara")
        until(table, lambda: has_a_move(table))
        assert not re.search("divano|astronave", table.inner_html("main"))
        until(table, lambda: not re.search("divano|astronave", table.content()))  # a screen reader gets a moment more
        table.keyboard.type("Svegliò un'astronave e poi suonò il tamburo\n")
        expect(table.locator("#verdict .disputed")).to_contain_text("il divano: mancante")
        expect(table.locator("#verdict .card:not(.back)")).to_have_count(2)
        assert violations(table) == []
        table.keyboard.type("obiezione\n")
        assert game.until("overruled")["verdict"] == "pass"
        expect(table.locator("#turn")).to_contain_text("Anna")
        until(table, lambda: state_of(table)["prompt"]["takes_text"])
        assert "annullato" not in said(game.events)

        table.keyboard.type("Un divano")
        giving_up = table.get_by_role("button", name="non mi ricordo")
        assert giving_up.bounding_box()["width"] < table.locator("#text").bounding_box()["width"]
        for answer in ("no", "sì"):
            expect(table.locator("#turn")).to_contain_text("Anna")
            giving_up.click()
            assert violations(table) == []
            table.locator("#sure").get_by_role("button", name=answer).click()
        assert game.until("eliminated")["player"] == "Anna"
        expect(table.locator("#text")).to_have_value("")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        pytest.param("continua", ("--players", EIGHT, "--open-hands"), marks=pytest.mark.long),
        pytest.param("due-mazzi", ("--players", EIGHT), marks=pytest.mark.long),
        pytest.param("pizza", ("--players", "A,B,C,D,E,F", "--timers", 99, "--open-hands"), marks=pytest.mark.long),
        ("annaotto", ("--players", EIGHT, "--open-hands", "--referee", "auto")),
        pytest.param("annaotto", ("--players", EIGHT, "--cards", "real"), marks=pytest.mark.long),
    ],
)
def test_a_full_table_fits_a_television_and_a_hand_fits_a_phone(chromium, name, options):
    with web_game(name, "--seed", 1, "--lang", "en", *options, seats=1) as game:
        phone = open_page(chromium, game.seats[0]["url"], {"width": 360, "height": 640})
        table = open_page(chromium, game.table_url, TV)
        for page in (phone, table):
            expect(page.locator(".seat")).to_have_count(options[1].count(",") + 1)
            assert (violations(page), page.errors) == ([], [])
            assert page.evaluate("document.body.scrollWidth <= innerWidth && document.body.scrollHeight <= innerHeight")
        assert is_in_sight(table, ".seat, #centre .card")
        if "real" not in options:
            until(phone, lambda: has_a_move(phone))
            assert is_in_sight(table, "#choices button")
            for size in ({"width": 360, "height": 640}, {"width": 844, "height": 340}):
                phone.set_viewport_size(size)
                assert is_in_sight(phone, "#hand .card, #choices .row:last-child button, #centre .top .card"), size


def test_the_stock_itself_is_tapped_and_a_double_tap_picks_one_side(chromium):
    with web_game("due-mazzi", "--players", "Anna,Luca,Sara", "--seed", 1) as game:
        open_page(chromium, game.table_url, TV).locator(".stock.inviting").last.click()
        game.until("say", "Anna pesca")
    with web_game("annaotto", "--players", "Anna,Luca", "--seed", 1) as game:
        table = open_page(chromium, game.table_url, TV)
        tap(table, "open_hands")
        table.wait_for_timeout(700)
        table.locator("#choices button").first.dblclick(delay=60)
        table.last_answer = "first", time.monotonic()
        tap(table, "second")
        assert len(read_game(find_saved_game(None), GAMES)[1].now.state.hands[0]) == 2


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


def test_a_typed_answer_in_naming_presses_no_key(chromium):
    run("patients", "add", "Girasole")
    with running("exercise", "naming", "Girasole", "--seed", 1, "--web", "--mute") as exercise:
        page = open_page(chromium, exercise.until("web")["url"], TV)
        tap(page)
        answered = ""
        for _ in range(2):
            # Words that are begun for the last picture would rightly stay in the box.
            expect(page.locator("#telling")).to_have_attribute("data-asked", re.compile(rf"^(?!{answered}$)\d+$"))
            answered = page.locator("#telling").get_attribute("data-asked")
            expect(page.locator("#text")).to_be_focused()
            page.keyboard.type("Una palla, appunto\n")
            assert exercise.until("attempt")["cued"] == [None]
        assert violations(page) == [] and page.locator("#centre .card").bounding_box()["height"] > TV["height"] / 2
        assert "pausa" not in said(exercise.events)
