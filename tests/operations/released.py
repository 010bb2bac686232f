"""Putting a database that a release wrote where a site finds it."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.operations.live import LiveClient

STORED = Path(__file__).parent.parent / "stored"
#: Or the stored sessions would end a year after they were made.
PROLONG = "UPDATE django_session SET expire_date = '2999-01-01 00:00:00'"


def copy_of(name, file):
    shutil.copyfile(STORED / f"{name}.sqlite3", file)
    with closing(sqlite3.connect(file)) as database, database:
        # As most builds of SQLite have it, so that the row's old copy stays in the file.
        database.execute("PRAGMA secure_delete=OFF")
        database.execute(PROLONG)
    return file


def put_in_place(name, site):
    if url := site.environment.get("DATABASE_URL"):
        import psycopg

        with psycopg.connect(url) as database:
            database.execute((STORED / f"{name}.postgresql.sql").read_text(encoding="utf-8"))
            database.execute(PROLONG)
    else:
        copy_of(name, site.data / "chaharbarg.sqlite3")


def browser_of(server, person):
    browser = LiveClient(server.url)
    browser.cookies.clear()
    cookies = "; ".join(map("=".join, person["cookies"].items()))
    headers = {"Cookie": cookies, "X-CSRFToken": person["cookies"]["csrftoken"]}
    return lambda path, form=None: browser.ask(path, form, headers)
