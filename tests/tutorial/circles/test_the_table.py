"""Sitting down from a circle, calling the others, and watching."""

from datetime import timedelta

import pytest
from django.utils import timezone

from game.rules.cards import NO_CARDS
from game.table.models import Player, StoredMatch
from tests.circles import Family, calls_to
from tests.friends import invite, match_at
from tests.game.friends.test_leaks import answers, deal_from, swap_hidden_cards
from tests.pages import HTMX, soup, texts
from tutorial.circles import tables
from tutorial.circles.models import Circle, Member

pytestmark = pytest.mark.django_db


def news(person):
    return texts(calls_to(person), "[data-call] b")


def is_woken(person, address):
    return person.get(address).status_code == 200


def listening(person):
    return calls_to(person).select_one("[data-listen]")["data-listen"]


def test_those_with_no_circle_get_nothing_of_circles(visitor):
    invite(visitor)
    assert "circles" not in visitor.get("/").text
    assert visitor.post("/live/circles/calls/").status_code == 204


def test_one_tap_sits_down_at_the_usual_rules_and_calls_the_others():
    sara, ali, mina = family = Family.of("Sara", "Ali", "Mina")
    sara.post(f"{family.url}settings/", {"rules": "home"})
    address = listening(ali)
    assert (is_woken(ali, address), news(ali)) == (False, [])
    form = soup(sara.get("/en/")).select_one(".own-circle")
    (link,) = {sara.post(form["action"]).url for _tap in range(2)}
    assert match_at(link).rules == family.circle.rules
    assert (is_woken(ali, address), news(sara)) == (True, [])
    assert news(ali) == news(mina) == ["Sara is waiting at the table"]

    address = listening(sara)
    assert {family.play("Ali", table=match_at(link).id).url for _tap in range(2)} == {link}
    assert [each.name for each in match_at(link).players.order_by("first_seat")] == ["Sara", "Ali"]
    assert is_woken(sara, address)
    assert (news(sara), news(ali), news(mina)) == (["Everyone is here"], [], [])
    assert family.play("Mina", table=match_at(link).id).url == family.url
    assert family.play("Ali").url == ali.get(link).url
    assert StoredMatch.objects.count() == 1


def test_two_who_tap_at_once_get_the_same_table(monkeypatch):
    family, reading = Family.of("Sara", "Ali"), tables.latest_table
    first = []

    def overtaken(circle):
        if len(first) == 1:
            first.append(None)
            first.append(family.play("Sara").url)
        elif not first:
            first.append(None)
        return reading(circle)

    monkeypatch.setattr(tables, "latest_table", overtaken)
    assert family.play("Ali").url == first[-1]
    assert StoredMatch.objects.get().rounds.exists()


def test_an_old_pages_play_opens_a_new_table():
    family, form = Family.of("Sara", "Ali"), {"game": "8c7f0a52-64a3-4d0e-9d55-0e1c4f1b7a11"}
    links = []
    for _evening in range(3):
        links.append(family.play("Sara", **form).url)
        family.keeper.post(f"{links[-1]}arrange/", {"cancel": 1})
        assert news(family.people["Ali"]) == []
    assert len(set(links)) == 3


def an_hour_passes():
    then = timezone.now() - timedelta(hours=1)
    Circle.objects.update(called_at=then)
    Member.objects.update(last_seen=then)
    Player.objects.exclude(last_dealt=None).update(last_dealt=then)


@pytest.mark.parametrize("chooses_it", [True, False])
def test_a_table_that_was_left_standing_is_sat_at_only_by_choice(chooses_it):
    _sara, ali = family = Family.of("Sara", "Ali")
    link = family.play("Sara").url
    assert texts(soup(ali.get("/en/")), ".own-circle b") == ["Sara is waiting at the table"]
    an_hour_passes()
    page = soup(ali.get(family.url))
    assert (news(ali), texts(page, "[data-play]")) == ([], ["Play"])
    form = {"table": page.select_one("button[name=table]")["value"]} if chooses_it else {}
    assert (family.play("Ali", **form).url == link) == chooses_it


@pytest.mark.parametrize("change", ["is removed", "has a new phone"])
def test_nobody_is_seated_with_a_browser_that_is_out_of_the_circle(change):
    family = Family.of("Sara", "Ali")
    link = family.play("Ali").url
    assert (
        texts(soup(family.people["Ali"].get(link)), "[data-called] p")[0] == "We have called Sara."
    )
    if change == "is removed":
        family.keeper.post(family.page_of("Ali"), {"remove": 1})
    else:
        family.ask("Ali"), family.answer("Ali", "same_person")
    assert news(family.keeper) == []
    assert family.play("Sara").url != link


