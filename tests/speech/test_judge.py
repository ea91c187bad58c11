from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.kit.retelling.judging import judged_as_heard
from companion.prompts.wanted import Retelling
from models.training.recitations import TUNING, read_cases
from speech.judge import ToldPiece, align, decide
from speech.judge.retelling import judge_retelling
from speech.judge.second_hearing import could_have_been_said
from speech.language.language import language
from speech.recognition.protocol import Phrase
from speech.recognition.utterance import Expectation, hear_recording
from tests.benchmarks.fairness import figures, misheard_figures
from tests.support.clips import TEXTS, sound

ITALIAN = language("it")
STORY = [
    ToldPiece("Un pompiere comprò tre ombrelli", "ombrello"),
    ToldPiece("e li regalò a una giraffa raffreddata", "giraffa"),
    ToldPiece("che scappò sul treno per Milano", "treno"),
]
ONE, TWO, THREE = (piece.text for piece in STORY)
NEW = "poi trovò una torta"


def judge(spoken, story, said, new_card="", level="normal", phrases=()):
    return decide(align(spoken, tuple(story), said, new_card), level, phrases)


@pytest.mark.parametrize(
    ("retold", "rest", "reached_end", "gave_up"),
    [
        (f"{ONE} {TWO}", "", False, False),
        (f"{ONE}, non mi ricordo", "", False, True),
        (f"{ONE} {TWO} {THREE}", "", True, False),
        (f"{ONE} {TWO} {THREE}", f" {NEW}", True, False),
    ],
)
def test_aligning_tells_how_far_a_turn_has_got(retold, rest, reached_end, gave_up):
    turn = align(ITALIAN, tuple(STORY), retold + rest, "torta")
    assert (turn.reached_end, turn.gave_up, turn.retold_until) == (reached_end, gave_up, len(retold))
    assert turn.continuation == rest.strip()
    assert align(ITALIAN, tuple(STORY), retold + rest, new_card="torta") is turn


@pytest.mark.parametrize(
    "said",
    [
        f"{ONE} {TWO} {THREE} {NEW}",
        f"C'è un pompiere che ha acquistato 3 ombrelli, li dona a una giraffa col raffreddore, "
        f"che fugge in treno a Milano, {NEW}",
        f"Un po-po-pompiere, ehm, comprò tre ombrelli e li, li regalò, aspetta che penso, "
        f"a una giraffa raffreddata {THREE} {NEW}",
        f"Un pompiele complò tle omblelli e li legalò a una gilaffa laffleddata che scappò sul tleno pel Milano {NEW}",
        f"{ONE} {THREE} no, aspetta, prima {TWO} {THREE} {NEW}",
        f"{TWO} {THREE} {NEW}, no aspetta, all'inizio {ONE}",
    ],
    ids=["verbatim", "reworded", "hesitant", "child", "repaired", "repaired last"],
)
def test_what_a_fair_parent_accepts(said):
    found = judge(ITALIAN, STORY, said, "torta")
    assert (found.verdict, found.continuation) == ("pass", NEW)


