"""Practice, stories in pictures and the games as therapy, typed."""

from datetime import date, datetime, timedelta
from itertools import count
from pathlib import Path

import pytest
from msgspec.structs import replace

from companion.errors import Problem
from companion.therapy.attempt import Attempt, Heard, Review, Scores, Segment, Unit
from companion.therapy.exercises.picking import PictureWish, pictures_for
from companion.therapy.exercises.recordings import record_retelling
from companion.therapy.marking.answers import answer_mark
from companion.therapy.marking.marks import reviewed
from companion.therapy.planning import Planner
from companion.therapy.progress.goals import Goal, Tally, progress_of
from companion.therapy.progress.spacing import Round, due
from companion.therapy.records.store import Visit, open_records
from companion.therapy.reports.chronicle import Chronicle
from companion.therapy.story_files import find_story, story_from
from companion.wording import Wording
from companion.wording.cues import onset_of
from speech.language.language import language
from speech.recognition.protocol import Phrase
from speech.recognition.utterance import Utterance
from tests.benchmarks import answers
from tests.support.program import named, records, run, said

TODAY = date(2027, 3, 10)


def exercise(name, *options, lines, age="child"):
    if not records("patients", "list"):
        run("patients", "add", "Leo", "--age", age)
    return records("exercise", *name.split(), "Leo", *options, "--text", "--mute", lines=lines)


def chronicle():
    with open_records() as opened:
        return Chronicle(opened, opened.patient("Leo"))


@pytest.mark.parametrize(
    ("lines", "needed"),
    [
        (["un ombrello"], "none"),
        (["quello… per la pioggia…", "ombrello"], "category"),
        (["cappello", "tenda", "ah, l'ombrello"], "lead_in"),
        (["boh", "cappello", "tenda", "ombrello"], "syllable"),
        (["boh", "boh", "boh", "boh", "ombrello"], "card"),
        (["omblello", "ombrello"], "card"),
        (["omblello", "omblello"], "uncertain"),
        (["boh"] * 5, "missed"),
        (["salta"], "uncued"),
    ],
)
def test_the_cues_come_by_themselves_and_the_least_is_recorded(lines, needed):
    events = exercise("naming", "--practice", "--sound", "omb", lines=lines)
    assert named(events, "attempt", "helped_by")[0] == [needed]
    assert "ombrello" in said(events) and "Bel lavoro" not in said(events)


def test_practice_is_no_test_and_a_test_gives_nothing_away():
    assert "ombrello" not in said(exercise("naming", "--sound", "omb", lines=["boh"]))
    exercise("naming", "--practice", "--sound", "omb", lines=["ombrello"])
    assert chronicle().summaries[1]["naming"] == 0
    assert list(chronicle().practice_in(1).values()) == [{"none": 1}]


def test_a_missed_word_is_the_first_of_the_next_practice():
    missed = named(exercise("naming", "--pictures", 1, "--seed", 1, lines=["boh"]), "picture", "emoji")
    assert named(exercise("naming", "--practice", "--seed", 2, lines=[]), "picture", "emoji") == missed


def test_an_adult_is_spoken_to_as_one():
    told = said(exercise("retell", "--practice", lines=["boh", "boh"], age="adult"))
    assert "La ascolti bene" in told and "Pensi a questo" in told and "Marta" not in told


@pytest.mark.parametrize(
    ("misses", "shown"),
    [({}, "abcde"), ({"a": 1}, "abacdea"), ({"a": 2}, "abacadea"), ({"a": 9}, "abacadae"), ({"e": 9}, "abcdee")],
)
def test_a_missed_item_returns_after_growing_gaps(misses, shown):
    turns, seen = Round("abcde"), ""
    for item, _ in turns:
        seen += item
        turns.note(seen.count(item) > misses.get(item, 0))
    assert seen == shown


_IDS = count(1)


def tried(word, is_named, days_ago=0, visit=None, **how):
    started = datetime.combine(TODAY - timedelta(days_ago), datetime.min.time()).astimezone()
    heard = Heard("naming", "", started, "it", "normal", (Unit(word),), (), **how)
    scores, id_ = Scores(("verbatim" if is_named else "omitted",), (None,), ("",), 0), next(_IDS)
    return Attempt(id_, visit or 100 - days_ago, id_, heard, scores, Review(), scores, False)


