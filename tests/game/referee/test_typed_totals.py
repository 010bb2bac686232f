"""Rounds whose totals are simply typed."""

import pytest

from game.rules.tallies import surs_in
from tests.evenings import typed
from tests.game.referee.pages import WORKED, counts, messages, scores
from tests.pages import downloaded, soup, texts
from tests.tutorial.learners.test_loading import load


def sheet_of(person, query="", **form):
    return person.post(
        f"/en/referee/match/{query}", {"player-0": "Sara", "player-1": "Ali", **form}
    ).url


def test_typed_and_counted_rounds_add_up_together(visitor):
    url = sheet_of(visitor)
    visitor.post(f"{url}1/", typed("۱۲ امتیاز", "هشت"))
    visitor.post(f"{url}2/", counts(WORKED))
    assert scores(visitor, url) == [[12, 8], [33, 12]]
    ways = [bool(soup(visitor.get(f"{url}{n}/")).select("[name=total-0]")) for n in (1, 2, 3)]
    assert ways == [True, False, False]


def test_either_way_corrects_the_other_once_the_reader_agrees(visitor):
    url = sheet_of(visitor)
    visitor.post(f"{url}1/", counts(WORKED))
    for form, after in ((typed(5, 15), [5, 15]), (counts(WORKED), [21, 4])):
        asked = soup(visitor.post(f"{url}1/", form))
        assert "already saved" in messages(asked)
        visitor.post(f"{url}1/", form | {"sure": asked.select_one("[name=sure]")["value"]})
        assert scores(visitor, url) == [after]


@pytest.mark.parametrize(
    ("totals", "why"),
    [
        ((12, ""), "Type their points"),
        ((12, "8.5"), "Type a whole number"),
        ((12, 9), "add up to 21"),
        ((25, 15), "Save 13 points for Sara and 7 points for Ali"),
        ((55, 0), "really 7 surs"),
    ],
)
def test_totals_that_cannot_be_read_or_are_unlikely_are_asked_about(visitor, totals, why):
    url = sheet_of(visitor)
    visitor.post(f"{url}1/", typed(12, 8))
    assert why in messages(soup(visitor.post(f"{url}2/", typed(*totals))))
    assert scores(visitor, url) == [[12, 8]]


def test_totals_so_far_are_saved_as_the_rounds_points_in_one_tap(visitor):
    url = sheet_of(visitor)
    visitor.post(f"{url}1/", typed(12, 8))
    offer = soup(visitor.post(f"{url}2/", typed(25, 15))).select_one("[name=instead]")
    visitor.post(f"{url}2/", typed(25, 15) | {"instead": offer["value"]})
    assert scores(visitor, url) == [[12, 8], [25, 15]]


def test_a_whole_match_can_be_typed_as_its_final_score(visitor):
    url = sheet_of(visitor)
    visitor.post(f"{url}1/", typed(41, 64))
    assert texts(soup(visitor.get(url)), "[data-match-winner]") == ["Winner of the match: Ali"]


def test_a_tie_for_the_lead_asks_who_won(visitor):
    url = sheet_of(visitor, "?rules=online", players=3)
    visitor.post(f"{url}1/", typed(2, 9, 9))
    page = soup(visitor.get(url))
    assert [each["value"] for each in page.select("[name=winner]")] == ["1", "2"]
    seen = {"seen": page.select_one("[name=seen]")["value"]}
    assert visitor.post(f"{url}1/tie/", seen | {"winner": 0}).status_code == 422
    visitor.post(f"{url}1/tie/", seen | {"winner": 1})
    assert texts(soup(visitor.get(url)), "[data-match-winner]") == ["Winner of the match: Ali"]


def test_they_outlast_a_change_of_rules_and_a_download(visitor, stranger):
    url = sheet_of(visitor)
    visitor.post(f"{url}1/", typed(17, 8))
    changed = visitor.post(f"{url}rules/", {"players": 2, "target": 62}, follow=True)
    assert "Typed totals stay" in messages(soup(changed))
    load(stranger, downloaded(visitor))
    assert downloaded(stranger)["score_sheets"] == downloaded(visitor)["score_sheets"]
    assert scores(visitor, url) == [[17, 8]]


def test_surs_are_told_from_what_a_deck_does_not_explain():
    assert list(map(surs_in, ([12, 8], [17, 18], [7, 7, 6], [12, 9], [10, 5]))) == [
        0,
        3,
        0,
        None,
        None,
    ]
