import pytest

from tutorial.puzzles.glicko import Encounter, Rating, rating_after


def test_the_worked_example_of_glickmans_paper():
    period = [
        Encounter(Rating(1400, 30), won=True),
        Encounter(Rating(1550, 100), won=False),
        Encounter(Rating(1700, 300), won=False),
    ]
    after = rating_after(Rating(1500, 200, 0.06), period)
    # The paper rounds at each step.
    assert after.value == pytest.approx(1464.06, abs=0.01)
    assert after.deviation == pytest.approx(151.52, abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_a_rating_settles_however_long_the_run_of_one_result():
    for won in (True, False):
        rating = Rating()
        for _ in range(500):
            before, rating = rating, rating_after(rating, [Encounter(Rating(1500, 0), won)])
            assert (rating.value > before.value) == won
        assert 0 < rating.value < 3000
