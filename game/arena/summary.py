"""Means with their 95% intervals, and the arena's report."""

from collections.abc import Sequence
from math import inf, sqrt
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from game.arena.duplicate import DeckResult

_Z_95 = NormalDist().inv_cdf(0.975)


class Mean(NamedTuple):
    value: float
    error: float  # Half the width of the 95% interval.

    @staticmethod
    def of(samples: Sequence[float]) -> "Mean":
        error = _Z_95 * stdev(samples) / sqrt(len(samples)) if len(samples) > 1 else inf
        return Mean(fmean(samples), error)

    def as_points(self) -> str:
        return f"{self.value:+.2f} ± {self.error:.2f}"

    def as_share(self) -> str:
        return f"{self.value:.1%} ± {self.error:.1%}"


def timing(milliseconds: Sequence[float]) -> str:
    times = sorted(milliseconds)
    slow = times[len(times) * 95 // 100]
    return f"{fmean(times):.1f} ms a move, 95th percentile {slow:.1f}, longest {times[-1]:.1f}"


def report(a: str, b: str, results: Sequence[DeckResult], *, matches: bool) -> str:
    """The rounds of one deck are not independent, so each deck counts as one sample."""
    margin = Mean.of([result.margin for result in results])
    wins = Mean.of([result.wins for result in results])
    played = "matches" if matches else "decks"
    lines = [
        f"{a} against {b}, {len(results)} duplicate {played}, with 95% intervals",
        f"margin    {margin.as_points()} points a round",
        f"win rate  {wins.as_share()}",
    ]
    for side, name in enumerate((a, b)):
        times = [time for result in results for time in result.milliseconds[side]]
        lines.append(f"time      {name}: {timing(times)}")
    return "\n".join(lines)
