"""A score sheet whose rules change after rounds were saved."""

import pytest

from game.referee.models import ScoreSheet, SheetRound
from game.rules.codes import from_code
from tests.game.referee.pages import WORKED, counts, messages, new_sheet, scores
from tests.pages import downloaded, soup

PILES = [
    {"clubs": 4, "aces": 1, "jacks": 1, "ten_of_diamonds": 1, "two_of_clubs": 1},
    *[{"clubs": 3, "aces": 1, "jacks": 1}] * 2,
    {},
]


def four(*surs):
    return counts(*(pile | {"surs": n} for pile, n in zip(PILES, surs, strict=True)))


def sheet(client, code, *rounds):
    url = "/en" + new_sheet(client, f"?rules={code}")
    for number, each in enumerate(rounds, start=1):
        assert client.post(f"{url}{number}/", each).status_code == 302
    return url


def change(client, url, code):
    ticked = {name: value for name, value in from_code(code).switches().items() if value}
    return soup(client.post(f"{url}rules/", ticked, follow=True))


def asked(client, url):
    return " ".join(each.text for each in soup(client.get(url)).select("[data-unsettled]"))


def as_shown(page):
    fields = page.select("main form input[checked]")
    return {each["name"]: each.get("value", "on") for each in fields}


def test_cancelling_among_three_asks_whose_surs_were_left_and_keeps_both_answers(visitor):
    url = sheet(visitor, "online.4", four(2, 1, 1, 0))
    page = change(visitor, url, "online.4.surs-cancel")
    assert "Every round" not in page.text
    assert "order of the surs" in asked(visitor, url)
    assert "order of the surs" in asked(visitor, f"{url}1/")
    assert scores(visitor, url) == [[24, 7, 7, 2]]
    assert not page.select("[data-match-winner], .ticked")

    assert visitor.post(f"{url}1/", four(2, 1, 1, 0)).status_code == 422
    assert visitor.post(f"{url}1/", four(2, 0, 0, 0)).status_code == 302
    assert (scores(visitor, url), asked(visitor, url)) == ([[24, 2, 2, 2]], "")
    for code, expected in [("online.4", [24, 7, 7, 2]), ("online.4.surs-cancel", [24, 2, 2, 2])]:
        assert change(visitor, url, code).select("[data-match-winner]")
        assert (scores(visitor, url), asked(visitor, url)) == ([expected], "")
    reports = downloaded(visitor)["score_sheets"][0]["sur_reports"]["1"]
    assert [each["surs"] for each in reports] == [[2, 0, 0, 0], [2, 1, 1, 0]]


def test_two_players_surs_cancel_in_any_order_and_the_form_accepts_what_it_shows(visitor):
    url = sheet(visitor, "online.4", four(1, 0, 3, 0))
    change(visitor, url, "online.4.surs-cancel")
    assert (scores(visitor, url), asked(visitor, url)) == ([[14, 2, 12, 2]], "")
    shown = as_shown(soup(visitor.get(f"{url}1/")))
    assert visitor.post(f"{url}1/", shown).status_code == 302
    visitor.post(f"{url}1/", shown | {"aces-0": 0, "correcting": 1})
    change(visitor, url, "online.4")
    assert scores(visitor, url) == [[18, 2, 17, 3]]


@pytest.mark.parametrize(
    ("was", "now", "entered", "question"),
    [
        ("online.4.surs-cancel", "online.4", four(0, 0, 0, 0), "that were left"),
        ("online.no-last-deal-sur", "online", counts(WORKED), "now count in the last deal"),
        ("online", "online.no-last-deal-sur", counts(WORKED), "no longer count"),
        ("online.no-jack-sur", "online", counts(WORKED), "Jack surs now count"),
    ],
)
def test_what_was_never_entered_is_asked_for_once(visitor, was, now, entered, question):
    url = sheet(visitor, was, entered)
    before = scores(visitor, url)
    change(visitor, url, now)
    assert question in asked(visitor, url)
    change(visitor, url, was)
    assert (scores(visitor, url), asked(visitor, url)) == (before, "")
    change(visitor, url, now)
    assert visitor.post(f"{url}1/", as_shown(soup(visitor.get(f"{url}1/")))).status_code == 302
    assert (scores(visitor, url), asked(visitor, url)) == (before, "")


