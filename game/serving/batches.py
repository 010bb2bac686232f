"""Reading and writing any number of rows in little memory, while other requests go on."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack
from itertools import count
from time import monotonic, sleep
from typing import Any, TypeVar

from django.conf import settings
from django.db.models import QuerySet
from filelock import FileLock, Timeout

from game.serving.errors import crowded

Rows = TypeVar("Rows", bound=QuerySet[Any, Any])
#: A long write as a generator, which yields wherever it could be committed and resumed.
Steps = Iterator[None]

BATCH = 200
#: In seconds: how long a long write holds its lock at a time, and then how long it lets go. SQLite
#: keeps no queue: whoever waits for it tries again, at least ten times a second.
TURN, PAUSE = 0.15, 0.11
#: The seconds for which a request waits for other long work to end.
PATIENCE = 0.3


def in_batches(rows: Rows, size: int | None = None) -> Iterator[Rows]:
    """The rows that match now, in their order. Each batch is a query of its own."""
    keys, size = list(rows.values_list("pk", flat=True)), size or BATCH
    for start in range(0, len(keys), size):
        yield rows.filter(pk__in=keys[start : start + size])


def each_of(rows: QuerySet[Any, Any], size: int | None = None) -> Iterator[Any]:
    """Unlike `iterator()` it holds no cursor open, so any thread may go on with it at any time."""
    for batch in in_batches(rows, size):
        yield from batch


def updating(rows: QuerySet[Any], **values: Any) -> Steps:
    for batch in in_batches(rows):
        batch.update(**values)
        yield


def deleting(rows: QuerySet[Any], size: int | None = None) -> Steps:
    for batch in in_batches(rows, size):
        batch.delete()
        yield


def write_in_turns(
    lock: Callable[[], AbstractContextManager[Any]],
    steps: Callable[[], Steps],
    finish: Callable[[], object] = lambda: None,
    *,
    patience: float = PATIENCE,
) -> None:
    """Runs `steps` and then `finish` under `lock`, which is one transaction if that is quick.

    Longer work lets go of the lock between turns, so new rows may come meanwhile. It is therefore
    begun again on what is left, until one turn does all of that and finishes. If other long work
    goes on for `patience` seconds more, it stops after its first turn and raises `TryLater`.
    """
    work: Steps | None = None
    with ExitStack() as long_write:
        for turn in count():
            with lock():
                is_whole, work, deadline = work is None, work or steps(), monotonic() + TURN
                if all(monotonic() < deadline for _step in work):
                    if is_whole:
                        finish()
                        return
                    work = None
            if turn == 0:
                # Two would each take their turn in the other's pause, and leave none for others.
                long_write.enter_context(one_at_a_time("long-write", patience))
            sleep(PAUSE)


def one_at_a_time(work: str, patience: float = PATIENCE) -> AbstractContextManager[Any]:
    """Among all of a server's workers. Raises `TryLater` if it goes on elsewhere."""
    try:
        return FileLock(settings.DATA_DIR / f"{work}.lock").acquire(timeout=patience)
    except Timeout:
        raise crowded() from None
