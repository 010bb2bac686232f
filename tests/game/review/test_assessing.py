"""A round is analysed once, for whoever asks, and no search delays a move or is counted twice."""

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.review import assessing
from game.review.models import KeptResults
from game.review.results import RoundResults, assess_round
from game.review.views import rounds
from game.rules import Rules
from game.serving import limits, searching
from game.table.models import Participation, StoredMatch
from game.table.seats import Seat
from tests.accounts import delete_everything
from tests.game.review.rounds import load, random_round
from tests.pages import HTMX, downloaded, soup
from tutorial.insights import own_mistakes

FINISHED = random_round(2, Rules(players=4))


@pytest.fixture(scope="module")
def results():
    return assess_round(FINISHED, 0)


@pytest.fixture
def assessed(monkeypatch, results):
    """How often the round was gone through, each time as one search."""
    calls = []

    def assess(finished, seat, run, stand_in_turns):
        calls.append(seat)
        return run(lambda: results)

    monkeypatch.setattr(assessing, "assess_round", assess)
    return calls


@pytest.fixture
def url(visitor):
    return load(visitor, FINISHED)


@pytest.fixture
def seat(url):
    return Seat(Participation.objects.get())


def test_results_cover_each_own_move_and_each_deal(results):
    played = FINISHED.board.history[::4]
    assert [(each.turn, each.played) for each in results.moves] == [
        (4 * number, turn.move) for number, turn in enumerate(played)
    ]
    assert len(results.luck) == 3
    assert all(each.points_lost == 0 for each in results.moves if each.is_forced)
    assert all((each.theme is None) == (each.label == "best") for each in results.moves)


def test_results_are_kept_until_the_version_changes(seat, assessed, results, monkeypatch):
    heard = []

    monkeypatch.setattr(own_mistakes, "keep_mistakes", lambda seat, results: heard.append(results))
    assert assessing.kept_results([seat.part]) == {}
    assert [assessing.results_of(seat), assessing.results_of(seat)] == [results, results]
    assert (len(assessed), heard) == (1, [results])
    monkeypatch.setattr(assessing, "VERSION", "later")
    assert assessing.kept_results([seat.part]) == {}
    assessing.results_of(seat)
    assert (len(assessed), KeptResults.objects.get().version) == (2, "later")


def test_only_the_first_summary_writes(visitor, url, assessed):
    def writes(query):
        with CaptureQueriesContext(connection) as queries:
            assert visitor.get(url + query).status_code == 200
        return [each["sql"] for each in queries if each["sql"].startswith(("INS", "UPD", "DEL"))]

    assert writes("") == writes("?move=2") == []
    assert any("review_keptresults" in sql for sql in writes("?summary=1"))
    assert writes("?summary=1") == []


def test_results_follow_a_guest_into_an_account_and_go_with_it(
    visitor, stranger, url, assessed, results
):
    account = {"name": "sara", "password": "a good password"}
    stranger.post("/account/sign-up/", account)
    visitor.get(url, {"summary": 1})
    visitor.post("/account/sign-in/", account)
    assert (bool(soup(stranger.get(url)).select(".answer")), len(assessed)) == (True, 1)
    (exported,) = downloaded(stranger)["reviews"]
    assert (exported["game"] in url, RoundResults.from_data(exported)) == (True, results)
    delete_everything(stranger)
    assert not KeptResults.objects.exists()


def test_a_round_deleted_meanwhile_keeps_nothing(seat, assessed, results):
    def delete_meanwhile(work):
        StoredMatch.objects.all().delete()
        return work()

    assert assessing.results_of(seat, delete_meanwhile) == results
    assert not KeptResults.objects.exists()


def test_a_second_round_is_asked_to_come_back(visitor, url, assessed, monkeypatch):
    def summary(address=f"{url}?summary=1"):
        return soup(visitor.get(address, headers=HTMX)).select_one("#summary")

    monkeypatch.setattr(rounds, "randint", max)
    with assessing._assessing:
        asked = [summary()]
        for _again in range(3):
            asked.append(summary(asked[-1]["hx-get"]))
    pauses = [f"load delay:{seconds}000ms" for seconds in (2, 4, 8, 8)]
    assert ([each["hx-trigger"] for each in asked], assessed) == (pauses, [])
    assert summary().select(".answer")
    with assessing._assessing:
        assert summary().select(".answer")


def test_only_a_search_counts_against_the_limit(visitor, stranger, url, assessed, monkeypatch):
    monkeypatch.setattr(limits, "SEARCHES_BY_ADDRESS", limits.WorkersRate("searches", 2))
    link = soup(visitor.get(url)).select_one("#share-link")["value"]
    cache.clear()
    searching.recent.clear()
    queries = ["?summary=1", "?move=1"] * 2 + ["?move=1&step=2", "?move=2"]
    assert [stranger.get(link + each).status_code for each in queries] == [200] * 5 + [429]
    assert visitor.get(url, {"move": 2}).status_code == 200
