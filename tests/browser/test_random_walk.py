"""Any taps, in any order, give the same page with and without JavaScript, and show the cards."""

import time
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.acts import (
    confirm_every_move,
    crowd_the_table,
    deal,
    open_the_menu,
    play_a_card,
    press,
    settle,
)
from tests.browser.course import live_blocks
from tests.browser.in_view import faults_of, look, out_of_view, tap_after_looking
from tests.browser.reviewing import open_review
from tests.browser.together import expect_turn, leave_for_long, say_something, start_quickly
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
#: Read at one moment, since an update may replace the table between two readings.
PLACES = """() => [".lying", ".hand", ".own-seat"]
    .map(part => document.querySelector(part).getBoundingClientRect())
    .map(({top, bottom}) => [Math.round(top), Math.round(bottom)])"""


def one_block_of_each_sort():
    sorts = {
        type(getattr(block, "task", block)).__name__: (f"/lessons/{slug}/", anchor)
        for slug, anchor, block in live_blocks()
    }
    return [pytest.param(*place, id=sort) for sort, place in sorts.items()]


def walk(scripted, plain, selector, seed):
    """The same taps in each of the `scripted` pages and in the `plain` one."""
    rng, taps = Random(seed), []
    *areas, plain_area = (page.locator(selector) for page in (*scripted, plain))
    for _step in range(STEPS):
        if not (offered := plain_area.locator(CONTROLS).count()):
            break
        chosen, number = rng.randrange(offered), str(rng.randrange(8))
        control = plain_area.locator(CONTROLS).nth(chosen)
        sort, name, value = control.evaluate("each => [each.type, each.name, each.value]")
        taps.append(f"{name}={value}")
        if selector == "#table" and name == "card":
            control.evaluate(DROP_ANOTHER_CARDS_CAPTURE)
        if sort == "text":
            control.fill(number)
        else:
            control.click()
        settle(plain)
        if sort == "submit":
            assert not out_of_view(look(plain_area)), f"without a script, after {taps}"
        for area in areas:
            control = area.locator(CONTROLS).nth(chosen)
            before = control.fill(number) if sort == "text" else tap_after_looking(control, area)
            # Without a script, only a button brings new words.
            for reading in (ENTRIES, WORDS) if sort == "submit" else (ENTRIES,):
                expect_alike([area, plain_area], reading, taps)
            if before:
                expect_in_view(area, before, taps)
    assert taps


def walk_alone(page, selector, seed):
    """Also by links, which lead each browser to a question of its own."""
    rng, area, taps = Random(seed), page.locator(selector), []
    offered = area.locator(f"{CONTROLS}, a[hx-get]:visible")
    for _step in range(STEPS):
        if not offered.count():
            break
        control = offered.nth(rng.randrange(offered.count()))
        taps.append(control.evaluate("each => each.value || each.textContent.trim()"))
        expect_in_view(area, tap_after_looking(control, area), taps)
    assert taps


def expect_in_view(area, before, taps):
    size = area.page.locator("html").get_attribute("data-print") or "normal"
    assert not faults_of(before, look(area)), f"in {size} print, after {taps}"


def expect_alike(areas, reading, taps):
    """Waits a little, since the referee asks only once the taps have paused."""
    wanted, deadline = areas[1].evaluate(reading), time.monotonic() + 5
    while (found := areas[0].evaluate(reading)) != wanted and time.monotonic() < deadline:
        areas[0].page.wait_for_timeout(50)
    assert found == wanted, f"after {taps}"


def turn_on_card_memory(page):
    open_the_menu(page)
    press(page, ".options summary")
    page.check("[name=memory]")
    press(page, ".options button")


def in_large_print(page, site):
    page.context.add_cookies([{"name": "settings", "value": "print:large", "url": site}])
    return page


@pytest.fixture
def large(open_page, site):
    return in_large_print(open_page(), site)


@pytest.fixture
def scripted(request):
    """A page in each size of print; or else in one of them, drawn by the test's name."""
    names = ["page", "large"]
    if not EVERY_COMBINATION:
        names = [Random(request.node.name).choice(names)]
    return [request.getfixturevalue(name) for name in names]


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
def test_a_form_open_to_anyone(scripted, plain, path, selector):
    first, *others = scripted
    first.goto(path)
    for other in (*others, plain):
        other.goto(first.url)
    walk(scripted, plain, selector, seed=path)


