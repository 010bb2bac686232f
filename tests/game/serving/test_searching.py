from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from game.serving import searching
from game.serving.searching import MOST_WAITING, Priority, search
from tests.games import play_out, start_game
from tests.operations.live import eventually


def test_a_move_waits_for_one_position_however_many_are_queued():
    order, begun, release = [], Event(), Event()

    def first():
        begun.set()
        release.wait()

    with ThreadPoolExecutor(2 * MOST_WAITING + 2) as requests:
        requests.submit(search, first, Priority.PATIENT)
        begun.wait()
        for _ in range(2 * MOST_WAITING):
            requests.submit(search, lambda: order.append("study"), Priority.PATIENT)
        all_wait = eventually(lambda: searching._waiting.qsize() == 2 * MOST_WAITING)
        requests.submit(search, lambda: order.append("move"))
        all_wait &= eventually(lambda: searching._waiting.qsize() == 2 * MOST_WAITING + 1)
        release.set()
    assert (all_wait, order) == (True, ["move", *["study"] * 2 * MOST_WAITING])


def test_a_search_that_fails_tells_its_caller_and_leaves_room_for_the_next():
    for _ in range(MOST_WAITING + 1):
        with pytest.raises(ZeroDivisionError):
            search(lambda: 1 / 0)


def test_with_no_threads_a_round_is_played_reviewed_and_practised(visitor, settings, monkeypatch):
    settings.SEARCHER = "game.serving.searching.directly"
    monkeypatch.delattr(searching, "_thread")
    play_out(visitor, game := start_game(visitor))
    for url in (f"/play/{game.id}/review/?move=24", "/exercises/best-move/"):
        assert visitor.get(url).status_code == 200


def test_a_last_deal_question_waits_for_the_bots_like_any_search(visitor, monkeypatch):
    monkeypatch.setattr(searching, "_room", searching.BoundedSemaphore(0))
    for url in ("/exercises/best-move/", "/lessons/the-last-deal/quiz/?question=3"):
        searching.recent.clear()
        assert visitor.get(url).status_code == 503
