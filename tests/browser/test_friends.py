"""What only a browser can show of games with friends."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.browser.acts import press, settle
from tests.browser.friends import invite
from tests.browser.together import pick_a_move


def card_names(page):
    return {card.get_attribute("aria-label") for card in page.locator(".hand .card").all()}


@pytest.mark.parametrize("has_script", [True, False])
def test_the_cover_hides_both_hands_from_back_and_from_a_screen_reader(open_page, has_script):
    page = open_page(java_script_enabled=has_script)
    page.goto("/en/play/one-phone/")
    page.click("main form .button")
    page.click("[name=uncover]")
    pick_a_move(page)
    first_hand = card_names(page)
    page.locator(".own-seat .button").press("Enter")
    expect(page.locator(".cover")).to_contain_text("Pass the phone to Player 2")
    spoken = page.locator("body").aria_snapshot()
    assert len(first_hand) == 4
    assert sum(name in spoken for name in first_hand) == 1, "only the card that was played"
    page.reload()
    expect(page.locator(".hand .card")).to_have_count(0)
    # Back may take the page away before the call returns. Not go_back(): without a script, the
    # page before is a POST's reply, which the browser offers to send again.
    with page.expect_event("framenavigated"), suppress(Error):
        page.evaluate("history.back()")
    settle(page)
    expect(page.locator(".hand .card")).to_have_count(0)


NOTE_WHAT_LIES_UNDER_THE_FINGER = """() => {
    let finger;
    addEventListener("pointerdown", ({ clientX, clientY }) => (finger = [clientX, clientY]), true);
    document.addEventListener("htmx:afterSwap", () => {
        window.underTheFinger = document.elementFromPoint(...finger).className;
    });
}"""


def test_one_tap_too_many_on_a_card_does_not_uncover_the_next_hand(page):
    page.goto("/en/play/one-phone/")
    press(page, "main form .button")
    press(page, "[name=uncover]")
    page.evaluate(NOTE_WHAT_LIES_UNDER_THE_FINGER)
    pick_a_move(page)
    page.locator(".hand input").first.click()
    expect(page.locator(".cover")).to_contain_text("Pass the phone to Player 2")
    assert page.evaluate("underTheFinger") == "tap-shield"


SHOWING_BACKS = """(held) => {
    const { left, right, top, height } = held.getBoundingClientRect();
    const seen = new Set();
    for (let x = left; x < right; x += 1) {
        seen.add(document.elementFromPoint(x, top + height / 2).closest(".card"));
    }
    return [...held.querySelectorAll(".card")].filter((card) => seen.has(card)).length;
}"""


def test_three_cards_in_another_hand_look_like_three(page):
    page.goto("/en/play/one-phone/")
    press(page, "main form .button")
    press(page, "[name=uncover]")
    pick_a_move(page)
    press(page, ".own-seat .button")
    assert page.locator(".seats .held").evaluate(SHOWING_BACKS) == 3


def test_the_link_is_copied_whole(open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    link = invite(page)
    page.click("[data-copy]")
    expect(page.locator("[data-copy]")).to_have_text("کپی شد")
    assert page.evaluate("navigator.clipboard.readText()") == link == page.url
