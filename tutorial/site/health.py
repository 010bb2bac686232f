"""Whether the site can read and write. Only a real write shows that the disk has room."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from time import monotonic

from django.db import OperationalError, connection

from game.serving.models import Receipt
from tutorial.environment import DATABASE_PATIENCE
from tutorial.site.migrating import sqlite_says

#: More than any request stores, so that it fails before theirs do.
TRIAL_BYTES = 64_000
#: Anyone may ask, so a write that worked stands for this many seconds.
STANDS_FOR = 1


class Checkup:
    def __init__(self) -> None:
        self._written_at = self._busy_since = 0.0

    def run(self) -> None:
        """Raises the database's error if it cannot be read or written."""
        Receipt.objects.exists()
        if (now := monotonic()) - self._written_at < STANDS_FOR:
            return
        # Another's write is no fault. If SQLite stays locked, we wait as any request would.
        is_hasty = not self._busy_since or now - self._busy_since < DATABASE_PATIENCE
        is_hasty &= connection.vendor == "sqlite"
        try:
            with _without_waiting() if is_hasty else nullcontext():
                _write()
        except OperationalError as error:
            if not (is_hasty and sqlite_says(error, "SQLITE_BUSY")):
                raise
            self._busy_since = self._busy_since or now
        else:
            self._written_at, self._busy_since = now, 0.0


def _write() -> None:
    """A receipt that no form has, since those are short-lived and never backed up."""
    Receipt.objects.bulk_create(
        [Receipt(key="health", reply=secrets.token_bytes(TRIAL_BYTES))],
        update_conflicts=True,
        unique_fields=["key"],
        update_fields=["reply"],
    )


@contextmanager
def _without_waiting() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA busy_timeout = 0")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {DATABASE_PATIENCE * 1000}")
