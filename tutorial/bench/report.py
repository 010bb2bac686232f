import logging
import os
import platform
import secrets
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.db import connections

from tutorial.bench.figures import Figure
from tutorial.bench.process import SITE_VARIABLES, Server, running

SETTINGS = "tutorial.bench.settings"
ENVIRONMENT = {"CHAHARBARG_SECRET_KEY": secrets.token_hex(32)}
SERVE = f"from tutorial.cli.serve import serve; serve('127.0.0.1', 0, %d, {SETTINGS!r})"


def run(*, with_crowd: bool, dearest_only: bool = False, table_counts: Sequence[int] = ()) -> int:
    """Prints each figure, measured on a throwaway site. The status is 1 if a target is missed."""
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with _throwaway_site(workers=2 if table_counts else 1) as (data, server):
        for name in [name for name in os.environ if name.startswith(SITE_VARIABLES)]:
            del os.environ[name]
        os.environ.update(ENVIRONMENT, CHAHARBARG_DATA=data, DJANGO_SETTINGS_MODULE=SETTINGS)
        django.setup()
        logging.disable(logging.INFO)
        # These use models, which cannot be imported before Django is set up.
        from tutorial.bench import (
            circles,
            computing,
            crowd,
            dearest,
            evenings,
            regular,
            serving,
            tables,
        )

        if table_counts:
            missed = _print(tables.figures(server, table_counts))
        elif dearest_only:
            missed = _print(dearest.figures(server))
        else:
            missed = _print(chain(computing.figures(), serving.figures(server)))
            missed |= _print(chain(regular.figures(server), circles.figures(server)))
            missed |= _print(evenings.figures(server))
        if with_crowd:
            with _throwaway_site() as (_data, empty):
                missed |= _print(crowd.figures(server, empty))
        connections.close_all()
    return int(missed)


def _print(figures: Iterable[Figure]) -> bool:
    missed = False
    for figure in figures:
        print(figure, flush=True)
        missed |= not figure.is_met
    return missed


@contextmanager
def _throwaway_site(workers: int = 1) -> Iterator[tuple[str, Server]]:
    with (
        TemporaryDirectory() as data,
        Path(data, "log").open("w") as log,
        running(Path(data), [sys.executable, "-c", SERVE % workers], ENVIRONMENT, log) as server,
    ):
        yield data, server
