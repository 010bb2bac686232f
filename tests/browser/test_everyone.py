"""WCAG 2.2 AA, small screens and large text, on every page and state."""

import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from tests.browser.acts import crowd_the_table
from tests.browser.states import TOURS

AXE = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
RUN_AXE = """async runOnly => {
    const {violations} = await axe.run({runOnly, resultTypes: ["violations"], preload: false});
    return violations.map(found => `${found.id}: ${found.nodes[0].html.slice(0, 120)}`);
}"""
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
#: Links inside a sentence are exempt, as in WCAG.
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, summary, input")]
    .map(control => control.closest(".tick") ?? control)
    .filter(control => control.checkVisibility() && !control.matches(".skip, .unseen"))
    .filter(control => getComputedStyle(control).display !== "inline")
    .filter(control => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map(control => control.outerHTML.slice(0, 120))"""
BROKEN_WORDS = """() => [...document.querySelectorAll("th, td, .button, .segments, .tile, .seat")]
    .flatMap(box => [box, ...box.querySelectorAll("*")].flatMap(each => [...each.childNodes]))
    .filter(node => node.nodeType === Node.TEXT_NODE)
    .flatMap(node => [...node.data.matchAll(/\\p{L}+/gu)].filter(({0: word, index}) => {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        return new Set([...range.getClientRects()].map(line => line.top)).size > 1;
    }))
    .map(([word]) => `broken across lines: ${word}`)"""
OVERFLOW = """size => {
    const root = document.documentElement;
    root.style.fontSize = size;
    const over = root.scrollWidth - root.clientWidth;
    root.style.fontSize = "";
    return over;
}"""


@pytest.mark.parametrize("prefix", ["", "/en"], ids=["fa", "en"])
@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour.__name__)
def test_every_state_is_accessible_in_both_themes_and_at_every_size(page, tour, prefix):
    faults = []
    for state in tour(page, prefix):
        page.wait_for_load_state()
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE)
        found = page.evaluate(RUN_AXE, WCAG) + page.evaluate(SMALL_TARGETS)
        found += page.evaluate(BROKEN_WORDS)
        page.emulate_media(color_scheme="dark")
        found += page.evaluate(RUN_AXE, ["color-contrast", "link-in-text-block"])
        page.emulate_media(color_scheme="light")
        for width, text in ((320, "100%"), (360, "200%")):
            page.set_viewport_size({"width": width, "height": 640})
            if over := page.evaluate(OVERFLOW, text):
                found.append(f"{over} px too wide at {width} px and {text}")
        faults += [f"{state}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("prefix", ["", "/en"], ids=["fa", "en"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_table_fits_a_small_phone_with_14_cards(page, data, players, prefix):
    crowd_the_table(page, data, players, 14)
    page.goto(re.sub("/play/", f"{prefix}/play/", page.url))
    expect(page.locator(".lying input")).to_have_count(14)
    board = page.locator(".board").bounding_box()
    assert board["y"] + board["height"] <= 640
    assert page.evaluate(SMALL_TARGETS) == []


def test_26_cards_still_work(page, data):
    crowd_the_table(page, data, 2, 26)
    assert page.evaluate(SMALL_TARGETS) == []
    assert page.evaluate(OVERFLOW, "100%") == 0
    for card in page.locator(".lying input").all():
        card.check()
    expect(page.locator(".lying input:checked")).to_have_count(26)


@pytest.mark.parametrize("prefix", ["", "/en"], ids=["fa", "en"])
@pytest.mark.parametrize("path", ["/lessons/at-a-glance/", "/rules/home.4.partners/"])
def test_the_one_page_rules_print_on_one_page(page, path, prefix):
    page.goto(prefix + path)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
