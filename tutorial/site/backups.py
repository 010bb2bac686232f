"""A backup is a SQLite file, whichever database the site runs on.

Being a database, it can be migrated, so a backup from any release restores into a later one.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.apps import apps
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader

from game.serving.models import Receipt, Usage
from tutorial.learners.models import Learner
from tutorial.site.migrating import alone, is_a_full_disk, migrate
from tutorial.site.models import KeyInUse

FILE_ALIAS = "file"
SHORT_LIVED = (Usage, Receipt)
MADE_BY_MIGRATING = (ContentType, Permission)
NO_SITE = "There is no site here to back up; check CHAHARBARG_DATA or DATABASE_URL."
NOT_OURS = "That file is not a backup of this site."
BATCH = 2000
ROOM_FOR_AN_INDEX = 1 << 16


def stored_models() -> list[Any]:
    return [
        model
        for model in apps.get_models(include_auto_created=True)
        if model not in (*SHORT_LIVED, *MADE_BY_MIGRATING) and not model._meta.proxy
    ]


def back_up(destination: Path) -> None:
    """One consistent moment of the site, taken without holding up its writes."""
    if destination.exists():
        raise CommandError(f"{destination} exists already; name a new file.")
    if not destination.parent.is_dir():
        raise CommandError(f"There is no folder {destination.parent} to put the backup in.")
    try:
        with TemporaryDirectory(dir=destination.parent) as folder:
            draft = Path(folder, "draft")
            if connection.vendor == "sqlite":
                _copy_sqlite(Path(connection.settings_dict["NAME"]), draft)
            else:
                _copy_postgresql(draft)
            draft.chmod(0o600)
            draft.replace(destination)
    except OSError as error:
        raise CommandError(f"Cannot back up to {destination}: {error.strerror}.") from error
    except (sqlite3.Error, DatabaseError) as error:
        if not isinstance(cause := error.__cause__ or error, sqlite3.Error):
            raise
        if is_a_full_disk(error):
            raise CommandError(
                f"Cannot back up to {destination}: the disk is full or failing."
            ) from error
        raise CommandError(f"Cannot back up to {destination}: {cause}.") from error


def _copy_sqlite(database: Path, draft: Path) -> None:
    if not database.exists():
        raise CommandError(NO_SITE)
    # SQLite reads a database through an index that it makes beside it. Where there is none and
    # none can be made, no server has the database open, and its files can simply be copied.
    folder = database.parent
    is_writable = os.access(folder, os.W_OK) and shutil.disk_usage(folder).free > ROOM_FOR_AN_INDEX
    if not is_writable and not Path(f"{database}-shm").exists():
        for suffix in ("", "-wal"):
            if Path(f"{database}{suffix}").exists():
                shutil.copyfile(f"{database}{suffix}", f"{draft}{suffix}")
    else:
        with (
            closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as site,
            closing(sqlite3.connect(draft)) as copy,
        ):
            site.backup(copy)
    with _opened(draft) as file, file.cursor() as cursor:
        if Learner._meta.db_table not in file.introspection.table_names():
            raise CommandError(NO_SITE)
        cursor.execute("PRAGMA journal_mode=DELETE").fetchall()
        # A database that an earlier release last served still holds cookies and links.
        _migrate_the_file()
        for model in SHORT_LIVED:
            model._base_manager.using(FILE_ALIAS).delete()
        # Or what has been deleted could be read from its unused pages.
        cursor.execute("VACUUM")


def _copy_postgresql(draft: Path) -> None:
    if Learner._meta.db_table not in connection.introspection.table_names():
        raise CommandError(NO_SITE)
    known = MigrationLoader(connection)
    if known.applied_migrations.keys() != known.disk_migrations.keys():
        raise CommandError("Another release last served this database; back it up with that one.")
    with _opened(draft), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        _migrate_the_file()
        _copy_rows(DEFAULT_DB_ALIAS, FILE_ALIAS)


def restore(source: Path) -> None:
    """Into an empty site only, so that it can never destroy anything."""
    if not source.is_file():
        raise CommandError(f"There is no file {source} to restore from.")
    with alone(), TemporaryDirectory() as folder:
        migrate()
        if Learner.objects.exists():
            raise CommandError("This site already has learners; restore into an empty one.")
        _require_whole(source)
        with _opened(shutil.copyfile(source, Path(folder, "backup"))) as file:
            _require_ours(file)
            _migrate_the_file()
            KeyInUse.objects.all().delete()
            _copy_rows(FILE_ALIAS, DEFAULT_DB_ALIAS)
        if connection.vendor == "postgresql":
            # Or, until autovacuum comes round, it plans queries without knowing of these rows.
            with connection.cursor() as cursor:
                cursor.execute("ANALYZE")


def _require_whole(backup: Path) -> None:
    """SQLite itself reads the missing end of a page as zeros."""
    with backup.open("rb") as file:
        header = file.read(32)
    if not header.startswith(b"SQLite format 3"):
        raise CommandError(NOT_OURS)
    page_size, pages = int.from_bytes(header[16:18]), int.from_bytes(header[28:32])
    if len(header) < 32 or backup.stat().st_size < page_size * pages:
        raise CommandError("That backup is cut short; copy it again, or use another.")


def _require_ours(file: BaseDatabaseWrapper) -> None:
    try:
        with file.cursor() as cursor:
            is_sound = cursor.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    except DatabaseError:
        is_sound = False
    if not is_sound:
        raise CommandError("That backup is damaged; copy it again, or use another.")
    known = MigrationLoader(file)
    if ("learners", "0001_initial") not in known.applied_migrations:
        raise CommandError(NOT_OURS)
    if known.applied_migrations.keys() - known.disk_migrations.keys():
        raise CommandError("That backup was made by a later release; upgrade first.")


@contextmanager
def _opened(file: Path) -> Iterator[BaseDatabaseWrapper]:
    wanted: Any = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": file}}
    connections.settings[FILE_ALIAS] = connections.configure_settings(wanted)[DEFAULT_DB_ALIAS]
    try:
        yield connections[FILE_ALIAS]
    finally:
        connections[FILE_ALIAS].close()
        del connections[FILE_ALIAS], connections.settings[FILE_ALIAS]


def _migrate_the_file() -> None:
    call_command("migrate", database=FILE_ALIAS, interactive=False, verbosity=0)


def _copy_rows(source: str, target: str) -> None:
    models = stored_models()
    with transaction.atomic(using=target), connections[target].cursor() as cursor:
        for model in models:
            rows = model._base_manager.using(source).order_by("pk").iterator(BATCH)
            while batch := list(islice(rows, BATCH)):
                model._base_manager.using(target).bulk_create(batch)
        for statement in connections[target].ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
