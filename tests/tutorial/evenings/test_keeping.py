"""An evening on the host's phone, in a downloaded file, and through signing in."""

from copy import deepcopy
from unittest.mock import patch

import pytest

from tests.accounts import delete_everything, sign_in, sign_up
from tests.conftest import new_visitor
from tests.evenings import Party, typed
from tests.pages import HTMX, downloaded, soup, texts
from tests.phones import Phone
from tests.tutorial.learners.test_loading import load
from tests.tutorial.phone.doing import on_one_account, progress_on
from tutorial.evenings.models import Evening

pytestmark = pytest.mark.django_db


def own_party(person):
    (link,) = soup(person.get("/en/evenings/")).select("[data-evenings] a")
    return Party(person, link["href"])


def test_with_no_network_the_hosts_phone_runs_it_all():
    phone = Phone()
    phone.is_online = False
    party = Party.of(5, phone)
    party.add("Neda")
    on_a_sheet, dealt, _third = party.tables().values()
    phone.post(f"{phone.post(f'{on_a_sheet}start/').url}1/", typed(12, 8))
    phone.post(f"{phone.post(f'{dealt}start/', {'on_one_phone': 1}).url}resign/", {"seat": 0})
    assert len(party.page().select(".decided")) == 2
    party.play_to_the_end()
    assert texts(soup(phone.get(party.room)), "[data-champion]") == ["Sara"]
    assert not Evening.objects.exists()

    phone.is_online = True
    assert phone.sync()
    assert Party(phone.browser, party.url).standings() == party.standings()
    assert progress_on(phone) == progress_on(phone.browser)


def test_what_tables_report_and_what_the_host_enters_meanwhile_are_both_kept(visitor):
    phone = Phone()
    party = Party.of(6, phone)
    phone.sync()
    first, second, third = party.tables().values()
    phone.is_online = False
    for table in (first, second):
        visitor.post(f"{visitor.post(f'{table}start/').url}1/", typed(12, 8))
    for table in (second, third):
        phone.post(table, typed(5, 15))
    phone.is_online = True
    update = party.page().select_one("[data-live] a")["href"]
    expected = [["12", "8"], ["5", "15"], ["5", "15"]]
    assert texts(soup(phone.get(update, HTMX)), ".side b") == [
        total for each in expected for total in each
    ]
    assert Party(phone.browser, party.url).scores() == expected


def test_a_guests_copy_scores_with_no_network_and_reports_later():
    party, phone = Party.of(3), Phone()
    (table,) = party.tables().values()
    assert not phone.get(table).is_the_phones
    sheet = phone.post(f"{table}start/").url
    phone.sync()
    phone.is_online = False
    phone.post(f"{sheet}1/", typed(12, 8))
    assert soup(phone.get(sheet)).select(f"a[href='{party.room}']")
    phone.is_online = True
    phone.sync()
    assert party.scores() == [["12", "8"]]


def test_two_phones_that_draw_differently_end_with_nobody_at_two_tables():
    desktop, one, other = on_one_account()
    url = Party.of(6, desktop).url
    Party(desktop, url).play_the_stage()
    for phone, late in ((one, "Reza"), (other, "Lili, Pari")):
        phone.sync()
        phone.is_online = False
        Party(phone, url).add(late)
        Party(phone, url).go_on()
    for phone in (one, other, one):
        phone.is_online = True
        phone.sync()
    party = Party(desktop, url)
    assert party.tables() == Party(one, url).tables() == Party(other, url).tables()
    everyone = [*(name for sides in party.tables() for name in sides), *party.resting()]
    assert len(everyone) == len(set(everyone)) == 9
    party.play_to_the_end()


def test_one_that_is_deleted_on_the_phone_is_deleted():
    party = Party.of(3, phone := Phone())
    phone.sync()
    phone.post(f"{party.board}remove/")
    phone.sync()
    assert not Evening.objects.exists()


def test_a_file_brings_it_back_with_its_links(visitor, stranger):
    party = Party.of(5, visitor)
    party.play_to_the_end()
    data, standings = downloaded(visitor), party.standings()
    delete_everything(visitor)
    for _time in range(2):
        load(stranger, data)
    assert (own_party(stranger).url, own_party(stranger).standings()) == (party.url, standings)


@pytest.mark.parametrize("the_copy_signs_up", [True, False])
def test_a_loaded_copy_leaves_the_original_alone_until_they_meet(
    visitor, stranger, the_copy_signs_up
):
    party = Party.of(4, visitor)
    load(stranger, downloaded(visitor))
    copy = own_party(stranger)
    first, second = (sides[0] for sides in party.tables())
    copy.win(first, by=(12, 8))
    party.win(second, by=(11, 9))
    assert party.scores() == [[], ["11", "9"]]
    account, guest = (stranger, visitor) if the_copy_signs_up else (visitor, stranger)
    sign_up(account)
    sign_in(guest)
    assert (own_party(account).url, party.scores()) == (party.url, [["12", "8"], ["11", "9"]])


def paths_in(value, path=()):
    yield path
    items = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for key, each in items:
        yield from paths_in(each, (*path, key))


def test_a_damaged_evening_is_refused_or_still_opens(visitor):
    party = Party.of(5, visitor, teams="partners", stages=3)
    (table,) = party.tables().values()
    visitor.post(f"{table}sit/", {"seat": 0})
    visitor.post(table, typed(12, 8))
    data, opened = {"format": 1, "learner": None}, 0
    (whole,) = downloaded(visitor)["evenings"]
    loader = new_visitor()
    for number, (*way, last) in enumerate(list(paths_in(whole))[1:]):
        holder = damaged = deepcopy(whole)
        for key in way:
            holder = holder[key]
        holder[last] = ("0123abcd", None, 1, [], "", {})[number % 6]
        with patch("game.serving.limits.Rate.allows", return_value=True):
            assert load(loader, data | {"evenings": [damaged]}).status_code in (200, 422)
        for each in Evening.objects.exclude(id=party.url.split("/")[-3]):
            for page in ("/evenings/", each.get_absolute_url(), each.room_path):
                assert loader.get(page).status_code == 200
            opened += each.delete()[0] > 0
    assert 0 < opened < number
