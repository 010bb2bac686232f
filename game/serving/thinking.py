"""One search at a time in a process, so that thinking bots do not starve its readers."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import BoundedSemaphore
from typing import TypeVar

from django.utils.translation import gettext as _

from game.serving.errors import TryLater

T = TypeVar("T")
#: For a WSGI server, whose other threads must stay free. `serve` lets in fewer by itself.
MOST_WAITING = 12

_queue = BoundedSemaphore(MOST_WAITING)
# Always the same thread: the allocator would keep a search's memory for each thread that ran one.
_thinker = ThreadPoolExecutor(max_workers=1)
# Hands the thinker one job at a time, so that a bot's move is never behind more than one of them.
_doorkeeper = ThreadPoolExecutor(max_workers=1)


def think(search: Callable[[], T]) -> T:
    if not _queue.acquire(blocking=False):
        raise TryLater(_("The bots are busy. Nothing is lost; try again in a moment."), 503)
    try:
        return _thinker.submit(search).result()
    finally:
        _queue.release()


def think_when_free(search: Callable[[], T]) -> T:
    """For one position of an analysis, which can wait: it gives way, and is never refused."""
    return _doorkeeper.submit(lambda: _thinker.submit(search).result()).result()