@pytest.mark.parametrize(
    ("history", "is_due"),
    [
        ([(True, 5)], False),
        ([(False, 0)], True),
        ([(False, 5), (True, 1)], False),
        ([(False, 5), (True, 2)], True),
        ([(False, 9), (True, 7), (True, 3)], False),
        ([(False, 9), (True, 7), (True, 4)], True),
        ([(False, 30), (True, 20), (True, 15), (True, 9)], False),
        ([(False, 30), (True, 20), (True, 15), (False, 0)], True),
        ([(False, 1), (True, 1)], True),  # the second had just been shown the answer
    ],
)
def test_across_visits(history, is_due):
    assert due([tried("gatto", *one) for one in history], "naming", TODAY) == ["gatto"] * is_due


def test_a_goal_counts_first_tries_of_its_own_mode_in_her_visits():
    attempts = [
        *(tried(word, word != "c", 9, 1) for word in "abcx"),
        tried("c", True, 9, 1, mode="practice"),
        tried("c", True, 9, 1),  # again in the same visit
        tried("a", True, 8, 2, mode="practice", homework="h"),
        tried("a", False, 7, 3),  # too few to judge
        *(tried(word, word != "b", 5, 4) for word in "abcx"),
        replace(tried("a", False, 4, 5), review=Review(is_excluded=True)),
        *(tried(word, word == "a", 3, 6) for word in "abc"),
    ]
    progress = progress_of(Goal("naming", 2, 3, 2, ("a", "b", "c")), attempts, range(1, 7))
    assert [(one.visit, one.counted, one.practised, one.unpractised, one.is_met) for one in progress.standings] == [
        (1, Tally(2, 3), None, Tally(3, 4), True),
        (3, Tally(0, 1), Tally(0, 1), None, None),
        (4, Tally(2, 3), Tally(2, 2), Tally(1, 2), True),
        (6, Tally(1, 3), Tally(1, 2), Tally(0, 1), False),
    ]
    assert (progress.reached_at, progress.run) == (4, 0)
    (in_practice,) = progress_of(Goal("naming", 1, 1, 1, mode="practice"), attempts, range(1, 7)).standings
    assert (in_practice.visit, in_practice.counted) == (1, Tally(1, 1))


def test_no_test_counts_for_a_goal_after_any_practice_of_its_item_in_that_visit():
    def counted(exercise, *attempts):
        return [one.counted for one in progress_of(Goal(exercise, 1, 1, 1), attempts, [100]).standings]

    def story(exercise, mode):
        one = tried("a", True, mode=mode)
        return replace(one, heard=replace(one.heard, exercise=exercise, title="La gita"))

    spoiled = replace(tried("a", False, mode="practice"), review=Review(is_excluded=True))
    assert counted("naming", spoiled, tried("a", True, mode="practice", is_return=True), tried("a", True)) == []
    assert counted("pictures", story("retell", "practice"), story("pictures", "test")) == []
    assert counted("pictures", story("pictures", "test"), story("retell", "practice")) == [Tally(1, 1)]


def test_a_story_that_is_heard_again_has_no_delayed_recall():
    exercise("retell", "--story", "1a", "--delay", 0, lines=["Marta passeggia sulla spiaggia"])
    exercise("retell", "--practice", "--story-level", 1, lines=["salta"])
    assert chronicle().awaited[0].heard.title != chronicle().attempts[-1].heard.title
    exercise("retell", "--practice", "--story", "1a", lines=["salta"])
    assert chronicle().awaited is None


def test_a_missed_story_is_the_next_to_be_practised():
    for options in (["--story", "1b", "--practice"], ["--story-level", 1, "--practice"], ["--story-level", 1]):
        exercise("retell", *options, lines=["salta" if "--practice" in options else "boh"])
    missed, practised, tested = (one.heard.title for one in chronicle().attempts)
    assert missed == practised != tested


def test_practice_spares_a_goals_controls():
    exercise("naming", "--category", "animal", "--pictures", 50, lines=["boh"] * 50)
    with open_records() as opened:
        opened.plans.add_goal(1, Goal("naming", 1, 2, 1, ("cane", "gatto")))

    def controls():
        with open_records() as opened:
            test, _ = Planner(chronicle(), opened.materials(language("it")), Wording("it"), 0).proposal()
        return {unit.text for unit in test.exercise.keywords["pool"]} - {"cane", "gatto"}

    before = controls()
    events = exercise("naming", "--practice", "--category", "animal", "--pictures", 50, lines=["salta"] * 200)
    assert len(before) == 5 and controls() == before
    assert named(events, "naming", "mode") == ["practice"]


