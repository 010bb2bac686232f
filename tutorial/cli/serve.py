"""`chaharbarg serve`: prepare the data folder, then serve the site from it."""

import errno
import gc
import ipaddress
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.urls import reverse
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from tutorial.cli import upkeep
from tutorial.cli.site import choose_settings, on_the_site, refuse, warn
from tutorial.server.pools import DATABASE_CONNECTIONS
from tutorial.server.searchers import exit_with_parent
from tutorial.site.migrating import alone, is_a_full_disk, migrate, sqlite_file_is_up_to_date
from tutorial.startup import SETTINGS
from tutorial.staticfiles import collect_if_changed

#: For each worker. An idle or stalled connection costs little, and holds no thread.
MOST_CONNECTIONS = 8000
#: A stop waits for the requests in hand, and this long for one that has stalled.
SECONDS_TO_FINISH = 8
LEAST_PRIORITY = 19


def serve(host: str, port: int, workers: int = 1, settings: str = SETTINGS) -> int:
    try:
        address, port = _free_address(host, port)
    except CommandError as error:
        return refuse(str(error))
    os.environ.setdefault("CHAHARBARG_HOSTS", _own_names(host, address))
    os.environ["CHAHARBARG_SEARCHER"] = "tutorial.server.searchers.apart"
    choose_settings(settings)
    # In a process of its own, or every worker would inherit the memory that compressing takes.
    preparing = multiprocessing.Process(target=_prepare_and_exit, args=(settings, workers))
    preparing.start()
    preparing.join()
    if preparing.exitcode:
        return 1

    _allow_many_connections()
    server = Granian(
        "tutorial.asgi:application",
        address=address,
        port=port,
        interface=Interfaces.ASGI,
        websockets=False,
        # Granian cannot share a port between workers on Windows.
        workers=1 if sys.platform == "win32" else workers,
        respawn_failed_workers=True,
        backpressure=MOST_CONNECTIONS,
        log_level=LogLevels.error,
        workers_kill_timeout=SECONDS_TO_FINISH,
    )
    announcement = f"Chahar Barg is at http://{_in_url(host)}:{port}/ (Ctrl-C stops it)"

    def once_it_listens() -> None:
        _announce(address, port, announcement)
        if os.environ.get("CHAHARBARG_PHONE") != "0":
            multiprocessing.get_context("spawn").Process(target=_build, daemon=True).start()

    threading.Thread(target=once_it_listens, daemon=True).start()
    server.serve(target_loader=_load_in_worker)
    return 0


def _free_address(host: str, port: int) -> tuple[str, int]:
    """Granian would silently share a taken port, so the port is tried here first."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        with socket.create_server(address, family=family) as probe:
            bound = probe.getsockname()
            return bound[0], bound[1]
    except UnicodeError as error:
        raise CommandError(f"{host!r} is not a host name or address.") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is taken; choose another with --port.") from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}") from error


def _own_names(host: str, address: str) -> str:
    """On every interface and with no public address, the site cannot know its names."""
    if ipaddress.ip_address(address).is_unspecified and not os.environ.get("CHAHARBARG_URL"):
        return "*"
    return f"{_in_url(host)},{_in_url(address)}"


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _allow_many_connections() -> None:
    """A process is often allowed only 1,024 open files until it asks for more."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MOST_CONNECTIONS + 1000
        if 0 <= allowed < wanted:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (most if 0 <= most < wanted else wanted, most)
            )


def _prepare_and_exit(settings: str, workers: int) -> None:
    # `sys.exit` would count a warning that a full disk has not taken as a failure.
    os._exit(on_the_site(partial(_prepare_site, workers), settings))


def _prepare_site(workers: int) -> None:
    # It uses models, which need Django to be set up.
    from tutorial.site.secret_keys import note_the_key

    with alone():
        try:
            migrate()
            warnings = [note_the_key(), too_few_connections(workers)]
        except DatabaseError as error:
            if not (is_a_full_disk(error) and sqlite_file_is_up_to_date()):
                raise
            warnings = ["The disk is full or failing. The site will save again once it has room."]
        collect_if_changed()
    for warning in filter(None, warnings):
        warn(warning)


def too_few_connections(workers: int) -> str | None:
    if connection.vendor != "postgresql":
        return None
    with connection.cursor() as cursor:
        [most] = cursor.execute("SHOW max_connections").fetchone()
        [reserved] = cursor.execute("SHOW superuser_reserved_connections").fetchone()
    needed = workers * DATABASE_CONNECTIONS + int(reserved)
    if needed <= int(most):
        return None
    return (
        f"A worker keeps up to {DATABASE_CONNECTIONS} database connections, so under load some "
        f"requests will fail. Raise max_connections from {most} to {needed}, or use fewer workers."
    )


def _announce(address: str, port: int, announcement: str) -> None:
    """Waits for a worker to listen, so that the address works as soon as it is printed."""
    listening = ipaddress.ip_address(address)
    if listening.is_unspecified:
        address = "127.0.0.1" if listening.version == 4 else "::1"
    while True:
        time.sleep(0.05)
        with suppress(OSError), socket.create_connection((address, port), timeout=1):
            break
    print(announcement, flush=True)


def _build() -> None:
    """In a process that gives way to the site's, and takes its memory with it."""
    exit_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        os.nice(LEAST_PRIORITY)
    on_the_site(upkeep.build_for_phones)


def _load_in_worker(target: str) -> Callable[..., Any]:
    from tutorial.asgi import application

    # Or the first visitors would queue while every view is imported.
    reverse("home")
    # Or each full collection would stop every thread while it walks all that was imported.
    gc.collect()
    gc.freeze()
    # A request makes thousands of objects that die with it, and need not be looked at first.
    gc.set_threshold(20_000)
    exit_with_parent()
    return application
