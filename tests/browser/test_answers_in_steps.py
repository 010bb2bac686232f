from playwright.sync_api import expect

from tests import oracle
from tests.browser.acts import position, press


def tap(page, cards):
    for card in cards:
        page.check(f"#question input[value='{card}']")


def test_a_half_played_last_deal_survives_a_reload(page):
    page.goto("/exercises/best-move/?level=3")
    deal = oracle.LastDeal(position(page))
    tap(page, deal.best(deal.start)[0].replace(":", "+").split("+"))
    press(page, "#question form .button")
    expect(page.locator(".hand input")).to_have_count(3)
    board = page.locator(".felt").inner_html()
    page.reload()
    assert page.locator(".felt").inner_html() == board


def test_sets_put_aside_survive_a_reload(page):
    page.goto("/exercises/all-captures/?level=2")
    asked = position(page)
    first, *others = oracle.captures(asked["card"], asked["table"].split())
    for taken in others:
        tap(page, taken)
        press(page, "button[value=add]")
    page.reload()
    expect(page.locator(".sets li")).to_have_count(len(others))
    tap(page, first)
    press(page, "#question form .button:not(.quiet)")
    expect(page.locator(".verdict.right")).to_be_visible()
