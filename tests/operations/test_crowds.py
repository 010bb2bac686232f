"""Stalled uploads, too much work and a stop in the middle of it."""

import asyncio
import signal
import socket
import sqlite3
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection, HTTPResponse, IncompleteRead
from random import Random
from urllib.parse import urlsplit

import pytest

from game.rules import Round
from game.serving.middleware import SIGNATURE
from tests.operations.live import LiveClient
from tutorial.bench.process import running
from tutorial.learners.views.data import CHUNK_BYTES
from tutorial.server import pools


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture(scope="module")
def server(data):
    with running(data, log=subprocess.DEVNULL) as server:
        yield server


def ask(server, path, method="GET", body=None, **headers):
    with closing(HTTPConnection(urlsplit(server.url).netloc, timeout=30)) as connection:
        connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        response = connection.getresponse()
        assert response.headers[SIGNATURE[0]] == SIGNATURE[1]
        return response.status, response.headers, response.read().decode()


def begin_post(server, size):
    connection = socket.create_connection(("127.0.0.1", urlsplit(server.url).port), timeout=30)
    head = f"POST /en/play/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: {size}\r\n\r\n"
    connection.sendall(f"{head}players=".encode())
    return connection


def test_stalled_posts_freeze_nothing(server):
    """As many as this process may open; the usual limit is 1,024 files."""
    with ExitStack() as stalled:
        for _ in range(900):
            stalled.enter_context(begin_post(server, 100))
        learner = LiveClient(server.url)
        assert learner.ask("/lessons/sur/")[0] == 200
        assert learner.ask(*learner.next_move())[0] == 200


@pytest.mark.parametrize("body", [b"x" * 20_000_000, [b"x" * 50_000] * 5], ids=["sized", "chunked"])
def test_a_body_that_is_too_large_gets_our_page(server, body):
    status, _, page = ask(server, "/en/play/", "POST", body)
    assert (status, "far larger" in page) == (413, True)


def test_a_huge_body_is_refused_without_waiting_for_it(server):
    with begin_post(server, 10**12) as connection:
        response = HTTPResponse(connection)
        response.begin()
        assert response.status == 413


def test_static_files_are_signed_too(server):
    assert ask(server, "/static/img/icon.svg")[1]["X-Content-Type-Options"] == "nosniff"


def test_when_every_thread_is_taken_lessons_answer_and_the_rest_are_asked_to_wait(server, data):
    learner = LiveClient(server.url)
    database = sqlite3.connect(data / "chaharbarg.sqlite3")
    with ThreadPoolExecutor(8) as pool, closing(database):
        database.execute("BEGIN IMMEDIATE")
        writes = [pool.submit(learner.ask, "/en/exercises/test/", {"a": "b"}) for _ in range(6)]
        status, page, _ = next(as_completed(writes)).result()
        assert (status, "crowded" in page, 'name="a" value="b"' in page) == (503, True, True)
        assert [ask(server, path)[0] for path in ("/lessons/sur/", "/health/")] == [200, 200]
        page, notice = pool.map(
            lambda asked: ask(server, asked[0], HX_Request=asked[1]),
            [("/en/play/", ""), ("/play/", "true")],
        )
    assert (page[0], page[1]["Retry-After"], page[1]["Refresh"]) == (503, "3", "3")
    assert "The site is crowded" in page[2]
    assert "Set-Cookie" not in page[1]
    assert (notice[0], notice[1]["HX-Retarget"], notice[1]["Refresh"]) == (503, "#notice", None)
    assert "سایت شلوغ است" in notice[2]
    assert ask(server, "/play/")[0] == 200


def test_a_lane_that_is_behind_turns_newcomers_away_and_drops_what_waited_too_long(monkeypatch):
    monkeypatch.setattr(pools, "BEHIND_AFTER", 0)
    monkeypatch.setattr(pools, "LONGEST_WAIT", 0.2)
    lane, begun, release, done = pools.Pool(1), threading.Event(), threading.Event(), []

    async def crowd():
        first = asyncio.create_task(lane.run(lambda: begun.set() or release.wait(30)))
        await asyncio.to_thread(begun.wait)
        queued = asyncio.create_task(lane.run(lambda: done.append("queued")))
        await asyncio.sleep(0.01)
        with pytest.raises(pools.PoolFull):
            await lane.run(lambda: done.append("newcomer"))
        assert not queued.done()
        with pytest.raises(pools.PoolFull):
            await queued
        release.set()
        assert await first
        await lane.run(lambda: done.append("later"))

    asyncio.run(crowd())
    assert done == ["later"]


def test_a_stop_finishes_the_moves_that_were_begun(tmp_path):
    with running(tmp_path, log=subprocess.DEVNULL) as server, ThreadPoolExecutor(4) as pool:
        moves = [(each, each.next_move()) for each in (LiveClient(server.url) for _ in range(4))]
        with closing(sqlite3.connect(tmp_path / "chaharbarg.sqlite3")) as database:
            database.execute("BEGIN IMMEDIATE")
            sent = [
                pool.submit(learner.ask, *move, {"HX-Request": "true"}) for learner, move in moves
            ]
            time.sleep(1)
            server.process.send_signal(signal.SIGTERM)
            time.sleep(0.5)
        assert [each.result()[0] for each in sent] == [200] * 4
        assert server.process.wait(30) == 0


@pytest.mark.parametrize("browsers_leave", [False, True])
def test_a_stop_in_an_overload_is_clean(tmp_path, browsers_leave):
    with (
        (tmp_path / "log").open("w") as log,
        running(tmp_path, log=log) as server,
        ExitStack() as stack,
    ):
        crowd = [HTTPConnection(urlsplit(server.url).netloc, timeout=30) for _ in range(400)]
        for seed, connection in enumerate(crowd):
            stack.callback(connection.close)
            connection.request("GET", f"/analysis/{Round.shuffled(Random(seed)).view(0)}/")
        assert crowd.pop(0).getresponse().status == 200
        if browsers_leave:
            stack.close()
        server.process.send_signal(signal.SIGTERM)
        if not browsers_leave:
            assert {each.getresponse().status for each in crowd} == {200, 503}
        assert (server.process.wait(30), server.process.stdout.read()) == (0, "")
    logged = (tmp_path / "log").read_text()
    assert "Traceback" not in logged
    # The page that turns people away is made once, however many come before it is ready.
    assert logged.count("failed") <= 1


def test_a_download_that_breaks_off_does_not_arrive_as_if_whole(server, data):
    learner = LiveClient(server.url)
    learner.new_game()

    @contextmanager
    def last_table_out_of_reach():
        with closing(sqlite3.connect(data / "chaharbarg.sqlite3", isolation_level=None)) as file:
            file.execute("ALTER TABLE referee_scoresheet RENAME TO out_of_reach")
            yield
            file.execute("ALTER TABLE out_of_reach RENAME TO referee_scoresheet")

    with last_table_out_of_reach():
        assert learner.ask("/account/data/")[0] == 503
    while len(learner.ask("/account/data/")[1]) < CHUNK_BYTES + 1000:
        learner.ask(learner.new_question(), {"answer": "5"})
    with last_table_out_of_reach(), pytest.raises((IncompleteRead, ConnectionError)):
        learner.data()
    assert len(learner.data()["games"]) == 1
