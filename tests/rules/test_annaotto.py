"""Rules A1 to A18 and scenario T8."""

from collections import Counter
from dataclasses import replace

import pytest

from rules.annaotto.faces import DECK, Chain, refusal
from rules.annaotto.game import Annaotto
from rules.annaotto.moves import Challenge, Decree, Discard, Draw, Flip, HouseRules, LateCall, Orient, Settle, Slowest
from rules.contract import Illegal, Pass
from tests.support.annaotto import card, face, position

A, B, C = range(3)
SPARE = "white moon, white moon, white moon"


def play(state, *actions):
    """Cards received meanwhile are taken as they come."""
    for action in actions:
        state, _ = state.apply(action)
        while state.winners is None and state.step.kind == "orient":
            state, _ = state.apply(Orient(state.step.seat, False))
    return state


def own(seat, *calls):
    return Discard(seat, seat, 0, calls)


def refused(state, action):
    with pytest.raises(Illegal) as illegal:
        state.apply(action)
    return illegal.value.reason


def counts(state):
    return [len(hand) for hand in state.hands]


def waiting(state):
    return state.step.kind, state.step.seat


def test_the_deck_has_eight_of_each_special_and_five_of_each_plain_face():
    faces = [side for both in DECK for side in (both.front, both.back)]
    assert set(Counter(side.special for side in faces if side.special).values()) == {8}
    assert list(Counter(side for side in faces if not side.special).values()) == [5] * 32
    assert not any(both.back.special for both in DECK)


@pytest.mark.parametrize("size", [6, 8])
def test_a1_the_deal_and_a_plain_starter(size):
    for seed in range(40):
        state, _ = Annaotto.start(8, 0, str(seed), HouseRules(hand_size=size))
        assert ({len(cards) for cards in state.received}, len(state.stock)) == ({size}, 107 - 8 * size)
        assert not state.top.special


def test_a2_holders_choose_the_inward_face_and_only_they_see_it():
    state, _ = Annaotto.start(2, 0, "x", HouseRules())
    first = state.received[A][0]
    state, _ = state.apply(Orient(A, True))
    assert (state.view(A).seats[A].hand, state.view(B).seats[A].showing) == ((first.back,), (first.front,))
    assert state.view(B).seats[A].hand == state.view().seats[A].hand == ()
    assert state.view().stock_top == state.stock[0].back


def test_a3_the_starting_seat_is_an_input():
    assert waiting(play(Annaotto.start(3, C, "x", HouseRules())[0], Orient(C, False))) == ("turn", C)


def test_a4_another_players_back_is_played_as_ones_own():
    state = play(position("red star", SPARE, "blue moon/red heart skip, blue moon", SPARE), Discard(A, B, 0))
    assert (state.top, counts(state), waiting(state)) == (face("red heart skip"), [3, 1, 3], ("turn", C))


def test_a4_only_the_drawn_card_may_follow_a_draw():
    state = play(position("white star", SPARE, SPARE), Draw(A))
    assert refused(state, own(A)) == "only_the_drawn_card"
    assert play(state, Discard(A, A, 3)).top == face("white heart")
    assert counts(play(state, Pass(A))) == [4, 3]


@pytest.mark.parametrize(
    ("played", "top", "literal", "reason"),
    [
        ("red moon", "red star", False, None),
        ("blue star", "red star", False, None),
        ("blue moon", "red star", False, "no_match"),
        *((f"blue moon {s}", f"red star {s}", False, None) for s in ("tutti", "plus", "reverse", "skip")),
        ("blue moon skip", "red star reverse", False, "no_match"),
        ("blue moon anna", "red star otto", False, None),
        ("blue moon otto", "red star anna", False, None),
        ("red star otto", "red star otto", False, "must_alternate"),
        ("red moon anna", "red star anna", False, "must_alternate"),
        ("blue moon otto", "red star otto", True, None),
        ("blue moon otto", "red star anna", True, "no_match"),
        ("red moon anna", "red star anna", True, "must_alternate"),
    ],
)
def test_a5_a6_what_goes_on_what(played, top, literal, reason):
    assert refusal(face(played), face(top), "", Chain(), literal) == reason


def test_a7_anna_flips_two_and_otto_draws_two():
    state = play(position("red star", f"red moon anna, {SPARE}", SPARE), own(A), Settle(B), Flip(A, 2))
    assert refused(state, Flip(A, 2)) == "already_flipped"
    state = play(state, Flip(A, 0))
    assert ([c.front.colour for c in state.hands[B]], waiting(state)) == (["black", "white", "black"], ("turn", B))
    assert counts(play(position("red star", f"red moon otto, {SPARE}", SPARE), own(A), Settle(B))) == [3, 5]


