"""Tables that keep their own score or play on the site, and what each link lets one do."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.urls import resolve

from tests.accounts import delete_everything
from tests.circles import Family, won_by
from tests.conftest import new_visitor
from tests.evenings import Party, typed
from tests.friends import Table, match_at
from tests.pages import body, soup, texts
from tutorial.evenings import urls
from tutorial.evenings.models import Entry, Evening

pytestmark = pytest.mark.django_db


def first_table(party):
    return next(iter(party.tables().items()))


def sheet_at(table, person):
    return person.post(f"{table}start/").url


def test_a_sheet_reports_each_round_and_its_corrections(visitor):
    party = Party.of(3, length="match")
    sides, table = first_table(party)
    assert soup(visitor.get(party.room)).select_one(".tables a")["href"] == table
    sheet = sheet_at(table, visitor)
    assert sheet_at(table, visitor) == sheet
    visitor.post(f"{sheet}1/", won_by(0))
    assert (party.scores(), party.page().select(".decided")) == ([["15", "5"]], [])
    visitor.post(
        f"{sheet}2/", typed(50, 5) | {"sure": _consent(visitor, f"{sheet}2/", typed(50, 5))}
    )
    assert party.standings()[0] == f"1 {sides[0]} 1 0 +55"
    assert soup(visitor.get(sheet)).select("[data-counted]")
    visitor.post(f"{sheet}2/", typed(5, 15) | {"correcting": 1})
    assert (party.scores(), party.page().select(".decided")) == ([["20", "20"]], [])


def _consent(person, url, form):
    return soup(person.post(url, form)).select_one("[name=sure]")["value"]


def test_partners_sit_opposite_on_the_sheet(visitor):
    party = Party.of(4, teams="partners")
    sides, table = first_table(party)
    sheet = sheet_at(table, visitor)
    visitor.post(f"{sheet}1/", typed(7, 13))
    assert texts(soup(visitor.get(sheet)), ".ledger thead th") == list(sides)
    assert party.champions() == [sides[1]]


def test_a_sheet_holds_one_game_under_the_hosts_names_and_rules(visitor):
    party = Party.of(3)
    sheet = sheet_at(first_table(party)[1], visitor)
    assert visitor.post(f"{sheet}players/", {"player-0": "Other"}).status_code == 403
    assert visitor.post(f"{sheet}rules/", {"players": 2}).status_code == 403
    visitor.post(f"{sheet}1/", typed(12, 8))
    visitor.post(f"{sheet}2/", typed(0, 20))
    assert party.scores() == [["12", "8"]]


@pytest.mark.parametrize("reason", ["the host", "another phone", "the next stage", "an hour"])
def test_a_sheet_says_so_when_it_can_no_longer_change_the_result(visitor, stranger, reason):
    party = Party.of(3)
    _sides, table = first_table(party)
    own, others = sheet_at(table, visitor), sheet_at(table, stranger)
    if reason == "another phone":
        stranger.post(f"{others}1/", typed(12, 8))
    else:
        visitor.post(f"{own}1/", typed(12, 8))
    if reason == "the host":
        party.host.post(table, typed(12, 8))
    elif reason == "the next stage":
        party.go_on()
    elif reason == "an hour":
        Entry.objects.update(at=F("at") - timedelta(minutes=61))
    visitor.post(f"{own}1/", typed(1, 19) | {"correcting": 1})
    assert party.scores(stage=1) == [["12", "8"]]
    assert soup(visitor.get(own)).select("[data-differs]")


def test_deleting_ones_data_leaves_the_result_that_one_reported(visitor):
    party = Party.of(3)
    visitor.post(f"{sheet_at(first_table(party)[1], visitor)}1/", typed(12, 8))
    delete_everything(visitor)
    assert party.scores() == [["12", "8"]]


def sit_down(table, order, people=None):
    """Each taps their own name, in this order of seats."""
    names = texts(soup(new_visitor().get(table)), "[name=seat]")
    people = people or {name: new_visitor() for name in names}
    (link,) = {people[names[seat]].post(f"{table}sit/", {"seat": seat}).url for seat in order}
    return Table(link, people, match_at(link).rounds.get())


@pytest.mark.parametrize("order", [(0, 1), (1, 0), (3, 1, 0, 2), (2, 1, 3, 0)])
def test_a_table_plays_on_the_site_whoever_sits_down_first(order):
    party = Party.of(4, teams="partners" if len(order) > 2 else "")
    sides, url = first_table(party)
    table = sit_down(url, order)
    table.play_out()
    result, totals = table.game.replay().result(), {}
    for player in table.game.match.players.all():
        side = next(number for number, each in enumerate(sides) if player.name in each)
        own = result.totals[table.game.seat_of(player) % 2]
        assert totals.setdefault(side, own) == own
        assert player.has_won == (sides[side] in texts(party.page(), ".winner > :first-child"))
    assert party.scores()[0] == [str(totals[0]), str(totals[1])]
    assert table.page(next(iter(table))).select_one(f"a[href='{party.room}']")


def test_a_name_that_is_taken_is_refused_and_a_cancelled_table_is_opened_afresh(visitor, stranger):
    _sides, table = first_table(Party.of(3))
    link = visitor.post(f"{table}sit/", {"seat": 0}).url
    refused = stranger.post(f"{table}sit/", {"seat": 0}, follow=True)
    assert texts(soup(refused), ".message") == ["Someone has sat down under that name already."]
    visitor.post(f"{link}arrange/", {"cancel": 1})
    assert stranger.post(f"{table}sit/", {"seat": 0}).url not in (link, table)


def test_a_match_with_a_bot_in_it_does_not_count(visitor):
    party = Party.of(3)
    link = visitor.post(f"{first_table(party)[1]}sit/", {"seat": 0}).url
    visitor.post(f"{link}arrange/", {"deal": 1})
    visitor.post(f"{visitor.get(link).url}resign/")
    assert match_at(link).has_ended
    assert not party.page().select(".decided")


def test_a_table_plays_on_one_phone(visitor):
    party = Party.of(3)
    sides, table = first_table(party)
    (game,) = {visitor.post(f"{table}start/", {"on_one_phone": 1}).url for _tap in range(2)}
    visitor.post(f"{game}resign/", {"seat": 0})
    assert texts(party.page(), ".winner > :first-child") == [sides[1]]


def test_a_game_counts_once_in_the_circle_however_it_is_played():
    family = Family.of("Sara", "Ali", "Mina", "Omid")
    party = Party.of(4, family.keeper, f"/en/evenings/from/{family.circle.id}/")
    (sides, by_link), (_others, on_a_sheet) = party.tables().items()
    # The keeper's own sheets count in the circle for the rest of the evening.
    family.sheet("Sara", "Ali")
    family.keeper.post(f"{sheet_at(on_a_sheet, family.keeper)}1/", typed(12, 8))
    family.people[sides[0]].post(f"{sit_down(by_link, (0, 1), family.people).url}resign/")
    party.win(sides[0])
    family.join("Kian")
    assert sorted(row[1:] for row in family.standings()) == [(0, 1), (0, 1), (1, 1), (1, 1)]
    assert (sides[0], 1, 1) in family.standings()


def test_the_link_that_is_sent_only_shows():
    party = Party.of(3)
    party.win(first_table(party)[0][0], by=(12, 8))
    sent = soup(party.host.get(party.room)).select_one("[data-send]")["href"]
    page = Client().get(sent, headers={"Accept-Language": "en"}, follow=True)
    assert page.redirect_chain == [(party.board, 302)]
    assert texts(soup(page), ".side b") == ["12", "8"]
    assert Evening.objects.get().code not in body(page)
    assert "qr-code" not in body(page)


def test_a_live_page_hears_of_every_change(visitor):
    party = Party.of(3)
    live = soup(visitor.get(party.board)).select_one("[data-live]")
    waiting = f"{live['data-live']}?after={live['data-version']}"
    assert visitor.get(waiting).status_code == 204
    party.add("Omid")
    assert visitor.get(waiting).status_code == 200
    room = party.room
    party.host.post(f"{party.board}remove/")
    assert visitor.get(waiting).status_code == visitor.get(room).status_code == 404


def test_every_address_as_each_kind_of_person(english):
    family = Family.of("Sara", "Ali", "Removed", listed="Mina")
    family.keeper.post(family.page_of("Removed"), {"remove": 1})
    from_the_circle = f"/en/evenings/from/{family.circle.id}/"
    party = Party.of(3, family.people["Ali"], from_the_circle)
    table, guest = first_table(party)[1], party.guest("Mina")
    outsiders = [new_visitor(), family.people["Removed"], Family.of("Other").keeper]
    the_hosts = [
        *((party.url, form) for form in (None, {"stop": 1}, {"go_on": 1})),
        *((f"{party.board}guests/", form) for form in (None, {"names": "New"})),
        *((guest, form) for form in (None, {"name": "New"}, {"has_left": 1})),
        *((table, form) for form in ({"winner": 0}, typed(12, 8), {"clear": 1})),
        *((f"{party.board}again/", form) for form in (None, {"names": "a, b, c"})),
        (f"{party.board}remove/", {}),
    ]
    the_members = [(from_the_circle, None), (from_the_circle, {"names": "a, b, c"})]
    by_the_code = [party.room, table, f"{table}start/", f"{table}sit/"]
    code = Evening.objects.get().code
    guessed = [
        (each.replace(code, "a" * 12), {} if each.endswith(("/start/", "/sit/")) else None)
        for each in by_the_code
    ]
    before = list(Entry.objects.values())
    for asked, people, status in (
        (the_hosts, [*outsiders, family.keeper], 403),
        (the_members, outsiders, 404),
        (guessed, outsiders, 404),
    ):
        for person in people:
            for url, form in asked:
                reply = person.get(url) if form is None else person.post(url, form)
                assert reply.status_code == status, (url, form)
                assert code in url or code not in body(reply)
    assert (list(Entry.objects.values()), Evening.objects.count()) == (before, 1)
    tried = {resolve(url).url_name for url, _form in (*the_hosts, *the_members, *guessed)}
    assert tried == {each.name for each in urls.urlpatterns} - {"new", "board"}
