"""A puzzle's rating, from how the four levels fare on it."""

from bisect import bisect_left
from collections.abc import Sequence
from random import Random

from game.bots import LEVELS, Bot, solver
from game.bots.analysis import Analysis
from game.rules.moves import Move
from game.rules.view import View

#: The scale's landmarks: each level is taken to be ten times as sure as the one before.
LEVEL_RATINGS = {"beginner": 900, "casual": 1300, "strong": 1700, "expert": 2100}
#: `beginner` overlooks things by chance; the others only break ties by it.
TRIES = {"beginner": 20, "casual": 4, "strong": 2, "expert": 1}
#: The share of a level's moves that are guesses, as some of a person's are.
GUESSING = 0.2
RATINGS = range(400, 2600, 5)

#: Each position that the solver meets, with the moves that are right in it.
Steps = Sequence[tuple[View, set[Move]]]


def levels_solving(view: View, analysis: Analysis) -> tuple[int, ...]:
    """How often each level solves it, in percent."""
    steps = _last_deal(view) if analysis.is_exact else [(view, analysis.accepted)]
    return tuple(round(100 * _chance(LEVELS[name], TRIES[name], steps)) for name in LEVEL_RATINGS)


def rating_from(solved: Sequence[int]) -> int:
    """The rating at which the four would be expected to solve as much, all told, as they did."""

    def expected_misses(rating: int) -> float:
        return sum(1 - solving_chance(level, rating) for level in LEVEL_RATINGS.values())

    misses = sum(1 - percent / 100 for percent in solved)
    return RATINGS[bisect_left(RATINGS[:-1], misses, key=expected_misses)]


def solving_chance(solver_rating: float, puzzle_rating: float) -> float:
    return float(1 / (1 + 10 ** ((puzzle_rating - solver_rating) / 400)))


def _chance(choose: Bot, tries: int, steps: Steps) -> float:
    rng, chance = Random(0), 1.0
    for view, right in steps:
        by_thought = sum(choose(view, rng) in right for _ in range(tries)) / tries
        by_guess = len(right) / len(view.legal_moves())
        chance *= (1 - GUESSING) * by_thought + GUESSING * by_guess
    return chance


def _last_deal(view: View) -> Steps:
    """Along the best line."""
    seat, steps = view.seat, []
    while not view.board.is_over:
        margins = solver.margins(view)
        best = max(margins, key=margins.__getitem__)
        if view.seat == seat:
            steps.append((view, {move for move in margins if margins[move] == margins[best]}))
        view = solver.view_after(view, best)
    return steps
