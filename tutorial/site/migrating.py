"""Bringing a site's database up to date, while other servers may be starting too."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from filelock import FileLock

#: Any number will do, as long as every release uses the same.
ADVISORY_LOCK = 11


@contextmanager
def alone() -> Iterator[None]:
    """Waits for others on this data folder or database. A killed process gives up both locks."""
    with FileLock(settings.DATA_DIR / "starting.lock"):
        try:
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
            yield
        finally:
            connection.close()


def migrate() -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            [encoding] = cursor.execute("SHOW server_encoding").fetchone()
        if encoding != "UTF8":
            raise CommandError(
                f"The database is in {encoding}, and Persian needs UTF-8; "
                "make one with `createdb --encoding=UTF8 --template=template0`."
            )
    call_command("migrate", interactive=False, verbosity=0)
