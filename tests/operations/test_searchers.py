"""Searches in processes of their own, and requests that take turns."""

import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from unittest.mock import Mock

import psutil
import pytest

from game.rules import Cards, Round
from game.rules.positions import ImpossiblePosition, PositionFlaw
from game.serving import searching
from game.serving.searching import Priority, search
from tests.games import play_out, start_game
from tests.operations.live import eventually, has_ended
from tutorial.bench.client import Browser
from tutorial.bench.process import running
from tutorial.exercises.kinds import KINDS
from tutorial.exercises.kinds.kind import Difficulty
from tutorial.server import searchers, turns

APART = "tutorial.server.searchers.apart"


@pytest.fixture
def apart(settings, monkeypatch):
    settings.SEARCHER = APART
    monkeypatch.setattr(searchers, "_processes", {})
    searching.recent.clear()
    yield
    searchers.close()


def test_every_kind_of_search_runs_in_a_process_without_django(visitor, apart):
    play_out(visitor, game := start_game(visitor, level="expert"))
    review = f"/play/{game.id}/review/"
    remembered = "/analysis/?hand=5S+JH&table=6D"
    for url in (f"{review}?summary=1", f"{review}?move=3", "/exercises/best-move/", remembered):
        assert visitor.get(url, follow=True).status_code == 200, url
    assert set(searchers._processes) == set(Priority)
    for priority in Priority:
        assert not search(partial(eval, "'django' in __import__('sys').modules"), priority)


def test_a_seed_gives_the_same_questions_wherever_they_are_searched_for(apart, settings):
    def questions():
        rng = Random(5)
        return [KINDS["best-move"].generate(rng, Difficulty.EASY) for _ in range(4)]

    in_a_process = questions()
    settings.SEARCHER = "game.serving.searching.directly"
    assert questions() == in_a_process
    assert len(set(in_a_process)) == 4


def test_a_refusal_comes_back_with_its_facts(apart):
    error = ImpossiblePosition(PositionFlaw.HAND_SIZE, due=3, held=Cards.parse("5S"))
    with pytest.raises(ImpossiblePosition, match="has 3 cards now, not 5S"):
        search(partial(exec, "raise error", {"error": error}))


@pytest.mark.skipif(sys.platform == "win32", reason="It has no niceness")
def test_a_review_gives_way_and_a_killed_process_is_replaced(apart):
    urgent, patient = (psutil.Process(search(os.getpid, each)) for each in Priority)
    assert psutil.Process().nice() == urgent.nice() < patient.nice()
    urgent.kill()
    assert search(os.getpid) not in (urgent.pid, patient.pid, os.getpid())


def test_where_no_process_can_start_the_worker_searches(apart, monkeypatch, caplog):
    monkeypatch.setattr(searchers, "ProcessPoolExecutor", Mock(side_effect=OSError(28, "No space")))
    assert search(os.getpid) == os.getpid()
    assert "No space" in caplog.text


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_no_search_outlives_the_server(tmp_path, stop):
    with (tmp_path / "log").open("w") as log, running(tmp_path, log=log) as server:
        parent, browser = psutil.Process(server.process.pid), Browser(server.url)
        before = len(parent.children(recursive=True))
        browser.ask("/exercises/best-move/")
        browser.ask(f"/analysis/{Round.shuffled(Random(0)).view(0)}/")
        children = parent.children(recursive=True)
        assert len(children) >= before + 2
        # Ctrl-C reaches every process.
        for process in [parent, *children] if stop == signal.SIGINT else [parent]:
            process.send_signal(stop)
        assert server.process.wait(30) == (-stop if stop == signal.SIGKILL else 0)
        assert all(has_ended(child) for child in children)
    assert "Traceback" not in (tmp_path / "log").read_text()


@pytest.mark.parametrize("longest", [30, 0.01])
def test_a_request_waits_for_the_one_before_unless_that_is_slow(monkeypatch, longest):
    monkeypatch.setattr(turns, "LONGEST_TURN", longest)
    queue, has_run = turns.Turns(), threading.Event()
    with ThreadPoolExecutor(1) as thread:
        with queue.taking_one():
            thread.submit(queue.taking_one()(has_run.set))
            assert has_run.wait(0.3 if longest > 1 else 10) == (longest < 1)
        assert has_run.wait(10)


def test_a_request_that_waits_for_a_search_lets_the_next_begin(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 30)
    queue, order, finish = turns.Turns(), [], threading.Event()

    def second():
        with queue.taking_one():
            order.append("second begins")
            finish.wait(10)
            order.append("second ends")

    with ThreadPoolExecutor(1) as thread, queue.taking_one():
        thread.submit(second)
        with queue.standing_aside():
            assert eventually(lambda: order)
            threading.Timer(0.1, finish.set).start()
        order.append("first goes on")
    assert order == ["second begins", "second ends", "first goes on"]