def test_a_story_is_practised_unit_by_unit_and_then_returns():
    start = "Marta passeggia sulla spiaggia, il vento le porta via il cappello e un cane nero lo rincorre"
    lines = [start, "barca", "boh", "un biscotto", "boh", "boh", "poi giocano insieme fino al tramonto", start]
    first, again = named(exercise("retell", "--story", "1a", "--practice", lines=lines), "attempt", "helped_by")
    assert first == ["none"] * 3 + ["category", "syllable", "whole"] and again[:4] == ["none"] * 3 + ["uncued"]
    assert chronicle().awaited is None and chronicle().summaries[1]["immediate"] is None


def test_a_span_in_practice_has_a_second_try():
    events = exercise("span", "--practice", "--longest", 1, "--seed", 1, lines=["boh"] * 8)
    assert [one.heard.is_return for one in chronicle().attempts] == [False, True] and named(events, "span", "span") == [
        0
    ]


def test_one_picture_out_of_place_costs_one_and_a_mind_can_change():
    lines = ["la signora", "la chiave", "torna indietro", "quella con la casa", "telefono", "caffè", "sì"]
    lines += [
        "alla porta non trova la chiave e chiama il figlio al telefono",
        "suo figlio",
        "in chiesa",
        "ha perso le chiavi",
    ]
    marks = named(exercise("pictures", "--story", "adult-1", lines=lines), "attempt", "free")
    assert marks[0] == ["right", "right", "wrong", "right", "right"] and marks[2:] == [["right"], ["wrong"], ["right"]]
    told = chronicle().attempts[1]
    assert [element for element, is_told in told.grammar.items() if is_told] == [
        "problem",
        "attempt",
    ] and told.awaits_review


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("è stato il nonnino", "right"),
        ("il vigile, no, il nonno", "right"),
        ("il nonno o il vigile", "uncertain"),
        ("non il nonno", "uncertain"),
        ("la mamma", "wrong"),
        ("un cavallo", "wrong"),
        ("non lo so", "wrong"),
        ("sale a prendere la palla", "wrong"),
        ("la nonna", "wrong"),
        ("il nonno no", "uncertain"),
        ("non piange più perché arriva il nonno", "right"),
    ],
)
def test_answers_to_a_question(text, mark):
    unit = Unit("Chi sale a prendere la palla?", "il nonno", foils=("un vigile", "la mamma"))
    assert answer_mark(Heard("question", "", datetime.now(), "it", "normal", (unit,), (Segment(text),)), text) == mark


@pytest.mark.parametrize(
    ("right", "wrong", "text", "mark"),
    [
        ("sì", "no", "sì, è nero", "right"),
        ("sì", "no", "no, è bianco", "wrong"),
        ("uno", "due", "uno", "right"),
        ("la bambina", "il bambino", "un bambino", "wrong"),
        ("ha perso le chiavi", "ha la febbre", "per le chiavi", "right"),
        ("ha perso le chiavi", "ha la febbre", "ha trovato le chiavi", "uncertain"),
        ("ha perso le chiavi", "ha la febbre", "per entrare", "uncertain"),
    ],
)
def test_answers_to_her_own_questions(right, wrong, text, mark):
    unit = Unit("Perché?", right, foils=(wrong,))
    assert answer_mark(Heard("question", "", datetime.now(), "it", "normal", (unit,), ()), text) == mark


def test_few_of_the_development_answers_get_the_opposite_mark():
    found = answers.marks("answers.jsonl")
    assert found["wrong", "right"] <= 8 and found["right", "wrong"] <= 3 and found["right", "right"] >= 80


def test_pictures_are_ordered_in_one_breath_and_none_by_giving_up():
    lines = ["non lo so", "prima il coso e poi la scala", "prima quella lì poi la scala"]
    lines += ["prima la bambina, poi la palla in giardino e dopo l'albero", "il gelato", "torna indietro"]
    events = exercise("pictures", "--story", "child-1", lines=[*lines, "il nonno", "sì"])
    assert named(events, "attempt", "free") == [["right"] * 5]


