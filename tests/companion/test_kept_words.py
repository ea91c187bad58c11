"""What a player says or types is kept whole, and a move that was taken back can be made again."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.dialogue.inputs import Stamp, Typed, Typing
from companion.prompts.replies import Source
from tests.support.table import Key, Sitting, stacked

HAND = {"farfalla": "la", "palloncino": "il", "gatto": "il", "cactus": "il", "polpo": "il"}
OTHERS = ["robot", "chitarra", "drago", "treno", "zaino"]
DEALT = [name for pair in zip(HAND, OTHERS, strict=True) for name in pair]


@pytest.fixture
def continua(monkeypatch):
    deck = stacked(monkeypatch, *DEALT)
    return lambda *lines, **options: Sitting(lines).play("continua", deck=deck, **options)


def told(sitting):
    return [(piece.card.name, piece.text) for piece in sitting.state.story]


SHAPES = [
    "{card} | {colour} | {relative} | {verb} {thing}",
    "{card} | {verb} {thing}",
    "{card} {colour} | {when} | {verb} {thing}",
    "{when} | {card} {verb} {thing}",
    "{somebody} {verb} | {card} | {where}",
    "{where} | {somebody} {verb} {card}",
    "{mine} {card} | {purpose}",
    "gioco con {card} | {where}",
]
PARTS = {
    "colour": ["verde", "blu", "rosa", "viola"],
    "relative": ["che aveva tanto sonno", "che non sapeva nuotare", "che veniva da lontano"],
    "verb": ["scavalcò", "annusò", "dipinse", "insegue", "ha raccolto", "spaventava", "ruba"],
    "thing": ["una nuvola", "il campanile", "tre ciliegie", "la vecchia gondola"],
    "somebody": ["il fornaio", "una contessa", "un cavaliere", "la talpa"],
    "when": ["all'alba", "quella notte", "dopo il temporale", "un bel giorno"],
    "where": ["nel giardino", "sotto il ponte", "in cima alla collina", "dietro il mulino"],
    "mine": ["prendo", "metto", "uso", "butto", "scelgo", "ho pescato"],
    "purpose": ["per andare al mare", "e volo sulla luna", "per spaventare i briganti", "e attraverso il deserto"],
}


@st.composite
def sentences(draw):
    name = draw(st.sampled_from(list(HAND)))
    parts = {key: draw(st.sampled_from(ways)) for key, ways in PARTS.items()}
    first, *rest = draw(st.sampled_from(SHAPES)).format(card=f"{HAND[name]} {name}", **parts).split(" | ")
    text = first + "".join(draw(st.sampled_from([" ", ", ", "... ", " - ", ": ", ". ", "! "])) + part for part in rest)
    return name, draw(st.sampled_from([text, text[0].upper() + text[1:]])) + draw(st.sampled_from(["", ".", "!"]))


@settings(max_examples=100, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(sentences())
def test_a_sentence_that_names_a_card_in_hand_is_stored_whole(continua, sentence):
    assert told(continua(sentence[1])) == [sentence]


@pytest.mark.parametrize(
    ("lines", "card"),
    [
        (["La farfalla gialla, che era molto stanca, si posò su un fiore"], "farfalla"),
        (["Prendo il palloncino per andare al mare"], "palloncino"),
        (["Gioco con il gatto nel giardino"], "gatto"),
        (["Il polpo se ne va"], "polpo"),
        (["Butto il cactus dalla finestra"], "cactus"),
        (["Il cactus punse il polpo", "il polpo"], "polpo"),
        (["il gatto per ringraziarla suonò il polpo", "il gatto che mi piace di più"], "gatto"),
    ],
)
def test_no_opening_is_cut_and_no_sentence_is_dropped_once_its_card_is_settled(continua, lines, card):
    assert told(continua(*lines)) == [(card, lines[0])]


@pytest.mark.parametrize(
    "opening", ["gioco la farfalla.", "Gioco la farfalla,", "metto la farfalla.", "gioco la farfalla"]
)
def test_a_bare_announcement_is_left_out(continua, opening):
    assert told(continua(f"{opening} La farfalla volava alto")) == [("farfalla", "La farfalla volava alto")]


def test_a_story_that_goes_on_when_its_card_is_asked_for_keeps_both_halves(continua):
    sitting = continua("Era una notte buia e tempestosa", "quando un gatto bussò alla porta")
    assert told(sitting) == [("gatto", "Era una notte buia e tempestosa quando un gatto bussò alla porta")]


def test_a_sentence_about_another_card_replaces_the_one_that_named_two(continua):
    sitting = continua("Il cactus punse il polpo", "Il gatto miagolava forte")
    assert told(sitting) == [("gatto", "Il gatto miagolava forte")]


def test_a_sentence_is_no_name_for_a_real_card():
    sentence = "Prendo il girasole per andare al mare"
    assert [text for _, text in told(Sitting([sentence]).play("ricorda", cards="real"))] == [sentence]


@pytest.mark.parametrize("sentence", ["I play the drum all night long", "The kitten did not want to go out"])
def test_english_sentences_are_whole_too(sentence):
    assert [text for _, text in told(Sitting([sentence], lang="en").play("continua"))] == [sentence]


@pytest.mark.parametrize("lines", [["jolly, un drago volava sul mare"], ["jolly", "un drago volava sul mare"]])
def test_a_jokers_sentence_is_whole(lines):
    assert [text for _, text in told(Sitting(lines).play("continua", seed=5))] == ["un drago volava sul mare"]


def test_words_spoken_before_a_card_is_picked_by_key_are_its_piece(monkeypatch):
    sitting = Sitting(speech=[("c'era una volta un re molto triste e", 1, Key("3"))])
    sitting.play("continua", deck=stacked(monkeypatch, *DEALT))
    assert told(sitting) == [("gatto", "c'era una volta un re molto triste e")]


@pytest.mark.parametrize("text", ["passami il sale per favore", "Un re partì per la guerra. Sara, stai composta"])
def test_nothing_that_is_typed_by_hand_is_taken_for_an_aside(text):
    sitting = Sitting(speech=[Typed(text, Stamp(Source.KEYBOARD, 0, None))]).play("ricorda")
    assert [piece.text for piece in sitting.state.story] == [text]


def test_no_time_limit_runs_out_while_somebody_types():
    stamp = Stamp(Source.KEYBOARD, 0, None)
    typing = [part for _ in range(30) for part in (Typing(stamp), 3)]
    one = "c'era un signore sul divano"
    speech = [one, f"{one} che parte con l'astronave", "mi arrendo", (*typing, Typed("Il grande sonno", stamp))]
    assert Sitting(speech=speech).play("ricorda").history.titles == {0: "Il grande sonno"}


def test_undone_moves_come_back_in_order_also_after_a_restart(continua):
    pieces = ["Un gatto dormiva sul tetto", "Poi arrivò un drago affamato"]
    sitting = continua(*pieces, "annulla", "annulla", "rifai")
    assert [text for _, text in told(sitting)] == pieces[:1]
    again = Sitting(["non volevo annullare, rimetti quel pezzo", "sì", "rifai"]).resume(sitting.path)
    assert [text for _, text in told(again)] == pieces
    assert "nessuna mossa annullata" in again.said


def test_a_new_move_leaves_nothing_to_redo(continua):
    sitting = continua("Un gatto dormiva sul tetto", "annulla", "Un polpo ballava il tango", "rifai")
    assert told(sitting) == [("polpo", "Un polpo ballava il tango")]


def test_redo_brings_back_the_bots_moves_and_the_end_of_the_game():
    one = "c'era un signore sul divano"
    sitting = Sitting([one, "mi arrendo", "no", "annulla", "rifai"]).play("ricorda", "Anna", bots=1)
    assert sitting.all("game_over", "winners") == [["Bullone"]] * 2
    assert sitting.state.winners == (1,)
