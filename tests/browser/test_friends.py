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


def uncovered_game(page, players=2, second_name=""):
    page.goto("/en/play/one-phone/")
    page.fill("[name=player-1]", second_name)
    page.check(f"[name=players][value='{players}']")
    press(page, "main form .button")
    press(page, "[name=uncover]")


def expect_face_down(page):
    expect(page.locator(".hand .place > .card:visible")).to_have_count(0)
    expect(page.locator(".hand input:visible")).to_have_count(0)


def overlap(one, other):
    return all(
        one[at] < other[at] + other[size] and other[at] < one[at] + one[size]
        for at, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("screen", [(360, 640), (640, 360), (800, 1000), (1280, 720)], ids=str)
def test_no_tap_of_a_move_lands_where_the_next_hand_is_uncovered(open_page, screen, players):
    page = open_page(viewport=dict(zip(("width", "height"), screen, strict=True)))
    page.add_init_script("localStorage.print = 'large'")
    uncovered_game(page, players, "Mohammadreza Hoseini")
    pick_a_move(page)
    tapped = [each.bounding_box() for each in page.locator(".lying, .hand, .own-seat").all()]
    press(page, ".own-seat .button")
    expect(page.locator("[name=uncover]")).to_be_in_viewport(ratio=1)
    button = page.locator("[name=uncover]").bounding_box()
    assert [overlap(button, each) for each in tapped] == [False] * 3


@pytest.mark.parametrize("fault", ["hangs", "is_unreachable"])
def test_a_hand_is_covered_as_its_move_sets_off(open_page, gateway, fault):
    page = open_page(base_url=gateway.url)
    uncovered_game(page)
    pick_a_move(page)
    hand = card_names(page)
    page.press("[data-read-table]", "Enter")
    page.evaluate("htmx.config.timeout = 2000")
    gateway.fail(fault)
    page.click(".own-seat .button")
    assert page.locator(".hand .place > .card:visible").count() <= 1
    expect(page.locator("#notice [data-retry]")).to_be_visible()
    expect_face_down(page)
    page.press("[data-read-table]", "Enter")
    page.keyboard.press("2")
    spoken = page.locator("body").aria_snapshot()
    assert [name for name in hand if name in spoken] == []

    page.click(".cover .button")
    expect(page.locator(".hand .card:visible")).to_have_count(4)
    gateway.mend()
    press(page, "#notice [data-retry]")
    expect(page.locator(".cover")).to_contain_text("Pass the phone to Player 2")


def test_a_hand_that_comes_when_nobody_has_just_asked_stays_covered(page):
    page.goto("/en/play/one-phone/")
    press(page, "main form .button")
    page.clock.install()
    page.context.set_offline(True)
    press(page, "[name=uncover]")
    page.clock.fast_forward(5000)
    page.context.set_offline(False)
    expect(page.locator(".cover")).to_contain_text("The cards of Player 1 are covered")
    expect_face_down(page)
    press(page, ".cover .button")
    expect(page.locator(".hand .card:visible")).to_have_count(4)


def test_a_late_refusal_keeps_the_hand_covered_and_says_that_nothing_was_played(page):
    uncovered_game(page)
    page.clock.install()
    held = []
    page.route(page.url, lambda route: held.append(route))
    with page.expect_request(page.url):
        page.click(".own-seat .button")
    page.clock.fast_forward(2000)
    held[0].continue_()
    expect(page.locator(".cover p")).to_have_text("The move of Player 1 is not played yet")
    expect_face_down(page)
    expect(page.locator(".own-seat .button")).to_be_hidden()
    press(page, ".cover .button")
    expect(page.locator(".talk .message")).to_be_visible()


def test_a_hand_is_covered_when_the_phone_is_put_away(page):
    uncovered_game(page)
    page.evaluate("""() => {
        Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    expect_face_down(page)


SHOWING_BACKS = """(held) => {
    const { left, right, top, height } = held.getBoundingClientRect();
    const seen = new Set();
    for (let x = left; x < right; x += 1) {
        seen.add(document.elementFromPoint(x, top + height / 2).closest(".card"));
    }
    return [...held.querySelectorAll(".card")].filter((card) => seen.has(card)).length;
}"""


def test_three_cards_in_another_hand_look_like_three(page):
    uncovered_game(page)
    pick_a_move(page)
    press(page, ".own-seat .button")
    press(page, "[name=uncover]")
    assert page.locator(".seats .held").evaluate(SHOWING_BACKS) == 3


def test_the_link_is_copied_whole(open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    link = invite(page)
    page.click("[data-copy]")
    expect(page.locator("[data-copy]")).to_have_text("کپی شد")
    assert page.evaluate("navigator.clipboard.readText()") == link == page.url
