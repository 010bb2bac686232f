"""The work that is let in: a few threads for each lane, behind a short queue."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from time import monotonic
from typing import Any, TypeVar

from game.serving.lanes import Lane

T = TypeVar("T")

#: Once the first in the queue has waited this many seconds, newcomers are turned away at once.
BEHIND_AFTER = 1.0
LONGEST_WAIT = 1.5
#: How many times longer a lane waits, if a whole class may come to it at once.
PATIENCE = {Lane.REVIEWING: 20}
#: Threads share one interpreter with the event loop: with many more, it could not keep up.
THREADS = {Lane.READING: 2, Lane.HEALTH: 1, Lane.PLAYING: 6, Lane.REVIEWING: 3, Lane.THE_REST: 4}
#: Every thread keeps one but those for reading, which need none. The long poll keeps one more.
DATABASE_CONNECTIONS = sum(THREADS.values()) - THREADS[Lane.READING] + 1


class PoolFull(Exception):
    """The work was not begun, and never will be."""


class Pool:
    def __init__(self, threads: int, patience: int = 1) -> None:
        self._patience = patience
        self._threads = ThreadPoolExecutor(threads)
        self._queue: deque[tuple[float, Future[Any]]] = deque()

    async def run(self, work: Callable[[], T]) -> T:
        if self._longest_wait() > BEHIND_AFTER * self._patience:
            raise PoolFull
        job = self._threads.submit(work)
        self._queue.append((monotonic(), job))
        # Cancelling does nothing to a job that has begun.
        giving_up = asyncio.get_running_loop().call_later(LONGEST_WAIT * self._patience, job.cancel)
        outcome = asyncio.wrap_future(job)
        await asyncio.wait([outcome])
        giving_up.cancel()
        if outcome.cancelled():
            raise PoolFull
        return outcome.result()

    async def go_on(self, work: Callable[[], T]) -> T:
        """For the next piece of a reply that has begun, and so can no longer be refused."""
        return await asyncio.wrap_future(self._threads.submit(work))

    def hurry(self) -> None:
        """From now on nothing waits long for a thread, however patient the lane was."""
        self._patience = 1
        for _since, job in self._queue:
            asyncio.get_running_loop().call_later(LONGEST_WAIT, job.cancel)

    def close(self) -> None:
        """Drops what has not begun, and waits for what has."""
        self._threads.shutdown(cancel_futures=True)

    def _longest_wait(self) -> float:
        while self._queue:
            since, job = self._queue[0]
            if not job.running() and not job.done():
                return monotonic() - since
            self._queue.popleft()
        return 0
