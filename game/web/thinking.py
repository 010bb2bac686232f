"""One search at a time in a process, so that thinking bots do not starve its readers."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import BoundedSemaphore
from typing import TypeVar

from django.utils.translation import gettext as _

from game.web.errors import TryLater

T = TypeVar("T")
#: Half of a worker's threads; the other half stay free for pages.
MOST_WAITING = 16

_queue = BoundedSemaphore(MOST_WAITING)
# Always the same thread: the allocator would keep a search's memory for each thread that ran one.
_thinker = ThreadPoolExecutor(max_workers=1)


def think(search: Callable[[], T]) -> T:
    if not _queue.acquire(blocking=False):
        raise TryLater(_("The bots are busy. Nothing is lost; try again in a moment."), 503)
    try:
        return _thinker.submit(search).result()
    finally:
        _queue.release()
