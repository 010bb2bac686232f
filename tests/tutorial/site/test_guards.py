"""Nobody is let in to what is another's, and floods are refused."""

import logging
import re
from itertools import cycle, islice

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from game.referee.models import ScoreSheet
from game.serving import limits
from game.table.models import StoredRound
from tests.accounts import ALI
from tests.game.referee.pages import counts
from tests.games import move_form, play_out, seat_in, start_game
from tests.pages import body, soup
from tests.questions import answer, sur_question
from tutorial.exercises.models import Run
from tutorial.site.logs import WithoutPaths


def routes(patterns=None, prefix=""):
    for each in patterns or get_resolver().url_patterns:
        if isinstance(each, URLResolver):
            yield from routes(
                each.url_patterns, prefix + (f"{each.namespace}:" if each.namespace else "")
            )
        else:
            yield prefix + each.name, list(each.pattern.converters)


def rows_of(owner):
    paths = {
        "learners.Learner": "pk",
        "lessons.Completion": "learner",
        "lessons.Quiz": "learner",
        "questions.Attempt": "learner",
        "exercises.Run": "learner",
        "exercises.Standing": "learner",
        "table.StoredMatch": "players__learner",
        "table.Player": "learner",
        "table.StoredRound": "match__players__learner",
        "table.Participation": "player__learner",
        "table.StoredMove": "round__match__players__learner",
        "referee.ScoreSheet": "owner",
        "referee.SheetRound": "sheet__owner",
    }
    return {
        model: list(apps.get_model(model).objects.filter(**{path: owner}).order_by("pk").values())
        for model, path in paths.items()
    }


@pytest.mark.parametrize("intruder_is", ["a stranger", "another learner"])
def test_no_route_opens_or_changes_what_is_anothers(visitor, stranger, intruder_is):
    finished, going, asked = start_game(visitor), start_game(visitor), sur_question()
    play_out(visitor, finished)
    answer(visitor, asked, "0")
    visitor.post("/exercises/test/")
    visitor.post(
        visitor.post("/referee/match/", {"player-0": "Secretname"}).url + "1/", counts({"clubs": 5})
    )
    sheet, before = ScoreSheet.objects.get(), rows_of(seat_in(going).learner)
    private = {
        "sheet_id": [sheet.id],
        "run_id": [Run.objects.get().id],
        "game_id": [finished.id, going.id],
    }
    public = {"slug": "sur", "token": asked.signed(), "code": "home", "number": 1, "secret": "a"}
    # A match's id is in its invitation, and opens only that and its version.
    public["match_id"] = going.match_id
    public |= {"first_seat": 0, "name": "a" * 32}
    # tests/tutorial/circles asks these of a real circle, as each kind of person.
    public |= {"circle_id": going.id, "keys": [going.match_id]}
    # And tests/tutorial/evenings these, of a real evening.
    public |= {"evening_id": going.id, "evening_code": "a" * 12, "guest_key": "0" * 8}
    public["game_key"] = "1-00000000-00000001"
    form = move_form(going.replay()) | counts({"clubs": 4})
    form |= {"answer": "5", "correcting": 1, "sure": "on", "whose": "-"}
    form |= {"game": going.id, "sheet": sheet.id, "players": 2, "level": "casual", "tutor": "on"}
    form["withdraw"] = 1

    walked = 0
    for name, parameters in routes():
        key = next((each for each in parameters if each in private), None)
        for value in private.get(key, [None]):
            url = reverse(name, kwargs={each: public.get(each, value) for each in parameters})
            intruder = Client(headers={"Origin": "http://testserver"})
            if intruder_is == "another learner":
                intruder = stranger
                if not intruder.get("/robots.txt").wsgi_request.find_learner():
                    start_game(intruder)
            for response in (intruder.get(url), intruder.post(url, form)):
                assert response.status_code < 500, url
                assert response.status_code in (403, 405) or key is None, url
                assert not re.search(f"Secretname|{finished.deck}|{going.deck}", body(response)), (
                    url
                )
                walked += key is not None
    assert walked >= 30
    assert rows_of(seat_in(going).learner) == before


