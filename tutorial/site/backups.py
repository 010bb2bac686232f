"""A backup is a SQLite file, whichever database the site runs on.

Being a database, it can be migrated, so a backup from any release restores into a later one.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.apps import apps
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader

from tutorial.learners.models import Learner

FILE_ALIAS = "file"
STORING_APPS = ("learners", "lessons", "exercises", "table", "referee", "sessions")
BATCH = 2000


def back_up(destination: Path) -> None:
    """One consistent moment of the site, taken without holding up its writes."""
    if destination.exists():
        raise CommandError(f"{destination} exists already; name a new file.")
    if Learner._meta.db_table not in connection.introspection.table_names():
        raise CommandError(
            "There is no site here to back up; check CHAHARBARG_DATA or DATABASE_URL."
        )
    with TemporaryDirectory(dir=destination.parent) as folder:
        draft = Path(folder, "draft")
        if connection.vendor == "sqlite":
            with closing(sqlite3.connect(draft)) as copy:
                connection.connection.backup(copy)
        else:
            with _migrated(draft), transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                _copy_rows(DEFAULT_DB_ALIAS, FILE_ALIAS)
        draft.chmod(0o600)
        draft.replace(destination)


def restore(source: Path) -> None:
    """Into an empty site only, so that it can never destroy anything."""
    call_command("migrate", interactive=False, verbosity=0)
    if Learner.objects.exists():
        raise CommandError("This site already has learners; restore into an empty one.")
    with TemporaryDirectory() as folder:
        working_copy = shutil.copyfile(source, Path(folder, "backup"))
        with _migrated(working_copy, must_be_ours=True):
            _copy_rows(FILE_ALIAS, DEFAULT_DB_ALIAS)


@contextmanager
def _migrated(file: Path, *, must_be_ours: bool = False) -> Iterator[None]:
    wanted: Any = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": file}}
    connections.settings[FILE_ALIAS] = connections.configure_settings(wanted)[DEFAULT_DB_ALIAS]
    try:
        known = MigrationLoader(connections[FILE_ALIAS])
        if must_be_ours and ("learners", "0001_initial") not in known.applied_migrations:
            raise CommandError("That file is not a backup of this site.")
        if known.applied_migrations.keys() - known.disk_migrations.keys():
            raise CommandError("That backup was made by a later release; upgrade first.")
        call_command("migrate", database=FILE_ALIAS, interactive=False, verbosity=0)
        yield
    finally:
        connections[FILE_ALIAS].close()
        del connections[FILE_ALIAS], connections.settings[FILE_ALIAS]


def _copy_rows(source: str, target: str) -> None:
    models: list[Any] = [m for app in STORING_APPS for m in apps.get_app_config(app).get_models()]
    with transaction.atomic(using=target), connections[target].cursor() as cursor:
        for model in models:
            rows = model.objects.using(source).order_by("pk").iterator(BATCH)
            while batch := list(islice(rows, BATCH)):
                model.objects.using(target).bulk_create(batch)
        for statement in connections[target].ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
