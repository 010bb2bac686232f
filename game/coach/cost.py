"""One figure for how well a round was played."""

from collections.abc import Iterable
from math import sqrt


def round_cost(points_lost: Iterable[float]) -> float:
    """By square roots: how often one errs says more of skill than the size of one error."""
    return sum(map(sqrt, points_lost))
