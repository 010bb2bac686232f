"""The settings that come from the environment; docs/running.md lists them."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

SQLITE_FILE = "chaharbarg.sqlite3"
#: Each waiting search holds a connection, so a worker needs a few more than may wait.
POOL_SIZE = 20


def public_url() -> str:
    url = os.environ.get("CHAHARBARG_URL", "").rstrip("/").lower()
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.path):
        raise ImproperlyConfigured(
            "CHAHARBARG_URL must look like https://example.org, with no path."
        )
    return url


def proxies() -> int:
    count = os.environ.get("CHAHARBARG_PROXIES") or ("1" if public_url() else "0")
    if not count.isdecimal():
        raise ImproperlyConfigured("CHAHARBARG_PROXIES must be a whole number.")
    return int(count)


def allowed_hosts() -> list[str]:
    named = os.environ.get("CHAHARBARG_HOSTS", "").replace(",", " ").split()
    public = urlsplit(public_url()).hostname
    return ["localhost", "127.0.0.1", "[::1]", *named, *([public] if public else [])]


def database(data_dir: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": data_dir / SQLITE_FILE,
            "CONN_MAX_AGE": None,
            # Without WAL and IMMEDIATE, concurrent writes fail at once instead of queueing.
            # Each of a worker's threads has a page cache of its own, so it is kept small.
            "OPTIONS": {
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA cache_size=-256",
                "transaction_mode": "IMMEDIATE",
                "timeout": 15,
            },
        }
    try:
        if not url.startswith(("postgres://", "postgresql://")):
            raise ValueError(url)
        parsed: dict[str, Any] = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        # The address holds a password, so it stays out of the message and the traceback.
        wanted = "DATABASE_URL must look like postgres://user:password@host/name."
        raise ImproperlyConfigured(wanted) from None
    if find_spec("psycopg_pool") is None:
        raise ImproperlyConfigured(
            "PostgreSQL needs the `postgres` extra: uv sync --extra postgres"
        )
    pool = {"min_size": 1, "max_size": POOL_SIZE, "timeout": 5, "reconnect_timeout": 3}
    return parsed | {"OPTIONS": {"pool": pool, "connect_timeout": 5, **parsed.get("OPTIONS", {})}}
