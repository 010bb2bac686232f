"""Coming to a page by a link, after having been there or after the link has been through a chat."""

import pytest
from playwright.sync_api import expect

from tests.browser.acts import press, settle
from tests.browser.taps import follow, start_sheet

COUNTS = {"clubs-0": 8, "aces-0": 2, "jacks-0": 2, "ten_of_diamonds": 1, "two_of_clubs": 0}


@pytest.fixture
def page(open_page, gateway):
    return open_page(base_url=gateway.url)


def count_a_round(page):
    follow(page, ".lead a.button")
    for name, value in COUNTS.items():
        page.check(f"[name={name}][value='{value}']")


def lose_the_reply(page, gateway, button):
    gateway.fail("loses_the_reply", lambda method, path: method == "POST")
    press(page, button)
    expect(page.locator("[data-retry]")).to_be_visible()
    gateway.mend()


def names(page):
    settle(page)
    return [page.input_value(f"[name=player-{seat}]") for seat in (0, 1)]


def test_a_form_sent_on_a_later_visit_is_no_repeat_of_one_whose_reply_was_lost(page, gateway):
    page.goto("/referee/match/")
    lose_the_reply(page, gateway, "main form .button")
    page.goto("/referee/")
    follow(page, "main a[href*='/match/'][href*='-']")
    sheet = page.url
    count_a_round(page)
    lose_the_reply(page, gateway, "[data-save]")
    other_tab = page.context.new_page()
    other_tab.goto(f"{sheet}1/")
    other_tab.click("main > details summary")
    follow(other_tab, ".danger")

    page.goto(sheet)
    follow(page, ".lead a.button")
    settle(page)
    follow(page, "[data-save]")
    expect(page.locator("[data-score]")).to_contain_text(["۱۳", "۷"])
    start_sheet(page, "home")
    assert page.url != sheet


def test_entries_outlive_a_change_of_rules_and_never_pass_for_what_is_saved(page):
    page.goto("/referee/match/")
    page.fill("[name=player-0]", "مریم")
    page.fill("[name=player-1]", "رضا")
    follow(page, ".rules-line a")
    page.check("[name=players][value=partners]")
    follow(page, "[name=for]")
    assert names(page) == ["مریم", "رضا"]
    expect(page.locator("#seating-partners")).to_be_checked()
    follow(page, "main form .button")
    sheet = page.url

    page.goto("/referee/match/")
    page.fill("[name=player-0]", "سارا")
    page.goto(f"{sheet}again/")
    assert names(page) == ["مریم", "رضا"]
    page.goto(f"{sheet}rules/")
    page.uncheck("[name=surs_cancel]")

    page.goto(sheet)
    count_a_round(page)
    follow(page, ".rules-line a")
    settle(page)
    expect(page.locator("[name=surs_cancel]")).to_be_checked()
    follow(page, ".at-hand .button")
    expect(page.locator("[name=clubs-0][value='8']")).to_be_checked()


@pytest.mark.parametrize("stuck", ["،", ").", "?utm_source=x"])
def test_a_link_opens_at_its_anchor_whatever_is_stuck_to_it(page, stuck):
    page.goto(f"/lessons/glossary/#jack-sur{stuck}")
    expect(page.locator("#jack-sur:target")).to_be_in_viewport()
