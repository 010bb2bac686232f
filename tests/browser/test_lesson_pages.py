"""The sheet, the card, the digits of the cards that a lesson names, and a move of one's own."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.acts import press
from tests.browser.answering import give, quiz_on
from tests.browser.guided import CONFIRM, finish_the_first_hand
from tutorial.lessons.course import TO_A_REAL_TABLE


def printed_pages(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


@pytest.mark.parametrize("prefix", ["", "/en"])
def test_the_sheet_follows_the_rules_that_are_chosen_and_prints_on_one_page(page, prefix):
    page.goto(f"{prefix}/lessons/")
    press(page, "main .minor a[href$='/at-a-glance/']")
    press(page, ".host a")
    press(page, ".tile[href*=home]")
    expect(page.locator(".host")).to_have_attribute("data-rules", "home")
    assert printed_pages(page, "A4") == printed_pages(page, "Letter") == 1


@pytest.mark.parametrize(
    ("prefix", "corners", "seven"),
    [("", "mixed", "۷"), ("", "latin", "7"), ("/en", "latin", "7"), ("/en", "persian", "۷")],
)
def test_a_named_card_has_the_digits_of_its_corner(page, prefix, corners, seven):
    page.goto(f"{prefix}/settings/")
    page.locator(f"[name=indices][value={corners}]").check(force=True)
    page.goto(f"{prefix}/lessons/the-game/")
    assert page.locator(".named .numbered text:visible").first.text_content() == seven
    assert shown(page.locator(".named [data-digits]").first) == seven
    page.goto(f"{prefix}/lessons/test-yourself/")
    assert shown(page.locator("#try-1 .chip").first) == seven


def shown(element):
    """The text on the screen, which `inner_text` gives without what a style adds."""
    added = """each => [each, ...each.children]
        .map(one => getComputedStyle(one, '::before').content)
        .filter(content => content !== 'none').map(JSON.parse).join('')"""
    return element.evaluate(added) + element.inner_text().strip("\u2060")


@pytest.mark.parametrize("script", [True, False])
def test_a_sur_thrown_away_is_named_and_then_made(open_page, script):
    page = open_page(has_touch=True, java_script_enabled=script)
    page.goto("/lessons/a-full-round/?try=1&step=18#try-1")
    stepper = page.locator("#try-1")
    stepper.locator("input[value='6D']").tap()
    press(page, "#try-1 .own-seat .button")
    expect(stepper.locator(".message")).to_contain_text("از دستت می‌رود")
    expect(stepper.locator(".message")).to_be_in_viewport(ratio=0.99)
    expect(stepper.locator(".verdict, .sur")).to_have_count(0)
    expect(stepper.locator("input:checked")).to_have_count(2)
    press(page, "#try-1 .own-seat .button")
    expect(stepper.locator(".log")).to_contain_text("برداشتی. سور!")


@pytest.mark.parametrize("script", [True, False])
def test_the_path_ends_in_a_card_to_name_send_and_print(open_page, script):
    page = open_page(has_touch=True, java_script_enabled=script)
    page.goto("/play/first/?rules=online")
    page.check("input[value=AH]")
    press(page, CONFIRM)
    finish_the_first_hand(page)
    for slug in TO_A_REAL_TABLE:
        page.goto(f"/lessons/{slug}/quiz/")
        for area, asked in quiz_on(page):
            give(asked.solution(), area)
    press(page, ".finish .button")
    page.fill("[name=name]", "سارا")
    with page.expect_navigation():
        press(page, "main form .button")
    expect(page.locator(".whose")).to_have_text("سارا")
    link = page.get_attribute("[data-share]", "href")
    if script:
        page.evaluate("""() => {
            navigator.share = async ({ url }) => (window.sent = url);
            window.print = () => (window.printed = true);
        }""")
        press(page, "[data-share]")
        press(page, "[data-print]:not(html)")
        assert page.evaluate("[sent, printed]") == [link, True]
    friend = open_page()
    friend.goto(link)
    expect(friend.locator(".whose")).to_have_text("سارا")
