"""The front door, by tapping."""

import pytest
from playwright.sync_api import expect

from tests.browser.acts import deal, play_to_the_end, position, press


@pytest.mark.parametrize("has_script", [True, False])
def test_a_newcomer_holds_cards_after_one_tap_and_finds_them_again(open_page, has_script):
    page = open_page(java_script_enabled=has_script)
    page.goto("/")
    page.click("[data-play]")
    expect(page.locator("#table .hand input")).to_have_count(4)
    table = page.url
    page.goto("/")
    page.click(".hero .bright")
    expect(page).to_have_url(table)


@pytest.mark.parametrize("prefix", ["", "/en"])
@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360), (1280, 800)])
def test_all_of_the_home_page_is_on_the_first_screen(open_page, prefix, width, height):
    page = open_page(viewport={"width": width, "height": height})
    page.goto(f"{prefix}/")
    for part in (".welcome", ".hero .bright", "[data-play]", ".hero .minor a"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_practise_shows_its_three_things_at_once_and_leads_to_a_drill(page):
    page.goto("/")
    press(page, ".sections a[href='/exercises/']")
    for part in (".today", ".doors"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    press(page, ".doors [href$='/drills/']")
    press(page, "[data-skill=capture] a")
    assert "card" in position(page)


def test_the_reminder_to_make_an_account_leaves_play_on_the_screen(page):
    deal(page)
    play_to_the_end(page)
    page.goto("/")
    expect(page.locator("main .message")).to_be_visible()
    tabs, play = (page.locator(part).bounding_box() for part in (".sections", ".hero .minor"))
    assert play["y"] + play["height"] <= tabs["y"]