def test_a_characters_name_calls_his_own_picture_and_not_one_that_mentions_him():
    lines = ["Luca che dà il pesce", "torna indietro", "prima Luca, poi la barca", "il vento", "il delfino", "sì"]
    events = exercise("pictures", "--story", "child-4", lines=lines)
    assert named(events, "attempt", "free") == [["right"] * 5]


def test_ordering_in_practice_helps_whoever_asks():
    lines = ["aiutami", "la nonna", "non lo so", "il caffè", "salta", "il telefono"]
    events = exercise("pictures", "--practice", "--story", "adult-1", lines=lines)
    assert named(events, "attempt", "helped_by") == [["whole", "missed", "uncued", "none", "none"]]


def test_the_last_picture_is_no_merit_where_the_one_before_it_was_put_in():
    events = exercise("pictures", "--practice", "--story", "adult-1", lines=["boh", "la signora", *["salta"] * 3])
    assert named(events, "attempt", "helped_by") == [["whole", *["uncued"] * 4]]


@pytest.mark.parametrize("ending", [["salta"], ["non lo so", "boh"], ["ho un vuoto", "rinuncio"], ["basta"]])
def test_an_ordering_that_is_given_up_keeps_what_was_placed(ending):
    events = exercise("pictures", "--story", "child-1", lines=["la bambina", "la palla", *ending])
    assert named(events, "attempt", "free") == [["right"] * 2 + ["wrong"] * 3]
    assert ("raccontami tu la storia" in said(events)) == (ending != ["basta"])


def test_a_hesitant_answer_is_an_answer_and_a_lone_wrong_picture_is_wrong():
    hesitant = ["non so, la bambina", "non so, forse la palla", "boh, l'albero", "salta"]
    assert named(exercise("pictures", "--story", "child-1", lines=hesitant), "attempt", "free") == [
        ["right"] * 3 + ["wrong"] * 2
    ]
    events = exercise("pictures", "--story", "child-1", lines=["il gelato", "salta"])
    assert named(events, "attempt", "free") == [["wrong"] * 5]


@pytest.mark.parametrize("stuck", [["boh", "non lo so"], ["salta"], ["ehm", "non mi viene", "boh"]])
def test_not_knowing_is_no_piece_of_a_span(stuck):
    first = named(exercise("span", "--seed", 1, lines=[]), "say", "text")[1].removeprefix("Comincio io. ")
    events = exercise("span", "--seed", 1, "--longest", 2, lines=[first, *stuck, first])
    assert "Ora aggiungo io" in said(events)
    assert named(events, "span", "span") == [1]


def test_an_adult_who_is_stuck_gets_no_childs_question():
    first = named(exercise("span", "--seed", 1, lines=[], age="adult"), "say", "text")[1].removeprefix("Comincio io. ")
    assert "Basta una frase semplice con" in said(exercise("span", "--seed", 1, lines=[first, "aiutami"]))


def test_whoever_cannot_choose_a_card_is_given_one():
    events = exercise("game continua", "--seed", 1, lines=["C'era una giraffa", "non lo so"])
    assert "Allora scelgo io" in said(events)


@pytest.mark.parametrize(
    "wish",
    [
        "voglio smettere",
        "sono stanca",
        "stop",
        "Non ce la faccio più, basta.",
        "Oggi sono troppo stanca.",
        "Sono stanca, non ce la faccio.",
        "basta, per favore, non mi viene",
    ],
)
def test_a_wish_to_stop_is_no_wrong_answer(wish):
    events = exercise("naming", "--practice", "--sound", "omb", lines=[wish, "ombrello"])
    assert not named(events, "cue") and not chronicle().attempts


@pytest.mark.parametrize("answer", ["non ce la faccio", "non sono stanca", "la basta", "lo apro se piove e basta"])
def test_an_answer_is_no_wish_to_stop(answer):
    assert named(exercise("naming", "--practice", "--sound", "omb", lines=[answer]), "cue")


def test_a_key_word_in_a_wrong_sentence_is_modelled_and_not_credited(meaning):
    events = exercise("retell", "--practice", "--story", "1a", lines=["Marta odia la spiaggia", "salta"])
    assert chronicle().attempts[0].scores.free[0] == "uncertain"
    assert "«spiaggia» c'era.\nRipeti con me: Marta passeggia" in said(events)


