from itertools import islice

import pytest

from game.bots import solver
from game.bots.sight import final_margin
from game.rules.moves import Move
from game.rules.refusals import IllegalMove
from game.rules.ruleset import HOME, ONLINE, Rules, RulesError
from tests.game.bots.positions import (
    EVEN_CARDS,
    TWO_PLAYERS,
    last_deal_view,
    mover_view,
    state_at,
    states,
    whole_round,
)


def by_brute_force(state, seat):
    if state.is_over:
        return final_margin(state.board, seat)
    outcomes = [by_brute_force(state.play(move), seat) for move in state.legal_moves()]
    return max(outcomes) if state.board.mover == seat else min(outcomes)


def assert_exact(state):
    seat = state.board.mover
    expected = {move: by_brute_force(state.play(move), seat) for move in state.legal_moves()}
    assert solver.margins(state.view(seat)) == expected


@pytest.mark.parametrize("rules", TWO_PLAYERS)
def test_margins_equal_a_full_search_through_the_rules(rules):
    for seed in range(12):
        for state in islice(states(rules, seed), 40, None):
            assert_exact(state)


@pytest.mark.parametrize(
    ("table", "hand", "other_hand"),
    [
        ("TC TD TH 4C 4H", "AC 7H KS 3D", "AD 7S JH 9C"),
        ("2C 2H 4C 4D 6S", "5C 7D 9H QS", "5H 3S 7C QC"),
    ],
)
def test_margins_are_exact_where_suits_must_be_chosen(table, hand, other_hand):
    assert_exact(whole_round(last_deal_view(table, hand, other_hand)))


@pytest.mark.parametrize("rules", TWO_PLAYERS)
def test_the_best_line_ends_at_the_margin(rules):
    for seed in range(8):
        state = state_at(rules, seed, 40 + seed)
        view = mover_view(state)
        for move, margin in solver.margins(view).items():
            end = state.play_all([move, *solver.best_line(view, move)])
            assert final_margin(end.board, view.seat) == margin


def test_a_last_deal_sur_counts_only_where_the_switch_allows_it():
    def lead_of_the_sur(rules):
        view = last_deal_view("QH", "QS 8H 8S 9H", "6H 6S 9S 9D", rules)
        return solver.margins(view)[Move.parse("QS:QH")]

    assert lead_of_the_sur(ONLINE) - lead_of_the_sur(HOME) == 5


def test_the_worst_table_is_solved():
    view = last_deal_view(str(EVEN_CARDS), "AC AD AH AS", "3C 3D 5C 5S")
    assert len(solver.margins(view)) == 400


@pytest.mark.parametrize(
    ("rules", "turn", "seat"), [(ONLINE, 39, 1), (ONLINE, 40, 1), (Rules(players=4), 44, 0)]
)
def test_other_positions_are_refused(rules, turn, seat):
    view = state_at(rules, 0, turn).view(seat)
    assert not solver.sees_every_card(view)
    with pytest.raises(RulesError):
        solver.margins(view)


def test_a_line_cannot_start_with_the_opponents_card():
    view = last_deal_view("QH", "QS KH KS 9H", "KC KD 9S 9D")
    with pytest.raises(IllegalMove):
        solver.best_line(view, Move.parse("KC"))
