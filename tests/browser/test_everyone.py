"""WCAG 2.2 AA, small screens and large text, on every page and state."""

import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from tests.browser.acts import crowd_the_table, settle
from tests.browser.states import TOURS
from tests.combinations import EVERY_COMBINATION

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
#: Words and numbers split across lines. Text that is only for a screen reader is laid out unseen.
BROKEN_WORDS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const range = new Range(), broken = [];
    const linesOf = () => new Set([...range.getClientRects()].map(line => line.top)).size;
    for (let node; node = texts.nextNode();) {
        range.selectNodeContents(node);
        if (linesOf() < 2 || node.parentElement.closest(".unseen, textarea")) continue;
        for (const {0: word, index} of node.data.matchAll(/[\\p{L}\\p{M}\\p{N}\\u200c]+/gu)) {
            range.setStart(node, index);
            range.setEnd(node, index + word.length);
            if (linesOf() > 1) broken.push(`broken across lines: ${word}`);
        }
    }
    return broken;
}"""
LAYOUT_FAULTS = f"""text => {{
    const root = document.documentElement, header = document.querySelector(".top, .menu > summary");
    root.style.fontSize = text;
    const faults = ({BROKEN_WORDS})();
    for (const box of [root, header, ...document.querySelectorAll("main button:not(.unseen)")]) {{
        const over = box.scrollWidth - box.clientWidth;
        if (over) faults.push(`${{over}} px too wide: ${{box.outerHTML.slice(0, 60)}}`);
    }}
    if (header.offsetHeight > 44) faults.push(`the header is ${{header.offsetHeight}} px tall`);
    root.style.fontSize = "";
    return faults;
}}"""
#: Widths and sizes of text: a small phone, 200% page zoom, the large-print switch and 200% text.
SIZES = [(320, "100%"), (180, "100%"), (360, "150%"), (360, "200%")]


def tours():
    """Every state once, the languages taking turns; or else every state in both."""
    for order, tour in enumerate(TOURS):
        for language, prefix in enumerate(["", "/en"]):
            if EVERY_COMBINATION or language == order % 2:
                yield pytest.param(tour, prefix, id=f"{tour.__name__}{prefix}")


@pytest.mark.parametrize(("tour", "prefix"), list(tours()))
def test_every_state_is_accessible_at_every_size(page, tour, prefix):
    faults, themes = [], ["light", "dark"]
    for state in tour(page, prefix):
        settle(page)
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE)
        themes.reverse()
        page.emulate_media(color_scheme=themes[0])
        found = page.evaluate(RUN_AXE, WCAG) + page.evaluate(SMALL_TARGETS)
        if EVERY_COMBINATION:
            page.emulate_media(color_scheme=themes[1])
            found += page.evaluate(RUN_AXE, ["color-contrast", "link-in-text-block"])
        for width, text in SIZES:
            page.set_viewport_size({"width": width, "height": width * 16 // 9})
            found += [
                f"{each} at {width} px, {text}" for each in page.evaluate(LAYOUT_FAULTS, text)
            ]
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
    assert page.evaluate(LAYOUT_FAULTS, "100%") == []
    for card in page.locator(".lying input").all():
        card.check()
    expect(page.locator(".lying input:checked")).to_have_count(26)


@pytest.mark.parametrize("prefix", ["", "/en"], ids=["fa", "en"])
@pytest.mark.parametrize(
    "path", ["/lessons/at-a-glance/?rules=home.4.partners", "/lessons/ready/?name=Sara"]
)
def test_the_sheet_and_the_card_print_on_one_page(page, path, prefix):
    page.goto(prefix + path)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
