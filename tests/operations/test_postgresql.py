import os
import select
import socket
import socketserver
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit
from uuid import uuid4

import pytest

from tests.operations.live import LiveClient, postgres
from tests.operations.released import STORED
from tutorial.cli.serve import too_few_connections
from tutorial.server.pools import DATABASE_CONNECTIONS

if not os.environ.get("DATABASE_URL"):
    pytest.skip("DATABASE_URL names no PostgreSQL", allow_module_level=True)


class Relay(socketserver.BaseRequestHandler):
    """Stands before the database, and passes nothing on while it is frozen."""

    def handle(self):
        with suppress(OSError), socket.create_connection(self.server.database) as database:
            other = {self.request: database, database: self.request}
            while sent := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                self.server.thawed.wait()
                other[ready].sendall(sent)


def test_a_frozen_or_restarted_database_costs_only_the_requests_made_meanwhile(site):
    url = urlsplit(site.environment["DATABASE_URL"])
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads, relay.thawed = True, threading.Event()
        relay.database = (url.hostname, url.port or 5432)
        relay.thawed.set()
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        place = f"{url.netloc.rpartition('@')[0]}@127.0.0.1:{relay.server_address[1]}"
        site.environment["DATABASE_URL"] = url._replace(netloc=place).geturl()
        with site.serve() as server, ThreadPoolExecutor(6) as pool:
            learner = LiveClient(server.url)

            def statuses():
                return {each[0] for each in pool.map(learner.ask, ["/health/", *["/play/"] * 5])}

            assert statuses() == {200}
            relay.thawed.clear()
            assert statuses() == {503}
            relay.thawed.set()
            assert statuses() == {200}
            ours = f"pg_stat_activity WHERE datname = '{url.path[1:]}'"
            postgres(f"SELECT pg_terminate_backend(pid) FROM {ours}")
            assert statuses() == {200}
        relay.shutdown()


def test_two_servers_can_start_together_on_an_empty_database(site, new_site):
    other = new_site(on_postgres=False)
    other.environment = site.environment
    with ExitStack() as running, ThreadPoolExecutor(2) as pool:
        servers = list(pool.map(running.enter_context, [site.serve(), other.serve()]))
        assert [LiveClient(each.url).ask("/health/")[0] for each in servers] == [200, 200]


def test_a_database_that_is_not_utf8_gets_one_line(site):
    name = urlsplit(site.environment["DATABASE_URL"]).path[1:]
    postgres(f"DROP DATABASE {name}")
    postgres(f"CREATE DATABASE {name} ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0")
    [said] = site.command("serve", "--port", "0").stderr.splitlines()
    assert "LATIN1" in said


def test_a_restored_database_knows_how_many_rows_it_holds(site):
    import psycopg

    assert site.command("restore", STORED / "site-1.sqlite3").returncode == 0
    with psycopg.connect(site.environment["DATABASE_URL"]) as database:
        [players] = database.execute("SELECT count(*) FROM table_player").fetchone()
        estimate = "SELECT reltuples FROM pg_class WHERE relname = 'table_player'"
        assert database.execute(estimate).fetchone()[0] == players > 0


def test_a_busy_worker_keeps_as_many_connections_as_is_said(site):
    import psycopg

    with site.serve() as server, ThreadPoolExecutor(24) as pool:
        learner, by_script = LiveClient(server.url), {"Idempotency-Key": "a"}
        game = learner.new_game()
        paths = ["/health/", "/play/", game, f"{game}review/", f"/live/{uuid4()}/", "/lessons/sur/"]
        for path in paths:
            list(pool.map(learner.ask, [path] * 60))
        list(pool.map(lambda _: learner.ask("/lessons/sur/", {}, by_script), range(60)))
        with psycopg.connect(site.environment["DATABASE_URL"]) as database:
            ours = "pg_stat_activity WHERE datname = current_database()"
            ours += " AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
            [kept] = database.execute(f"SELECT count(*) FROM {ours}").fetchone()
    assert kept == DATABASE_CONNECTIONS


def test_more_workers_than_the_database_has_room_for_are_noticed(db):
    assert too_few_connections(workers=1) is None
    assert "Raise max_connections" in too_few_connections(workers=1000)
