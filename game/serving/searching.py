"""Every search that the site makes: a bot's move, an analysis, a solved last deal.

Never search inside a transaction, where it would hold up every other write. The setting `SEARCHER`
names what runs a search: `in_turn` on a thread, `directly` where there is none, or a host's own.
"""

import pickle
import zlib
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from enum import IntEnum
from functools import lru_cache, partial
from itertools import count
from queue import PriorityQueue
from threading import BoundedSemaphore, Lock
from typing import Any, TypeVar

from cachetools import LRUCache
from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from game.bots.analysis import Analysis, analyse
from game.rules.view import View
from game.serving import limits
from game.serving.errors import TryLater
from game.serving.requests import SiteRequest

T = TypeVar("T")
#: Runs one search, and gives its result.
Runner = Callable[[Callable[[], Any]], Any]

#: Urgent searches. For a WSGI server, whose other threads must stay free.
MOST_WAITING = 12
#: Of packed analyses. An ordinary one takes 2 KB, so about 3,000 fit.
MOST_BYTES_KEPT = 6_000_000


class Priority(IntEnum):
    #: Someone is playing or answering. It is refused when too many wait.
    URGENT = 0
    #: One position of a review. It gives way, and is never refused.
    PATIENT = 1


def search(work: Callable[[], T], priority: Priority = Priority.URGENT) -> T:
    """`work` may be sent to another process, so it is plain Python that can be pickled."""
    result: T = import_string(settings.SEARCHER)(work, priority)
    return result


def patiently_for(request: SiteRequest) -> Runner:
    """For a review or the analysis board. Each search counts against the reader's limit."""

    def run(work: Callable[[], T]) -> T:
        if learner := request.find_learner():
            limits.SEARCHES_BY_LEARNER.count_or_refuse(learner)
        else:
            limits.SEARCHES_BY_ADDRESS.count_or_refuse(limits.address_of(request))
        return search(work, Priority.PATIENT)

    return run


def analysis_of(view: View, run: Runner = search) -> Analysis:
    """The latest are kept, so a page and its form share one search, as do a puzzle's solvers."""
    code = str(view)
    with _keeping:
        packed = recent.get(code)
    if packed is None:
        packed = zlib.compress(pickle.dumps(run(partial(analyse, view))))
        with _keeping:
            recent[code] = packed
    return _unpacked(packed)


def directly(work: Callable[[], T], priority: Priority) -> T:
    return work()


def in_turn(work: Callable[[], T], priority: Priority) -> T:
    """One search at a time in a process, so that thinking bots do not starve its readers."""
    is_urgent = priority is Priority.URGENT
    if is_urgent and not _room.acquire(blocking=False):
        raise TryLater(_("The bots are busy. Nothing is lost; try again in a moment."), 503)
    try:
        outcome: Future[T] = Future()
        _waiting.put((priority, next(_arrivals), work, outcome))
        _thread.submit(_run_the_most_urgent)
        return outcome.result()
    finally:
        if is_urgent:
            _room.release()


def _run_the_most_urgent() -> None:
    _priority, _arrival, work, outcome = _waiting.get()
    try:
        outcome.set_result(work())
    except Exception as error:
        outcome.set_exception(error)


@lru_cache(maxsize=8)
def _unpacked(packed: bytes) -> Analysis:
    found: Analysis = pickle.loads(zlib.decompress(packed))
    return found


recent: LRUCache[str, bytes] = LRUCache(MOST_BYTES_KEPT, getsizeof=len)
_keeping = Lock()
_room = BoundedSemaphore(MOST_WAITING)
_waiting: PriorityQueue[tuple[Priority, int, Callable[[], Any], Future[Any]]] = PriorityQueue()
_arrivals = count()
# Always the same thread: the allocator would keep a search's memory for each thread that ran one.
_thread = ThreadPoolExecutor(max_workers=1)
