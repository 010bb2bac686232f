"""Nobody is left waiting, or turned away, without being told what has happened."""

import pytest

from tests.accounts import delete_everything, sign_in, sign_up
from tests.conftest import new_visitor
from tests.friends import Table, invite, match_at, private_link
from tests.games import round_at, start_game
from tests.pages import HTMX, downloaded, soup, texts, words

MOVED = "Your seat has moved to another browser"


@pytest.fixture
def table(db):
    return Table.of(2)


def heading(response):
    return words(soup(response).select_one("h1, .notice b"))


def next_step(person, url):
    step = soup(person.get(url)).select_one(".next-step")
    return texts(step, ".hint"), step.select_one("a")["href"]


def way_back(person, url):
    """As the review's page shows it, and as its updates do."""
    page = soup(person.get(f"{url}review/")).select_one("#way-back")
    update = soup(person.get(page.select_one("[data-live] a")["href"], headers=HTMX))
    assert words(update) == words(page)
    return words(page.p), page.select_one(".button")["href"]


def test_the_browser_that_a_seat_has_left_is_told_so_and_no_other(table, stranger):
    sara, _ali = table
    link = private_link(table.page(sara))
    new_visitor().post(link)
    for url in (table.url, table.link, f"{table.url}story/", f"{table.url}review/"):
        assert heading(sara.get(url)) == MOVED
        assert heading(stranger.get(url)) != MOVED
    assert heading(table.try_to_move(sara)) == MOVED
    assert not soup(sara.get(table.url)).select("main a[href*=sign-in]")
    sara.post(link)
    assert sara.get(table.url).status_code == sara.get(table.link, follow=True).status_code == 200


def test_a_host_whose_seat_has_moved_is_not_invited_to_their_own_table(visitor, stranger):
    link = invite(visitor)
    stranger.post(private_link(soup(visitor.get(link))))
    assert heading(visitor.get(link)) == MOVED


def test_a_seat_that_moved_into_an_account_is_reached_by_signing_in(table, stranger):
    sara, _ali = table
    sign_up(stranger)
    stranger.post(private_link(table.page(sara)))
    told = sara.get(table.url)
    assert heading(told) == "Your seat has moved into an account"
    assert soup(told).select("main a[href*=sign-in]")
    sign_in(sara)
    assert sara.get(table.url).status_code == 200


def test_where_a_seat_came_from_merges_exports_and_is_deleted(table, stranger):
    sara, _ali = table
    new_visitor().post(private_link(table.page(sara)))
    sign_up(stranger)
    sign_in(sara)
    assert heading(stranger.get(table.url)) == MOVED
    assert downloaded(stranger)["seats_moved_elsewhere"] == [{"match": str(table.game.match_id)}]
    delete_everything(stranger)
    seat = table.game.match.players.get(name="Sara")
    assert (seat.is_person, seat.former_learner) == (True, None)


def test_a_friend_whose_seat_was_freed_is_told(visitor, stranger):
    link = invite(visitor, players=3)
    stranger.post(link, {"name": "Ali"})
    visitor.post(f"{link}arrange/", {"free": match_at(link).players.get(name="Ali").pk})
    page = soup(stranger.get(stranger.get(link, headers=HTMX)["HX-Redirect"]))
    assert texts(page, "main > .message") == ["You no longer have a seat at this table."]


def test_every_earlier_round_leads_straight_to_where_play_is(db):
    sara, ali = table = Table.of(2, rules="online", length="match")
    earlier = []
    for _round in range(2):
        table.game.scores_before = [0, 0]
        table.game.save(update_fields=["scores_before"])
        table.play_out()
        earlier.append(table.url)
        table.deal_the_next_round(sara)
    assert next_step(sara, earlier[0]) == (["Your turn in round 3"], table.url)
    assert next_step(ali, earlier[0]) == (["Play has gone on to round 3"], table.url)
    table.move(2)
    assert next_step(sara, earlier[1]) == (["Your turn in the next round"], table.url)

    for _rematch in range(2):
        earlier.append(table.url)
        sara.post(f"{table.url}resign/")
        table.vote(sara, "rematch")
        table.game = round_at(table.vote(ali, "rematch", "agree").url)
    for url in earlier:
        assert next_step(ali, url) == (["Play has gone on to a rematch"], table.url)


def test_a_review_tells_of_a_rematch_and_leads_back(table):
    sara, ali = table
    table.play_out()
    url = table.url
    assert way_back(ali, url) == ("", url)
    table.vote(sara, "rematch")
    assert way_back(ali, url) == ("Sara offers a rematch. Will you play?", url)
    table.vote(ali, "rematch", "refuse")
    assert way_back(sara, url) == ("علی does not want a rematch just now.", url)
    table.vote(ali, "rematch")
    rematch = table.vote(sara, "rematch", "agree").url
    assert way_back(ali, url) == ("Play has gone on to a rematch", rematch)


def test_a_shared_review_has_no_way_to_the_table(table, stranger):
    sara, _ali = table
    table.play_out()
    table.vote(sara, "rematch")
    shared = soup(sara.get(f"{table.url}review/")).select_one("#share-link")["value"]
    page = soup(stranger.get(shared))
    assert page.select("#review")
    assert not page.select(f"#way-back, [data-live], a[href='{table.url}']")
    assert stranger.get(f"{table.url}way-back/", headers=HTMX).status_code == 403


def test_a_game_against_bots_has_no_news_of_friends(visitor):
    url = start_game(visitor).get_absolute_url()
    assert visitor.get(f"{url}way-back/", headers=HTMX).url == url


def test_a_no_to_a_take_back_is_not_told_once_the_match_has_ended(table):
    sara, ali = table
    table.move()
    table.vote(sara, "take back")
    table.vote(ali, "take back", "refuse")
    assert table.page(sara).select(".heard")
    sara.post(f"{table.url}resign/")
    assert not table.page(sara).select(".heard")
