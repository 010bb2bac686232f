"""What the service worker calls. It passes values as JSON, and bodies as bytes.

`prepare` runs once, when a release is installed, and Python's memory is then saved. Every later
start begins from that memory, so whatever `prepare` has imported or worked out costs nothing.
"""

import gc
import json
import random
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from io import BytesIO
from math import inf
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit
from uuid import UUID

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.http.response import HttpResponseBase
from django.template.loader import render_to_string
from django.utils import translation

from game.serving import batches
from game.serving.addresses import context_for
from game.serving.data_files import Data
from game.serving.lanes import resolved
from tutorial.learners.middleware import GUEST_COOKIE
from tutorial.phone import middleware, routes, searching, syncing
from tutorial.phone.models import Copy
from tutorial.phone.warming import warm_up

_ID = re.compile("[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class Host:
    def __init__(self) -> None:
        self._site = WSGIHandler()
        self._follows_a_form = False
        self._asker: tuple[str, bool] | None = None
        self._empty_database, self._schema = b"", 0

    def prepare(self, origin: str) -> Iterator[None]:
        """In short steps, since a browser ends a worker that keeps it waiting."""
        # Nobody else is waiting to write.
        batches.TURN = inf
        migrations = MigrationLoader(None).graph.leaf_nodes()
        self._schema = zlib.crc32(repr(migrations).encode()) >> 1
        for app, _latest in migrations:
            call_command("migrate", app, verbosity=0, skip_checks=True)
            yield
        self._bring_up_to_date()
        self._empty_database = _database().read_bytes()
        Copy.objects.create(pk=1, is_behind=False)
        yield from warm_up(origin, self.answer)
        connection.close()
        _database().unlink()
        gc.collect()
        gc.freeze()
        gc.set_threshold(20_000)

    def spent_files(self) -> list[str]:
        """Sources that have been imported, but for those that Django finds by listing folders."""
        files = (str(getattr(module, "__file__", "")) for module in list(sys.modules.values()))
        return [each for each in files if each.endswith(".py") and "/migrations/" not in each]

    def start(self, release: str) -> None:
        """The database's file is in place by now, and is empty if the phone has none."""
        random.seed()
        if not _database().stat().st_size:
            _database().write_bytes(self._empty_database)
        self._bring_up_to_date()
        syncing.note_the_release(release)

    def _bring_up_to_date(self) -> None:
        with connection.cursor() as cursor:
            if cursor.execute("PRAGMA user_version").fetchone() != (self._schema,):
                syncing.stop_watching()
                call_command("migrate", verbosity=0, skip_checks=True)
                syncing.watch_changes()
                cursor.execute(f"PRAGMA user_version = {self._schema}")

    def answer(self, asked: Data, body: bytes = b"") -> tuple[Data, bytes]:
        copy = Copy.here()
        request = WSGIRequest(_environ(asked, body))
        request.COOKIES = copy.cookies | {GUEST_COOKIE: syncing.GUEST}
        request.META[middleware.COPY] = copy
        request.META[middleware.STEPS_TAKEN] = asked.get("steps", [])
        request.META[middleware.FOLLOWS_A_FORM] = self._follows_a_form
        searching.begin_a_request(tries=len(request.META[middleware.STEPS_TAKEN]))
        response: Any = self._site.get_response(request)
        if step := response.get(middleware.NEXT_STEP):
            if step in (middleware.Step.ASK, middleware.Step.TRY) and asked.get("isPage"):
                self._follows_a_form = False
            return {"step": step}, b""
        _keep_cookies(copy, response)
        return {"status": response.status_code, "headers": dict(response.headers)}, response.content

    def hear(self, address: str, was_redirected: bool) -> None:
        """The server has answered a form. A page that it leads to may have the server's message."""
        self._follows_a_form = was_redirected
        match = resolved(urlsplit(address).path) if was_redirected else None
        name = match.view_name if match else None
        if name in routes.LEAVING:
            syncing.clear()
        elif name in routes.ENTERING:
            Copy.objects.update(is_behind=True, is_locked=bool(syncing.own_learner().name))
        syncing.look_soon()

    def next_message(self, open_addresses: list[str], looks: bool) -> str | None:
        if looks:
            syncing.look_soon()
        self._asker = _asker()
        return syncing.next_message(list(map(UUID, _ID.findall(" ".join(open_addresses)))))

    def take_reply(self, reply: Data) -> bool:
        """A reply that was on its way at a sign-in or a sign-out is about the last learner."""
        return self._asker != _asker() or syncing.take_reply(reply)

    def status(self) -> Data:
        copy = Copy.here()
        return {"hasUnsent": copy.has_unsent, "isBehind": copy.is_behind}

    def starting_pages(self) -> dict[str, str]:
        """What is shown while Python starts, by language."""
        pages: dict[str, str] = {}
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                pages[language] = render_to_string("phone/starting.html", context_for("", "/"))
        return pages

    def call(self, name: str, arguments: str, body: Any = None) -> tuple[str, bytes]:
        method: Callable[..., Any] = getattr(self, name)
        if body is None:
            return json.dumps(method(*json.loads(arguments))), b""
        result, content = method(*json.loads(arguments), body.to_bytes())
        return json.dumps(result), content


def _asker() -> tuple[str, bool]:
    copy = Copy.here()
    return copy.secret, copy.is_locked


def _database() -> Path:
    return Path(connection.settings_dict["NAME"])


def _environ(asked: Data, body: bytes) -> dict[str, Any]:
    origin, address = urlsplit(asked["origin"]), urlsplit(asked["address"])
    headers = {name.upper().replace("-", "_"): value for name, value in asked["headers"].items()}
    return {f"HTTP_{name}": value for name, value in headers.items()} | {
        "REQUEST_METHOD": asked["method"],
        "PATH_INFO": unquote(address.path, "latin-1"),
        "QUERY_STRING": address.query,
        "CONTENT_TYPE": headers.get("CONTENT_TYPE", ""),
        "CONTENT_LENGTH": str(len(body)),
        "HTTP_HOST": origin.netloc,
        "wsgi.url_scheme": origin.scheme,
        "wsgi.input": BytesIO(body),
    }


def _keep_cookies(copy: Copy, response: HttpResponseBase) -> None:
    sent = {name: each.value for name, each in response.cookies.items() if name != GUEST_COOKIE}
    cookies = {name: value for name, value in (copy.cookies | sent).items() if value}
    if cookies != copy.cookies:
        Copy.objects.filter(secret=copy.secret).update(cookies=cookies)