def test_a8_t8_a_chain():
    hands = (f"{first}, {SPARE}" for first in ("red moon otto", "blue heart anna", "green star otto"))
    state = play(position("red star", *hands), own(A), own(B), own(C))
    assert refused(state, Draw(A)) == refused(state, own(A)) == "answer_or_settle"
    state = play(state, Settle(A))
    assert (counts(state), waiting(state), state.step.count) == ([7, 3, 3], ("flip", C), 2)
    state = play(state, Flip(C, 6), Pass(C))
    assert (waiting(state), state.chain, state.turns) == (("turn", A), Chain(), 3)


def test_a9_plus_adds_up_and_may_be_answered_with_a_back():
    state = position("red star", f"red moon plus, {SPARE}", SPARE, f"white moon/blue heart plus, {SPARE}")
    state = play(state, own(A), Discard(B, C, 0), Settle(C))
    assert (counts(state), waiting(state)) == ([3, 3, 5], ("turn", C))


def test_a10_annaotto_flips_a_hand_and_sets_the_colour():
    state = play(position("red star", f"wild, {SPARE}", "red star/blue moon, blue star/red star"), own(A))
    assert refused(state, Pass(A)) == "not_now"
    assert play(state, Decree(A, "blue", True)).hands[A][0].front == face("black triangle")
    state = play(state, Decree(A, "blue", False))
    assert [state.face_of(move) for move in state.playable(B)] == [face("blue moon")]
    assert refusal(face("wild"), face("wild"), "blue", Chain(), False) is None
    assert refusal(face("wild"), face("red star otto"), "", Chain(ottos=1), False) == "answer_or_settle"


def test_a11_tutti():
    start = position("red star", f"red moon tutti, {SPARE}", SPARE)
    assert counts(play(start, own(A, "tutti"), Slowest(A))) == [5, 3]
    forgotten = play(start, own(A))
    assert (counts(forgotten), waiting(forgotten)) == ([5, 3], ("turn", B))


@pytest.mark.parametrize(
    ("special", "players", "following"), [("reverse", 3, C), ("reverse", 2, B), ("skip", 3, C), ("skip", 2, A)]
)
def test_a12_reverse_and_skip(special, players, following):
    state = position("red star", f"red moon {special}, {SPARE}", *[SPARE] * (players - 1))
    assert waiting(play(state, own(A))) == ("turn", following)


def test_a13_a_missing_anna_costs_a_card_only_if_challenged_in_time():
    start = position("red star", "red moon, blue star", SPARE)
    assert counts(play(start, own(A), Challenge(A))) == [2, 3]
    for too_late in ([own(A, "anna")], [own(A), LateCall(A, "anna")], [own(A), Draw(B)], [own(A), Challenge(A)]):
        assert refused(play(start, *too_late), Challenge(A)) == "nothing_to_challenge"
    assert play(position("black star", SPARE, "red moon, blue star"), Discard(A, B, 0)).exposed is None


def test_a14_otto_wins_at_once_and_forgetting_it_costs_a_card():
    start = position("red star", "red moon skip", SPARE, SPARE)
    assert play(start, own(A, "otto")).winners == (A,)
    forgotten = play(start, own(A))
    assert (counts(forgotten), waiting(forgotten)) == ([1, 3, 3], ("turn", C))
    assert refused(forgotten, LateCall(A, "otto")) == "no_call_due"
    lenient = play(replace(start, house=HouseRules(late_otto=True)), own(A))
    assert play(lenient, LateCall(A, "otto")).winners == (A,)
    assert refused(play(lenient, Draw(C)), LateCall(A, "otto")) == "no_call_due"


def test_a15_a_taken_last_card_is_replaced():
    state = play(position("black star", SPARE, "red moon"), Discard(A, B, 0))
    assert (counts(state), state.winners) == ([3, 1], None)
    assert (
        refused(position("black star", SPARE, "red moon", safe_last_card=True), Discard(A, B, 0)) == "last_card_is_safe"
    )


def test_a16_finishers_resolve_their_card_but_never_slap_or_draw():
    start = position("red star", "red moon tutti", "red heart", SPARE, placings=True)
    assert counts(play(start, own(A, "otto"))) == [0, 1, 3]
    state = play(start, own(A, "otto", "tutti"))
    assert refused(state, Slowest(A)) == "not_racing"
    state = play(state, Slowest(C), own(B, "otto"))
    assert (state.places, state.winners) == (((A,), (B,), (C,)), (A,))


def test_a17_an_empty_stock():
    start = position("red star", f"red moon otto, {SPARE}", SPARE, stock=0)
    assert refused(start, Draw(A)) == "nothing_to_draw"
    assert refused(start, Pass(A)) == "play_or_draw"
    state = play(start, own(A), Settle(B))
    assert (counts(state), state.discards) == ([3, 4], (card("red moon otto"),))
    assert position("red star", SPARE, SPARE, stock=0).legal_actions() == [Pass(A)]


def test_a18_after_the_last_turn_fewest_cards_wins():
    state = play(position("red star", f"red moon, {SPARE}", SPARE, f"{SPARE}, {SPARE}", most_turns=1), own(A))
    assert (state.winners, state.places) == ((A, B), ((A, B), (C,)))