@pytest.mark.parametrize(
    ("now", "entered"),
    [
        ("online.no-last-deal-sur", WORKED | {"surs": 0}),
        ("online.no-jack-sur.surs-cancel.limit.clean-opening.to-63", WORKED),
    ],
)
def test_a_change_that_needs_nothing_new_asks_nothing(visitor, now, entered):
    url = sheet(visitor, "online", counts(entered))
    assert "Every round" in change(visitor, url, now).text
    assert asked(visitor, url) == ""


@pytest.mark.parametrize("by_correction", [False, True], ids=["switch", "correction"])
def test_a_side_that_is_no_longer_at_the_limit_is_asked_for_its_surs(visitor, by_correction):
    many, none = counts(WORKED | {"surs": 2}), counts(WORKED | {"surs": 0})
    url = sheet(visitor, "home", many, many, none)
    assert soup(visitor.get(url)).select("[data-match-winner]")
    if by_correction:
        visitor.post(f"{url}1/", counts(WORKED) | {"correcting": 1})
    else:
        change(visitor, url, "home.no-limit")
    page = soup(visitor.get(url))
    assert page.select_one("[data-unsettled] a")["href"].startswith(f"{url}3/")
    assert not page.select("[data-match-winner], [data-shared-lead]")
    visitor.post(f"{url}3/", counts(WORKED))
    assert scores(visitor, url)[-1] == [68 if by_correction else 73, 12]
    assert soup(visitor.get(url)).select("[data-match-winner]")


def test_matches_of_one_round_do_not_add_up_to_the_limit(visitor):
    url = sheet(visitor, "home.one-round", *[counts(WORKED)] * 4)
    assert scores(visitor, url)[-1] == [84, 16]


def test_a_round_from_before_reports_were_kept_is_taken_as_entered_under_the_sheets_rules(visitor):
    url = sheet(visitor, "online.4.surs-cancel", four(0, 2, 0, 0))
    SheetRound.objects.update(sur_reports=[])
    assert (scores(visitor, url), asked(visitor, url)) == ([[14, 12, 2, 2]], "")
    change(visitor, url, "online.4")
    assert "that were left" in asked(visitor, url)


def test_such_a_round_on_a_sheet_that_was_already_switched_is_asked_about(visitor):
    url = sheet(visitor, "online.4", four(1, 1, 1, 0))
    SheetRound.objects.update(sur_reports=[])
    ScoreSheet.objects.update(rules=from_code("online.4.surs-cancel").switches())
    assert "order of the surs" in asked(visitor, url)
    change(visitor, url, "online.4")
    assert (scores(visitor, url), asked(visitor, url)) == ([[19, 7, 7, 2]], "")


def test_a_form_from_before_the_change_is_shown_again_and_not_saved(visitor):
    url = sheet(visitor, "home")
    button = soup(visitor.get(f"{url}1/")).select_one("[data-save]")
    change(visitor, url, "online")
    response = visitor.post(f"{url}1/", counts(WORKED) | {button["name"]: button["value"]})
    assert (response.status_code, scores(visitor, url)) == (409, [])
    assert "changed meanwhile" in messages(soup(response))
    assert as_shown(soup(response))["clubs-0"] == "8"


def test_an_answer_about_surs_keeps_the_broken_tie(visitor):
    level = counts({"clubs": 7, "ten_of_diamonds": 1})
    url = sheet(visitor, "online.no-last-deal-sur", level)
    seen = soup(visitor.get(url)).select_one("[name=seen]")["value"]
    visitor.post(f"{url}1/tie/", {"seen": seen, "cards-0": 30})
    change(visitor, url, "online")
    visitor.post(f"{url}1/", level)
    assert "مریم" in soup(visitor.get(url)).select_one("[data-match-winner]").text


def test_a_sheet_keeps_an_unusual_limit_and_target_when_another_rule_changes(visitor):
    url = sheet(visitor, "home.limit-30.to-100")
    page = soup(visitor.get(f"{url}rules/"))
    assert ("with 30 points or more" in page.text, "50" in page.main.text) == (True, False)
    visitor.post(f"{url}rules/", as_shown(page) | {"players": 2, "jack_sur": "on"})
    assert ScoreSheet.objects.get().rules == from_code("home.jack-sur.limit-30.to-100").switches()


def test_a_single_count_is_not_redone_by_other_rules_until_it_is_sent_again(visitor):
    left = "/referee/count/?rules=home.4&clubs-0=4&clubs-1=3&clubs-2=3&surs-0=1"
    assert soup(visitor.get(left)).select("#result")
    chosen = {"players": 4, "for": "referee", "next": left}
    page = soup(visitor.get("/rules/", chosen, follow=True))
    assert not page.select("#result")
    assert as_shown(page)["surs-0"] == "1"