@pytest.mark.parametrize(
    ("digits", "words"),
    [
        ("10.000", "diecimila"),
        ("7:30", "sette e mezza"),
        ("8:05", "otto e cinque"),
        ("50%", "cinquanta per cento"),
        ("3,5 km", "tre chilometri e mezzo"),
        ("2,50 €", "due euro e cinquanta"),
        ("3,50 euro", "tre euro e cinquanta"),
        ("€ 1,20", "un euro e venti"),
        ("4.05 euro", "quattro euro e cinque"),
        ("0,80 €", "ottanta centesimi"),
        ("3°", "terzo"),
    ],
)
def test_a_number_is_the_same_in_digits_and_in_words(digits, words):
    assert ITALIAN.numerals.spelled(digits) == words
    for told, said in ((digits, words), (words, digits)):
        found = judge(ITALIAN, [STORY[0], ToldPiece(f"e scrisse {told}")], f"{ONE} e scrisse {said}. {NEW}", "torta")
        assert (found.findings[1].status, found.continuation) == ("verbatim", NEW)


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("alle 19.45", "alle otto meno un quarto", True),
        ("alle 19:45", "alle sette e tre quarti", True),
        ("alle sei e cinquanta", "alle 7 meno 10", True),
        ("alle 13.30", "all'una e mezza", True),
        ("alle 21:00", "alle nove", True),
        ("alle 23.55", "a mezzanotte meno cinque", True),
        ("alle 19.45", "alle otto e un quarto", False),
        ("con venti amici", "con otto amici", False),
    ],
)
def test_a_time_is_the_same_however_it_is_said(one, other, is_same):
    for told, said in ((one, other), (other, one)):
        found = judge(ITALIAN, [STORY[0], ToldPiece(f"e partì {told}")], f"{ONE} e partì {said}. {NEW}", "torta")
        assert (found.findings[1].status == "verbatim") == is_same
        assert not is_same or (found.verdict, found.continuation) == ("pass", NEW)


@pytest.mark.parametrize(
    ("said", "faulty", "status"),
    [
        (f"{ONE} {THREE} {NEW}", {1}, "missing"),
        (f"{ONE} {TWO} {NEW}", {2}, "missing"),
        (f"{TWO} {ONE} {THREE} {NEW}", {0, 1}, "out_of_order"),
        (f"{ONE} e poi non mi ricordo", {1}, "missing"),
    ],
)
def test_what_they_reject_and_why(said, faulty, status):
    found = judge(ITALIAN, STORY, said, "torta")
    assert (found.verdict, found.faulty[0] in faulty, found.findings[found.faulty[0]].status) == ("fail", True, status)


@pytest.mark.parametrize(
    "piece", ["C'era una volta un divano che voleva volare", "Un drago andò via di lì", "Il re rideva e rideva"]
)
def test_a_story_said_word_for_word_has_no_continuation(piece):
    found = judge(ITALIAN, [ToldPiece(piece)], piece, "astronave")
    assert (found.findings[0].status, found.continuation) == ("verbatim", "")


def test_the_new_piece_may_name_a_card_that_the_last_piece_left_unsaid():
    told, new = "C'era una volta un divano che voleva vedere il mondo.", "Un giorno salì su un'astronave."
    found = judge(ITALIAN, [ToldPiece(told, "astronave")], f"{told} {new}", "tamburo")
    assert (found.verdict, found.continuation) == ("pass", new)


def test_a_replaced_thing_never_passes():
    found = judge(ITALIAN, STORY, f"{ONE} {TWO.replace('giraffa', 'lavatrice')} {THREE} {NEW}", "torta")
    assert (found.verdict != "pass", found.faulty) == (True, [1])


def test_english():
    story = [
        ToldPiece("A fireman bought three umbrellas", "umbrella"),
        ToldPiece("and gave them to a giraffe", "giraffe"),
    ]
    right = judge(
        language("en"), story, "A fireman buys 3 umbrellas and gives them to the giraffe, then it rains", "cloud"
    )
    assert (right.verdict, right.continuation) == ("pass", "then it rains")
    assert judge(language("en"), story, "A fireman bought three umbrellas and then a cloud came", "cloud").faulty == [1]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.text(max_size=30), max_size=4), st.text(max_size=80), st.text(max_size=8))
def test_any_text_gets_a_verdict_that_explains_itself(texts, said, card):
    found = judge(ITALIAN, [ToldPiece(text, card) for text in texts], said, card)
    assert len(found.findings) == len(texts)
    assert bool(found.faulty) == (found.verdict != "pass")
    assert found.continuation in said
    assert all(finding.heard in said for finding in found.findings)


