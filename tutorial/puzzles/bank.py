"""The puzzles that ship with the site, and which of them to set."""

from bisect import bisect
from collections.abc import Set
from datetime import date
from functools import cache
from heapq import merge
from itertools import islice, pairwise
from pathlib import Path
from random import Random
from zlib import crc32

from game.coach import Theme
from game.coach.bank_file import BankFile, MinedPuzzle

BANK = Path(__file__).with_name("bank.txt")
#: A puzzle is aimed this near the learner's rating, and drawn from the few that are nearest.
SPREAD, NEAREST = 100, 8
#: Aims lie this far apart, so learners meet the same puzzles first, and share their analyses.
STEP = 50
#: In percent: how much more often a level may solve a puzzle than the level above, by chance.
UPSET = 10


@cache
def by_code() -> dict[str, MinedPuzzle]:
    return {puzzle.code: puzzle for puzzle in BankFile.read(BANK).puzzles}


@cache
def easiest_first(theme: Theme | None = None) -> list[MinedPuzzle]:
    themed = (puzzle for puzzle in by_code().values() if theme in (None, puzzle.theme))
    return sorted(themed, key=lambda puzzle: puzzle.rating)


def next_for(
    learner: int | None, rating: float, met: Set[str], theme: Theme | None = None
) -> MinedPuzzle | None:
    """The same one until the learner has met another, so that a reload dodges nothing."""
    rng = Random(f"{learner} {len(met)}")
    aim = STEP * round((rating + rng.uniform(-SPREAD, SPREAD)) / STEP)
    puzzles = easiest_first(theme)
    split = bisect(puzzles, aim, key=lambda puzzle: puzzle.rating)
    easier, harder = reversed(puzzles[:split]), puzzles[split:]
    outwards = merge(easier, harder, key=lambda puzzle: abs(puzzle.rating - aim))
    nearest = list(islice((puzzle for puzzle in outwards if puzzle.code not in met), NEAREST))
    rng.shuffle(nearest)
    return min(nearest, key=_misleads, default=None)


def _misleads(puzzle: MinedPuzzle) -> bool:
    """Whether a weaker level does better on it, so that solving it says little of one's skill."""
    return any(weaker - stronger > UPSET for weaker, stronger in pairwise(puzzle.solved))


def daily(day: date) -> MinedPuzzle:
    puzzles = _dailies()
    return puzzles[day.toordinal() % len(puzzles)]


@cache
def _dailies() -> list[MinedPuzzle]:
    """Those with a trap in them, mixed."""
    traps = (puzzle for puzzle in by_code().values() if puzzle.is_greed_wrong)
    return sorted(traps, key=lambda puzzle: crc32(puzzle.code.encode()))
