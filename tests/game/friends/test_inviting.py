"""From the form to the deal."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.test import Client
from django.utils import timezone

from game.friends.models import Invitation
from game.friends.room import Closed, Person, Room
from game.rules.ruleset import HOME, ONLINE, Rules
from game.serving import limits
from game.table.models import Player, StoredMatch
from tests.accounts import delete_everything
from tests.conftest import new_visitor
from tests.friends import Table, invite, match_at
from tests.pages import HTMX, soup, words
from tutorial.learners.models import Learner
from tutorial.site.pruning import prune


def seated(link):
    players = match_at(link).players.order_by("first_seat")
    return [each.name or each.level or each.state for each in players]


def test_the_defaults_give_a_round_for_two_that_starts_when_the_friend_sits(visitor, stranger):
    link = invite(visitor)
    assert soup(visitor.get(link)).select_one("[data-invite]")["href"] == f"http://testserver{link}"
    assert match_at(link).rules == ONLINE
    game = stranger.post(link).url
    assert game == f"/en/play/{match_at(link).rounds.get().id}/"
    assert visitor.get(link).url == stranger.post(link).url == game
    assert visitor.get(link, headers=HTMX)["HX-Redirect"] == game
    assert [len(soup(each.get(game)).select(".hand input")) for each in (visitor, stranger)] == [
        4,
        4,
    ]


@pytest.mark.parametrize(
    ("choices", "rules"),
    [
        ({"rules": "home"}, HOME),
        ({"length": "match", "players": 3}, Rules(players=3, target=62)),
        ({"players": 4, "partners": "on"}, Rules(players=4, partners=True)),
    ],
)
def test_the_form_sets_the_rules(visitor, choices, rules):
    assert match_at(invite(visitor, **choices)).rules == rules


def test_a_form_sent_twice_opens_one_table(visitor):
    form_id = uuid4()
    assert invite(visitor, game=form_id) == invite(visitor, game=form_id)


def test_a_preview_names_the_host_and_takes_no_seat(visitor):
    link = invite(visitor, name='<b>"Sara"')
    page = soup(Client().get(link))
    title = page.select_one("[property='og:title']")["content"]
    assert title.strip() == '\u2068<b>"Sara"\u2069 invites you to Chahar Barg'
    assert page.select_one("[property='og:image']")["content"].startswith("http://testserver/")
    assert not page.select("h1 b")
    assert (seated(link), Learner.objects.count()) == (['<b>"Sara"', "free"], 1)


def test_a_name_that_is_taken_is_refused_and_kept(visitor, stranger):
    link = invite(visitor, name="علی")
    response = stranger.post(link, {"name": " علي "})
    assert response.status_code == 422
    assert "same name" in soup(response).select_one(".message").text


def test_of_two_who_reach_for_the_last_seat_one_gets_it(visitor, stranger):
    link, late = invite(visitor), new_visitor()
    as_the_late_one_read_it = Room(match_at(link).id)
    stranger.post(link)
    with pytest.raises(Closed):
        as_the_late_one_read_it.sit(Learner.objects.create().pk, Person(None))
    response = late.post(link)
    assert (response.status_code, words(soup(response).h1)) == (409, "This table is full")


def test_the_host_arranges_partners_and_gives_empty_seats_to_bots(visitor, stranger):
    link = invite(visitor, name="Sara", players=4, partners="on")
    stranger.post(link, {"name": "Ali"})
    ali = Player.objects.get(name="Ali").pk
    for action in ({"partner": ali}, {"deal": 1}, {"cancel": 1}):
        assert stranger.post(f"{link}arrange/", action).status_code == 403
    for _twice in range(2):
        visitor.post(f"{link}arrange/", {"partner": ali})
    visitor.post(f"{link}arrange/", {"deal": 1, "level": "beginner"})
    assert seated(link) == ["Sara", "beginner", "Ali", "beginner"]
    assert match_at(link).rounds.count() == 1


def test_the_title_calls_the_host_to_deal_once_the_partners_are_all_there(visitor):
    link = invite(visitor, players=4, partners="on", length="match")
    for _friend in range(3):
        assert "Everyone is here" not in soup(visitor.get(link)).title.text
        (friend := new_visitor()).post(link)
    assert "Everyone is here" in soup(visitor.get(link)).title.text
    page = soup(friend.get(link))
    assert "Everyone is here" not in page.title.text
    assert page.select_one("[data-rules]").text.endswith("Basic rules, a match")


def test_a_friend_frees_only_their_own_seat_and_the_host_any(visitor, stranger):
    link, third = invite(visitor, name="Sara", players=4), new_visitor()
    stranger.post(link, {"name": "Ali"})
    third.post(link, {"name": "Mina"})
    ali, mina = (Player.objects.get(name=name).pk for name in ("Ali", "Mina"))
    stranger.post(f"{link}arrange/", {"free": mina})
    stranger.post(f"{link}arrange/", {"free": ali})
    assert seated(link) == ["Sara", "free", "Mina", "free"]
    visitor.post(f"{link}arrange/", {"free": mina})
    assert seated(link) == ["Sara", "free", "free", "free"]


def expire(host, link):
    assert Invitation.objects.get(pk=match_at(link).id).expires > timezone.now() + timedelta(13.9)
    Invitation.objects.filter(pk=match_at(link).id).update(expires=timezone.now())


def cancel(host, link):
    host.post(f"{link}arrange/", {"cancel": 1})


def delete_the_host(host, link):
    new_visitor().post(link)
    delete_everything(host)


@pytest.mark.parametrize(
    ("end", "told"),
    [(expire, "has expired"), (cancel, "was cancelled"), (delete_the_host, "was cancelled")],
)
def test_a_dead_invitation_says_so_before_and_after_pruning(visitor, stranger, end, told):
    link, alive, dealt = invite(visitor, players=3), invite(stranger), Table.of().link
    end(visitor, link)
    for response in (stranger.get(link), stranger.post(link)):
        assert words(soup(response).h1) == f"This invitation {told}"
        assert soup(response).select("main a[href='/en/play/friend/']")
    prune(idle_days=365)
    assert set(StoredMatch.objects.all()) == {match_at(alive), match_at(dealt)}
    assert "has expired or was cancelled" in soup(stranger.get(link)).h1.text


def test_open_invitations_have_a_limit_that_cancelling_lifts(visitor, monkeypatch):
    monkeypatch.setattr(limits, "MOST_OPEN_INVITATIONS", 1)
    link = invite(visitor)
    assert visitor.post("/play/friend/").status_code == 403
    cancel(visitor, link)
    assert visitor.post("/play/friend/").status_code == 302
