"""Scenarios T1 to T7, and the rulings around them."""

import pytest

from rules.cards import JOKER, UNKNOWN, Captured, Card, Deal, Lay, Name, Stock, carried_over
from rules.continua import Continua
from rules.contract import GameOver, Illegal, Pass, Reshuffled
from rules.due_mazzi import LEFT, RIGHT, DrawFrom, DueMazzi
from rules.match import match_scores, match_winners
from rules.pizza import Dealt, Pizza, Race, Throw
from rules.poker import Poker
from rules.ricorda import Eliminated, Forget, Ricorda
from rules.story import StoryEnded, Tell

COLOURS = {"y": "yellow", "g": "green", "b": "blue", "p": "purple", "k": "pink"}
A, B, C, D, E = range(5)


def cards(letters):
    return tuple(JOKER if c == "*" else Card(f"{c}{n}", COLOURS[c]) for n, c in enumerate(letters.replace(" ", "")))


def dealt(*hands):
    return Deal(len(hands), Stock(cards("".join("".join(column) for column in zip(*hands, strict=True)))))


def play(state, *actions):
    events = []
    for action in actions:
        state, caused = state.apply(action)
        events += caused
    return state, events


def refusal(state, action):
    with pytest.raises(Illegal) as refused:
        state.apply(action)
    return refused.value.reason


def poker_moves(state, moves):
    """A letter lays a card of that colour, and a dash passes."""
    events = []
    for move in moves.replace(" ", ""):
        card = next((card for card in state.hands[state.turn] if card.colour == COLOURS.get(move)), None)
        state, caused = play(state, *([Lay(state.turn, card), Tell(state.turn)] if move != "-" else [Pass(state.turn)]))
        events += caused
    return state, [(event.seat, event.count) for event in events if isinstance(event, Captured)]


def test_t1_the_dealer_concludes_and_nobody_wins():
    state, _ = Continua.start(dealt("kyyyy", "bgggg"))
    for turn in range(10):
        assert state.turn == turn % 2
        state, _ = play(state, Lay(state.turn, state.hands[state.turn][0]))
        assert state.must_conclude == (turn == 9)
        state, events = play(state, Tell(state.turn, "e poi"))
    assert [piece.card.colour for piece in state.story[:2]] == ["pink", "blue"]
    assert (state.story[-1].seat, events[1:]) == (B, [StoryEnded(), GameOver(())])


def test_c5_a_joker_depicts_what_its_player_declares():
    state, _ = play(Continua.start(dealt("*yyyy", "bgggg"))[0], Lay(A, Card("un vulcano", joker=True)), Tell(A))
    assert state.story[0].card.name == "un vulcano"
    assert JOKER not in state.hands[A]


def test_t2_following_is_compulsory_and_in_colour():
    state, _ = poker_moves(Poker.start(dealt("ybbbb", "ygggg"))[0], "y")
    assert refusal(state, Pass(B)) == "must_follow"
    assert refusal(state, Lay(B, state.hands[B][1])) == "wrong_colour"
    assert len(poker_moves(state, "y")[0].story) == 2


def test_t3_a_whole_game_of_poker():
    state, _ = Poker.start(dealt("yyybb", "gggbb", "ypppp"))
    state, captures = poker_moves(state, "y-y y-- y---  g-- g-- g---  p-- p-- p-- p--  bb b b")
    assert captures == [(A, 4), (B, 3), (C, 4), (B, 4)]
    assert ([len(won) for won in state.won], state.winners) == ([4, 7, 4], (B,))


def test_p4_an_unanswered_lead_scores_one():
    assert poker_moves(Poker.start(dealt("ybbbb", "ggggg"))[0], "y--")[1] == [(A, 1)]


def test_p6_jokers():
    start, _ = Poker.start(dealt("*bbby", "*gggg"))
    assert refusal(start, Lay(A, Card("drago", "red", True))) == "red_not_declarable"
    state, _ = poker_moves(start, "y")
    assert Pass(B) in state.legal_actions()
    assert play(state, Lay(B, Card("drago", "green", True)))[0].laid.colour == "yellow"


def test_t4_matches():
    wins = [[1, 0, 0]] * 3 + [[0, 1, 0]] + [[0, 0, 1]] * 4
    assert (match_scores(wins, "wins"), match_winners(wins, "wins")) == ([3, 1, 4], (C,))
    points = list(zip([3, 4, 6, 2], [2, 3, 4, 4], [5, 3, 0, 4], strict=True))
    assert (match_scores(points, "points"), match_winners(points, "points")) == ([15, 13, 12], (A,))
    assert match_scores(points, "wins") == [2, 1, 2]


