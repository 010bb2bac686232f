"""Bringing a site's database up to date, while other servers may be starting too."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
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


def sqlite_says(error: Exception, *names: str) -> bool:
    """Whether SQLite raised it, under one of these names or a subtype of one."""
    cause = error.__cause__ or error
    return isinstance(cause, sqlite3.Error) and cause.sqlite_errorname.startswith(names)


def is_a_full_disk(error: Exception) -> bool:
    return sqlite_says(error, "SQLITE_FULL", "SQLITE_IOERR")


def sqlite_file_is_up_to_date() -> bool:
    """Asked of the file alone, since opening it in the usual way takes room on the disk."""
    address = f"{Path(connection.settings_dict['NAME']).as_uri()}?immutable=1"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as file:
        applied = set(file.execute("SELECT app, name FROM django_migrations"))
        return applied.issuperset(MigrationLoader(None).graph.leaf_nodes())
    return False
