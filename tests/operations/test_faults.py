"""Nothing acknowledged is lost, and nothing counts twice."""

import os
import resource
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from http.client import HTTPException
from pathlib import Path
from random import Random

import psutil
import pytest

from game.rules import Cards, Move
from tests.lessons import quiz_forms
from tests.operations.live import LiveClient, assert_serves_the_site, eventually, postgres
from tests.operations.released import STORED
from tutorial.bench.process import SERVE, running


def test_the_same_request_sent_20_times_at_once_counts_once(site):
    with site.serve(workers=2) as server, ThreadPoolExecutor(20) as pool:
        learner = LiveClient(server.url)

        def send(path, form):
            """Again while the site is busy, as the page does."""
            for _try in range(20):
                if (status := learner.ask(path, form)[0]) != 503:
                    break
                time.sleep(0.5)
            return status

        def at_once(path, form):
            return set(pool.map(send, [path] * 20, [form] * 20))

        # The first of these also races to make the guest.
        assert at_once(learner.new_question(), {"answer": "5"}) == {200}
        assert at_once(*learner.next_move()) == {200}
        for form in quiz_forms("the-game"):
            assert at_once("/lessons/the-game/quiz/", form) == {200}
        data = learner.data()
    assert [len(data[name]) for name in ("attempts", "games", "lessons")] == [1, 1, 1]
    assert len(data["games"][0]["moves"]) == 2
    assert data["score"] == data["attempts"][0]["points"]


def test_two_servers_on_one_database_take_alternate_moves(site, new_site):
    other = site
    if "DATABASE_URL" in site.environment:
        other = new_site(on_postgres=False)
        other.environment = site.environment
    with site.serve() as first, other.serve() as second:
        learner = LiveClient(first.url)
        for turn in range(24):
            learner.url = (first, second)[turn % 2].url
            assert learner.ask(*learner.next_move())[0] == 200
        assert [len(game["moves"]) for game in learner.data()["games"]] == [48]


def test_a_killed_server_loses_nothing_that_it_acknowledged(site):
    """KILLS sets how many times; docs/figures.md has a run of 50."""
    rng, learner, moves, answers = Random(0), None, [], []

    def keep_playing():
        with suppress(OSError, HTTPException):
            while True:
                path, form = learner.next_move()
                assert learner.ask(path, form)[0] == 200
                moves.append((path.split("/")[2], form))

    def keep_answering():
        with suppress(OSError, HTTPException):
            while True:
                link = learner.new_question()
                assert learner.ask(link, {"answer": "5"})[0] == 200
                answers.append(link)

    for _ in range(int(os.environ.get("KILLS", 2))):
        with site.serve() as server, ThreadPoolExecutor(2) as pool:
            learner = learner or LiveClient(server.url)
            learner.url, before = server.url, (len(moves), len(answers))
            busy = [pool.submit(keep_playing), pool.submit(keep_answering)]
            assert eventually(lambda m=before[0], a=before[1]: len(moves) > m and len(answers) > a)
            time.sleep(rng.random() / 5)
            parent = psutil.Process(server.process.pid)
            for process in [parent, *parent.children(recursive=True)]:
                process.kill()
            for each in busy:
                each.result()

    with site.serve() as server:
        learner.url = server.url
        data = learner.data()
        games = {game["id"]: game["moves"] for game in data["games"]}
        for game, form in moves:
            assert Move.parse(games[game][form["turn"]]) == (form["card"], Cards.of(form["take"]))
        assert all('class="verdict ' in learner.ask(link)[1] for link in answers)
        assert data["score"] == sum(attempt["points"] for attempt in data["attempts"])
        assert all(len(made) % 2 == 0 for made in games.values())
        assert learner.ask(*learner.next_move())[0] == 200
    print(f"{len(moves)} moves and {len(answers)} answers acknowledged")


def test_a_full_disk_or_a_stopped_database_gets_a_retry_page_and_recovers(site):
    def set_storage(server, works):
        if url := site.environment.get("DATABASE_URL"):
            name = url.rpartition("/")[2]
            postgres(f"ALTER DATABASE {name} ALLOW_CONNECTIONS {works}")
            postgres(
                f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'"
            )
        else:
            most = resource.RLIM_INFINITY if works else 0
            for worker in psutil.Process(server.process.pid).children(recursive=True):
                worker.rlimit(resource.RLIMIT_FSIZE, (most, resource.RLIM_INFINITY))

    with site.serve() as server:
        learner = LiveClient(server.url)
        path, form = learner.next_move()
        set_storage(server, works=False)
        status, page, _ = learner.ask(path, form)
        assert status == 503
        assert f'name="card" value="{form["card"]}"' in page
        assert learner.ask("/lessons/sur/")[0] == 200
        assert learner.ask("/health/")[0] == 503
        set_storage(server, works=True)
        assert eventually(lambda: learner.ask("/health/")[0] == 200)
        assert learner.ask(path, form)[0] == 200
        assert len(learner.data()["games"][0]["moves"]) == 2


@contextmanager
def on_a_full_disk(data):
    """No file can grow, and the log takes nothing."""
    limited = "import os, resource, sys; resource.setrlimit(resource.RLIMIT_FSIZE, (4096, -1))"
    command = [sys.executable, "-c", f"{limited}; os.execv(sys.argv[1], sys.argv[1:])", *SERVE]
    environment = {"PYTHONDONTWRITEBYTECODE": "1"}
    with Path("/dev/full").open("w") as log, running(data, command, environment, log) as server:
        yield server


def test_the_site_starts_on_a_full_disk_and_saves_again_once_it_has_room(tmp_path):
    with running(tmp_path, log=subprocess.DEVNULL) as server:
        learner = LiveClient(server.url)
        move = learner.next_move()
    with on_a_full_disk(tmp_path) as server:
        learner.url = server.url
        assert_serves_the_site(server.url)
        assert (learner.ask("/health/")[0], learner.ask(*move)[0]) == (503, 503)
        for worker in psutil.Process(server.process.pid).children(recursive=True):
            worker.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
        assert (learner.ask("/health/")[0], learner.ask(*move)[0]) == (200, 200)


def test_a_database_that_a_full_disk_keeps_from_being_upgraded_is_not_served(tmp_path):
    with running(tmp_path, log=subprocess.DEVNULL):
        pass
    for file in tmp_path.glob("chaharbarg.sqlite3*"):
        file.unlink()
    shutil.copy(STORED / "links-2.sqlite3", tmp_path / "chaharbarg.sqlite3")
    with pytest.raises(RuntimeError, match="did not start"), on_a_full_disk(tmp_path):
        pass


def test_a_database_that_stays_locked_is_unhealthy_but_a_busy_one_is_not(tmp_path):
    with running(tmp_path, log=subprocess.DEVNULL) as server:
        health = partial(LiveClient(server.url).ask, "/health/")
        with closing(sqlite3.connect(tmp_path / "chaharbarg.sqlite3")) as database:
            database.execute("BEGIN IMMEDIATE")
            assert health()[0] == 200
            assert eventually(lambda: health()[0] == 503)
        assert health()[0] == 200
