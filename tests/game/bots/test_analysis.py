from collections import Counter

import pytest

from game.bots import solver
from game.bots.analysis import NOISE, Analysis, Label, analyse
from game.bots.forecast import Forecast
from game.bots.parts import Parts
from game.rules.moves import Move
from game.rules.ruleset import ONLINE, RulesError
from tests.game.bots.positions import RULE_SETS, mover_view, opening_view, state_at, states

GOOD, OTHER = Move.parse("5S"), Move.parse("6S")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_legal_move_is_valued_best_first(rules):
    for state in list(states(rules, seed=7))[::7]:
        options = analyse(mover_view(state)).options
        merits = [(option.percent, option.value) for option in options]
        assert merits == sorted(merits, reverse=True)
        assert Counter(option.move for option in options) == Counter(state.legal_moves())


def test_the_seed_only_orders_moves_of_equal_value():
    view = opening_view("2H 3H 4H KS", "QD QH QS 9H")
    analyses = [analyse(view, seed).options for seed in range(4)]
    assert len(set(map(frozenset, analyses))) == 1 < len(set(analyses))


@pytest.mark.parametrize(
    ("lost", "noise", "label"),
    [
        (0, 0.2, Label.BEST),
        (0.4, 0.2, Label.FINE),
        (1, 0.2, Label.INACCURACY),
        (3, 0.2, Label.MISTAKE),
        (3, 2, Label.FINE),
        (1, 0, Label.INACCURACY),
        (2, 0, Label.MISTAKE),
    ],
)
def test_labels_follow_the_points_lost_beyond_the_noise(lost, noise, label):
    judgement = Analysis.of({GOOD: 5, OTHER: 5 - lost}, noise).judge(OTHER)
    assert judgement.label is label
    assert judgement.points_lost == pytest.approx(lost)
    assert judgement.better == (None if label is Label.BEST else GOOD)


def two_moves(first, second, *, is_match):
    """Each as its points and its chance. In a match the chance of the round says the opposite."""

    def forecast(value, chance):
        return Forecast(
            Parts(value, 0, 0, 0), *((1 - chance, chance) if is_match else (chance, None))
        )

    return Analysis.of_forecasts({GOOD: forecast(*first), OTHER: forecast(*second)}, NOISE)


@pytest.mark.parametrize("is_match", [False, True])
@pytest.mark.parametrize(
    ("best", "other", "label"),
    [
        ((0, 1), (0, 0), Label.MISTAKE),
        ((1, 0.6), (0, 0.4), Label.MISTAKE),
        ((0, 0.5), (2, 0.4), Label.INACCURACY),
        ((-9, 0.06), (-7, 0.03), Label.FINE),
        ((0, 0.98), (3, 0.97), Label.FINE),
        ((3, 0.98), (0, 0.98), Label.MISTAKE),
        ((3, 1 - 1e-8), (0, 1), Label.MISTAKE),
        ((0.05, 0.5), (0, 0.504), Label.BEST),
    ],
)
def test_labels_follow_the_chance_of_winning(best, other, label, is_match):
    analysis = two_moves(best, other, is_match=is_match)
    assert (analysis.best.move, analysis.judge(OTHER).label) == (GOOD, label)


def test_missing_a_sur_is_a_mistake():
    analysis = analyse(opening_view("AH 2D 3S 4H", "AD 7S 9H KC"))
    judgement = analysis.judge(Move.parse("KC"))
    assert not analysis.is_exact
    assert (judgement.label, judgement.better) == (Label.MISTAKE, Move.parse("AD:AH+2D+3S+4H"))


def test_a_two_player_last_deal_is_exact():
    view = mover_view(state_at(ONLINE, seed=8, turn=41))
    analysis = analyse(view)
    assert analysis.is_exact
    assert {option.move: option.value for option in analysis.options} == solver.margins(view)


def test_a_seat_that_is_not_to_move_is_refused():
    with pytest.raises(RulesError):
        analyse(state_at(ONLINE, seed=8, turn=0).view(1))


def test_an_illegal_move_cannot_be_judged():
    with pytest.raises(RulesError):
        Analysis.of({GOOD: 0}, 0).judge(OTHER)