def test_play_goes_back_to_a_game_or_a_rematch_if_its_people_are_here():
    sara, ali = family = Family.of("Sara", "Ali")
    table = family.table("Sara", "Ali")
    an_hour_passes()
    calls_to(ali)
    assert family.play("Sara").url == table.url
    ali.post(f"{table.url}resign/"), table.vote(ali, "rematch")
    assert family.play("Sara").url == table.url
    an_hour_passes()
    assert soup(sara.get(family.play("Sara").url)).select("[data-invite]")


def test_the_keeper_alone_is_called_to_the_door():
    sara, ali = family = Family.of("Sara", "Ali")
    address = listening(sara)
    family.ask("Mina")
    assert (is_woken(sara, address), news(sara), news(ali)) == (True, ["Mina asks to join"], [])


def test_the_page_tells_who_is_here_and_whose_turn_it_is_and_hears_of_each_move():
    _sara, ali, mina = family = Family.of("Sara", "Ali", "Mina")
    table = family.table("Sara", "Ali")
    Member.objects.update(last_seen=timezone.now() - timedelta(minutes=3))

    def look():
        page = soup(mina.get(family.url, headers=HTMX))
        marker = page.select_one("[data-live]")
        here = mina.post(f"{marker['data-live']}here/").text
        assert here == f"{marker['data-version']} {marker['data-attendance']}"
        address = f"{marker['data-live']}?after={marker['data-version']}"
        assert not is_woken(mina, address)
        return texts(page, ".circles-table [data-announce], [data-games] small"), address

    shown, address = look()
    assert shown == ["Nobody else is here now", "Sara is to play"]
    bell = listening(ali)
    assert is_woken(mina, address)
    address = look()[1]
    table.move()
    assert (is_woken(mina, address), is_woken(ali, bell)) == (True, False)
    assert look()[0] == ["Here now: Ali", "Ali is to play"]
    assert texts(soup(ali.get(family.url)), "[data-games] small") == ["Your turn"]


def test_a_private_invitation_and_a_game_with_an_outsider_are_not_shown(stranger):
    sara, ali, mina = family = Family.of("Sara", "Ali", "Mina")
    invite(sara)
    link = invite(sara, players=3)
    ali.post(link)
    for _stage in ("waiting", "dealt"):
        assert not soup(mina.get(family.url)).select("[data-games], [name=table]")
        assert mina.get(f"{family.url}watch/{match_at(link).id}/").status_code == 404
        stranger.post(link)
    assert news(mina) == []


@pytest.mark.parametrize(("players", "turn"), [(2, 9), (4, 6)])
def test_nothing_that_a_watcher_gets_depends_on_a_hand(players, turn, monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    seated = ["Sara", "Ali", "Mina", "Omid"][:players]
    family = Family.of(*seated, "Watcher")
    family.keeper.post(f"{family.url}settings/", {"players": players, "rules": "home"})
    table, watcher = family.table(*seated), family.people["Watcher"]
    deal_from(table.game, seed=turn)
    table.move(turn)
    url = soup(watcher.get(family.url)).select_one("[data-games] a")["href"]
    page = soup(watcher.get(url))
    assert len(page.select(".lying .place .card")) == len(table.game.replay().board.table)
    assert "You" not in " ".join(texts(page, "#table"))
    paths = [url, f"{url}?waiting", family.url, table.url, f"{table.url}story/", "/account/data/"]
    requests = [*((path, None) for path in paths), ("/live/circles/calls/", {})]
    for _stage in ("going on", "cut short"):
        before = list(answers(watcher, requests))
        swap_hidden_cards(table.game, NO_CARDS)
        assert list(answers(watcher, requests)) == before
        family.keeper.post(f"{table.url}resign/")


def test_a_watcher_sees_every_card_at_the_end_and_follows_the_match_on():
    family = Family.of("Sara", "Ali", "Watcher")
    family.keeper.post(f"{family.url}settings/", {"rules": "home"})
    table, watcher = family.table("Sara", "Ali"), family.people["Watcher"]
    url = f"{family.url}watch/{table.game.match_id}/"
    assert family.keeper.get(url).url == table.url
    table.play_out()
    assert len(soup(watcher.get(url)).select(".story li")) == 48
    table.deal_the_next_round(family.keeper)
    assert texts(soup(watcher.get(url)), ".turn, .own-seat .name") == ["Sara", "Ali is to play"]
    family.keeper.post(f"{table.url}resign/")
    table.vote(family.keeper, "rematch"), table.vote(family.people["Ali"], "rematch", "agree")
    rematch = Player.objects.latest("pk").match_id
    assert soup(watcher.get(url)).select(f"a[href='{family.url}watch/{rematch}/']")
