"""The ways in which htmx and right-to-left text go wrong."""

import pytest
from playwright.sync_api import expect

from tests.browser.acts import (
    deal,
    open_the_menu,
    play_a_card,
    position,
    press,
    settle,
    solve_capture,
)


def turn(page):
    return page.locator(".move [name=turn]")


def test_a_refused_move_shows_its_reason(page):
    deal(page)
    press(page, ".own-seat .button")
    expect(page.locator(".message")).to_contain_text("یک کارت از دستت")
    expect(page.locator("#announcer")).to_contain_text("یک کارت از دستت")


@pytest.mark.parametrize(
    "fail",
    [lambda route: route.abort(), lambda route: route.fulfill(status=502, body="<html>proxy")],
)
def test_a_failure_shows_a_retry_notice_and_keeps_the_selection(page, fail):
    page.goto("/exercises/find-the-sur/")
    page.locator(".hand input").first.check()
    page.route("**/q/**", fail, times=1)
    press(page, "#question form .button")
    expect(page.locator(".hand input").first).to_be_checked()
    press(page, "#notice [data-retry]")
    expect(page.locator(".verdict")).to_be_visible()
    expect(page.locator("#notice")).to_be_empty()


def test_a_changed_token_gets_a_notice_and_a_way_on(page):
    page.goto("/exercises/sur/")
    page.context.clear_cookies(name="csrftoken")
    press(page, "button[value='10']")
    expect(page.locator("#notice")).to_contain_text("قدیمی")
    expect(page.locator("header.top")).to_have_count(1)
    press(page, "#notice [data-retry]")
    expect(page.locator(".verdict")).to_be_visible()


def test_back_shows_the_state_as_it_is_now(page):
    deal(page)
    play_a_card(page)
    open_the_menu(page)
    page.click(".menu a[href='/']")
    page.go_back()
    expect(turn(page)).to_have_value("2")

    page.goto("/exercises/capture/")
    asked = position(page)
    solve_capture(page)
    press(page, "a:text('سؤال بعد')")
    page.go_back()
    expect(page.locator(".verdict.right")).to_be_visible()
    assert position(page) == asked


def test_a_second_tab_cannot_play_the_same_turn(page):
    deal(page)
    other = page.context.new_page()
    other.goto(page.url)
    play_a_card(page)
    other.locator(".hand input").last.check()
    press(other, ".own-seat .button")
    expect(other.locator(".message")).to_contain_text("جلو رفته بود")
    expect(turn(other)).to_have_value("2")


def test_focus_moves_on_and_the_live_region_speaks(page):
    deal(page)
    play_a_card(page)
    expect(page.locator(".hand input").first).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text("شیرین")
    page.goto("/exercises/capture/")
    solve_capture(page)
    expect(page.locator("a:text('سؤال بعد')")).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text("درست است")


def test_the_running_sum_follows_the_picks(page):
    page.goto("/lessons/a-full-round/")
    for card in ("2H", "5S", "4D"):
        page.check(f"#try-1 input[value='{card}']")
    expect(page.locator("#try-1 .running-sum")).to_have_text("۵ + ۲ + ۴ = ۱۱")


def test_shortcuts_work_on_a_persian_layout_and_never_while_typing(page):
    page.goto("/exercises/score/")
    key = {"key": "ا", "code": "KeyH", "bubbles": True}
    page.dispatch_event("input[name=answer]", "keydown", key)
    settle(page)
    expect(page.locator(".hint")).to_have_count(0)
    page.dispatch_event("#question form .button", "keydown", key)
    expect(page.locator(".hint")).to_have_count(1)


def test_a_sums_terms_stand_in_the_order_written(page):
    page.goto("/lessons/scoring/")
    lefts = page.locator("article > p .sum").first.evaluate(
        """sum => [...sum.textContent].map((_, at) => {
            const range = new Range();
            range.setStart(sum.firstChild, at);
            range.setEnd(sum.firstChild, at + 1);
            return range.getBoundingClientRect().left;
        })"""
    )
    assert len(lefts) > 10
    assert lefts == sorted(lefts)


def test_each_inline_card_keeps_its_suit(page):
    page.goto("/lessons/scoring/")
    for chip in page.locator(".chip").all():
        box, suit = chip.bounding_box(), chip.locator("svg").bounding_box()
        assert box["x"] <= suit["x"] < box["x"] + box["width"] / 2
