"""Which of the phone and the server answers."""

import pytest

from tests.friends import Table
from tests.pages import HTMX, soup
from tests.phones import Phone
from tests.questions import answer, sur_question
from tests.tutorial.phone.doing import deal, move, state_at
from tests.tutorial.site.test_guards import routes
from tutorial.phone import searching
from tutorial.phone.routes import NEEDS_THE_NETWORK


@pytest.fixture
def phone(db):
    return Phone()


def test_only_addresses_that_exist_are_listed_as_needing_the_network():
    assert {name for name, _parameters in routes()} >= NEEDS_THE_NETWORK


@pytest.mark.parametrize("address", ["/play/friend/", "/en/account/sign-in/", "/play/?online"])
def test_friends_and_accounts_go_to_the_server_or_say_that_they_need_it(phone, address):
    assert not phone.get(address).is_the_phones
    phone.is_online = False
    assert soup(phone.get(address)).select("[data-probe]")
    with pytest.raises(ConnectionError):
        phone.post(address, headers=HTMX)


def test_ones_own_play_stays_on_the_phone_even_online(phone, django_assert_num_queries):
    with django_assert_num_queries(0):
        move(phone, game := deal(phone))
        assert phone.get(game).is_the_phones


def test_a_table_with_friends_is_the_servers(db):
    table = Table.of()
    phone, game = Phone(table.people["Sara"]), table.game.get_absolute_url()
    assert not phone.get(game).is_the_phones
    phone.post(f"{game}resign/")
    assert phone.sync()
    assert not phone.get(game).is_the_phones
    phone.is_online = False
    assert soup(phone.get(game)).select("#table")


def test_a_question_that_the_server_asked_is_answered_there(phone):
    assert not answer(phone, sur_question(), "5").is_the_phones
    assert phone.sync()
    assert soup(phone.get("/exercises/drills/")).select_one("[data-score]")["data-score"] == "10"


def test_a_review_lets_other_requests_in_and_repeats_no_search(phone, monkeypatch):
    monkeypatch.setattr(searching, "SLICE", 0)
    game = deal(phone)
    while not state_at(phone, game)[1].is_over:
        move(phone, game)
    summary = soup(phone.get(f"{game}review/?summary=1", headers=HTMX))
    assert not summary.select("[hx-trigger]")
    # One search for each of the 24 moves and the 6 deals.
    assert phone.waits == 29
