"""What people say in their own words, in every game."""

import pytest

from companion.games.annaotto.faces import FaceLabels
from companion.language.names import names_in
from companion.wording import Wording
from models.training.recitations import read_cases
from tests.benchmarks import CASES
from tests.benchmarks.talk import figures, situations
from tests.support.table import Sitting, stacked

ONE, TWO, THREE = "c'era un signore sul divano", "che parte con l'astronave", "e poi suona il tamburo"
BEGUN = [ONE, f"{ONE} {TWO}"]


def ricorda(*lines, **options):
    return Sitting([*BEGUN, *lines]).play("ricorda", "Anna,Luca,Sara", **options)


def continua(*lines):
    """Anna holds gli occhiali, la torta, la farfalla, il jolly and la valigia."""
    return Sitting(lines).play("continua", seed=5)


def last_reading(sitting):
    return sitting.all("understood")[-1]


@pytest.mark.slow
@pytest.mark.long
def test_the_development_lines():
    found = figures(read_cases(CASES / "talk-it.jsonl"), situations("it"), "it")
    assert found["right"] >= 85
    assert found["harmful"] <= 3
    assert found["story_lost"] <= 3


@pytest.mark.parametrize("referee", ["ask", "auto"])
def test_no_number_of_remarks_is_a_failed_recitation(referee):
    remarks = ["aspetta che ci penso", "un attimo", "eh non ho sentito", "mi dai un aiutino", "aiutami"]
    remarks += ["dammi un suggerimento", "mamma mi versi l'acqua", "luca smettila di darmi i calci"]
    sitting = ricorda(*remarks * 2, referee=referee)
    assert (len(sitting.all("verdict")), sitting.state.lives, sitting.state.turn) == (2, (1, 1, 1), 2)


def test_an_aside_is_let_go_in_silence_and_the_turn_stays_open():
    turn = ("passami il sale per favore", 4, f"{ONE} {TWO} {THREE}")
    sitting = Sitting(speech=[*BEGUN, turn]).play("ricorda", "Anna,Luca,Sara")
    kinds = [event.get("as", event["event"]) for event in sitting.events]
    after = kinds[kinds.index("aside") :]
    assert "say" not in after[: after.index("verdict")]
    assert [piece.text for piece in sitting.state.story] == [ONE, TWO, THREE]


def test_a_request_in_mid_story_keeps_what_was_said():
    turn = (ONE, 1.5, "fermi un attimo che suona il telefono")
    speech = [*BEGUN, turn, "riprendi", f"{TWO} {THREE}"]
    sitting = Sitting(speech=speech).play("ricorda", "Anna,Luca,Sara")
    assert (sitting.all("verdict", "verdict"), len(sitting.state.story)) == (["pass"] * 3, 3)


def test_a_remark_at_the_end_of_a_turn_is_no_piece():
    assert ricorda(f"{ONE} {TWO} {THREE} sara stai composta per piacere").state.story[-1].text == THREE
    assert ricorda(f"{ONE} {TWO} sara stai composta per piacere", THREE).state.story[-1].text == THREE


@pytest.mark.parametrize("plea", ["no no l'aveva detto", "arbitro ti sbagli", "diamogliela buona"])
def test_an_objection_in_any_words(plea):
    assert ricorda(f"{ONE} {THREE}", plea).state.lives == (1, 1, 1)


def test_a_plea_never_puts_out_a_player_who_had_passed():
    assert ricorda("secondo me ti sei sbagliato arbitro").state.lives == (1, 1, 1)


@pytest.mark.parametrize(("answer", "pieces"), [("sì", 1), ("no", 0)])
def test_what_is_unclear_gets_one_question(monkeypatch, answer, pieces):
    monkeypatch.setattr("companion.language.classify.TAKEN_AS_SPEECH", 1.1)
    sitting = Sitting(["la nonna preparò il divano e partì", answer]).play("ricorda")
    assert (sitting.said.count("Dicevi a me?"), len(sitting.state.story)) == (1, pieces)


@pytest.mark.parametrize("wish", ["mi sa che mi arrendo non ce la faccio", "direi di chiudere qui per oggi"])
def test_a_doubtful_reading_is_checked_before_it_ends_anything(monkeypatch, wish):
    monkeypatch.setattr("companion.language.classify.SURE", 1.1)
    sitting = ricorda(wish, "no", f"{ONE} {TWO} {THREE}")
    assert (sitting.state.lives, len(sitting.state.story)) == ((1, 1, 1), 3)


@pytest.mark.parametrize("question", ["descrivimi la farfalla", "che colore ha la balena", "mamma cos'è la valigia?"])
def test_a_question_about_a_card_does_not_play_it(question):
    sitting = continua(question)
    assert (last_reading(sitting)["as"], sitting.state.laid) == ("describe", None)


@pytest.mark.parametrize(
    ("said", "card", "story"),
    [
        ("metto la torta no anzi la valigia", "valigia", None),
        ("non la torta io scelgo la farfalla", "farfalla", None),
        ("mette gli occhiali e vede un drago", "occhiali", "mette gli occhiali e vede un drago"),
        ("arriva una farfalla blu", "farfalla", "arriva una farfalla blu"),
        ("gioco la torta c'era una volta un cuoco", "torta", "c'era una volta un cuoco"),
        ("faccio il jolly e faccio che è un unicorno", "un unicorno", None),
    ],
)
def test_the_card_that_is_meant_with_its_sentence_whole(said, card, story):
    state = continua(said).state
    played = [(state.laid.name, None)] if state.laid else [(piece.card.name, piece.text) for piece in state.story]
    assert played == [(card, story)]


