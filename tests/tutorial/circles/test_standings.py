"""Which games count in a circle, and what becomes of them."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.serving import limits
from tests.accounts import delete_everything, sign_in, sign_up
from tests.circles import Family, won_by
from tests.friends import invite
from tests.games import round_at
from tests.pages import body, downloaded, soup, texts
from tests.phones import Phone
from tutorial.circles.models import Circle, Lineup, Member
from tutorial.learners.models import Learner
from tutorial.site.pruning import prune

pytestmark = pytest.mark.django_db


def entry(person, path="/en/"):
    return texts(soup(person.get(path)), ".own-circle b, .own-circle small")


def test_games_by_link_on_one_phone_and_on_sheets_count_alike():
    sara, kian = family = Family.of("Sara", "کیان")
    table = family.beat("Sara", "کیان")
    sara.post(f"{family.together('Sara', 'کیان').url}resign/", {"seat": 0})
    sheet = family.sheet("Sara", "کیان")
    for number, side in enumerate((1, 0, 1), 1):
        sara.post(f"{sheet}{number}/", won_by(side))
    assert family.standings() == [("کیان", 3, 5), ("Sara", 2, 5)]
    assert family.scores_of("Sara") == ["کیان 2 3"]
    assert entry(sara, "/")[0] == entry(sara, "/play/")[0] == "کیان، ۳ به ۲"
    assert entry(sara) == ["کیان, 3 to 2", "کیان leads (Family)"]
    assert entry(kian) == ["Sara, 3 to 2", "You lead (Family)"]
    assert texts(table.page(sara), "[data-running-score] div") == ["Sara 2", "کیان 3"]


def test_a_round_that_is_played_out_counts_for_its_winner():
    family = Family.of("Sara", "Ali")
    table = family.table("Sara", "Ali")
    table.play_out()
    winner = table.game.participations.get(place=0).player.name
    assert family.standings()[0] == (winner, 1, 1)


def test_any_game_by_link_among_members_counts_and_none_with_an_outsider(stranger):
    sara, ali = family = Family.of("Sara", "Ali")
    cousins = Family.of("Ali", "Sara", Ali=ali, Sara=sara)
    ali.post(f"{ali.post(invite(sara)).url}resign/")
    link = invite(sara, players=3)
    ali.post(link), stranger.post(link)
    ali.post(f"{ali.get(link).url}resign/")
    link = invite(sara, players=4, partners="on")
    ali.post(link), stranger.post(link), sara.post(f"{link}arrange/", {"deal": 1})
    ali.post(f"{ali.get(link).url}resign/")
    assert family.standings() == cousins.standings() == [("Sara", 1, 1), ("Ali", 0, 1)]


def test_partners_beat_the_other_two_and_not_each_other():
    family = Family.of("Sara", "Ali", "Mina", "Omid")
    asked = soup(family.together("Sara", "Ali", "Mina", "Omid", on_a_sheet=1))
    assert texts(asked, "[name=partner]") == ["Ali", "Mina", "Omid", "Each alone"]
    sheet = family.sheet("Sara", "Ali", "Mina", "Omid", partner=family.member("Ali").pk)
    family.keeper.post(f"{sheet}1/", won_by(0))
    assert family.scores_of("Ali") == ["Mina 1 0", "Omid 1 0"]
    family.keeper.post(f"{family.url}settings/", {"players": 4, "partners": "on"})
    family.people["Ali"].post(f"{family.table('Sara', 'Ali', 'Mina', 'Omid').url}resign/")
    assert family.scores_of("Ali") == ["Sara 0 1", "Mina 1 1", "Omid 1 0"]


def test_a_win_with_a_stand_ins_help_counts_for_nobody():
    family = Family.of("Sara", "Ali")
    table = family.table("Sara", "Ali")
    table.stand_in_for("Sara")
    family.people["Ali"].post(f"{table.url}resign/")
    assert table.game.match.players.filter(had_stand_in=True, ending="resigned").exists()
    assert family.standings() == []


def test_a_sheet_counts_as_it_is_corrected_and_after_it_is_deleted():
    family = Family.of("Sara", listed="Ali, Mina")
    sara, sheet = family.keeper, family.sheet("Sara", "Ali")
    assert soup(sara.get(sheet)).select("[data-counted-in]")
    sara.post(f"{sheet}1/", won_by(0)), sara.post(f"{sheet}2/", won_by(0))
    sara.post(f"{sheet}1/", won_by(1) | {"correcting": 1})
    assert family.scores_of("Sara") == ["Ali 1 1"]
    seen = soup(sara.get(f"{sheet}2/")).select_one("[name=seen]")["value"]
    sara.post(f"{sheet}2/remove/", {"seen": seen})
    assert family.scores_of("Sara") == ["Ali 0 1"]
    sara.post(f"{sheet}players/", {"player-0": "Sara", "player-1": "A guest"})
    assert family.scores_of("Sara") == ["Ali 0 1"]
    assert soup(sara.get(sheet)).select("[data-not-counted]")
    sara.post(f"{sheet}players/", {"player-0": "mina", "player-1": "Sara"})
    sara.post(f"{sheet}remove/")
    assert family.scores_of("Sara") == ["Mina 1 0"]


def test_a_match_to_a_target_counts_once_it_is_won():
    family = Family.of("Sara", listed="Ali")
    family.keeper.post(f"{family.url}settings/", {"rules": "home"})
    # Each round gives her 15 of the 62.
    sheet, found = family.sheet("Sara", "Ali"), []
    for number in range(1, 7):
        family.keeper.post(f"{sheet}{number}/", won_by(0))
        found.append(family.member("Sara").won)
    assert found == [0, 0, 0, 0, 1, 1]


def test_the_same_names_count_only_after_a_game_was_started_from_that_circle():
    family = Family.of("Sara", listed="Ali")
    sara, names = family.keeper, {"player-0": "Ali", "player-1": "Sara", "players": 2}
    klass = Family.of("Sara", listed="Ali", Sara=sara)
    private = sara.post("/referee/match/?rules=online", names).url
    first = family.together("Sara", "Ali").url
    sara.post(f"{private}1/", won_by(0))
    assert family.standings() == []
    sara.post(f"{first}resign/", {"seat": 1})
    assert soup(sara.get(first)).select("[data-counted-in]")
    rematch = sara.post(f"{first}again/").url
    sara.post(f"{klass.sheet('Sara', 'Ali')}1/", won_by(1))
    ali = round_at(rematch).match.players.get(name="Ali")
    sara.post(f"{rematch}resign/", {"seat": ali.first_seat})
    assert (family.scores_of("Sara"), klass.scores_of("Sara")) == (["Ali 2 0"], ["Ali 0 1"])


def test_what_is_played_with_no_network_counts_when_it_arrives():
    family = Family.of("Sara", listed="Ali")
    phone = Phone(family.keeper)
    sheet, game = family.sheet("Sara", "Ali"), family.together("Sara", "Ali").url
    phone.sync()
    phone.is_online = False
    assert phone.post(f"{sheet}1/", won_by(1)).is_the_phones
    assert phone.post(f"{game}resign/", {"seat": 1}).is_the_phones
    assert family.standings() == []
    phone.is_online = True
    phone.sync()
    assert family.scores_of("Sara") == ["Ali 1 1"]
    phone.post(f"{sheet}1/", won_by(0) | {"correcting": 1})
    phone.sync()
    assert family.scores_of("Sara") == ["Ali 2 0"]


def test_a_result_that_is_struck_out_stays_out_until_it_is_restored():
    _sara, ali = family = Family.of("Sara", "Ali")
    sheet, results = family.sheet("Sara", "Ali", scorer=ali), f"{family.url}results/"
    ali.post(f"{sheet}1/", won_by(1))
    key = soup(ali.get(results)).select_one("[name=strike]")["value"]
    ali.post(results, {"strike": key})
    ali.post(f"{sheet}2/", won_by(1))
    ali.post(f"{sheet}1/", won_by(0) | {"correcting": 1})
    assert family.scores_of("Sara") == ["Ali 0 1"]
    key = soup(ali.get(results)).select_one("[name=restore]")["value"]
    family.keeper.post(results, {"restore": key})
    assert family.scores_of("Sara") == ["Ali 1 1"]


def test_a_full_circle_says_that_it_counts_no_more(monkeypatch):
    monkeypatch.setattr(limits, "MOST_RESULTS", 1)
    family = Family.of("Sara", "Ali")
    family.beat("Sara", "Ali"), family.beat("Ali", "Sara")
    assert family.scores_of("Sara") == ["Ali 1 0"]
    assert "is full" in texts(soup(family.keeper.get(family.url)), ".hint")[0]


@pytest.mark.parametrize("way_out", ["leaves", "is removed", "deletes their data", "is pruned"])
def test_whoever_goes_leaves_the_others_results_whole_under_no_name(way_out):
    sara, _mina, ali = family = Family.of("Sara", "Mina", "Secretname")
    family.beat("Sara", "Mina"), family.beat("Secretname", "Sara")
    ali.post(f"{family.sheet('Sara', 'Mina', scorer=ali)}1/", won_by(1))
    family.beat("Secretname", "Sara")
    if way_out == "leaves":
        ali.post(f"{family.url}leave/")
    elif way_out == "is removed":
        sara.post(family.page_of("Secretname"), {"remove": 1})
        sara.cookies.pop("messages")
    elif way_out == "deletes their data":
        delete_everything(ali)
    else:
        own = Learner.objects.filter(memberships__name="Secretname")
        own.update(last_active=timezone.localdate() - timedelta(days=9))
        prune(idle_days=5)
    assert family.standings() == [("Mina", 1, 2), ("Sara", 1, 4)]
    assert family.scores_of("Sara") == ["Mina 1 1", "Someone who left 0 2"]
    assert entry(sara)[0] == "Mina, 1 to 1"
    assert "Secretname" not in body(sara.get(f"{family.url}results/"))
    assert "Secretname" not in str(list(Member.objects.values()))


def test_a_guests_circles_follow_them_into_an_account_but_two_members_stay_two_people():
    phone, kian = family = Family.of("Grandma", "Kian")
    own = Family.of("Grandma", Grandma=phone)
    family.beat("Grandma", "Kian")
    sheet = family.sheet("Grandma", "Kian")
    sign_up(kian), sign_in(phone)
    kian.post(f"{sheet}1/", won_by(0))
    assert family.standings() == [("Grandma", 2, 2), ("Kian", 0, 2)]
    assert {kian.get(f"{each.url}settings/").status_code for each in (family, own)} == {200}
    data = downloaded(kian)
    assert [each["name"] for each in data["circles"]] == ["Kian", "Grandma"]
    assert [each["has_won"] for each in data["results_in_circles"]] == [False, False]
    again = family.ask("Grandma")
    family.answer("Grandma")
    assert entry(again)[0] == "Kian, 2 to 0"


@pytest.mark.parametrize("is_the_guest_inside", [True, False])
def test_signing_in_keeps_the_place_and_drops_the_request(is_the_guest_inside):
    family = Family.of("Sara", "Ali")
    browsers = [family.people["Ali"], family.ask("Ali again")]
    guest, account = browsers if is_the_guest_inside else reversed(browsers)
    sign_up(account), sign_in(guest)
    assert [each["name"] for each in downloaded(account)["circles"]] == ["Ali"]
    assert family.circle.members.count() == 2


def test_other_members_names_count_that_evening_and_the_same_names_for_good():
    family = Family.of("Sara", listed="Ali, Mina")
    family.sheet("Sara", "Ali")
    for _evening in range(2):
        for other in ("Ali", "Mina"):
            names = {"player-0": "Sara", "player-1": other}
            sheet = family.keeper.post("/referee/match/?rules=online", names).url
            family.keeper.post(f"{sheet}1/", won_by(0))
        Lineup.objects.update(since=timezone.now() - timedelta(days=7))
    assert family.scores_of("Sara") == ["Ali 2 0", "Mina 1 0"]


def test_leaving_and_coming_back_takes_nothing_from_the_running_score():
    sara, ali = family = Family.of("Sara", "Ali")
    family.beat("Sara", "Ali"), ali.post(f"{family.url}leave/"), family.join("Ali", ali)
    page = family.beat("Ali", "Sara").page(sara)
    assert texts(page, "[data-running-score] div") == ["Sara 1", "Ali 1"]


def test_prune_clears_dead_circles_and_old_requests_and_keeps_results():
    dead, played, visited = (Family.of(name, "Ali") for name in ("Dead", "Played", "Visited"))
    played.beat("Played", "Ali"), visited.ask("Old")
    long_ago = timezone.now() - timedelta(days=400)
    Circle.objects.update(made=long_ago, called_at=long_ago)
    Member.objects.update(joined=long_ago, last_seen=long_ago)
    visited.keeper.post("/live/circles/calls/"), visited.ask("New")
    prune(idle_days=365)
    assert dead.keeper.get(dead.url).status_code == 404
    assert set(Circle.objects.all()) == {played.circle, visited.circle}
    assert [each.name for each in Member.objects.filter(state="asking")] == ["New"]


def queries_for(person, path):
    with CaptureQueriesContext(connection) as made:
        assert person.get(path).status_code == 200
    return len(made)


def test_no_page_makes_more_queries_for_more_people_games_or_circles():
    family = Family.of("Sara", "Ali", "Mina", "Omid")
    family.beat("Sara", "Ali"), family.table("Mina", "Omid"), family.ask("First")
    paths = ["/en/", "/en/play/", "/en/circles/", family.url, f"{family.url}results/"]
    paths += [f"{family.url}together/", family.page_of("Sara")]
    family.keeper.get("/")
    few = [queries_for(family.keeper, path) for path in paths]
    Family.of("Sara", Sara=family.keeper)
    family.keeper.post(f"{family.url}add/", {"names": ",".join(f"P{n}" for n in range(90))})
    family.beat("Sara", "Mina"), family.beat("Sara", "Omid"), family.table("Ali", "Mina")
    family.ask("Second")
    assert [queries_for(family.keeper, path) for path in paths] == few
