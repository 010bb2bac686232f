"""Every search that the site makes: a bot's move, an analysis, a solved last deal.

Never search inside a transaction, where it would hold up every other write. The setting `SEARCHER`
names what runs a search: `in_turn` on a server, or `directly` where there are no threads.
"""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from enum import IntEnum
from functools import partial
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

#: Urgent searches. For a WSGI server, whose other threads must stay free; `serve` lets in fewer.
MOST_WAITING = 12
#: Moves kept in all, with their replies and lines: about 6 MB, or 200 ordinary positions.
MOST_MOVES_KEPT = 16_000


class Priority(IntEnum):
    #: Someone is playing or answering. It is refused when too many wait.
    URGENT = 0
    #: One position of a review. It gives way, and is never refused.
    PATIENT = 1


def search(work: Callable[[], T], priority: Priority = Priority.URGENT) -> T:
    """Runs `work` and gives its result. A search that it starts in turn is part of it."""
    if _is_searching.get():
        return work()
    context = copy_context()
    context.run(_is_searching.set, True)
    result: T = import_string(settings.SEARCHER)(partial(context.run, work), priority)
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
    """The latest are kept, so a page and the form that it sends share one search."""
    code = str(view)
    with _keeping:
        found = recent.get(code)
    if found is None:
        found = run(partial(analyse, view))
        with _keeping:
            recent[code] = found
    return found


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


def _moves_in(found: Analysis) -> int:
    moves = sum(1 + len(option.replies) + len(option.line) for option in found.options)
    return min(moves, MOST_MOVES_KEPT)


recent: LRUCache[str, Analysis] = LRUCache(MOST_MOVES_KEPT, getsizeof=_moves_in)
_keeping = Lock()
_is_searching = ContextVar("is_searching", default=False)
_room = BoundedSemaphore(MOST_WAITING)
_waiting: PriorityQueue[tuple[Priority, int, Callable[[], Any], Future[Any]]] = PriorityQueue()
_arrivals = count()
# Always the same thread: the allocator would keep a search's memory for each thread that ran one.
_thread = ThreadPoolExecutor(max_workers=1)
