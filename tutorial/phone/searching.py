"""The phone's `SEARCHER`. It has one thread, and going through a round takes it many seconds.

So a request that has searched for long enough is broken off, and is made again after the others
that wait. What it had found is remembered.
"""

from collections.abc import Callable
from time import monotonic
from typing import Any, TypeVar

from cachetools import LRUCache

from game.serving.searching import Priority

T = TypeVar("T")
SLICE = 0.1
#: A round's review makes 30.
MOST_REMEMBERED = 100

_found: LRUCache[str, Any] = LRUCache(MOST_REMEMBERED)
_deadline, _has_searched = 0.0, False


class BrokenOff(Exception):
    pass


def begin_a_request(tries: int) -> None:
    """One that has been broken off more often than any should gets ever longer, and so ends."""
    global _deadline, _has_searched
    _deadline, _has_searched = monotonic() + SLICE * 2 ** (tries // MOST_REMEMBERED * 8), False


def in_slices(work: Callable[[], T], priority: Priority) -> T:
    global _has_searched
    if priority is Priority.URGENT:
        return work()
    if (key := repr(work)) not in _found:
        if _has_searched and monotonic() > _deadline:
            raise BrokenOff
        _found[key], _has_searched = work(), True
    result: T = _found[key]
    return result