@pytest.mark.parametrize(
    ("answer", "is_credited"),
    [
        ("la spiaggia", True),
        ("ah sì, era sulla spiaggia con il suo cane e il cappello", True),
        ("camminava sulla spiaggia, le onde, gli ombrelloni, i gabbiani", True),
        ("la spiaggia, il cappello, il cane", True),
        ("non è una spiaggia", False),
        ("spiaggia, montagna, lago", False),
        ("forse era in montagna o al lago o in spiaggia", False),
    ],
)
def test_a_cue_is_answered_by_its_word_but_not_by_a_denial_or_a_list_of_guesses(answer, is_credited):
    exercise("retell", "--practice", "--story", "1a", lines=["boh", answer, "salta"])
    assert (chronicle().attempts[0].scores.helped_by[0] == "category") == is_credited


@pytest.mark.parametrize("mode", [[], ["--practice"]])
@pytest.mark.parametrize(("then", "mark"), [("boh", "uncertain"), ("la spiaggia", "reworded")])
def test_a_key_word_among_guesses_is_left_to_her_until_it_comes_alone(meaning, mode, then, mark):
    exercise("retell", "--story", "1a", *mode, lines=["aiutami", "la montagna, il lago, la spiaggia, aiutami", then])
    assert chronicle().attempts[0].scores.cued[0] == mark


def test_enough_is_no_name_for_a_picture():
    events = exercise("naming", lines=["basta così", "sì"])
    assert not chronicle().attempts and len(named(events, "picture")) == 1


@pytest.mark.parametrize(
    ("name", "story", "answer", "goal"),
    [("retell", "1a", "Marta passeggia sulla spiaggia", "retell"), ("pictures", "child-1", "la bambina", "order")],
)
def test_practice_that_left_no_answer_still_gives_a_test_away(name, story, answer, goal):
    exercise(name, "--practice", "--story", story, lines=["basta"])
    exercise(name, "--story", story, lines=[answer])
    practice, test = (attempts := chronicle().attempts)
    assert practice.review.is_excluded and test.recalled
    assert progress_of(Goal(goal, 1, 5, 1), attempts, [1]).standings == []


def test_a_recording_of_an_earlier_day_comes_before_todays_practice():
    exercise("retell", "--practice", "--story", "1a", lines=["salta"])
    story, day = find_story("1a", language("it")), date.today() - timedelta(30)
    told = Utterance((Phrase(". ".join(unit.text for unit in story.units), 0, 9),))
    with open_records() as opened:
        record_retelling(opened, Visit(opened.patient("Leo"), day), story, "immediate", Path("a.wav"), told, "it")
    attempts = chronicle().attempts
    (baseline,) = progress_of(Goal("retell", 6, 6, 1), attempts, [2, 1]).standings
    assert (baseline.practised, baseline.unpractised) == (None, Tally(6, 6))
    assert due(attempts, "retell", date.today()) == [story.title]


def test_a_card_counts_only_in_its_own_turn_and_a_sentence_may_choose_it():
    lines = ["C'era una giraffa", "scelgo l'unicorno", "poi arriva e mangia", "Piove"]
    exercise(
        "game continua", "--rounds", 2, "--seed", 1, lines=[*lines, "il maiale saluta l'unico amico", "e l'unicorno"]
    )
    (attempt,) = chronicle().attempts
    assert attempt.scores.free == ("wrong", "right")
    assert "il maiale saluta l'unico amico" in [segment.text for segment in attempt.segments]


@pytest.mark.parametrize(("corrected", "needed"), [(1, "none"), (2, "lead_in")])
def test_correcting_continuas_words_changes_the_least_cue(corrected, needed):
    lines = ["C'era una giraffa", "unicorno", "boh", "boh", "poi si vede un unicorno"]
    exercise("game continua", "--rounds", 1, "--seed", 1, "--practice", lines=lines)
    segments = list((attempt := chronicle().attempts[0]).segments)
    segments[corrected] = replace(segments[corrected], text="arriva un unicorno")
    assert (attempt.scores.helped_by, reviewed(attempt, Review(tuple(segments))).helped_by) == (("whole",), (needed,))


def test_a_review_settles_a_sound_error_after_a_cue():
    exercise("naming", "--practice", "--sound", "omb", lines=["omblello", "omblello"])
    assert reviewed(chronicle().attempts[0], Review(is_checked=True)).helped_by == ("missed",)


