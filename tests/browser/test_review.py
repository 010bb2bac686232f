"""The review and the analysis board, by touch on a small phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.acts import press, settle
from tests.browser.reviewing import open_review

DECIMAL = r"\d[.٫]\d"
ALL_IN_SIGHT = """selectors => selectors.every(selector => {
    const {top, bottom} = document.querySelector(selector).getBoundingClientRect();
    const floor = document.querySelector(".steps")?.getBoundingClientRect().top ?? innerHeight;
    return top >= 0 && bottom <= Math.min(floor, innerHeight);
})"""


@pytest.mark.parametrize("prefix", ["", "/en"])
def test_every_board_shares_one_screen_with_its_verdict(page, prefix):
    open_review(page, prefix)
    assert page.evaluate(ALL_IN_SIGHT, [".answer"])
    press(page, ".all-moves a")
    assert page.evaluate(ALL_IN_SIGHT, [".picture", ".verdict"])
    for number in range(1, 25):
        assert f"move={number}" in page.url
        assert page.evaluate(ALL_IN_SIGHT, [".picture", ".verdict"]), number
        assert not re.search(DECIMAL, page.inner_text("main")), number
        press(page, ".steps > :last-child")


def test_the_reply_and_the_figures_are_each_one_tap_away(page):
    open_review(page, "/en")
    press(page, ".all-moves a")
    press(page, "[data-answer]")
    assert not re.search(DECIMAL, page.inner_text("main"))
    page.click(".in-depth summary")
    assert re.search(DECIMAL, page.inner_text(".side-by-side"))
    press(page, "[data-line]")
    expect(page.locator(".arriving .card")).to_be_in_viewport()
    expect(page.locator("[aria-current=step]")).to_contain_text("Opponent")


def test_reload_and_back_keep_the_place(page):
    open_review(page, "/en")
    marker = page.locator(".win-chart a.costly").first
    number = marker.text_content().strip()
    marker.click()
    settle(page)
    expect(page.locator(".steps span")).to_have_text(f"{number} of 24")
    press(page, ".all-moves a")
    press(page, "[data-answer]")
    press(page, "[data-line]")
    step = page.locator("[aria-current=step]")
    expect(step).to_contain_text("likely")
    page.keyboard.press("ArrowLeft")
    expect(step).to_contain_text("You lay down")
    settle(page)
    page.reload()
    expect(step).to_contain_text("You lay down")
    page.go_back()
    expect(step).to_contain_text("likely")
    settle(page)
    page.go_back()
    expect(page.locator(".verdict")).to_have_attribute("data-label", "mistake")


def test_a_move_is_retried_twice(page):
    open_review(page)
    press(page, ".all-moves a")
    for card, label in (("QS", "mistake"), ("4S", "best")):
        press(page, "[data-retry]")
        page.check(f"input[value='{card}']")
        press(page, "#position form button")
        expect(page.locator(".verdict")).to_have_attribute("data-label", label)


@pytest.mark.parametrize("has_script", [True, False])
def test_the_better_move_waits_for_one_tap(page, open_page, has_script):
    open_review(page, "/en")
    reader = open_page(java_script_enabled=has_script, storage_state=page.context.storage_state())
    reader.goto(f"{page.url}?move=1")
    better = reader.locator("#position .chip[aria-label='4 of spades']")
    expect(reader.locator("#position [data-retry]")).to_be_in_viewport()
    expect(better).to_have_count(0)
    reader.click("[data-answer]")
    expect(better.first).to_be_in_viewport()
    expect(reader.locator("#position [data-retry]")).to_have_count(0)


def test_the_board_goes_on_from_a_deals_last_card_to_the_next_hand(page):
    page.goto("/en/analysis/?hand=4c&table=7h,K,2&deal=3&seat=1")
    expect(page.locator("[data-line-end]")).to_contain_text("depends on the new cards")
    press(page, "[data-line-end] a")
    page.fill("[name=hand]", "9h 5d Q 3s")
    press(page, ".at-hand .button")
    expect(page.locator("#position .hand")).to_contain_text("Deal 4 of 6")
    expect(page.locator("#position .spread .card")).to_have_count(2)


@pytest.mark.parametrize("has_script", [True, False])
def test_a_position_is_tapped_in_and_its_moves_are_tried(open_page, has_script):
    page = open_page(java_script_enabled=has_script)
    page.goto("/en/analysis/")
    for field, key in (("hand", "4"), ("hand", "clubs"), ("hand", "king"), ("table", "7")):
        page.click(f"[name=tap-{field}][value='{key}']")
        page.wait_for_load_state()
        expect(page.locator(f"[name={field}]")).to_have_value(re.compile(f"{key}$"))
    expect(page.locator(".as-read .card")).to_have_count(3)
    page.click(".at-hand .button")
    expect(page.locator(".ranking [aria-current]")).to_have_attribute("data-move", "4C:7S")
    page.click(".hand a:last-child")
    expect(page.locator(".verdict")).to_have_attribute("data-label", "mistake")
    page.wait_for_url("**try=KS")


def test_enter_goes_from_the_hand_to_the_table_and_then_asks(page):
    page.goto("/analysis/")
    page.focus("[name=hand]")
    page.keyboard.type("4c K\n7h\n")
    expect(page.locator(".ranking [aria-current]")).to_have_attribute("data-move", "4C:7H")
