"""The sheets' length on a phone and on paper, and the digits of the cards that a lesson names."""

import re

import pytest

from tests.browser.conftest import PHONE


def printed_pages(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


@pytest.mark.parametrize("prefix", ["", "/en"])
def test_tonight_is_two_phone_screens_and_one_printed_page(page, prefix):
    page.goto(f"{prefix}/lessons/")
    page.locator("main a[href$='/lessons/tonight/']").click()
    page.wait_for_url("**/tonight/")
    assert page.evaluate("document.documentElement.scrollHeight") <= 2 * PHONE["height"]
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
