"""Hosting an evening: hints, stories read back, people who come and go, house rules, cardboard and bots."""

import re
from datetime import date, timedelta
from itertools import takewhile

import pytest

from companion.decks.learnt import learnt_deck
from companion.errors import Problem
from companion.saving.household import household_file, load_household
from companion.wording import Wording
from tests.support.program import named, records, run
from tests.support.table import Sitting, keys

ONE, TWO, THREE = "c'era un signore sul divano", "che parte con l'astronave", "e poi suona il tamburo"
FOUR = "finché arriva un leone"
BEGUN = [ONE, f"{ONE} {TWO}"]


def ricorda(*lines, players="Anna,Luca,Sara", **options):
    return Sitting(lines).play("ricorda", players, **options)


def names(sitting):
    return [player.name for player in sitting.history.setup.players]


def test_a_messy_evening_from_a_bare_start_to_the_story_read_aloud():
    speech = [
        "facciamo quello dove bisogna ricordarsi tutto",
        "allora io sono la mamma poi giulia che ha sei anni e nonno gigi",
        "sì siamo noi",
        "no le sappiamo già",
        ("giulia togli i piedi dal tavolo", 4, ONE),
        "aspetta che ci penso",
        "non mi viene mi dai un aiutino",
        f"{ONE} {TWO} nonno stai composto per piacere",
        "è arrivato matteo e vuole giocare anche lui",
        f"{ONE} {THREE}",
        "ma no l'ha detto hai sentito male tu",
        "giulia va a letto noi andiamo avanti",
        f"{ONE} {TWO} {THREE} {FOUR}",
        "mi arrendo",
        "mi arrendo",
        "chiamiamola il signore spaziale",
        "no basta è ora di dormire",
    ]
    sitting = Sitting(speech=speech).evening()
    assert names(sitting) == ["Mamma", "Giulia", "Nonno Gigi", "Matteo"]
    assert (sitting.all("eliminated", "player"), sitting.all("game_over", "winners")) == (
        ["Mamma", "Nonno Gigi"],
        [["Matteo"]],
    )
    assert "Siete in 3" in sitting.said
    assert "un mobile" in sitting.said
    assert sitting.said.partition("«Il signore spaziale».\n")[2].splitlines()[:6] == [
        "Una storia di Mamma, Giulia, Nonno Gigi e Matteo.",
        "C'era un signore sul divano",
        "che parte con l'astronave.",
        "E poi suona il tamburo.",
        "Finché arriva un leone.",
        "Fine.",
    ]
    assert records("stories")[0]["title"] == "Il signore spaziale"


def test_any_set_up_question_can_be_gone_back_from():
    lines = ["poker", "torna indietro", "ricorda", "Anna e Ugo", "torna indietro", "Anna e Luca", "carte vere", "sì"]
    sitting = Sitting([*lines, "indietro", "c'è anche sara che gioca", "sì", "sì", "no"]).evening()
    assert (sitting.history.setup.game, names(sitting)) == ("ricorda", ["Anna", "Luca", "Sara"])


@pytest.mark.parametrize(
    ("lines", "seated"),
    [
        (["Anna, Luca e Sara", "Luca va a letto"], ["Anna", "Sara"]),
        (["Anna e Luca", "aggiungi un robot", "vuole giocare anche Matteo"], ["Anna", "Luca", "Matteo", "Bullone"]),
        (["Anna", "vuole giocare anche Matteo"], ["Anna", "Matteo"]),
        (["Anna, Luca e Sara", "Luca non va a letto", "no"], ["Anna", "Luca", "Sara"]),
        (["Anna, Luca e Sara", "Luca va a letto?", "no"], ["Anna", "Luca", "Sara"]),
        (["Anna, Luca e Sara", "togli Luca"], ["Anna", "Sara"]),
        (["Anna e Luca", "un robot", "un altro robot", "dai, togli un robot"], ["Anna", "Luca", "Bullone"]),
        (["Anna e Luca", "un robot", "un altro robot", "giochiamo senza robot"], ["Anna", "Luca"]),
        (["Anna e Luca", "un robot", "un robot", "Bullone non gioca"], ["Anna", "Luca", "Scintilla"]),
        (["Anna e Luca, senza robot"], ["Anna", "Luca"]),
        (["Anna", "togli il robot"], ["Anna", "Bullone"]),
    ],
)
def test_people_come_and_go_in_the_set_up_and_only_a_bot_that_was_asked_for_stays(lines, seated):
    assert names(Sitting(["ricorda", *lines, "sì", "no"]).evening()) == seated


