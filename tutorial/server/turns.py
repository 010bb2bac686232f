"""A worker's requests run one after another, as long as each is quick.

Threads share one interpreter, so running together makes none of them finish sooner. It only makes
each take longer, and with it the time for which a write holds SQLite's one lock.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

#: In seconds. After this long, the next request begins beside the one that is running.
LONGEST_TURN = 0.04


class Turns:
    def __init__(self) -> None:
        self._next_in_line = threading.Lock()
        self._latest, self._deadline = threading.Event(), 0.0
        self._own = threading.local()

    @contextmanager
    def taking_one(self) -> Iterator[None]:
        self._begin()
        try:
            yield
        finally:
            self._end()

    @contextmanager
    def standing_aside(self) -> Iterator[None]:
        """While this thread waits for something else. It takes a new turn afterwards."""
        had_one = self._end()
        try:
            yield
        finally:
            if had_one:
                self._begin()

    def _begin(self) -> None:
        with self._next_in_line:
            self._latest.wait(self._deadline - monotonic())
            self._latest = self._own.turn = threading.Event()
            self._deadline = monotonic() + LONGEST_TURN

    def _end(self) -> bool:
        if turn := vars(self._own).pop("turn", None):
            turn.set()
        return turn is not None


turns = Turns()