def test_her_retelling_in_ricorda_is_not_taken_for_a_new_piece():
    first, second, third = "un topo ruba il formaggio", "poi suona la chitarra", "e una farfalla balla"
    lines = [first, first, second, f"{first} {second}", third, f"{first} {second} {third}"]
    exercise("game ricorda", "--rounds", 2, "--seed", 1, lines=lines)
    assert [unit.text for unit in chronicle().attempts[-1].heard.units] == [first, second, third]


@pytest.mark.parametrize("line", ["? Chi miagola? | il gatto, il cane", "Chi miagola? | il gatto | il cane"])
def test_a_new_storys_question_that_is_written_wrongly_is_refused(line):
    with open_records() as opened, pytest.raises(Problem, match="story_question_unclear"):
        opened.materials(language("it")).keep_story("Il gatto", f"Un gatto dorme\nPoi miagola\n{line}")


def test_a_units_pictures_may_follow_its_words_at_once():
    unit = story_from("Va in *giardino* | 🌳 | ambiente\nPoi dorme", "", language("it")).units[0]
    assert (unit.category, unit.emoji, unit.elements) == ("", "🌳", ("setting",))


def test_a_relative_is_cued_by_her_name():
    assert [onset_of(name) for name in ("zia Maria", "Anna Maria", "pesce rosso")] == ["ma", "a", "pe"]


def test_the_first_syllable_is_never_the_whole_word():
    words = ["ombrello", "autobus", "gatto", "barca", "gru", "tyre"]
    assert list(map(onset_of, words)) == ["om", "au", "ga", "bar", "gr", "ty"]


def test_continua_is_one_attempt_and_a_cue_counts_against_its_own_card(home):
    lines = [
        "C'era una giraffa",
        "unicorno",
        "boh",
        "poi si vede un unicorno",
        "Piove",
        "maiale",
        "e il maiale va a casa",
    ]
    exercise("game continua", "--rounds", 2, "--seed", 1, "--practice", lines=lines)
    (attempt,) = chronicle().attempts
    assert attempt.scores.helped_by == ("lead_in", "none")
    assert [one.text for one in attempt.segments if one.speaker == "therapist"] == ["C'era una giraffa", "Piove"]
    assert [path.name for path in home.iterdir()] == ["therapy"]


def test_ricorda_marks_the_patients_recitations_alone(home):
    first, second, third = "un topo ruba il formaggio", "poi suona la chitarra", "e una farfalla balla"
    lines = [first, first, second, f"{first} {second} {third}", f"{first} {third}"]
    exercise("game ricorda", "--rounds", 3, "--seed", 1, lines=lines)
    assert [one.scores.free for one in chronicle().attempts] == [("verbatim",), ("verbatim", "omitted", "verbatim")]
    assert chronicle().attempts[1].heard.units[2].text == third and [path.name for path in home.iterdir()] == [
        "therapy"
    ]


def test_pictures_are_picked_by_kind_sound_length_and_frequency():
    with open_records() as opened:
        materials = opened.materials(language("it"))
        names = [unit.text for unit in pictures_for(materials, "adult", PictureWish("animal", "c", 2, "high"))]
        assert "cane" in names and "cavallo" not in names and "cervo" not in names
        assert len(pictures_for(materials, "adult", PictureWish())) >= 150
        assert len(pictures_for(materials, "", PictureWish("action"))) >= 40


def test_stopping_keeps_what_was_done_and_counts_nothing_that_was_not_tried():
    exercise("pictures", "--story", "adult-1", lines=["signora", "casa", "chiave", "telefono"])
    exercise(
        "game continua", "--seed", 1, lines=["C'era una giraffa", "unicorno", "poi c'è un unicorno", "Piove", "maiale"]
    )
    assert [one.scores.free for one in chronicle().attempts] == [("right",) * 5, ("right",)]


def test_a_story_that_is_skipped_is_not_asked_for_again():
    assert "Adesso riprova" not in said(exercise("retell", "--practice", lines=["salta", "boh"]))


def test_a_piece_that_does_not_name_its_card_gets_no_cue_to_the_card():
    events = exercise("game ricorda", "--practice", "--seed", 1, lines=["il re va a dormire", "boh"])
    assert named(events, "cue", "kind") == ["whole"]