_PIECES = list(
    {piece["card"]: piece for case in read_cases(TUNING / "recall-tuning.jsonl") for piece in case["story"]}.values()
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from(_PIECES), min_size=2, max_size=12, unique_by=str))
def test_any_story_said_word_for_word_passes(pieces):
    *story, new = (ToldPiece(piece["text"], piece["card"]) for piece in pieces)
    found = judge(ITALIAN, story, " ".join(piece.text for piece in [*story, new]), new.card, "strict")
    assert (found.verdict, found.continuation) == ("pass", new.text)


@pytest.mark.slow
def test_it_is_fair_on_the_tuning_cases():
    cases = read_cases(TUNING / "recall-tuning.jsonl")
    found = figures(cases[::3])
    assert found["wrongly_failed"] <= 1.2 and found["wrongly_passed"] <= 4.2
    assert found["unsure"] <= 25  # without the model of meaning, other words are doubted
    assert found["fault_named"] >= 90 and found["continuation_found"] >= 90
    assert misheard_figures(cases, 20, wild=0.3, stored_rate=0.25)["fail"] == 0


@pytest.mark.slow
def test_with_the_model_most_misheard_recitations_pass(meaning):
    misheard = misheard_figures(read_cases(TUNING / "recall-tuning.jsonl"), 12, wild=0.3, stored_rate=0.25)
    assert misheard["fail"] == 0 and misheard["pass"] > 50


EVENTS = [
    ToldPiece("il gatto insegue il topo in cucina", "gatto"),
    ToldPiece("poi il nonno apre la finestra", "finestra"),
]
FIRST, SECOND = (piece.text for piece in EVENTS)


@pytest.mark.parametrize(
    ("said", "verdict"),
    [
        (f"{FIRST} poi il nonno non apre la finestra", "fail"),
        (f"{FIRST} poi il nonno chiude la finestra", "unsure"),
        (f"il topo insegue il gatto in cucina {SECOND}", "unsure"),
        (f"il gatto dipinge un quadro {SECOND}", "unsure"),
        ("gatto finestra", "unsure"),
        (f"il topo viene inseguito dal gatto in cucina {SECOND}", "pass"),
        (f"il topo lo insegue il gatto in cucina {SECOND}", "pass"),
        (f"{FIRST} poi il nonno non lascia chiusa la finestra", "pass"),
    ],
)
def test_a_piece_is_an_event(said, verdict):
    assert judge(ITALIAN, EVENTS, f"{said} {NEW}", "torta").verdict == verdict
    assert judge(ITALIAN, EVENTS, f"{said} {NEW}", "torta", "gentle").verdict == "pass"


def test_the_table_hears_the_word_that_made_the_difference():
    found = judge(ITALIAN, EVENTS, f"il gatto non insegue il topo in cucina {SECOND} {NEW}", "torta")
    assert found.findings[0].heard == "il gatto non insegue il topo in cucina"


@pytest.mark.parametrize(("confidence", "verdict"), [(0.1, "unsure"), (0.9, "fail")])
def test_what_was_heard_badly_is_no_proof_of_a_fault(confidence, verdict):
    said = f"{FIRST} poi il nonno non apre la finestra {NEW}"
    words = [Phrase(word, 0, 0, confidence if word == "non" else 1) for word in said.split()]
    assert judge(ITALIAN, EVENTS, said, "torta", phrases=[Phrase.of(words, 0, 9)]).verdict == verdict


@pytest.mark.parametrize(("confidence", "verdict"), [(0.1, "pass"), (0.9, "unsure")])
def test_another_verb_that_was_heard_badly_raises_no_doubt(confidence, verdict):
    said = f"il gatto disinnesca silenziosamente il topo in cucina {SECOND} {NEW}"
    words = [Phrase(word, 0, 0, confidence if word.startswith(("dis", "sil")) else 1) for word in said.split()]
    assert judge(ITALIAN, EVENTS, said, "torta", phrases=[Phrase.of(words, 0, 9)]).verdict == verdict


