"""Starting an evening, and all that is ordinary in running one."""

from uuid import uuid4

import pytest

from game.rules.ruleset import HOME
from tests.circles import Family
from tests.evenings import NAMES, Party, typed
from tests.pages import soup, texts, words
from tutorial.evenings.models import Entry, Evening

pytestmark = pytest.mark.django_db


def said(response):
    return " ".join(texts(soup(response), ".message"))


def test_names_alone_make_an_evening_that_ends_on_its_champion():
    party = Party.of(5)
    assert texts(party.page(), "h1") == ["Stage 1 of 5"]
    party.play_to_the_end()
    assert party.champions() == ["Sara"]
    assert party.standings() == [f"{n + 1} {NAMES[n]} {4 - n} {n} 0" for n in range(5)]


@pytest.mark.parametrize(
    ("form", "why"),
    [
        ({"names": "Sara, Ali"}, "three people or more"),
        ({"names": "Sara, Ali, Mina", "teams": "partners"}, "Partners need four"),
        ({"names": "\n".join(f"Guest {n}" for n in range(33))}, "at most 32 people"),
        ({"names": "علی\nسارا\nعلي"}, "It is there twice"),
        ({"names": "Sara, Ali, Mina", "stages": "4"}, "Choose one of the answers"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_list(visitor, form, why):
    response = visitor.post("/en/evenings/", form)
    assert (response.status_code, Evening.objects.count()) == (422, 0)
    assert why in said(response)
    assert soup(response).textarea.text.strip() == form["names"]


def test_a_doubtful_list_is_shown_back_with_the_choices_kept(visitor):
    form = {"names": "Rezaei, Ali\nAhmadi, Sara", "system": "knockout"}
    page = soup(visitor.post("/en/evenings/", form))
    assert page.textarea.text.split() == ["Rezaei", "Ali", "Ahmadi", "Sara"]
    assert page.select_one("[name=system][checked]")["value"] == "knockout"


def test_partners_are_neighbours_in_the_list_and_an_odd_one_joins_the_last_team():
    party = Party.of(teams="partners", names="Sara and Ali\nMina and Omid\nKian", length="match")
    assert sorted(row[:-6] for row in party.standings()) == ["Mina, Omid and Kian", "Sara and Ali"]
    rules = Evening.objects.get().rules
    assert (rules.partners, rules.target, rules.surs_cancel) == (True, HOME.target, True)


def test_partners_can_be_drawn_by_lot():
    teams = {row[:-6] for row in Party.of(8, teams="lot").standings()}
    assert len(teams) == 4
    assert teams != {row[:-6] for row in Party.of(8, teams="partners").standings()}


def test_a_chosen_number_of_stages_ends_it_and_one_more_can_follow():
    party = Party.of(8, stages=3)
    party.play_to_the_end()
    assert len(party.page().select("[data-stage]")) == 3
    party.go_on()
    assert (texts(party.page(), "h1"), party.champions()) == (["Stage 4 of 4"], [])


def test_each_form_counts_once(visitor):
    form = {"names": "Sara, Ali, Mina, Omid", "evening": uuid4()}
    (url,) = {visitor.post("/en/evenings/", form).url for _tap in range(2)}
    party = Party(visitor, url)
    party.play_the_stage()
    go_on = {"go_on": party.page().select_one("[name=go_on]")["value"]}
    visitor.post(url, go_on)
    party.play_the_stage()
    party.add("Kian")
    party.see_off("Ali")
    before = Entry.objects.count()
    visitor.post(url, go_on)
    party.play_the_stage()
    party.add("kian")
    party.see_off("Ali")
    assert Entry.objects.count() == before


def test_a_late_guest_sits_down_at_once_with_whoever_is_resting():
    party = Party.of(5)
    (resting,) = party.resting()
    party.add("Neda")
    assert (set(party.table_of("Neda")[0]), party.resting()) == ({"Neda", resting}, [])
    party.play_to_the_end()
    assert party.standings()[-1] == "6 Neda 0 5 0"


def test_a_leavers_results_stay_and_their_game_comes_back_with_them():
    party = Party.of(4)
    party.play_the_stage()
    party.go_on()
    (sides, table), tables = party.table_of("Sara"), party.tables()
    party.see_off("Sara")
    assert party.resting() == [name for name in sides if name != "Sara"]
    assert "1 Sara (left) 1 0 0" in party.standings()
    assert soup(party.host.get(table)).select("[data-called-off]")
    party.host.post(table, {"winner": 0})
    party.see_off("Sara", has_left="")
    assert (
        party.tables(),
        party.scores(),
        party.page().select(".decided")[0].parent["data-stage"],
    ) == (tables, [[], []], "1")


def test_whoever_comes_late_meets_everyone_and_no_pair_counts_twice():
    party = Party.of(4)
    for _stage in range(2):
        party.play_the_stage()
        party.go_on()
    party.play_the_stage()
    party.host.post(next(iter(party.tables().values())), {"clear": 1})
    party.add("Kian")
    party.play_the_stage()
    party.go_on()
    assert len(party.tables()) == len(party.page().select("[data-for-fun]")) == 1
    party.play_to_the_end()
    assert party.standings() == [f"{n + 1} {NAMES[n]} {4 - n} {n} 0" for n in range(5)]


@pytest.mark.parametrize("has_left", [False, True])
def test_a_late_guests_namesake_is_not_taken_for_them(has_left):
    party = Party.of(4)
    party.see_off("Sara", "1" * has_left)
    before = party.standings()
    assert "on the list already" in said(party.add("Kian, sara"))
    assert party.standings() == before


def test_nobody_walks_into_a_final_but_a_finalist_can_have_a_substitute():
    party = Party.of(8, teams="partners", system="knockout")
    party.play_the_stage()
    party.go_on()
    assert "too late" in said(party.add("Pari"))
    (final,) = party.tables()
    (rival,) = (side for side in final if "Sara" not in side)
    beaten = next(name for name in NAMES if name not in " ".join(final))
    assert beaten in words(soup(party.host.get(party.guest("Ali"))).select_one("form .aside"))
    assert "playing already" in said(party.see_off("Ali", substitute=rival.split()[0]))
    party.see_off("Ali", substitute=beaten)
    assert set(*party.tables()) == {f"Sara and {beaten}", rival}
    party.see_off("Sara")
    assert party.champions() == [rival]


def test_a_substitute_keeps_a_teams_results_and_the_host_is_told():
    party = Party.of(6, teams="partners", stages=3)
    while "Sara and Ali" not in [side for sides in party.tables() for side in sides]:
        party.play_the_stage()
        party.go_on()
    party.win("Sara and Ali")
    party.see_off("Ali", substitute="Pari")
    assert "Sara and Pari are now a team." in said(party.host.get(party.url))
    assert "1 Sara and Pari 1 0 0" in party.standings()


def test_the_third_of_a_team_is_named_as_sitting_out():
    party = Party.of(5, teams="partners")
    assert texts(party.page(), "[data-sitting-out]") == ["Sitting this one out: Kian"]


def test_a_new_one_starts_from_the_last_ones_people_and_choices():
    party = Party.of(5, teams="partners", system="knockout", length="match", rules="online")
    page = soup(party.host.get(f"{party.board}again/"))
    assert page.textarea.text.split() == NAMES[:5]
    chosen = [each["value"] for each in page.select("[checked]")]
    assert chosen == ["partners", "knockout", "", "match", "online"]


def test_the_host_is_asked_before_a_result_is_lost_or_an_unlikely_one_is_saved(visitor):
    party = Party.of(3, length="match")
    ((sides, table),) = party.tables().items()
    seen = {"seen": soup(party.host.get(table)).select_one("[name=seen]")["value"]}
    visitor.post(f"{visitor.post(f'{table}start/').url}1/", typed(41, 64))
    assert "has just come in" in said(party.host.post(table, typed(64, 41) | seen))
    assert (party.win(sides[1]), party.scores()) == ([], [["41", "64"]])
    assert "clears the points" in party.win(sides[0])[0]
    for points in (12, 640):
        assert f"really end on {points}" in party.win(sides[0], by=(points, 8))[0]


def test_a_champion_who_goes_home_is_still_the_champion():
    party = Party.of(4)
    party.play_to_the_end()
    party.see_off("Sara")
    assert party.champions() == ["Sara"]


def test_a_partner_who_is_left_alone_joins_a_team_until_another_comes():
    party = Party.of(6, teams="partners")
    party.see_off("Ali")
    (three,) = (row for row in party.standings() if "," in row)
    assert three.endswith("and Sara 0 0 0")
    party.add("Reza")
    assert "Reza and Sara 0 0 0" in party.standings()


def test_a_name_is_corrected_everywhere_but_never_to_anothers():
    party = Party.of(3)
    assert "same name" in said(party.host.post(party.guest("Ali"), {"name": "sara"}))
    party.host.post(party.guest("Ali"), {"name": "<b>Ali</b>"})
    assert "<b>Ali</b> 0 0 0" in party.standings()


def test_a_full_evening_refuses_a_late_guest_by_its_limit():
    party = Party.of(names=",".join(f"Guest {n}" for n in range(32)))
    assert "at most 32 people, and this one has 32" in said(party.add("Late"))


def test_the_host_types_totals_in_any_digits_and_is_asked_about_odd_ones():
    party = Party.of(3)
    ((sides, table),) = party.tables().items()
    doubted = party.host.post(table, typed("۱۲", " 9 "))
    assert "add up to 21" in said(doubted)
    assert party.scores() == [[]]
    party.host.post(
        table, typed(12, 9) | {"sure": soup(doubted).select_one("[name=sure]")["value"]}
    )
    assert party.standings()[0] == f"1 {sides[0]} 1 0 +3"
    assert "has fewer points" in said(party.host.post(table, typed(12, 8) | {"winner": 1}))
    assert "Type their points" in said(party.host.post(table, typed(12, "")))
    party.host.post(table, {"clear": 1})
    assert party.scores() == [[]]


@pytest.mark.parametrize(
    ("length", "points", "rule"),
    [("", 10, "whoever took more cards"), ("match", 65, "another round")],
)
def test_equal_totals_ask_who_won(length, points, rule):
    party = Party.of(3, length=length)
    ((sides, table),) = party.tables().items()
    assert rule in said(party.host.post(table, typed(points, points)))
    party.host.post(table, typed(points, points) | {"winner": 1})
    assert party.standings()[0] == f"1 {sides[1]} 1 0 0"


@pytest.mark.parametrize(
    ("saras_win", "champions", "why"),
    [
        ((12, 8), ["Ali", "Mina", "Sara"], "share the title"),
        ((15, 5), ["Sara"], "Level with Mina on wins, and ahead on points."),
    ],
)
def test_three_who_beat_each_other_are_parted_by_points_or_share(saras_win, champions, why):
    party, beats = Party.of(3), {"Sara": "Ali", "Ali": "Mina", "Mina": "Sara"}
    for stage in range(3):
        if stage:
            party.go_on()
        (sides,) = party.tables()
        winner = next(name for name in sides if beats[name] in sides)
        party.win(winner, by=saras_win if winner == "Sara" else (12, 8))
    assert sorted(party.champions()) == champions
    assert why in words(party.page().select_one("[data-tie]"))


def test_the_game_between_two_who_are_level_counts_before_points():
    party = Party.of(4)
    winners = {"Ali Sara": "Ali", "Ali Omid": "Omid", "Mina Omid": "Mina"}
    for stage in range(3):
        if stage:
            party.go_on()
        for sides in party.tables():
            winner = winners.get(" ".join(sorted(sides)), min(sides, key=NAMES.index))
            party.win(winner, by=(20, 0) if winner == "Sara" else (11, 9))
    assert party.standings()[:2] == ["1 Ali 2 1 +2", "2 Sara 2 1 +38"]


def test_it_can_be_ended_early_and_taken_up_again():
    party = Party.of(6)
    tables = party.tables()
    party.win("Omid")
    party.host.post(party.url, {"stop": 1})
    assert party.champions() == ["Omid"]
    party.go_on()
    assert (party.champions(), party.tables()) == ([], tables)


def test_a_corrected_knockout_game_seats_the_true_winner():
    party = Party.of(8, system="knockout")
    party.play_the_stage()
    party.go_on()
    assert texts(party.page(), "h1") == ["The semi-finals"]
    (loser,) = set(party.table_of("Sara", stage=1)[0]) - {"Sara"}
    (next_opponent,) = set(party.table_of("Sara")[0]) - {"Sara"}
    party.play_the_stage()
    assert party.win(loser, stage=1) == ["That calls off the games that Sara has played since."]
    assert set(party.table_of(loser)[0]) == {loser, next_opponent}
    party.win("Sara", stage=1)
    party.go_on()
    assert texts(party.page(), "h1") == ["The final"]
    party.play_to_the_end()
    assert party.champions() == ["Sara"]


def test_in_a_knockout_a_leavers_opponent_goes_through():
    party = Party.of(4, system="knockout")
    (opponent,) = set(party.table_of("Sara")[0]) - {"Sara"}
    party.see_off("Sara")
    party.play_the_stage()
    party.go_on()
    assert opponent in next(iter(party.tables()))


def test_games_of_an_evening_count_in_its_circle_and_follow_corrections():
    family = Family.of("Sara", "Ali", listed="Mina")
    at = f"/en/evenings/from/{family.circle.id}/"
    assert soup(family.keeper.get(at)).textarea.text.split() == ["Sara", "Ali", "Mina"]
    party = Party.of(4, family.keeper, at)
    party.play_to_the_end()
    # Omid is no member.
    assert family.standings() == [("Sara", 2, 2), ("Ali", 1, 2), ("Mina", 0, 2)]
    stage = next(n for n in (1, 2, 3) if "Sara" in party.table_of("Mina", n)[0])
    party.win("Mina", stage)
    assert {row[1:] for row in family.standings()} == {(1, 2)}
    link = soup(family.people["Ali"].get(family.url)).select_one("[data-evening]")
    assert link["href"] == party.room

    family.keeper.post(family.page_of("Ali"), {"remove": 1})
    party.win("Sara", stage)
    family.keeper.post(f"{party.board}remove/")
    assert family.standings() == [("Sara", 2, 2), ("Mina", 0, 2)]


def test_a_long_log_is_closed_to_tables_before_it_is_to_the_host(visitor, monkeypatch):
    party = Party.of(3)
    (table,) = party.tables().values()
    monkeypatch.setattr("tutorial.evenings.reporting.MOST_ENTRIES_FOR_TABLES", 2)
    monkeypatch.setattr("tutorial.evenings.hosting.MOST_ENTRIES", 3)
    visitor.post(f"{visitor.post(f'{table}start/').url}1/", typed(12, 8))
    assert party.scores() == [[]]
    party.host.post(table, typed(5, 15))
    assert party.host.post(table, typed(6, 14)).status_code == 403
    assert party.scores() == [["5", "15"]]


def test_a_host_keeps_only_so_many(visitor, monkeypatch):
    monkeypatch.setattr("game.serving.limits.MOST_EVENINGS", 1)
    party = Party.of(3, visitor)
    assert visitor.post("/en/evenings/", {"names": "a, b, c"}).status_code == 403
    assert [
        each["href"] for each in soup(visitor.get("/en/evenings/")).select("[data-evenings] a")
    ] == [party.url]