def test_p9_used_cards_return_only_when_the_stock_is_empty():
    deck = cards("ygbpk" * 3)
    first, _ = Poker.start(Deal(2, Stock(deck)))
    second, events = Poker.start(Deal(2, carried_over(deck, first.stock, "next"), first=B))
    assert set(deck[10:]) == {*second.hands[B][:3], *second.hands[A][:2]}
    assert events == [Reshuffled()]


def test_t5_three_tops_of_one_colour_win_their_piles():
    state, _ = DueMazzi.start(Deal(5, Stock(cards("gybgy pbpgp" + "k" * 10))))
    for _ in range(10):
        state, events = play(state, DrawFrom(state.turn, LEFT), Tell(state.turn))
    assert events[-2:] == [StoryEnded(), Captured(E, 6)]
    assert ([len(pile) for pile in state.piles], state.turn, state.story) == ([0, 2, 0, 2, 0], A, ())
    assert refusal(state, DrawFrom(A, LEFT)) == "stock_empty"


def test_d5_d6_the_last_draw_is_resolved_and_a_joker_takes_its_colour():
    state, _ = DueMazzi.start(Deal(3, Stock(cards("yy*"))))
    state, _ = play(state, DrawFrom(A, LEFT), Tell(A), DrawFrom(B, RIGHT), Tell(B), DrawFrom(C, RIGHT))
    assert refusal(state, Tell(C)) == "colour_needed"
    assert play(state, Name(Card("sole", "yellow", True)), Tell(C))[0].winners == (C,)


def test_t6_the_card_passes_on_and_the_last_one_left_wins():
    deck = detective, painting, pizza, _, _ = cards("ppbyg")
    state, _ = Ricorda.start(Deal(3, Stock(deck)))
    assert refusal(state, Forget(A)) == "first_turn_cannot_fail"
    state, events = play(state, Tell(A), Tell(B), Forget(C))
    assert (events[-1], state.turn, state.card, len(state.stock)) == (Eliminated(C), A, pizza, 2)
    state, _ = play(state, Tell(A), Forget(B))
    assert [piece.card for piece in state.story] == [detective, painting, pizza]
    assert (state.winners, len(state.stock)) == ((A,), 1)


def test_r6_r7_r8():
    state, _ = play(
        Ricorda.start(Deal(3, Stock(cards("y*"))), visible_row=True)[0],
        Tell(A),
        Name(Card("re", joker=True)),
        Forget(B),
    )
    assert refusal(state, Name(Card("mago", joker=True))) == "already_named"
    assert [card.name for card in state.view().centre] == ["y0", "re"]
    assert play(state, Tell(C))[0].winners == (A, C)


ANNA, MARIO, SARA, LUCA = range(4)


def pizza(letters):
    state, _ = Pizza.start(Deal(4, Stock(cards(letters))))
    return play(state, Name(state.centre[-1]))[0]


@pytest.mark.parametrize(
    ("throws", "winner", "won", "deals_to"),
    [
        ([Throw(ANNA)], ANNA, 2, (LUCA,)),
        ([Throw(ANNA), Throw(MARIO)], ANNA, 3, (MARIO, LUCA)),
        ([Throw(ANNA, named=False), Throw(MARIO)], MARIO, 3, (LUCA, ANNA)),
    ],
)
def test_t7_the_first_to_name_their_card_wins(throws, winner, won, deals_to):
    _, events = play(pizza("bbg b kkkk"), Race(tuple(throws)))
    assert Captured(winner, won) in events
    assert Dealt(winner, deals_to) in events


def test_t7d_unclaimed_cards_pile_up_and_only_the_top_colour_counts():
    state, _ = play(pizza("pyg b y kkk"), Race())
    assert refusal(state, Race((Throw(MARIO),))) == "too_early"
    state, _ = play(state, Name(state.centre[-1]))
    assert refusal(state, Race((Throw(SARA),))) == "wrong_colour"
    assert Captured(MARIO, 3) in play(state, Race((Throw(MARIO),)))[1]
    assert len(play(state, Race())[0].centre) == 3


def test_z4_z7_z8():
    state, _ = play(pizza("*bg b k"), Race((Throw(MARIO, named=False),)))
    assert state.hands[MARIO]
    state, _ = play(state, Name(state.centre[-1]), Race((Throw(ANNA),)))
    assert (state.winners, len(state.won[ANNA])) == ((ANNA,), 3)


def test_an_unknown_card_may_turn_out_to_be_any_card():
    state, _ = play(Poker.start(Deal(2, Stock((UNKNOWN,) * 10)))[0], Lay(A, Card("faro", "blue")), Tell(A))
    assert (state.colour, len(state.hands[A]), Pass(B) in state.legal_actions()) == ("blue", 4, True)
