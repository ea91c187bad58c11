"""The page loses no words and shows no secrets, in real headless Chromium."""

import pytest
from playwright.sync_api import expect

from companion.games import GAMES
from companion.saving.household import SavedRules, changing_household
from companion.saving.setup import Player
from companion.saving.shelf import find_saved_game, read_game
from tests.support.browser import TV, open_page, violations
from tests.support.pages import no_sound_server, state_of, tap, until, web_game, write  # noqa: F401

pytestmark = pytest.mark.slow


def click(page, name):
    page.get_by_role("button", name=name).first.click()


def history():
    return read_game(find_saved_game(None), GAMES)[1]


def pieces():
    return [piece.text for piece in history().now.state.story]


def test_typing_goes_to_the_box_and_an_undo_can_be_redone(chromium):
    told = ["La torta cadde dal balcone", "Un giorno arrivò un drago"]
    with web_game("continua", "--players", "Anna,Luca", "--seed", 5, "--open-hands") as game:
        table = open_page(chromium, game.table_url, TV)
        table.fill("#text", told[0])
        click(table, "Invia")
        game.until("turn", "Luca")
        expect(table.locator("#turn")).to_contain_text("Luca")
        until(table, lambda: state_of(table)["prompt"]["takes_text"])
        table.locator("h1").click()
        table.keyboard.type(f"{told[1]}\n")
        game.until("turn", "Anna")
        assert pieces() == told
        table.locator("h1").click()
        table.keyboard.type("un ", delay=150)
        expect(table.locator("#text")).to_have_value("un ")
        table.keyboard.press("Escape")
        table.keyboard.press("u")
        game.until("undone")
        table.locator("#tool-redo").click()
        game.until("redone")
        expect(table.locator("#text")).to_have_value("un ")
        assert (pieces(), violations(table), table.errors) == (told, [], [])


def test_a_seats_words_wait_through_a_reload_and_a_pause_and_its_tab_stays_its_own(chromium):
    with web_game("continua", "--players", "Anna,Luca", "--seed", 5, seats=2) as game:
        table, first_tab = open_page(chromium, game.table_url, TV), open_page(chromium, game.seats[0]["url"])
        expect(first_tab.locator("#news")).to_contain_text("Anna")
        anna, luca = first_tab.context.new_page(), first_tab.context.new_page()
        anna.goto(game.address)
        luca.goto(game.seats[1]["url"])
        anna.fill("#text", "La torta cadde")
        anna.reload()
        expect(anna.locator("#news")).to_contain_text("Anna")
        expect(anna.locator("#text")).to_have_value("La torta cadde")
        table.click("#tool-pause")
        expect(anna.get_by_role("button", name="riprendi")).to_be_visible()
        anna.locator("#text").press("End")
        anna.keyboard.type(" dal balcone\n")
        tap(table, "resume")
        game.until("turn", "Luca")
        assert pieces() == ["La torta cadde dal balcone"]
        whose = first_tab.context.new_page()
        whose.goto(game.address)
        expect(whose.locator("#join")).to_be_visible()

        table.click("#tool-changes")
        tap(table, "other_game")
        click(table, "Poker")
        expect(table.get_by_label("Carte scoperte")).not_to_be_checked()


def test_words_that_waited_are_not_sent_to_another_question(chromium):
    with web_game("continua", "--players", "Anna,Luca", "--seed", 5, seats=2) as game:
        anna, _ = (open_page(chromium, seat["url"]) for seat in game.seats)
        anna.fill("#text", "La torta cadde")
        game.type("Un viaggiatore perse la valigia")
        game.until("turn", "Luca")
        until(anna, lambda: not state_of(anna)["prompt"]["takes_text"])
        anna.locator("#text").press("Enter")
        game.type("annulla")
        game.until("turn", "Anna")
        until(anna, lambda: state_of(anna)["prompt"]["takes_text"])
        expect(anna.locator("#text")).to_have_value("La torta cadde")
        assert pieces() == []


def test_words_that_answer_nothing_come_back_to_the_box(chromium):
    with web_game("ricorda", "--players", "Anna,Luca") as game:
        table = open_page(chromium, game.table_url, TV)
        table.locator("#text").click()
        game.type("pausa")
        until(table, lambda: not state_of(table)["prompt"]["takes_text"])
        table.keyboard.type("Un divano russava forte\n")
        until(table, lambda: any("unused" in frame for frame in table.traffic))
        expect(table.locator("#text")).to_have_value("Un divano russava forte")


def test_the_set_up_applies_rules_tapped_before_the_names_and_deals_the_usual_deck(chromium):
    with changing_household() as household:
        household.rules["Domenica"] = SavedRules(1, {"hints": 3}, (Player("Luca", level="gentle", lives=4),))
    with web_game("--seed", 1) as game:
        table = open_page(chromium, game.table_url, TV)
        for name in ("Ricorda la storia", "Domenica"):
            click(table, name)
        expect(table.locator("#notice")).to_contain_text("Domenica")
        table.get_by_label("Nome", exact=True).fill("Anna, Luca")
        table.get_by_label("Carte vere").check()
        click(table, "Cominciamo")
        for _ in ("the deck that it knows", "the rules"):
            tap(table, "no")
        until(table, lambda: state_of(table)["prompt"]["takes_text"])
        assert (history().now.state.lives, history().setup.players[1].level) == ((1, 4), "gentle")
        write(table, "cambiamo gioco")
        click(table, "Continua la storia")
        table.get_by_label("Carte vere").uncheck()
        click(table, "Cominciamo")
        game.until("game_started", "continua")
        assert len(history().setup.deck.cards) == 54
