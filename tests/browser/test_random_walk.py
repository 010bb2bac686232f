"""Any taps, in any order, give the same page with JavaScript as without it."""

import time
from random import Random

import pytest

from tests.browser.acts import confirm_every_move, deal, settle
from tests.browser.course import live_blocks
from tests.combinations import EVERY_COMBINATION
from tutorial.exercises.kinds import KINDS

STEPS = 12 if EVERY_COMBINATION else 8
#: Only what a page without a script offers too.
CONTROLS = (
    ":is(input:not([type=hidden]), button:not([type=button]))"
    ":enabled:visible:not([aria-hidden], .scripted *)"
)
ENTRIES = """area => [...area.querySelectorAll("input, textarea")]
    .filter(field => field.name !== "csrfmiddlewaretoken" && !field.matches("[data-new-id]"))
    .map(field => [field.name, field.value, field.checked])"""
WORDS = """area => {
    const copy = area.cloneNode(true);
    copy.querySelectorAll("output, textarea, template, .scripted").forEach(own => own.remove());
    return copy.textContent.split(/\\s+/).join(" ");
}"""
#: What the table's script does for a player, who without it unticks these by hand.
DROP_ANOTHER_CARDS_CAPTURE = """card => {
    if (card.checked || !card.form.querySelector("[name=card]:checked")) return;
    card.form.querySelectorAll("[name=take]").forEach(box => box.checked = false);
}"""


def one_block_of_each_sort():
    sorts = {
        type(getattr(block, "task", block)).__name__: (f"/lessons/{slug}/", anchor)
        for slug, anchor, block in live_blocks()
    }
    return [pytest.param(*place, id=sort) for sort, place in sorts.items()]


def walk(scripted, plain, selector, seed):
    rng, areas, taps = Random(seed), [page.locator(selector) for page in (scripted, plain)], []
    for _step in range(STEPS):
        if not (offered := areas[1].locator(CONTROLS).count()):
            break
        chosen, number = rng.randrange(offered), str(rng.randrange(8))
        controls = [area.locator(CONTROLS).nth(chosen) for area in areas]
        sort, name, value = controls[1].evaluate("each => [each.type, each.name, each.value]")
        taps.append(f"{name}={value}")
        if selector == "#table" and name == "card":
            controls[1].evaluate(DROP_ANOTHER_CARDS_CAPTURE)
        for control in controls:
            if sort == "text":
                control.fill(number)
            else:
                control.click()
            settle(control.page)
        # Without a script, only a button brings new words.
        for reading in (ENTRIES, WORDS) if sort == "submit" else (ENTRIES,):
            expect_alike(areas, reading, taps)
    assert taps


def expect_alike(areas, reading, taps):
    """Waits a little, since the referee asks only once the taps have paused."""
    wanted, deadline = areas[1].evaluate(reading), time.monotonic() + 5
    while (found := areas[0].evaluate(reading)) != wanted and time.monotonic() < deadline:
        areas[0].page.wait_for_timeout(50)
    assert found == wanted, f"after {taps}"


@pytest.fixture
def plain(open_page):
    return open_page(java_script_enabled=False)


@pytest.mark.parametrize(
    ("path", "selector"),
    [
        *one_block_of_each_sort(),
        *(pytest.param(f"/exercises/{kind}/?level=3", "#question", id=kind) for kind in KINDS),
        ("/referee/captures/", "main"),
        ("/referee/count/", "main"),
    ],
)
def test_a_form_open_to_anyone(page, plain, path, selector):
    page.goto(path)
    plain.goto(page.url)
    walk(page, plain, selector, seed=path)


def test_a_test_and_the_table(page, plain):
    """One learner in both browsers, so that each write is also sent twice."""
    deal(page)
    confirm_every_move(page)
    plain.context.add_cookies(page.context.cookies())
    plain.goto(page.url)
    walk(page, plain, "#table", seed=1)
    page.goto("/exercises/test/")
    page.click("main .button")
    page.wait_for_selector("#question")
    plain.goto(page.url)
    walk(page, plain, "#question", seed=1)
