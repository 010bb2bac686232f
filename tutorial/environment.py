"""The settings that come from the environment; docs/running.md lists them."""

import os
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
import idna
from django.core.exceptions import ImproperlyConfigured

SQLITE_FILE = "chaharbarg.sqlite3"
#: The seconds for which a request waits for the database, before it is answered with a 503.
DATABASE_PATIENCE = 4
_DEFAULT_PORTS = {"http": 80, "https": 443}


def public_url() -> str:
    """As a browser spells it in `Origin`."""
    if not (url := _variable("CHAHARBARG_URL")):
        return ""
    try:
        parts = urlsplit(url)
    except ValueError:
        raise _bad_url("its host name cannot be read") from None
    if parts.scheme not in _DEFAULT_PORTS or not parts.hostname:
        raise _bad_url("it needs http:// or https:// and a host name")
    extras = {
        "a path": parts.path.strip("/"),
        "a query": "?" in url,
        "a fragment": "#" in url,
        "a user name": "@" in parts.netloc,
    }
    if extra := next((name for name, is_there in extras.items() if is_there), None):
        raise _bad_url(f"it has {extra}")
    return f"{parts.scheme}://{_host(parts.hostname, 'CHAHARBARG_URL')}{_port(parts)}"


def _port(parts: SplitResult) -> str:
    with suppress(ValueError):
        if parts.port != 0:
            return "" if parts.port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
    raise _bad_url("its port is not a number from 1 to 65535")


def _bad_url(cause: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"CHAHARBARG_URL must look like https://example.org, but {cause}.")


def _host(name: str, variable: str) -> str:
    """As a browser spells it in `Host`."""
    if name.isascii() and " " not in name:
        return f"[{name}]" if ":" in name and "[" not in name else name
    try:
        return idna.encode(name, uts46=True).decode()
    except idna.IDNAError:
        raise ImproperlyConfigured(f"{variable} has a host name that no domain can have.") from None


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def proxies() -> int:
    count = _variable("CHAHARBARG_PROXIES") or ("1" if public_url() else "0")
    if not count.isdecimal():
        raise ImproperlyConfigured("CHAHARBARG_PROXIES must be a whole number.")
    return int(count)


def allowed_hosts() -> list[str]:
    named = _variable("CHAHARBARG_HOSTS").replace(",", " ").replace("،", " ").split()
    if public := urlsplit(public_url()).hostname:
        named.append(public)
    return ["localhost", "127.0.0.1", "[::1]", *(_host(name, "CHAHARBARG_HOSTS") for name in named)]


def database(data_dir: Path) -> dict[str, Any]:
    """Each of a worker's threads keeps its connection."""
    url = _variable("DATABASE_URL")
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
                "timeout": DATABASE_PATIENCE,
            },
        }
    try:
        if not url.startswith(("postgres://", "postgresql://")):
            raise ValueError(url)
        parsed: dict[str, Any] = dict(
            dj_database_url.parse(
                url, "tutorial.postgresql", conn_max_age=None, conn_health_checks=True
            )
        )
    except ValueError:
        # The address holds a password, so it stays out of the message and the traceback.
        wanted = "DATABASE_URL must look like postgres://user:password@host/name."
        raise ImproperlyConfigured(wanted) from None
    if find_spec("psycopg") is None:
        raise ImproperlyConfigured(
            "PostgreSQL needs the `postgres` extra: uv sync --extra postgres"
        )
    # The timeout is for each address, and a host name often has two.
    return parsed | {"OPTIONS": {"connect_timeout": 2, **parsed.get("OPTIONS", {})}}
