"""Only a yes is a yes, a check lapses, a question can be dropped, and one phone does not act for the table."""

import pytest

from companion.dialogue.inputs import Stamp, Tap, Typed
from companion.games import GAMES
from companion.games.ricorda.options import COOPERATIVE, VISIBLE_ROW
from companion.prompts.replies import Source
from tests.support.annaotto import dealing, position
from tests.support.table import Key, Sitting, keys, stacked

ONE, TWO, THREE = "c'era un signore sul divano", "che parte con l'astronave", "e poi suona il tamburo"
BEGUN = [ONE, f"{ONE} {TWO}"]
WHOLE = f"{ONE} {TWO} {THREE}"


def ricorda(*lines, **options):
    return Sitting([*BEGUN, *lines]).play("ricorda", "Anna,Luca,Sara", **options)


def spoken(*turns):
    return Sitting(speech=[*BEGUN, *turns]).play("ricorda", "Anna,Luca,Sara")


def from_phone(seat, text):
    return Typed(text, Stamp(Source.PAGE, 0, None, seat))


def names(sitting):
    return [player.name for player in sitting.history.setup.players if not player.is_away]


@pytest.mark.parametrize(
    "remark", ["brindiamo", "grazie", "buonissimo", "si mangia bene qui", "perfetto così", "sì no aspetta"]
)
def test_no_remark_after_a_quit_is_a_yes(remark):
    sitting = spoken("smettiamo", remark, "sì", WHOLE)
    assert (sitting.said.count("Volete smettere"), len(sitting.state.story)) == (1, 3)


@pytest.mark.parametrize("yes", ["sì", "ma sì dai", "certo", "sì sì davvero", "smettiamo"])
def test_a_yes_in_any_words_is_one(yes):
    assert len(spoken("smettiamo", yes, WHOLE).state.story) == 2


def test_a_typed_remark_that_sounds_like_goodbye_ends_nothing():
    assert len(ricorda("grazie", "brindiamo", "passami il pane", "sì", WHOLE).state.story) == 3


def test_a_check_lapses_in_silence():
    sitting = spoken("smettiamo", (), "sì", WHOLE)
    assert len(sitting.state.story) == 3


@pytest.mark.parametrize("later", [["mamma mi versi l'acqua", "sì"], [(20, "sì")]])
def test_a_later_yes_does_not_store_words_that_were_doubted(monkeypatch, later):
    monkeypatch.setattr("companion.language.classify.TAKEN_AS_SPEECH", 1.1)
    sitting = Sitting(speech=["la nonna preparò il divano e partì", *later]).play("ricorda")
    assert ("Dicevi a me?" in sitting.said, sitting.state.story) == (True, ())


@pytest.mark.parametrize("way_out", ["nessuno", "lascia stare", "annulla", "no no mi sono sbagliata"])
@pytest.mark.parametrize(
    "wish", ["arriva qualcuno", "qualcuno va via", "facciamo un torneo", "cambia gli aiutini", "correggi"]
)
def test_every_question_that_a_request_raises_can_be_dropped(wish, way_out):
    before, sitting = ricorda().history, ricorda(wish, way_out)
    assert (sitting.history.setup, sitting.state, sitting.said.splitlines()[-1]) == (
        before.setup,
        before.now.state,
        "Lasciamo stare.",
    )


def test_such_a_question_lapses_and_the_turn_goes_on():
    sitting = spoken("arriva qualcuno", (), WHOLE)
    assert ("Lasciamo stare" in sitting.said, len(sitting.state.story)) == (True, 3)


@pytest.mark.parametrize("wish", ["gioco anch'io", "vorrei giocare anch’io"])
def test_a_newcomer_who_gives_no_name_is_asked_it(wish):
    sitting = ricorda(wish, "sì", "Marta")
    assert names(sitting) == ["Anna", "Luca", "Sara", "Marta"]


@pytest.mark.parametrize("words", ["no, il jolly me lo tengo", "il jolly non lo gioco", "il jolly no"])
def test_keeping_a_joker_is_a_pass(monkeypatch, words):
    order = ["caramella", "jolly", "gabbiano", "divano", "leone", "drago", "gatto", "albero", "treno", "zaino"]
    sitting = Sitting(["Una caramella rotolava", words]).play("poker", deck=stacked(monkeypatch, *order))
    assert ("Luca passa." in sitting.said, "gioca un jolly" in sitting.said) == (True, False)


