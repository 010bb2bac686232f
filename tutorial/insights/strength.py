"""A playing strength from the cost of each of a few rounds. Plain values.

A cost is a sum of occasional errors, so its variance grows with its mean, as a count's does.
"""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import sqrt
from statistics import fmean, variance
from typing import Self

from tutorial.insights.landmarks import Landmark, landmarks

#: How many standard errors hold the truth nine times in ten: Student's t for ten rounds.
REACH = 1.833
#: In each of the two halves that a trend compares.
FEWEST_FOR_A_TREND = 3
#: With fewer rounds, a steady player's interval can reach across two whole levels.
FEWEST_TO_TELL = 5


@dataclass(frozen=True)
class Strength:
    rounds: int
    cost: float
    #: The variance of a round's cost, over its mean.
    dispersion: float

    @classmethod
    def of(cls, costs: Sequence[float]) -> Self:
        """A few rounds may be alike by luck, so nobody counts as steadier than the bots are."""
        cost = fmean(costs)
        own = variance(costs) / cost if len(costs) > 1 and cost else 0
        usual = fmean(mark.dispersion for mark in landmarks())
        return cls(len(costs), cost, max(own, nearest_to(cost).dispersion, usual))

    @property
    def cost_interval(self) -> tuple[float, float]:
        """A score interval, which has some width even after flawless rounds."""
        half = REACH**2 * self.dispersion / self.rounds / 2
        reach = sqrt(half**2 + 2 * half * self.cost)
        return max(0, self.cost + half - reach), self.cost + half + reach

    @property
    def nearest(self) -> Landmark:
        return nearest_to(self.cost)

    @property
    def next_up(self) -> Landmark:
        """For an expert, the expert."""
        marks = landmarks()
        return marks[min(marks.index(self.nearest) + 1, len(marks) - 1)]


class Direction(StrEnum):
    BETTER = "better"
    UNCLEAR = "unclear"
    WORSE = "worse"


@dataclass(frozen=True)
class Trend:
    earlier: Strength
    later: Strength

    @classmethod
    def of(cls, costs: Sequence[float]) -> Self | None:
        """The later half of the rounds, which come oldest first, against as many before them."""
        half = len(costs) // 2
        if half < FEWEST_FOR_A_TREND:
            return None
        return cls(Strength.of(costs[-2 * half : -half]), Strength.of(costs[-half:]))

    @property
    def direction(self) -> Direction:
        gain, halves = self.earlier.cost - self.later.cost, (self.earlier, self.later)
        error = sqrt(sum(each.dispersion * each.cost / each.rounds for each in halves))
        if abs(gain) <= REACH * error:
            return Direction.UNCLEAR
        return Direction.BETTER if gain > 0 else Direction.WORSE


def place_on_scale(cost: float) -> float:
    """0 at the weakest level and 1 more at each next one, and on beyond both ends."""
    roots = [-sqrt(mark.cost) for mark in landmarks()]
    below = min(max(bisect(roots, -sqrt(cost)) - 1, 0), len(roots) - 2)
    return below + (-sqrt(cost) - roots[below]) / (roots[below + 1] - roots[below])


def nearest_to(cost: float) -> Landmark:
    return min(landmarks(), key=lambda mark: abs(sqrt(mark.cost) - sqrt(cost)))