@pytest.mark.parametrize(("answer", "game"), [("poker", "poker"), ("continua la storia", "continua")])
def test_another_games_name_answers_the_offer_to_resume(answer, game):
    ricorda(*BEGUN)
    assert Sitting([answer, "Anna e Luca", "sì", "no"]).evening().history.setup.game == game


@pytest.mark.parametrize("answer", ["continua", "dai, continua pure", "continua la partita", "riprendi", "ricorda"])
def test_any_way_of_going_on_takes_up_the_unfinished_game(answer):
    ricorda(*BEGUN)
    assert Sitting([answer]).evening().all("turn", "player") == ["Sara"]


@pytest.mark.parametrize("said", ["Sara va a letto?", "Sara va a letto tra poco"])
def test_a_question_or_a_plan_sends_nobody_away(said):
    sitting = ricorda(ONE, said, "no")
    assert "Sara lascia la partita?" in sitting.said
    assert not any(player.is_away for player in sitting.history.setup.players)


@pytest.mark.parametrize(
    ("wish", "lives"),
    [
        ("regala una vita a Sara", (4, 4, 5)),
        ("dai una vita a Sara", (4, 4, 5)),
        ("puoi dare una vita a Sara?", (4, 4, 5)),
        ("dai una vita sola a Sara", (4, 4, 1)),
        ("giochiamo con una vita", (1, 1, 1)),
        ("levagli una vita a Luca", (4, 3, 4)),
        ("togli una vita a Sara", (4, 4, 3)),
        ("due vite in meno a tutti", (2, 2, 2)),
        ("togli cinque vite a Luca", (4, 1, 4)),
        ("dai tre vite a Sara", (4, 4, 3)),
    ],
)
def test_lives_are_given_and_taken_as_well_as_set(wish, lives):
    assert ricorda(wish, "sì", lives=4).history.now.state.lives == lives


def test_one_hint_fewer_is_not_one_hint():
    assert "3 aiutini a testa" in ricorda("un aiutino in meno", "sì", hints=4).said


def test_hints_are_graded_counted_and_still_counted_after_a_restart():
    sitting = ricorda(ONE, *["un aiutino"] * 3, hints=2)
    hints = re.findall("Un aiutino per l'inizio. (.*)", sitting.said)
    assert hints == ["Pensa a questo: un mobile.", "La parola comincia con «di»."]
    assert "sono finiti" in Sitting(["un aiutino"]).resume(sitting.path).said
    assert "La parola" in ricorda(ONE, "un aiutino", "un aiutino in più", "un aiutino").said


def test_an_idea_for_the_card_is_free():
    sitting = ricorda("un aiutino", ONE, (f"{ONE} e poi non mi viene niente aiutami"))
    assert re.search(r"divano.*\?\n", sitting.said)
    assert not sitting.history.hints


def test_spoken_help_offers_three_things():
    assert ricorda("aiuto").said.splitlines()[-2] == "Puoi anche dire «un aiutino», «obiezione» oppure «pausa»."


def test_the_story_is_read_on_request_and_after_resuming_unless_it_is_a_secret():
    sitting = Sitting(["la torta cadde dal balcone", "ci rileggi la storia dall'inizio"]).play("continua", seed=5)
    assert "\nLa torta cadde dal balcone." in sitting.said
    assert "fin qui.\nLa torta cadde dal balcone." in Sitting().resume(sitting.path).said
    secret = ricorda(ONE, "leggi la storia")
    assert "signore" not in secret.said + Sitting().resume(secret.path).said


def test_yesterdays_story_and_one_asked_for_by_its_subject():
    for first, days in ((ONE, 1), ("una strega dormiva sul divano", 0)):
        path = ricorda(first, f"{first} {TWO}", "mi arrendo", players="Anna,Luca").path
        today, then = (f'"{day}'.encode() for day in (date.today(), date.today() - timedelta(days)))
        path.write_bytes(path.read_bytes().replace(today, then))
    assert "signore" in Sitting(["ci leggi la storia di ieri"]).play("poker").said
    assert "strega" in Sitting(["leggici la storia vecchia quella della strega"]).play("poker").said


def test_a_newcomer_stays_when_a_verdict_from_before_is_overruled():
    sitting = ricorda(*BEGUN, f"{ONE} {THREE}", "va bene", "vuole giocare anche matteo", "obiezione")
    assert (names(sitting)[-1], sitting.state.lives, sitting.state.turn) == ("Matteo", (1, 1, 1, 1), 3)