def test_a_special_that_is_named_and_then_called_is_that_card(monkeypatch):
    state = position("black star", "black moon, black moon tutti, red heart", "green moon, yellow heart")
    monkeypatch.setitem(GAMES, "annaotto", dealing(state))
    assert Sitting(["tutti con luna nera, tutti!"]).play("annaotto").state.top.special == "tutti"


def test_an_invalid_challenge_takes_nothing_from_a_winner(monkeypatch):
    monkeypatch.setitem(GAMES, "annaotto", dealing(position("red star", "red moon", "green moon, yellow heart")))
    challenge = Tap("challenge", Stamp(Source.PAGE, 0, None, 1))
    sitting = Sitting(speech=[(Key("1"), 0.3, challenge, 0.3, from_phone(1, "no"), 0.7, Key("o"))]).play("annaotto")
    assert sitting.all("game_over", "winners") == [["Anna"]]


def test_easier_for_one_player_at_the_names_check_is_his_alone():
    setup = Sitting(["ricorda", "Anna e Matteo", "più facile per Matteo", "sì", "no"]).evening().history.setup
    assert ([player.level for player in setup.players], VISIBLE_ROW.of(setup)) == (["normal", "gentle"], False)


def test_a_rule_that_is_asked_for_before_the_names_waits_for_them():
    setup = Sitting(["ricorda", "tre vite a Matteo", "Anna e Matteo", "sì", "no"]).evening().history.setup
    assert [player.lives for player in setup.players] == [0, 3]


def test_a_button_and_a_strangers_name_ask_whose_rule_it_is():
    assert Sitting(speech=[keys("="), keys("5"), keys("2"), keys("4")]).play("ricorda").state.lives == (1, 4)
    assert ricorda("tre vite a Matteo", "Luca").state.lives == (1, 3, 1)


@pytest.mark.parametrize(
    "wish",
    ["nessuno viene eliminato", "Anna va via", "arriva qualcuno", "annulla", "obiezione", "cambiamo gioco", "esci"],
)
def test_what_one_phone_asks_for_everybody_needs_the_tables_yes(wish):
    before, sitting = ricorda().history, spoken(from_phone(2, wish), "no", "punteggio")
    assert "Dal telefono di Sara" in sitting.said
    assert (sitting.history.setup, sitting.state) == (before.setup, before.now.state)
    assert sitting.all("understood", "as")[-1] == "status"


def test_the_tables_yes_grants_it_and_leaving_oneself_needs_none():
    assert COOPERATIVE.of(spoken(from_phone(2, "nessuno viene eliminato"), "sì").history.setup)
    assert names(spoken(from_phone(2, "Sara va via"))) == ["Anna", "Luca"]


def test_tapping_on_through_the_end_of_a_race_starts_no_new_game(monkeypatch):
    deck = stacked(monkeypatch, "occhiali", "gatto", "drago", "pizza")
    taps = tuple(part for _ in range(12) for part in (Key("1"), 0.7))
    sitting = Sitting(speech=[taps]).play("pizza", "Anna,Luca,Sara", deck=deck)
    assert (len(sitting.all("game_over")), sitting.all("next_game")) == (1, [])


@pytest.mark.parametrize("reply", ["va bene continuiamo", "certo, continuiamo", "sì ma dopo", "sì, tra un po'"])
def test_a_yes_that_is_taken_back_is_none(reply):
    assert len(spoken("basta", reply, WHOLE).state.story) == 3


@pytest.mark.parametrize("denial", ["Luca non va via", "non cambiamo gioco", "Sara non se ne va mica", "non annullare"])
def test_a_denial_is_not_obeyed_as_the_request(denial):
    sitting = ricorda(denial, WHOLE)
    assert (names(sitting), len(sitting.state.story)) == (["Anna", "Luca", "Sara"], 3)


@pytest.mark.parametrize("wish", ["correggi", "gioco anch'io", "qualcuno va via"])
@pytest.mark.parametrize("way_out", ["no, va bene così", "ho cambiato idea", "niente, scherzavo", "lasciamo perdere"])
def test_a_change_of_mind_is_no_answer(wish, way_out):
    typed = [Typed(text, Stamp(Source.KEYBOARD, 0, None)) for text in (wish, way_out)]
    sitting = spoken(*typed, WHOLE)
    assert names(sitting) == ["Anna", "Luca", "Sara"]
    assert [piece.text for piece in sitting.state.story] == [ONE, TWO, THREE]


def test_too_long_a_line_from_another_seat_interrupts_nobody():
    assert "troppo lungo" not in spoken(from_phone(0, "a " * 15_000)).said
