"""Starting Django for a command, with one clear line for whatever its operator can put right."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import DatabaseError, connections

from tutorial.startup import SETTINGS, prepare


def choose_settings(settings: str) -> None:
    os.environ.update(DJANGO_SETTINGS_MODULE=settings, CHAHARBARG_DEBUG="0")


def on_the_site(
    work: Callable[[], str | None], settings: str = SETTINGS, *, read_only: bool = False
) -> int:
    """Prints what `work` returns, and gives the command's exit status."""
    choose_settings(settings)
    try:
        if not read_only:
            prepare()
        django.setup()
        try:
            said = work()
        finally:
            connections.close_all()
    except (CommandError, ImproperlyConfigured, OSError) as error:
        return refuse(str(error))
    except DatabaseError as error:
        return refuse(f"Cannot use the database: {error}")
    if said:
        print(said)
    return 0


def warn(message: str) -> None:
    # The log may be on a disk that is full.
    with suppress(OSError):
        print(" ".join(message.split()), file=sys.stderr)


def refuse(message: str) -> int:
    warn(message)
    return 1
