from random import Random

import pytest

from game.arena import greedy, plain_search
from game.arena.duplicate import Duplicate
from game.arena.sides import seated
from game.arena.summary import Mean
from game.bots import expert, solver
from game.bots.search.positions import PositionBatch
from game.rules.moves import Move
from game.rules.ruleset import ONLINE
from tests.game.bots.positions import TWO_PLAYERS, mover_view, opening_view, state_at, states


@pytest.mark.parametrize(
    ("table", "hand", "move"),
    [
        ("AH 2D 3S 4H", "AD JC 9H KC", "AD:AH+2D+3S+4H"),
        ("5C 9H KS QD", "6H 2H KD 8S", "6H:5C"),
        ("2H 4D 9S KS", "5S KD 8H 8D", "5S:2H+4D"),
        ("KS KH KD 9H", "AD 3C TD 4S", "4S"),
    ],
)
def test_greedy_takes_the_most_or_lays_down_the_least(table, hand, move):
    assert greedy.choose(opening_view(table, hand), Random(0)) == Move.parse(move)


@pytest.mark.parametrize("rules", TWO_PLAYERS)
def test_plain_search_solves_open_hands_as_the_solver_does(rules):
    for seed in range(10):
        state = state_at(rules, seed, 40)
        value = plain_search.minimax(PositionBatch.of(state.board, state.hands))
        assert value == max(solver.margins(mover_view(state)).values())


def test_plain_search_plays_legal_moves():
    for state in states(ONLINE, seed=0):
        assert plain_search.choose(mover_view(state), Random(0)) in state.legal_moves()


@pytest.mark.parametrize(
    ("higher", "lower", "decks"),
    [("casual", "beginner", 60), ("strong", "casual", 60), ("expert", "greedy", 20)],
)
def test_better_players_win(higher, lower, decks, monkeypatch):
    monkeypatch.setattr(expert, "WIDTH", 150)
    with seated(higher, "", 1) as a, seated(lower, "", 1) as b:
        duplicates = [Duplicate(a, b, ONLINE, 0, deck) for deck in range(decks)]
        margin = Mean.of([each.play(matches=False).margin for each in duplicates])
    assert margin.value - margin.error > 0


def test_the_interval_is_two_standard_errors_wide_each_way():
    assert Mean.of([1, 3] * 50) == pytest.approx((2, 0.197), abs=0.001)