def test_a_filler_is_no_part_of_a_jokers_name():
    assert continua("jolly", "ehm un unicorno con le ali").state.laid.name == "un unicorno con le ali"


@pytest.mark.parametrize("line", ["mi dai un'idea?", "chi sta vincendo"])
def test_a_request_is_not_stored_as_story(line):
    assert continua("gioco la valigia", line).state.story == ()


@pytest.mark.parametrize(
    ("said", "names", "lang"),
    [
        ("allora io sono la mamma poi giulia che ha sei anni e nonno gigi", "Mamma,Giulia,Nonno Gigi", "it"),
        ("mamma giulia matteo", "Mamma,Giulia,Matteo", "it"),
        ("la mamma e il papà", "Mamma,Papà", "it"),
        ("siamo in tre anna maria lo zio totò e fede", "Anna Maria,Zio Totò,Fede", "it"),
        ("Orso Bruno, Capitano e D'Angelo", "Orso Bruno,Capitano,D'Angelo", "it"),
        ("well it's me olivia and grandpa joe and harry who is five", "Olivia,Grandpa Joe,Harry", "en"),
    ],
)
def test_names(said, names, lang):
    assert names_in(said, Wording(lang)) == names.split(",")


def test_due_mazzi(monkeypatch):
    deck = stacked(monkeypatch, "divano", "drago", "gatto", "treno", "leone", "gufo")
    lines = ["non toccare le carte di tuo fratello", "mah proviamo quello a destra che porta fortuna", "dammi un'idea"]
    sitting = Sitting(lines).play("due-mazzi", "Anna,Luca,Sara", deck=deck)
    assert (sitting.state.drawn.name, sitting.state.story, sitting.said.count("treno")) == ("treno", (), 2)


def test_poker():
    sitting = Sitting(["che carte mi sono rimaste", "vado con la farfalla dai", "a chi sta adesso"]).play(
        "poker", seed=5
    )
    assert (sitting.all("understood", "as"), sitting.state.laid.name) == (["status", "card", "status"], "farfalla")


@pytest.mark.parametrize("call", ["rana", "cocodillo"])
def test_pizza_takes_another_name_and_a_childs_slip(monkeypatch, call):
    deck = stacked(monkeypatch, "ranocchio", "coccodrillo", "drago", "treno", "leone", "gufo")
    sitting = Sitting([call]).play("pizza", "Anna,Luca,Sara", deck=deck)
    assert sum(map(len, sitting.state.won)) == 2


def test_annaotto_takes_a_change_of_mind_and_lets_chatter_go():
    def first_move(*lines):
        return Sitting(["fai tu", "fai tu", *lines]).play("annaotto", seed=4)

    offered = first_move().said.splitlines()[-1]
    assert offered.startswith("Hai ") and " moss" in offered
    state = first_move().state
    move = next(move for move in state.playable(0) if move.owner == 0 and not state.face_of(move).special)
    face = FaceLabels(None, Wording("it")).in_colour(state.face_of(move))
    sitting = first_move("stasera c'è la luna piena guarda fuori", f"metto la stella nera no anzi {face}")
    assert sitting.state.top == state.face_of(move)


def test_real_cards_in_everyday_words():
    lines = ["pesce rosso bordo blu", "un pesce nuotava", "niente", "poi arriva un faro nella notte"]
    sitting = Sitting(lines).play("poker", cards="real", unknown_deck_size=30)
    assert [(p.seat, p.card.name, p.card.colour) for p in sitting.state.story] == [
        (0, "pesce rosso", "blue"),
        (0, "", "blue"),
    ]
    twice = Sitting(["il gatto dormiva sul tetto", "gioco il gatto"]).play("continua", cards="real")
    assert ("abbiamo già visto il gatto" in twice.said, twice.state.laid) == (True, None)


def test_english():
    lines = [
        "stop kicking your sister",
        "can I have an idea please",
        "once a man slept on the sofa",
        "hang on let me think",
    ]
    sitting = Sitting(lines, lang="en").play("ricorda")
    assert sitting.all("understood", "as") == ["aside", "hint", "story", "wait"]


@pytest.mark.parametrize(
    "lines", [["ricorda con tre vite", "Anna e Luca"], ["Anna e Luca", "ricorda", "tre vite a tutti"]]
)
def test_the_set_up_may_be_said_in_any_order(lines):
    setup = Sitting([*lines, "sì"]).evening().history.setup
    assert (setup.game, list(setup.names), setup.options["lives"]) == ("ricorda", ["Anna", "Luca"], 3)


def test_a_no_with_its_reason_is_a_no():
    sitting = Sitting(["poker", "Anna e Luca", "carte vere", "sì", "no, abbiamo le carte originali, quelle rotonde"])
    assert sitting.evening(counts_cardboard=True).all("understood", "as")[-1] == "no"
    assert "imparo le vostre carte" in sitting.said
