"""Versions and presence, as a live page asks for them."""

import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.template import RequestContext, Template
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.table import presence
from game.table.models import Participation, Player, StoredMatch
from tests.games import move_form, recast, start_game
from tests.pages import HTMX


@pytest.fixture
def game(visitor, stranger):
    """The visitor leads, and the stranger has taken the bot's seat."""
    game, other = start_game(visitor), start_game(stranger)
    learner = other.participations.get().player.learner
    game.match.players.filter(first_seat=1).update(state="person", learner=learner, level=None)
    Participation.objects.create(round=game, player=game.match.players.get(first_seat=1))
    recast(StoredMatch.objects.filter(id=game.match_id), way=StoredMatch.Way.BY_LINK)
    game.match.refresh_from_db()
    return game


@pytest.fixture
def wait(monkeypatch):
    def wait(**span):
        later = timezone.now() + timedelta(**span)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return wait


def here(client, game):
    return client.post(f"/live/{game.match_id}/here/").text


def test_without_asgi_the_version_is_given_without_waiting(visitor, game):
    address = f"/live/{game.match_id}/"
    assert visitor.get(f"{address}?after=0").status_code == 204
    visitor.post(game.get_absolute_url(), move_form(game.replay()))
    reply = visitor.get(f"{address}?after=0")
    assert (reply.text, visitor.get(address).text) == ("1", "1")
    assert "no-store" in reply["Cache-Control"]
    assert visitor.get(f"/live/{uuid4()}/").status_code == 404


def test_staying_raises_no_version_but_coming_back_does(visitor, stranger, game, wait):
    wait(seconds=50)
    assert here(visitor, game) == "0 tt"
    wait(seconds=50)
    assert here(visitor, game) == "0 ta"
    assert here(stranger, game) == "0 tt"
    assert here(visitor, game) == "1 tt"


def test_a_word_just_after_a_move_writes_nothing(visitor, game, wait):
    visitor.post(game.get_absolute_url(), move_form(game.replay()))
    wait(seconds=3)
    with CaptureQueriesContext(connection) as queries:
        assert here(visitor, game) == "1 tt"
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_five_minutes_count_from_the_last_move(visitor, game, wait):
    wait(days=1)
    visitor.post(game.get_absolute_url(), move_form(game.replay()), headers=HTMX)
    assert here(Client(headers={"Origin": "http://testserver"}), game) == "1 ta"
    wait(seconds=299)
    assert here(visitor, game).endswith("ta")
    wait(seconds=1)
    assert here(visitor, game).endswith("tg")
    game.match.refresh_from_db()
    absent = game.match.players.get(first_seat=1)
    assert presence.long_gone(game.match, game.match.players.all()) == {absent.pk}


def test_coming_back_takes_the_seat_from_its_bot(visitor, stranger, game):
    game.match.players.filter(first_seat=1).update(level="casual")
    here(visitor, game)
    assert game.match.players.get(first_seat=1).level == "casual"
    here(stranger, game)
    assert game.match.players.get(first_seat=1).level is None
    assert here(visitor, game) == "1 tt"


def test_only_a_seated_person_on_our_own_page_is_noted(visitor, game, wait):
    wait(minutes=2)
    address, onlooker = f"/live/{game.match_id}/here/", Client()
    assert visitor.post(address, headers={"Origin": "https://example.org"}).status_code == 403
    with CaptureQueriesContext(connection) as queries:
        assert onlooker.post(address, headers={"Origin": "http://testserver"}).text == "0 aa"
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert visitor.post(f"/live/{start_game(visitor).match_id}/here/").status_code == 404


def marker(rf, match, waiting, **headers):
    template = Template("{% load live %}{% live match '/here/' players waiting=waiting %}")
    facts = {"match": match, "players": Player.objects.filter(match=match), "waiting": waiting}
    return template.render(RequestContext(rf.get("/", headers=headers), facts))


def test_without_a_script_only_a_whole_page_that_waits_refreshes(rf, game):
    refresh = re.compile(r'<noscript><meta http-equiv="refresh" content="10; url=/here/\?waiting">')
    assert refresh.search(marker(rf, game.match, waiting=True))
    assert not refresh.search(marker(rf, game.match, waiting=False))
    assert not refresh.search(marker(rf, game.match, waiting=True, **HTMX))


def test_a_game_that_nobody_else_can_change_asks_for_nothing(rf, visitor):
    assert marker(rf, start_game(visitor).match, waiting=True).strip() == ""