def test_no_reply_to_a_player_holds_a_hidden_card(visitor):
    game = start_game(visitor, players=4, tutor="on")
    url, state = game.get_absolute_url(), game.replay()
    replies = [
        visitor.get(each, follow=True)
        for each in (url, f"{url}review/", "/play/", "/account/data/")
    ]
    replies += [
        visitor.post(url, {"turn": 0, **form}) for form in ({"hint": "idea"}, {"card": "zz"}, {})
    ]
    sent = " ".join(map(body, replies))
    for card in (*state.stock, *state.hands[1], *state.hands[2], *state.hands[3]):
        assert not re.search(rf'["# :+]{card}["+ ]', sent)


def test_too_large_a_request_is_refused_in_words(visitor):
    file = SimpleUploadedFile("game.txt", b"x" * 300_000)
    for form in ({"file": file}, {"text": "x" * 300_000}):
        response = visitor.post("/play/load/", form)
        assert response.status_code == 413
        assert "خیلی بزرگ است" in soup(response).select_one("h1 + p").text
    assert visitor.post("/play/", {str(number): "" for number in range(700)}).status_code == 400


def test_limits_hold_for_one_learner_and_spare_their_neighbour(visitor, stranger, monkeypatch):
    monkeypatch.setattr(limits, "MOST_UNFINISHED_GAMES", 2)
    monkeypatch.setattr(limits, "MOVES", limits.Rate("moves", 1))
    monkeypatch.setattr(limits, "NEW_GAMES", limits.Rate("new games", 3))
    game, _ = start_game(visitor), start_game(visitor)
    assert visitor.post("/play/", {"players": 2, "level": "casual"}).status_code == 403
    moves = [visitor.post(game.get_absolute_url(), move_form(game.replay())) for _ in range(2)]
    assert [each.status_code for each in moves] == [302, 429]
    assert visitor.post("/play/friend/").status_code == 429
    start_game(stranger)
    assert StoredRound.objects.count() == 3


@pytest.mark.parametrize(
    ("proxies", "address"), [(0, "127.0.0.1"), (1, "127.0.0.3"), (2, "127.0.0.2")]
)
def test_a_client_cannot_choose_its_own_address(rf, settings, proxies, address):
    settings.PROXIES = proxies
    request = rf.get("/", headers={"X-Forwarded-For": "made-up, 127.0.0.2, 127.0.0.3"})
    assert limits.address_of(request) == address


@pytest.mark.parametrize(
    "spellings",
    [
        [
            "192.0.2.7",
            "192.0.2.7:50001",
            "::ffff:192.0.2.7",
            "[::ffff:c000:207]:9",
            "2002:c000:207:1::5",
        ],
        [
            "2001:db8:0:1::1",
            "2001:DB8:0:1:a:b:c:d",
            "[2001:db8:0:1::2]:443",
            "2001:db8:0:1:1:2:3:4:80",
        ],
        ["127.0.0.1", "unknown", "_hidden1", "_hidden2"],
    ],
    ids=["IPv4", "IPv6", "no address"],
)
def test_one_subscriber_is_limited_however_their_address_is_written(visitor, settings, spellings):
    def guess(address):
        return visitor.post("/account/sign-in/", ALI, headers={"X-Forwarded-For": address})

    settings.PROXIES = 1
    statuses = [guess(address).status_code for address in islice(cycle(spellings), 7)]
    assert statuses == [422] * 5 + [429] * 2
    for neighbour in ("192.0.2.8", "::ffff:192.0.2.9", "2001:db8:0:2::1"):
        assert guess(neighbour).status_code == 422


def test_logs_hold_no_link_query_or_cookie(visitor, caplog, monkeypatch):
    def fail(*args):
        raise OperationalError("disk I/O error")

    monkeypatch.setattr("tutorial.exercises.models.StandingQuerySet.of", fail)
    caplog.handler.addFilter(WithoutPaths())
    asked = sur_question()
    with caplog.at_level(logging.INFO):
        assert visitor.get(f"{asked.link}?q=private").status_code == 503
        visitor.get("/private%0Aforged/")
    assert "GET /exercises/q/<str:token>/ 503" in caplog.text
    assert not re.search(
        f"private|{asked.signed()[-20:]}|{visitor.cookies['newcomer'].value}", caplog.text
    )


def test_an_unknown_host_gets_a_page(db):
    response = Client().get("/", headers={"Host": "elsewhere.example"})
    assert response.status_code == 400
    assert "elsewhere" not in response.text


def test_the_language_link_cannot_be_made_to_leave_the_site(visitor):
    assert (
        soup(visitor.get("/en//elsewhere.example/")).select_one("[data-language]")["href"]
        == "/elsewhere.example/"
    )
