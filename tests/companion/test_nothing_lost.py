"""Files that are read, changed and written back lose nothing."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.decks.deck import Picture
from companion.decks.learnt import keep_deck, learnt_deck, learnt_deck_file, pictures_of
from companion.saving.household import changing_household, load_household
from companion.settings import load_settings, save_settings
from companion.wording import Wording
from rules.cards import Card
from tests.support.table import Sitting

ITALIAN = Wording("it")


def at_once(change, values):
    gate = threading.Barrier(len(values))
    with ThreadPoolExecutor(len(values)) as pool:
        list(pool.map(lambda value: (gate.wait(), change(value)), values))


def names():
    return [picture.name for picture in learnt_deck("it").pictures]


def test_settings_changed_at_once_are_all_kept():
    changes = {"rate": 200, "lang": "en", "patience": 2, "timers": 3, "take_turns": True, "page": "never"}
    at_once(lambda name: save_settings(**{name: changes[name]}), changes)
    assert {name: getattr(load_settings(), name) for name in changes} == changes


def test_so_are_levels():
    def ease(name):
        with changing_household() as household:
            household.levels[name] = "gentle"

    at_once(ease, "abcdef")
    assert sorted(load_household().levels) == list("abcdef")


def test_so_are_cards():
    at_once(lambda name: keep_deck([Picture(name, "blue")], ITALIAN), cards := ["faro", "luna", "nave", "sole"])
    assert sorted(names()) == cards


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_keeping_a_card_leaves_the_rest_of_the_file_as_it_is(encoding, delimiter):
    rows = ["Il mazzo di Niccolò", "note|Colore|Nome", '"è rovinata,\r\nperò va"|Blu|Faro', "|rosso|jolly", "||jolly"]
    text = "\r\n".join(rows).replace("|", delimiter)
    (path := learnt_deck_file("it")).parent.mkdir(parents=True)
    path.write_bytes(text.encode(encoding))
    keep_deck([Picture("faro", "blue"), Picture("nave", "green")], ITALIAN)
    assert path.read_bytes().decode("utf-8-sig") == f"{text}\r\n{delimiter}verde{delimiter}nave\r\n"
    assert (names(), learnt_deck("it").jokers) == (["faro", "nave"], 2)


@pytest.mark.parametrize("left", ["", "nome;colore\n"])
def test_a_file_that_was_emptied_is_begun_again(left):
    (path := learnt_deck_file("it")).parent.mkdir(parents=True)
    path.write_text(left)
    keep_deck([Picture("nave", "green")], ITALIAN)
    assert names() == ["nave"]


def test_an_accent_makes_another_card():
    keep_deck(pictures_of([Card("il papa", "blue"), Card("il papà", "green"), Card("pero", "blue")], ITALIAN), ITALIAN)
    keep_deck(pictures_of([Card("però", "blue"), Card("Papà", "green")], ITALIAN), ITALIAN)
    assert names() == ["papa", "papà", "pero", "però"]


@pytest.mark.parametrize(("answer", "kept"), [([], True), ([""], True), (["fine"], True), (["no"], False)])
def test_what_was_learnt_is_forgotten_only_on_a_no(answer, kept):
    start = ["pizza", "Anna, Luca e Sara", "carte vere", "sì", "no", "no"]
    sitting = Sitting([*start, "un faro, verde", "la nave", "il mazzo è finito", "Sara", "nessuno", *answer]).evening()
    assert "Le tengo per la prossima volta?" in sitting.said
    assert names() == ["faro", "nave"] * kept
