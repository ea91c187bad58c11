"""The family's own game, with its own cards, in a browser."""

import pytest
from playwright.sync_api import expect

from companion.games import GAMES
from companion.saving.shelf import find_saved_game, read_game
from rules.recipe import Recipe
from tests.support.app import LAPTOP
from tests.support.browser import open_page, violations
from tests.support.decks import NAMES, make_deck_from_a_photograph
from tests.support.pages import is_in_sight, move, no_sound_server, state_of, until, web_game, write  # noqa: F401

pytestmark = pytest.mark.slow
TITLE = "Il <b>gran</b> pasticcio"


def choose(page, label):
    button = page.locator("#choices").get_by_role("button", name=label).first
    expect(button).to_be_visible()
    move(page, lambda: button.press("Enter"))


@pytest.mark.long
def test_a_game_is_invented_by_pictures_played_with_photographed_cards_and_found_again(chromium, tmp_path):
    with web_game("--seed", 1) as game:
        page = open_page(chromium, game.table_url, LAPTOP)
        page.press("#invent", "Enter")
        for label in (
            "tutte all'inizio",
            "torna indietro",
            "si girano dal mazzo",
            "senza ripetere",
            "due carte alla volta",
        ):
            choose(page, label)
        expect(page.locator("#choices .drawing")).to_have_count(6)
        assert violations(page) == [] and is_in_sight(page, "#choices button")
        for label in ("un punto a pezzo", "dopo tre giri"):
            choose(page, label)
        expect(page.locator("#captions")).to_contain_text("Ogni pezzo riuscito vale un punto")
        assert violations(page) == []
        choose(page, "va bene così")
        write(page, TITLE)
        expect(page.locator("#invented-games [aria-pressed=true]")).to_contain_text(TITLE)
        make_deck_from_a_photograph(page, tmp_path)
        page.fill("#new-name", "A, B, C, D, E, F, G, H, Nona")
        page.press("#new-name", "Enter")
        expect(page.locator("#notice")).to_contain_text("non c'è posto per Nona")
        for left in range(7, 1, -1):
            page.locator("#people li > button:last-child").last.press("Enter")
            expect(page.locator("#people li")).to_have_count(left)
        page.fill("#new-name", "")
        assert violations(page) == [] and is_in_sight(page, "#which-game button, #begin")
        page.press("#begin", "Enter")
        choose(page, "no")

        while (scene := until(page, lambda: state_of(page)["prompt"]["number"] and state_of(page)["scene"]))[
            "winners"
        ] is None:
            names = [look["name"] for look in scene["centre"][-2:]]
            if "il jolly" in names:
                assert violations(page) == []
                choose(page, "un vulcano")
                continue
            expect(page.locator("#centre .top")).to_have_count(2)
            write(page, f"Quel giorno {names[0]} andò a trovare {names[1]}")
        assert page.errors == [] and violations(page) == []

    history = read_game(find_saved_game(None), GAMES)[1]
    assert history.setup.recipe == Recipe(TITLE, "stock", challenge="two_cards", score="pieces", end="three_rounds")
    assert history.now.state.scores == (3, 3) and {one.name for one in history.setup.deck.pictures} == set(NAMES)
    with web_game("--seed", 1):
        expect(page.locator("#invented-games")).to_contain_text(TITLE)
        expect(page.locator("#open-decks")).to_contain_text("le nostre carte")
