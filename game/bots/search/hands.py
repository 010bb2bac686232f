"""Every hand of one size, numbered, with cards of a kind alike.

Hands of the first few kinds come before all others, so one table serves any number of kinds.
"""

from functools import cache
from itertools import combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import NDArray

from game.bots.kinds import KINDS
from game.bots.search.arrays import Ints


def copies_held(kinds: int, size: int) -> NDArray[np.int8]:
    """By kind and hand, how many cards of it the hand has."""
    return _all_copies_held(size)[:kinds, : _how_many(kinds, size)]


def with_one_more(kinds: int, size: int) -> Ints:
    """By kind and hand, the number of the larger hand that they make together."""
    return _all_with_one_more(size)[:kinds, : _how_many(kinds, size)]


def _how_many(kinds: int, size: int) -> int:
    return comb(kinds + size - 1, size) if size else 1


@cache
def _all_copies_held(size: int) -> NDArray[np.int8]:
    highest_first = combinations_with_replacement(reversed(range(len(KINDS))), size)
    hands = np.array(list(highest_first)[::-1], np.int8)
    return np.array([(hands == kind).sum(axis=1) for kind in range(len(KINDS))], np.int8)


@cache
def _all_with_one_more(size: int) -> Ints:
    # Taking a card of one kind from every hand that has one keeps the hands in order.
    return np.array([np.flatnonzero(copies) for copies in _all_copies_held(size + 1)])
