"""A seat's private link moves a guest's seat, while its series goes on."""

from datetime import timedelta

import pytest
from django.utils import timezone

from game.friends import private_links
from game.friends.models import Invitation
from game.table.models import Player, StoredMatch
from tests.accounts import ALI, NEW_PASSWORD, delete_everything, keep_code, sign_in, sign_up
from tests.conftest import new_visitor
from tests.friends import Table, invite, private_link
from tests.pages import soup
from tutorial.learners.models import Learner


@pytest.fixture
def table(db):
    return Table.of(2)


def test_a_private_link_carries_the_seat_there_and_back(table):
    sara, ali = table
    link, browser = private_link(table.page(sara)), new_visitor()
    assert link not in ali.get(table.url).text
    assert (browser.get(link).status_code, browser.get(table.url).status_code) == (200, 403)
    assert ali.post(link).status_code == 403
    assert browser.post(link, follow=True).request["PATH_INFO"] == table.url
    assert (table.try_to_move(browser).status_code, sara.get(table.url).status_code) == (200, 403)
    sara.post(link)
    assert sara.get(table.url).status_code == 200


@pytest.mark.parametrize("joins", ["signs up", "signs in"])
def test_an_accounts_seat_moves_to_nobody_else(table, joins):
    sara, _ali = table
    link, guest, member = private_link(table.page(sara)), new_visitor(), new_visitor()
    sign_up(member, name="Omid")
    if joins == "signs in":
        sign_up(new_visitor())
    (sign_up if joins == "signs up" else sign_in)(sara)
    keep_code(sara)
    sara.post("/account/password/", {"password": ALI["password"], "new_password": NEW_PASSWORD})
    sara.post("/account/sign-out/")
    for browser in (guest, member, sara):
        for reply in (browser.get(link), browser.post(link), browser.get(table.url)):
            assert (reply.status_code, "Sara" in reply.text) == (403, False)
        delete_everything(browser)
    way_in = soup(guest.get(link)).select_one("main a.button")["href"]
    arrived = guest.post(way_in, ALI | {"password": NEW_PASSWORD}, follow=True)
    assert arrived.request["PATH_INFO"] == table.url
    assert table.try_to_move(guest).status_code == 200


def test_a_seat_that_becomes_an_accounts_while_it_is_carried_stays(table):
    sara, _ali = table
    *_path, secret, _end = private_link(table.page(sara)).split("/")
    player = private_links.player_with(table.game.match_id, secret)
    sign_up(sara)
    private_links.carry(player, Learner.objects.create().pk)
    assert sara.get(table.url).status_code == 200


def test_a_seat_carried_into_an_account_is_said_to_stay_there(table, stranger):
    sara, _ali = table
    link = private_link(table.page(sara))
    sign_up(stranger)
    assert "stay there" in soup(stranger.get(link)).select_one("main form").text
    stranger.post(link)
    assert (sara.post(link).status_code, stranger.get(table.url).status_code) == (403, 200)


def test_a_link_leads_to_the_rematch_and_ends_with_the_series(table, stranger):
    sara, ali = table
    link = private_link(table.page(sara))
    ali.post(f"{table.url}resign/")
    for person in table:
        table.vote(person, "rematch")
    first, table.game = table.url, StoredMatch.objects.exclude(rematch_of=None).get().rounds.get()
    assert stranger.post(link, follow=True).request["PATH_INFO"] == table.url
    assert stranger.get(first).status_code == 200
    ali.post(f"{table.url}resign/")
    assert not table.page(stranger).select("a[href*='/seat/']")
    for reply in (sara.get(link), sara.post(link)):
        assert (reply.status_code, "This game is over" in reply.text) == (404, True)
    assert (sara.get(table.url).status_code, stranger.get(table.url).status_code) == (403, 200)


def test_a_link_ends_with_its_invitation(visitor, stranger):
    link = private_link(soup(visitor.get(invite(visitor))))
    assert stranger.get(link).status_code == 200
    Invitation.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert stranger.post(link).status_code == 404


def test_the_database_alone_gives_no_link(table, stranger, settings):
    sara, _ali = table
    player, link = Player.objects.get(name="Sara"), private_link(table.page(sara))
    with_own_key = settings.SECRET_KEY
    settings.SECRET_KEY = "another site's key"
    guesses = [f"{table.link}seat/{player.link_seed}/", private_links.private_path(player)]
    settings.SECRET_KEY = with_own_key
    assert [stranger.post(each).status_code for each in (*guesses, link)] == [404, 404, 302]
