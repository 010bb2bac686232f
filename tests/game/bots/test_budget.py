"""No position takes a search more work than its budget. Past that, the answer is an estimate."""

import json
from random import Random

import pytest

from game import engine
from game.arena.costs import crowded_round
from game.bots import LEVELS, solver
from game.bots.analysis import Label, analyse
from game.bots.sight import final_margin
from game.rules.cards import NUMBERS, Card, Cards
from game.rules.moves import _kept_sums, captures
from game.rules.ruleset import ONLINE
from tests.game.bots.positions import TWO_PLAYERS, mover_view, state_at
from tutorial.puzzles.puzzle import analyse_request

CROWDED = crowded_round().view(0)


@pytest.fixture
def tried(monkeypatch):
    """One item for each move that the solver tries."""
    tried, after = [], solver._Solver._after

    def counted(*arguments):
        tried.append(None)
        return after(*arguments)

    monkeypatch.setattr(solver._Solver, "_after", counted)
    return tried


def test_a_deal_past_the_budget_is_estimated_for_every_move(tried):
    analysis = analyse(CROWDED)
    assert len(tried) == solver.BUDGET + 1
    assert (analysis.is_exact, analysis.is_cut_short) == (False, True)
    assert {option.move for option in analysis.options} == set(CROWDED.legal_moves())
    margins = solver.margins(CROWDED)
    best = max(margins.values())
    assert margins[analysis.best.move] >= best - 2
    labels = {analysis.judge(move).label for move in margins if margins[move] == best}
    assert labels <= {Label.BEST, Label.FINE}


def test_the_expert_keeps_to_the_budget_with_its_traps(tried):
    for state in (crowded_round(), crowded_round("AC AD AH 3C AS 3D 3H 5C")):
        while not state.is_over:
            tried.clear()
            state = state.play(LEVELS["expert"](mover_view(state), Random(0)))
            assert len(tried) <= solver.BUDGET + 1


def test_the_expert_plays_a_best_move_when_only_its_traps_are_past_the_budget(tried, monkeypatch):
    cut = 0
    for seed in range(20):
        view = mover_view(state_at(ONLINE, seed, 40))
        tried.clear()
        merits = solver.LastDeal(view, budget=10**6).merits(view)
        monkeypatch.setattr(solver, "BUDGET", len(tried))
        tried.clear()
        assert merits[LEVELS["expert"](view, Random(seed))] == max(merits.values())
        cut += len(tried) > solver.BUDGET
    assert cut


@pytest.mark.parametrize("rules", TWO_PLAYERS)
def test_last_deals_that_come_up_in_play_are_far_within_the_budget(rules, tried):
    for seed in range(25):
        tried.clear()
        analysis = analyse(mover_view(state_at(rules, seed, 40)))
        assert (analysis.is_exact, analysis.is_cut_short) == (True, False)
        assert len(tried) < solver.BUDGET / 10


def test_each_of_400_moves_has_a_line_that_ends_at_its_value():
    state = crowded_round("AC AD AH AS 9C 9D 9H 9S")
    analysis = analyse(state.view(0))
    assert (analysis.is_exact, len(analysis.options)) == (True, 400)
    for option in analysis.options:
        assert final_margin(state.play_all([option.move, *option.line]).board, 0) == option.value


@pytest.mark.parametrize(
    ("view", "is_exact"), [(CROWDED, False), (mover_view(state_at(ONLINE, 0, 40)), True)]
)
def test_the_engine_says_whether_its_figures_are_exact(view, is_exact):
    request = {"op": "analyse", **analyse_request(view)}
    assert engine.answer(json.dumps(request).encode())["exact"] is is_exact


def test_the_sums_of_a_crowded_table_are_not_kept():
    ace = Card.parse("AS")
    table = NUMBERS - Cards.of([ace])
    assert len(captures(ace, table)) > 1000
    before = _kept_sums.cache_info().hits
    captures(ace, table)
    assert _kept_sums.cache_info().hits > before + 1
