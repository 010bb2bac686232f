"""A browser keeps its guest, and the guest hears how to keep their progress."""

from datetime import timedelta

import pytest
from django.db import OperationalError
from django.db.models import QuerySet
from django.test import Client
from django.utils import timezone

from tests.accounts import score_of, sign_up
from tests.friends import invite
from tests.game.referee.pages import counts
from tests.games import play_out, start_game
from tests.pages import HTMX, soup
from tests.questions import answer, sur_question
from tutorial.learners.models import Learner
from tutorial.site.pruning import prune

YEAR = 365 * 24 * 60 * 60
LINKS = ["/", "/en/", "/lessons/sur/", "/play/", "/play/first/", "/exercises/sur/", "/offline/"]


def wait(monkeypatch, days):
    then = timezone.now() + timedelta(days=days)
    monkeypatch.setattr(timezone, "now", lambda: then)


@pytest.mark.parametrize("has_account", [False, True])
def test_a_visit_without_cookies_replaces_nobody(visitor, stranger, has_account):
    answer(visitor, sur_question(), "5")
    if has_account:
        sign_up(visitor)
    for link in [*LINKS, invite(stranger), "/nowhere/"]:
        visitor.cookies.update(Client().get(link).cookies)
        assert score_of(visitor) == 10, link
    answer(visitor, sur_question(), "5")
    assert (score_of(visitor), Learner.objects.count()) == (20, 2)


def test_a_first_answer_whose_reply_was_lost_is_not_lost_with_it(visitor):
    answer(visitor, sur_question(), "5")
    del visitor.cookies["guest"]
    assert score_of(visitor) == 10
    visitor.cookies.update(Client().get("/").cookies)
    assert score_of(visitor) == 10


def test_a_reply_that_sets_a_cookie_is_private(visitor):
    by_script = {"Idempotency-Key": "a"}
    replies = [Client().get(link) for link in LINKS]
    replies += [visitor.post("/referee/match/", headers=by_script) for _again in range(2)]
    replies.append(sign_up(visitor))
    for reply in replies:
        assert reply.cookies
        assert "private" in reply["Cache-Control"]


@pytest.mark.parametrize("cookie", ["guest", "sessionid"])
def test_whoever_only_reads_is_not_forgotten(visitor, monkeypatch, cookie):
    answer(visitor, sur_question(), "5")
    if cookie == "sessionid":
        sign_up(visitor)
    value = visitor.cookies[cookie].value
    for _visit in range(3):
        wait(monkeypatch, 300)
        assert prune(idle_days=366) == 0
        renewed = visitor.get("/lessons/").cookies[cookie]
        assert (renewed.value, renewed["max-age"], renewed["httponly"]) == (value, YEAR, True)
        assert cookie not in visitor.get("/lessons/").cookies
    assert score_of(visitor) == 10


@pytest.mark.parametrize("has_account", [False, True])
def test_a_page_is_shown_even_if_its_visit_cannot_be_noted(visitor, monkeypatch, has_account):
    def fail(*args, **fields):
        raise OperationalError("database or disk is full")

    answer(visitor, sur_question(), "5")
    if has_account:
        sign_up(visitor)
    wait(monkeypatch, 2)
    monkeypatch.setattr(QuerySet, "update", fail)
    assert score_of(visitor) == 10


def reminders(client, path="/en/", **options):
    return soup(client.get(path, **options)).select(".message a[href*='/sign-up/']")


def answer_five(client):
    for _question in range(5):
        assert not reminders(client)
        answer(client, sur_question(), "5")


def finish_a_round(client):
    game = start_game(client)
    assert not reminders(client)
    play_out(client, game)


def score_a_round(client):
    sheet = client.post("/referee/match/").url
    assert not reminders(client)
    client.post(f"{sheet}1/", counts({"clubs": 5}))


@pytest.mark.parametrize("earn", [answer_five, finish_a_round, score_a_round])
def test_a_guest_with_something_to_lose_is_told_once_how_to_keep_it(visitor, earn):
    earn(visitor)
    assert not reminders(visitor, "/en/exercises/sur/")
    assert not reminders(visitor, "/en/play/", headers=HTMX)
    assert [link["href"] for link in reminders(visitor, "/en/play/")] == [
        "/en/account/sign-up/?next=%2Fen%2Fplay%2F"
    ]
    assert not reminders(visitor, "/en/play/") + reminders(visitor)


def test_an_account_is_not_told_to_make_one(visitor):
    finish_a_round(visitor)
    sign_up(visitor)
    assert not reminders(visitor)
