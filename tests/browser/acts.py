"""What a learner does in the browser."""

import json

from playwright.sync_api import expect

from tests.oracle import right_answers


def settle(page):
    expect(page.locator(".htmx-request, .htmx-settling, .playing")).to_have_count(0, timeout=20_000)


def press(page, selector):
    page.locator(selector).first.click()
    settle(page)


def position(page):
    return json.loads(page.locator("[data-question]").get_attribute("data-question"))


def solve_capture(page):
    typed = right_answers("capture", position(page))[-1]
    if typed == ["nothing"]:
        return press(page, "button[value=nothing]")
    for card in reversed(typed):
        page.check(f"input[value='{card}']")
    return press(page, "#question form .button")


def deal(page, players=2, prefix=""):
    page.goto(f"{prefix}/play/")
    page.check(f"[name=players][value='{players}']")
    page.locator("main form .button").first.click()
    page.wait_for_selector("#table")


def play_a_card(page):
    """The first card, with the program's pick; a pick among several is confirmed."""
    page.locator(".hand input").first.check()
    press(page, ".own-seat .button")
    if page.locator(".message.calm").count():
        press(page, ".own-seat .button")


def play_to_the_end(page):
    for _ in range(24):
        if page.locator(".ending").count():
            break
        play_a_card(page)
    expect(page.locator(".ending")).to_be_visible()