def test_a_test_and_the_table(page, large, plain, site):
    """One learner in every browser, so that each write is also sent again."""
    deal(page)
    confirm_every_move(page)
    plain.context.add_cookies(page.context.cookies())
    plain.goto(page.url)
    walk([page], plain, "#table", seed=1)
    page.goto("/exercises/test/")
    page.click("main .button")
    page.wait_for_selector("#question")
    large.context.add_cookies(page.context.cookies())
    for other in (in_large_print(large, site), plain):
        other.goto(page.url)
    walk([page, large], plain, "#question", seed=1)


@pytest.mark.parametrize(
    ("path", "selector"),
    [
        ("/exercises/practise/", "#question"),
        ("/exercises/score/?level=3", "#question"),
        ("/lessons/sur/quiz/?question=2", "#question"),
        ("/lessons/the-game/", ".stepper"),
        ("/lessons/a-full-round/?try=1&step=18", "#try-1"),
    ],
)
def test_going_on_from_one_question_or_step_to_the_next(scripted, path, selector):
    for each in scripted:
        each.goto(path)
        settle(each)
        walk_alone(each, selector, seed=path)


@pytest.mark.parametrize("memory", [False, True], ids=["plain", "with memory"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_table_against_bots(page, large, players, memory):
    for each, prefix in ((page, ""), (large, "/en" if memory else "")):
        deal(each, players, prefix)
        if memory:
            turn_on_card_memory(each)
        for part in ("[name=hint]", *[".unseen-cards"] * memory):
            expect(each.locator(part)).to_be_in_viewport(ratio=1)
        for _stage in range(2):
            before = tap_after_looking(each.locator("[name=hint]"), table := each.locator("#table"))
            expect_in_view(table, before, ["hint"])
        walk_alone(each, "#table", seed=players)


@pytest.mark.parametrize("path", ["/puzzles/daily/", "/puzzles/themes/last-deal/"])
def test_a_puzzle(page, large, path):
    for each in (page, large):
        each.goto(path)
        walk_alone(each, "#table", seed=path)


def test_what_friends_say_and_ask_moves_no_card(page, large, data):
    def expect_the_same_places():
        assert large.evaluate(PLACES) == places

    start_quickly(page, large)
    places = large.evaluate(PLACES)
    assert max(bottom for _top, bottom in places) <= 640
    for turn, mover in enumerate([page, large, page], 1):
        play_a_card(mover)
        expect_turn(turn, page, large)
    say_something(page)
    large.wait_for_selector(".heard")
    expect_the_same_places()
    press(page, ".tools [value=ask]")
    large.wait_for_selector(".to-go")
    expect_the_same_places()
    # While a new question takes no tap, Playwright would scroll about in search of it.
    expect(large.locator("[value=agree]")).to_have_css("pointer-events", "auto")
    press(large, "[value=agree]")
    expect_turn(2, large)
    expect_the_same_places()
    leave_for_long(data, page)
    large.reload()
    large.wait_for_selector(".question")
    expect_the_same_places()


@pytest.mark.parametrize("query", ["?move=1", "?move=1&retry=1", "?move=21"])
def test_the_review(page, large, site, query):
    open_review(page)
    large.context.add_cookies(page.context.cookies())
    address = page.url + query
    for each in (page, in_large_print(large, site)):
        each.goto(address)
        settle(each)
        walk_alone(each, "#position", seed=query)


def test_the_analysis_board(page, large):
    for each in (page, large):
        each.goto("/analysis/?go=1&hand=4s+9+K&table=7+Q+2+3+5")
        walk_alone(each, "#analysis", seed=1)


@pytest.mark.parametrize(("players", "cards"), [(2, 12), (3, 14), (4, 16)])
def test_card_memory_fits_beside_a_crowded_table(page, large, data, players, cards):
    for each in (page, large):
        crowd_the_table(each, data, players, cards)
        turn_on_card_memory(each)
        for part in (".lying", ".unseen-cards", ".hand", "[name=hint]"):
            expect(each.locator(part)).to_be_in_viewport(ratio=1)
