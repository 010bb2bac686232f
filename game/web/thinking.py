"""One search at a time in a process, so that thinking bots do not starve its readers."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore, Lock

from django.utils.translation import gettext as _

from game.web.errors import TryLater

#: Half of a worker's threads; the other half stay free for pages.
MOST_WAITING = 16

_queue = BoundedSemaphore(MOST_WAITING)
_search = Lock()


@contextmanager
def turn_to_think() -> Iterator[None]:
    if not _queue.acquire(blocking=False):
        raise TryLater(_("The bots are busy. Nothing is lost; try again in a moment."), 503)
    try:
        with _search:
            yield
    finally:
        _queue.release()
