"""The header, the four sections under the thumb, and the large-print switch."""

import pytest
from playwright.sync_api import expect

from tests.browser.acts import press

#: Whether a tap on the middle of each control, with no scrolling, would reach it.
REACHED = """controls => controls.map(control => {
    const {x, y, width, height} = control.getBoundingClientRect();
    return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
})"""


def reached(page, selector):
    return page.locator(selector).evaluate_all(REACHED)


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (180, 320)], ids=str)
def test_the_sections_stay_in_reach_down_a_long_page(page, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    page.goto("/lessons/scoring/")
    assert reached(page, "[data-language], [data-flip-print]") == [True] * 2
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    assert reached(page, ".sections a, footer a:last-child") == [True] * 5


def test_the_sections_make_way_for_a_keyboard_and_for_paper(page):
    page.goto("/en/account/sign-in/")
    page.set_viewport_size({"width": 360, "height": 340})
    assert page.locator(".sections").bounding_box()["y"] == 0
    assert reached(page, "header a:not(.unscripted)") == [True] * 7
    page.emulate_media(media="print")
    expect(page.locator(".sections")).to_be_hidden()


def test_a_notice_and_the_sections_do_not_cover_each_other(page):
    page.goto("/exercises/score/")
    page.route("**/q/**", lambda route: route.fulfill(status=500))
    press(page, "#question form .button")
    assert reached(page, ".sections a, #notice .button") == [True] * 6


def test_large_print_is_one_tap_and_leaves_the_main_button_on_the_screen(page):
    page.goto("/")
    page.click("[data-flip-print]")
    for path in ("/", "/play/", "/en/play/"):
        page.goto(path)
        expect(page.locator("body")).to_have_css("font-size", "24px")
        assert reached(page, "main .button:not(.quiet):visible") == [True]
    page.get_by_role("button", name="Large print", pressed=True).click()
    expect(page.locator("body")).to_have_css("font-size", "16px")
