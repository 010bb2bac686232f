"""`chaharbarg serve`: prepare the data folder, then serve the site from it."""

import errno
import ipaddress
import multiprocessing
import os
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.management import CommandError, call_command
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from tutorial.cli.site import SETTINGS, choose_settings, on_the_site, refuse

THREADS = 32


def serve(host: str, port: int, workers: int = 1, settings: str = SETTINGS) -> int:
    try:
        address, port = _free_address(host, port)
    except CommandError as error:
        return refuse(str(error))
    os.environ.setdefault("CHAHARBARG_HOSTS", _own_names(host, address))
    choose_settings(settings)
    # In a process of its own, or every worker would inherit the memory that compressing takes.
    preparing = multiprocessing.Process(target=_prepare_and_exit, args=(settings,))
    preparing.start()
    preparing.join()
    if preparing.exitcode:
        return 1

    server = Granian(
        "tutorial.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        # Granian cannot share a port between workers on Windows.
        workers=1 if sys.platform == "win32" else workers,
        respawn_failed_workers=True,
        blocking_threads=THREADS,
        log_level=LogLevels.error,
        # Without it, Ctrl-C can wait for ever on an idle keep-alive connection.
        workers_kill_timeout=2,
    )
    announcement = f"Chahar Barg is at http://{_in_url(host)}:{port}/ (Ctrl-C stops it)"
    threading.Thread(target=_announce, args=(address, port, announcement), daemon=True).start()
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


def _prepare_and_exit(settings: str) -> None:
    sys.exit(on_the_site(_prepare_site, settings))


def _prepare_site() -> None:
    call_command("migrate", interactive=False, verbosity=0)
    call_command("collectstatic", interactive=False, verbosity=0)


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


def _load_in_worker(target: str) -> Callable[..., Any]:
    from tutorial.wsgi import application

    # A thinking bot then yields to a page request within a millisecond.
    sys.setswitchinterval(0.001)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    return application


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
