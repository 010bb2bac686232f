"""The bank that ships. `-s` prints the simulation's figures."""

from collections import Counter
from random import Random
from statistics import correlation, median

import pytest

from game.arena.mining import checks
from game.arena.mining.clarity import is_greed_wrong
from game.arena.mining.difficulty import solving_chance
from game.bots.analysis import analyse
from game.coach import Theme
from game.rules.puzzle_codes import read_puzzle
from tutorial.puzzles import bank
from tutorial.puzzles.glicko import Encounter, Rating, rating_after

LEARNERS, PUZZLES_EACH = 300, 30


def test_it_is_large_small_and_varied():
    puzzles = bank.by_code().values()
    themes = Counter(puzzle.theme for puzzle in puzzles)
    assert len(puzzles) >= 5000
    assert bank.BANK.stat().st_size < 1_000_000
    assert min(themes[theme] for theme in Theme) >= 150
    assert sum(puzzle.is_greed_wrong for puzzle in puzzles) >= 0.7 * len(puzzles)


def test_the_networks_that_ship_find_its_puzzles_clear():
    """If this fails after the networks were fitted again, mine the bank again."""
    holds = []
    for puzzle in Random(0).sample(bank.easiest_first(), 30):
        view = read_puzzle(puzzle.code)
        analysis = analyse(view)
        is_trap = is_greed_wrong(view, analysis.accepted)
        holds.append(checks.is_clear(analysis) and is_trap == puzzle.is_greed_wrong)
    assert sum(holds) >= 20


def on_the_scale(skill, puzzle):
    return solving_chance(800 + 1400 * skill, puzzle.rating)


def between_two_levels(skill, puzzle):
    """Plays as the level below or the level above, and knows nothing of the puzzle's rating."""
    below, towards_above = divmod(3 * skill, 1)
    lower, upper = puzzle.solved[int(below) : int(below) + 2]
    return (lower + towards_above * (upper - lower)) / 100


@pytest.mark.parametrize("chance", [on_the_scale, between_two_levels])
def test_thirty_puzzles_rank_learners_by_their_skill(chance):
    rng, ratings, distances = Random(0), [], []
    for learner in range(LEARNERS):
        rating, met = Rating(), set()
        for _ in range(PUZZLES_EACH):
            puzzle = bank.next_for(learner, rating.value, met)
            met.add(puzzle.code)
            distances.append(abs(puzzle.rating - rating.value))
            is_solved = rng.random() < chance(learner / LEARNERS, puzzle)
            rating = rating_after(rating, [Encounter(Rating(puzzle.rating, 0), is_solved)])
        assert len(met) == PUZZLES_EACH
        ratings.append(rating.value)
    ranked = correlation(range(LEARNERS), sorted(range(LEARNERS), key=ratings.__getitem__))
    print(f"rank correlation {ranked:.3f}; a puzzle lies {median(distances):.0f} from the rating")
    assert ranked >= 0.9
    assert median(distances) < 150
