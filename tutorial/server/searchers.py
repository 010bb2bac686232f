"""A worker's searches, in two processes of their own: one for games, and one for reviews.

On a thread, a search and the worker's requests would wait for each other at every step, also while
one of them holds the database's lock. Nothing here imports Django, so the processes stay small.
"""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

from tutorial.server.turns import turns

T = TypeVar("T")

#: For each step of priority. A review gets about a tenth of a core that others want too.
NICENESS = 10

logger = logging.getLogger("chaharbarg.searches")
_processes: dict[int, ProcessPoolExecutor] = {}
_starting = threading.Lock()


def apart(work: Callable[[], T], priority: int) -> T:
    with turns.standing_aside():
        try:
            return _in_a_process(work, priority)
        except OSError as error:
            # The system has no room for a process. A slower search is better than none.
            logger.error("A search could not have a process (%s)", error.strerror)
            return work()


def _in_a_process(work: Callable[[], T], priority: int) -> T:
    """A process starts with its first search, and again if it has been killed."""
    process = _process_for(priority)
    try:
        return process.submit(work).result()
    except BrokenExecutor:
        return _process_for(priority, instead_of=process).submit(work).result()


def close() -> None:
    for process in _processes.values():
        process.shutdown()


def exit_with_parent() -> None:
    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def _process_for(
    priority: int, instead_of: ProcessPoolExecutor | None = None
) -> ProcessPoolExecutor:
    with _starting:
        if _processes.get(priority) is instead_of:
            # A fork would copy the locks that the worker's other threads hold.
            context = multiprocessing.get_context("spawn")
            _processes[priority] = ProcessPoolExecutor(1, context, _begin, (NICENESS * priority,))
        return _processes[priority]


def _begin(niceness: int) -> None:
    exit_with_parent()
    # A stop may be sent to every process, and the worker still has moves to finish.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
