"""Whom the table's words are for. The talk here is in none of the examples that the weights were fitted on."""

import pytest

from companion.language.addressee.name import name_in
from companion.wording import Wording
from tests.support.table import Sitting, stacked

ONE, TWO, THREE = "c'era un signore sul divano", "che parte con l'astronave", "e poi suona il tamburo"
WHOLE = f"{ONE} {TWO} {THREE}"
IN_A_STORY = ["il gatto canta storie ai topolini", "c'era un vecchio cantastorie sul divano", "il gatto canta storie"]
FAILED = [ONE, f"{ONE} {TWO}", f"{ONE} {THREE}"]
DINNER = [
    "ma tu l'hai poi sentito il geometra",
    "sì dice che prima di marzo non se ne parla",
    "eh vabbè",
    "basta",
    "io domani devo essere in ufficio alle sette e mezza",
    "Paolo viene anche lui",
    "no no torna indietro con il treno",
    "aspetta",
    "una volta avevamo un cane che mangiava le ciabatte",
    "sì",
    "non mi ricordo",
    "più piano che scotta",
    "facciamo così",
    "e poi siamo andati tutti a dormire",
]


def ricorda(lines=None, speech=None):
    begun = [ONE, f"{ONE} {TWO}"]
    sitting = Sitting([*begun, *lines]) if lines else Sitting(speech=[*begun, *speech])
    return sitting.play("ricorda", "Anna,Luca,Sara")


def said_after(sitting, words):
    start = next(place for place, event in enumerate(sitting.events) if event.get("text") == words)
    return [event["text"] for event in sitting.events[start:] if event["event"] == "say"]


@pytest.mark.parametrize("game", ["ricorda", "continua", "due-mazzi", "poker", "annaotto"])
def test_a_dinner_changes_nothing_and_gets_hardly_a_word(game):
    quiet, sitting = Sitting([]).play(game), Sitting(DINNER).play(game)
    assert (sitting.history.setup, sitting.state) == (quiet.history.setup, quiet.state)
    assert len(sitting.all("say")) <= len(quiet.all("say")) + 1
    assert len(sitting.all("understood")) == len(DINNER)


def test_the_story_is_taken_at_once_in_the_middle_of_the_talk():
    assert [piece.text for piece in ricorda([*DINNER, WHOLE]).state.story] == [ONE, TWO, THREE]


def test_so_is_a_sentence_about_a_card_in_hand():
    sitting = Sitting([*DINNER, "il pescatore remava verso l'isola"]).play("continua")
    assert [piece.text for piece in sitting.state.story] == ["il pescatore remava verso l'isola"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Cantastorie, mi arrendo"],
        ["mi arrendo canta storie"],
        ["Cantastorie!", "mi arrendo"],
        ["mi arrendo"] * 2 + ["sì"],
    ],
)
def test_its_name_or_a_repeat_gets_a_request_through(lines):
    assert ricorda([*DINNER, *lines]).all("eliminated", "player") == ["Sara"]


def test_its_name_is_taught_once_and_only_when_a_request_was_let_go():
    lines = [*DINNER[:3], "mi arrendo", *DINNER[4:7], "annulla"]
    assert ricorda(lines).said.count("Cantastorie") == 1 + ricorda(DINNER[:3]).said.count("Cantastorie")


def test_it_does_not_nag_a_table_that_is_chatting():
    sitting = ricorda(speech=[(line, 12) for line in DINNER])
    assert "Ti ascolto" not in " ".join(said_after(sitting, DINNER[0])[:-3])
    assert len(sitting.all("understood")) == 2 + len(DINNER)


def test_in_a_pause_it_answers_only_to_its_name():
    sitting = ricorda(["pausa", "a chi tocca", "Cantastorie, a chi tocca?"])
    assert sitting.all("understood", "as")[-2:] == ["aside", "status"]


@pytest.mark.parametrize("heard", ["Cantastorie", "canta storie", "Canta storia", "conta storie", "kantastorie"])
def test_its_name_however_it_is_heard(heard):
    assert name_in(f"{heard} ripeti", Wording("it")) == (0, len(heard))


@pytest.mark.parametrize(
    "text", ["arrivò un cantastorie", "quante storie", "racconta storie", "tanta storia", *IN_A_STORY]
)
def test_a_storys_own_storyteller_is_not_called(text):
    assert name_in(text, Wording("it")) is None


@pytest.mark.parametrize(
    ("card", "sentence"), [("divano", "tutti dormono sul divano"), ("treno", "Il treno va più veloce")]
)
def test_a_piece_that_sounds_like_something_else_is_a_piece(monkeypatch, card, sentence):
    deck = stacked(monkeypatch, card, "robot", "gatto", "drago", "polpo", "zaino", "cactus", "leone", "torta", "gufo")
    assert [piece.text for piece in Sitting([sentence]).play("continua", deck=deck).state.story] == [sentence]


def test_the_rule_sheets_own_opening_is_a_piece():
    sitting = Sitting(["C'è un investigatore privato"]).play("ricorda", cards="real")
    assert "Dicevi a me" not in sitting.said
    assert sitting.all("understood", "as")[0] in ("story", "card")


@pytest.mark.parametrize(
    ("game", "cards", "before", "words", "meaning"),
    [
        ("poker", "real", ["il leone giallo", "un leone ruggiva"], "io non ce l'ho il giallo", "pass"),
        ("poker", "real", ["il leone giallo", "un leone ruggiva"], "no aspetta, quella era di papà", "undo"),
        ("ricorda", "virtual", FAILED, "avrei qualcosa da ridire, sì", "object"),
        ("ricorda", "virtual", FAILED, "va bene, non l'ho detto", "accept"),
    ],
)
def test_everyday_words_that_were_once_misread(game, cards, before, words, meaning):
    sitting = Sitting([*before, words]).play(game, "Anna,Luca" if game == "annaotto" else "Anna,Luca,Sara", cards=cards)
    assert [event["as"] for event in sitting.all("understood") if event["text"] == words] == [meaning]


@pytest.mark.parametrize(
    ("said", "players"),
    [
        ("Alora, semo in tre: Bepi, Marta e Toni", ["Bepi", "Marta", "Toni"]),
        ("Marta, Paolo e Gino, anzi Paolo non gioca", ["Marta", "Gino"]),
        ("ci vuole anche il cognome?", []),
    ],
)
def test_only_people_are_seated(said, players):
    sitting = Sitting(["ricorda", said]).evening()
    assert sitting.all("understood")[-1].get("players", []) == players


def test_rules_may_be_named_with_a_commands_words():
    assert "Regole della nonna" in ricorda(["salva le regole", "Regole della nonna"]).said


@pytest.mark.parametrize(("talk", "answer"), [([], []), (DINNER, ["sì"])])
def test_a_piece_that_is_said_again_gets_through(talk, answer):
    piece = "aveva le scarpe slacciate"
    assert Sitting(["gioco il gatto", *talk, piece, piece, *answer]).play("continua").state.story[0].text == piece


def test_a_yes_after_other_talk_answers_that_talk():
    sitting = Sitting(speech=[*FAILED, ("mi passi il pane per favore", 1.2, "sì")]).play("ricorda", "Anna,Luca,Sara")
    assert sitting.all("eliminated", "player") == ["Sara"]
