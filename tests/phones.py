"""A phone's copy in this process: its own database, and the service worker's part played here."""

import json
import sqlite3
from contextlib import contextmanager
from functools import cache
from urllib.parse import urlencode

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.utils import ConnectionHandler
from django.http import HttpResponse
from django.test import override_settings

from tests.conftest import new_visitor
from tutorial.phone import settings as phones_settings
from tutorial.phone import syncing
from tutorial.phone.host import Host
from tutorial.phone.models import Copy

ORIGIN = "http://testserver"
OWN_SETTINGS = {
    name: getattr(phones_settings, name)
    for name in ("IS_ON_A_PHONE", "SECRET_KEY", "MIDDLEWARE", "SEARCHER")
}


def _new_database():
    in_memory = {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}
    database = ConnectionHandler({DEFAULT_DB_ALIAS: in_memory})[DEFAULT_DB_ALIAS]
    database.ensure_connection()
    return database


@contextmanager
def _using(database):
    servers, connections[DEFAULT_DB_ALIAS] = connections[DEFAULT_DB_ALIAS], database
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = servers


@cache
def _empty_database():
    with _using(database := _new_database()):
        with database.schema_editor() as editor:
            for model in apps.get_models():
                if not model._meta.proxy:
                    editor.create_model(model)
        syncing.watch_changes()
    database.connection.backup(empty := sqlite3.connect(":memory:"))
    return empty


class Phone:
    """It takes requests as Django's test client does. `browser` holds the browser's cookies."""

    def __init__(self, browser=None):
        self.browser, self.is_online, self.open_pages = browser or new_visitor(), True, []
        self.database, self.waits = _new_database(), 0
        _empty_database().backup(self.database.connection)
        with self.inside():
            self.host = Host()
        assert self.sync()

    @contextmanager
    def inside(self):
        """Models then mean the phone's rows."""
        with _using(self.database), override_settings(**OWN_SETTINGS):
            yield

    def call(self, name, *arguments):
        with self.inside():
            return getattr(self.host, name)(*arguments)

    @property
    def has_unsent(self):
        with self.inside():
            return Copy.here().has_unsent

    def message(self, looks=False):
        return self.call("next_message", self.open_pages, looks)

    def deliver(self, message):
        response = self.browser.post("/phone/sync/?language=en", message, "application/json")
        assert response.status_code == 200, response.content
        return json.loads(response.content)

    def sync(self):
        """Says whether it has nothing more to say."""
        if not self.is_online:
            return False
        for number in range(100):
            if not (message := self.message(looks=number == 0)):
                return True
            if not self.call("take_reply", self.deliver(message)):
                return False
        raise AssertionError("the sync never ends")

    def get(self, address, headers=None):
        return self._ask("GET", address, {}, headers or {})

    def post(self, address, form=None, headers=None):
        return self._ask("POST", address, form or {}, headers or {})

    def _ask(self, method, address, form, headers):
        sent = {"Referer": f"{ORIGIN}/", "Content-Type": "application/x-www-form-urlencoded"}
        asked = {"method": method, "origin": ORIGIN, "address": address, "steps": []}
        asked |= {"headers": sent | headers, "isPage": "HX-Request" not in headers}
        while True:
            reply, content = self.call("answer", asked, urlencode(form, doseq=True).encode())
            if (step := reply.get("step")) is None:
                response = HttpResponse(content, status=reply["status"], headers=reply["headers"])
                response.url, response.is_the_phones = response.get("Location"), True
                return response
            asked["steps"].append(step)
            if step == "fail":
                raise ConnectionError
            if step == "sync":
                self.sync()
            elif step == "wait":
                self.waits += 1
            elif self.is_online:
                send = self.browser.post if method == "POST" else self.browser.get
                response = send(address, form or None, headers=headers)
                response.is_the_phones = False
                if method == "POST":
                    self.call("hear", address, response.status_code == 302)
                return response