def test_a_leaver_hands_their_card_on_and_may_come_back():
    sitting = ricorda(*BEGUN, "qualcuno va via", "Sara")
    assert (sitting.state.lives, sitting.state.turn, sitting.all("eliminated")) == ((1, 1, 0), 0, [])
    assert Sitting(["arriva qualcuno", "Sara"]).resume(sitting.path).state.lives == (1, 1, 1)


def test_where_hands_are_dealt_a_bot_stands_in_and_a_newcomer_joins_the_next_deal():
    def table(prompt):
        offered = [answer.button.label for answer in prompt.answers if answer.button and answer.id != "no_title"]
        if len(sitting.all("game_started")) == 2:
            return None
        return next(opening, None) or (offered[0] if offered else "c'era una volta un re")

    opening = iter(["continua", "Anna e Luca", "sì", "no", "qualcuno va via", "Luca", "arriva qualcuno", "Pina"])
    sitting = Sitting(table)
    sitting.evening(seed=2)
    assert sitting.all("game_started", "players") == [["Anna", "Luca"], ["Anna", "Pina"]]
    first_game = takewhile(lambda event: event["event"] != "game_over", sitting.events)
    assert named(first_game, "turn", "player").count("Scintilla") == 5


@pytest.mark.parametrize(
    ("wish", "lives"),
    [("tre vite a Luca", (1, 3, 1)), ("diamo due vite a tutti", (2, 2, 2)), ("dai un'altra vita a sara", (1, 1, 2))],
)
def test_lives(wish, lives):
    assert ricorda(ONE, wish, "sì").state.lives == lives


def test_nobody_is_eliminated_and_a_match_of_three():
    sitting = ricorda(ONE, "nessuno viene eliminato", "facciamo tre partite", *["mi arrendo"] * 3)
    assert (sitting.all("eliminated"), sitting.all("next_game", "number")) == ([], [2])


def test_levels_are_remembered_and_rules_are_saved_under_a_name():
    ricorda(ONE, "più facile per Luca", "sì", "tre vite a Sara", "sì", "salva le regole", "della domenica")
    assert load_household().levels == {"luca": "gentle"}
    lines = ["no", "ricorda", "Luca e Sara", "usiamo le regole che abbiamo salvato domenica", "sì", "no"]
    sitting = Sitting(lines).evening()
    assert ([player.level for player in sitting.history.setup.players], sitting.state.lives) == (
        ["gentle", "normal"],
        (1, 3),
    )


def test_every_change_can_be_made_with_keys_alone():
    sitting = Sitting(speech=[keys("="), keys("5"), keys("3"), keys("4")]).play("ricorda")
    assert sitting.state.lives == (4, 4)


@pytest.mark.parametrize(("content", "reason"), [("{", "household_damaged"), ('{"version": 9}', "newer_version")])
def test_a_household_file_that_cannot_be_read_is_named_and_left(home, content, reason):
    home.mkdir()
    household_file().write_text(content)
    with pytest.raises(Problem, match=reason):
        load_household()
    assert "household.json" in ricorda("più facile").said
    assert household_file().read_text() == content


def test_an_unknown_deck_is_never_counted_and_is_learnt_kept_and_used_again():
    start = ["pizza", "Anna, Luca e Sara", "carte vere", "sì", "no", "no"]
    first = Sitting([*start, "un faro, verde", "la nave", "il mazzo è finito", "Sara", "nessuno", "sì", "no"]).evening()
    assert not re.search("Quante|Chi ha detto", first.said)
    assert first.all("game_over", "winners") == [["Sara"]]
    assert [(card.with_article, card.colour) for card in learnt_deck("it").pictures] == [
        ("un faro", "green"),
        ("la nave", "green"),
    ]
    second = Sitting([*start, "nave"]).evening()
    assert (second.state.centre[-1].colour, "Di che colore" in second.said) == ("green", False)


def test_due_mazzi_needs_only_the_colour_and_ends_when_the_table_says():
    start = ["due mazzi", "Anna, Luca e Sara", "carte vere", "sì", "no", "no"]
    sitting = Sitting([*start, "verde", "c'era una volta un faro", "il mazzo è finito"]).evening()
    assert ("Che carta è" in sitting.said, len(sitting.all("game_over"))) == (False, 1)


def test_italian_joins_a_preposition_to_an_article():
    wording = Wording("it")
    assert wording.line("table.turn", name="La Mamma") == "Tocca alla Mamma."
    assert "il turno della Mamma" in wording.line("retelling.overruled_to_pass", name="La Mamma")


def test_a_mistake_on_the_command_line_is_told_in_italian():
    assert "Per --cards scegli virtual oppure real" in run("play", "--cards", "vere", status=2).stderr
    assert "L'opzione --giocatori non esiste" in run("play", "--giocatori", status=2).stderr
