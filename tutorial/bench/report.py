import os
import platform
import sys
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.db import connections

from tutorial.bench.process import running

SETTINGS = "tutorial.bench.settings"
SERVE = f"from tutorial.cli.serve import serve; serve('127.0.0.1', 0, settings={SETTINGS!r})"


def run() -> int:
    """Prints each figure, measured on a throwaway site. The status is 1 if a target is missed."""
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with (
        TemporaryDirectory() as data,
        Path(data, "log").open("w") as log,
        running(Path(data), [sys.executable, "-c", SERVE], log=log) as server,
    ):
        for name in [name for name in os.environ if name.startswith(("CHAHARBARG_", "DATABASE_"))]:
            del os.environ[name]
        os.environ.update(CHAHARBARG_DATA=data, DJANGO_SETTINGS_MODULE=SETTINGS)
        django.setup()
        # These use models, which cannot be imported before Django is set up.
        from tutorial.bench import computing, serving

        missed = False
        for figure in chain(computing.figures(), serving.figures(server)):
            print(figure, flush=True)
            missed |= not figure.is_met
        connections.close_all()
    return int(missed)
