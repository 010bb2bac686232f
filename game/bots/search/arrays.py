"""Array types, and the few operations on them that the search needs everywhere."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from game.rules.cards import RANKS, Suit

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

SUITS = len(Suit)
_RANKS_IN_A_CHUNK = 3
_CHUNK_BITS = _RANKS_IN_A_CHUNK * SUITS


def snap(values: Floats, steps: int) -> Floats:
    """Round in place to multiples of 1/steps, a power of two.

    Sums of such numbers are exact, so they come out the same in whatever order a processor or a
    matrix library adds them. That is why a seed gives the same move on every machine.
    """
    values *= steps
    np.rint(values, out=values)
    values *= 1 / steps
    return values


def ints(values: Iterable[int]) -> Ints:
    return np.fromiter(values, np.int64)


def count(masks: Ints) -> Floats:
    return np.bitwise_count(masks).astype(np.float32)


def group_starts(groups: Ints) -> Ints:
    """Where each run of equal numbers begins."""
    return np.flatnonzero(np.concatenate(([True], groups[1:] != groups[:-1])))


def best_of_each(groups: Ints, values: Floats) -> Ints:
    """The index of the first highest value in each group; groups run 0, 0, 1, 2, 2…"""
    highest = np.maximum.reduceat(values, group_starts(groups))
    winners = np.flatnonzero(values == highest[groups])
    return winners[group_starts(groups[winners])]


class RankSum:
    """Adds up `worth(rank, cards of that rank)` over each mask, by table look-up."""

    def __init__(self, worth: Callable[[int, int], int]) -> None:
        chunks = np.arange(1 << _CHUNK_BITS)
        self._tables = np.zeros((-(-len(RANKS) // _RANKS_IN_A_CHUNK), len(chunks)), np.int64)
        for rank in RANKS:
            table, place = divmod(rank - 1, _RANKS_IN_A_CHUNK)
            held = np.bitwise_count(chunks >> place * SUITS & (1 << SUITS) - 1)
            self._tables[table] += ints(worth(rank, n) for n in range(SUITS + 1))[held]

    def __call__(self, masks: Ints) -> Ints:
        total = np.zeros_like(masks)
        for place, table in enumerate(self._tables):
            total += table.take(masks >> place * _CHUNK_BITS & len(table) - 1)
        return total