def test_two_words_heard_badly_do_not_clear_a_long_piece_that_tells_something_else():
    long = "il gatto della vicina insegue il topo in cucina e rovescia tutta la pentola del sugo sul tappeto"
    said = f"il gatto dorme sul divano del salotto col topo e sogna il mare {SECOND} {NEW}"
    words = [Phrase(word, 0, 0, 0.1 if word in ("dorme", "sogna") else 1) for word in said.split()]
    story = [ToldPiece(long, "gatto"), EVENTS[1]]
    assert judge(ITALIAN, story, said, "torta", phrases=[Phrase.of(words, 0, 9)]).verdict == "unsure"


@pytest.mark.parametrize(("gap", "verdict"), [(2.0, "unsure"), (0.3, "fail")])
def test_speech_that_the_recogniser_did_not_write_is_no_proof_of_a_missing_piece(gap, verdict):
    before, after = FIRST.split(), NEW.split()
    words = [Phrase(word, place, place + 1, 1) for place, word in enumerate(before)]
    words += [Phrase(word, place + gap, place + gap + 1, 1) for place, word in enumerate(after, len(before))]
    phrase = Phrase.of(words, 0, words[-1].end)
    assert judge(ITALIAN, EVENTS, phrase.text, "torta", phrases=[phrase]).verdict == verdict


def test_a_piece_that_sounds_like_talk_at_the_table_is_never_cut_from_a_recitation():
    told = [
        "un orso bussa alla porta",
        "ma che ore sono adesso",
        "stai seduto e finisci la minestra",
        "e si addormenta",
    ]
    said = f"{'. '.join(told)}. Poi arriva una torta enorme."
    found = judged_as_heard(ITALIAN, Retelling(tuple((text, "") for text in told), "torta", ("torta",)), said)
    assert (found.verdict, found.continuation) == ("pass", "Poi arriva una torta enorme.")


@pytest.mark.slow
def test_the_sound_vouches_for_a_misheard_piece_and_never_for_one_that_was_not_said(parakeet):
    names = ["story-gatto", "story-pescatore", "story-tamburo", "story-divano", "story-pizza"]
    for name in names:
        (phrase,) = hear_recording(parakeet, ITALIAN, Expectation(), [sound(name)]).phrases
        garbled = " ".join(word[::-1] if len(word) > 5 else word for word in phrase.text.split())
        assert could_have_been_said(TEXTS[name], garbled, [replace(phrase, text=garbled)])
        others = [TEXTS[other] for other in names if other != name] + [piece["text"] for piece in _PIECES[:8]]
        for place in (phrase.text, phrase.text.split()[-1]):
            assert not any(could_have_been_said(other, place, [phrase]) for other in others)


BAKERY = [
    ToldPiece(text)
    for text in (
        "Lunedì prima dell'alba",
        "la fornaia Teresa apre il negozio",
        "Un temporale fa saltare la luce",
        "Lei cerca una candela nel cassetto",
        "Un vigile bussa alla vetrina",
    )
]


def test_a_retelling_may_be_partial_and_in_any_order():
    found = judge_retelling(
        ITALIAN, BAKERY, "c'era un vigile che bussava alla vetrina e prima la fornaia aveva aperto il negozio"
    )
    statuses = [finding.status for finding in found.findings]
    assert (statuses[0], statuses[2:4], {statuses[1], statuses[4]}) == (
        "missing",
        ["missing"] * 2,
        {"reworded", "out_of_order"},
    )


def test_one_stretch_of_speech_earns_one_unit():
    units = [ToldPiece("il cane prende la palla"), ToldPiece("il cane porta la palla a Paolo")]
    statuses = [finding.status for finding in judge_retelling(ITALIAN, units, "il cane prende la palla").findings]
    assert statuses[0] == "verbatim" and statuses[1] in ("missing", "uncertain")
