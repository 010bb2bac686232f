"""An evening, as its host and guests tap through it, each in a browser of their own."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.acts import play_a_card, press, settle
from tests.browser.circles import make_moves, post
from tests.browser.evenings import (
    NAME,
    NAMES,
    TABLES,
    go_on,
    play_the_stage,
    sides_shown,
    start_an_evening,
    tables_of,
    tap_the_winner,
    type_totals,
)
from tests.browser.taps import follow
from tests.browser.together import expect_turn, stop_the_clock

TELEVISIONS = [{"width": 1280, "height": 720}, {"width": 1920, "height": 1080}]
#: How far the page must be scrolled, down and across, to see all that a television shows.
OUT_OF_SIGHT = """() => {
    const root = document.documentElement, screen = document.querySelector(".screen");
    const bottoms = [screen, ...screen.querySelectorAll("li, tr, .qr-code, [data-champion]")]
        .map(each => each.getBoundingClientRect().bottom);
    const below = Math.max(innerHeight, ...bottoms) - innerHeight;
    return [Math.round(below), root.scrollWidth - root.clientWidth];
}"""
RANKED = "[data-standings] tbody th"


@pytest.fixture
def television(open_page):
    """It must follow the evening with no reload."""
    page, loads = open_page(viewport=TELEVISIONS[0], locale="fa"), []
    page.on("load", lambda _page: loads.append(page.url))
    yield page
    assert len(loads) == 1, loads


def start_by_tapping(host, names, *choices, tap=press):
    """Leaves the host at their page, and gives the room's link."""
    host.goto("/referee/")
    tap(host, "main a[href='/evenings/']")
    host.fill("[name=names]", "، ".join(names))
    for choice in choices:
        host.check(f"[value={choice}]")
    tap(host, ".new-evening .button")
    host.click("[data-room] summary")
    expect(host.locator("[data-room] .qr-code")).to_be_visible()
    return host.inner_text("[data-room] a")


def let_the_stronger_win(host, tap=press):
    for sides in sides_shown(host):
        tap_the_winner(host, min(sides, key=NAMES.index), tap)


def open_the_totals(guest, room, name, tap=press):
    guest.goto(room)
    for control in (f"{TABLES}:has-text('{name}') a", "[data-keep-score]", ".lead a.button"):
        tap(guest, control)
    tap(guest, ".heading a")


def expect_tables(page, tables):
    expect(page.locator(f"{TABLES} {NAME}")).to_contain_text([name for t in tables for name in t])


def test_a_whole_evening_and_the_television_that_follows_it(page, television):
    television.goto(start_by_tapping(page, NAMES[:4]))
    expect(television.locator(".screen .qr-code")).to_be_in_viewport(ratio=1)
    met = []
    for stage in "۱۲۳":
        expect(television.locator("h1")).to_contain_text(f"{stage} از ۳")
        expect_tables(television, tables := sides_shown(page))
        met += map(frozenset, tables)
        let_the_stronger_win(page)
        if stage != "۳":
            expect(television.locator(f"{TABLES}.decided")).to_have_count(2)
            press(page, "[name=go_on]")
    assert len(set(met)) == 6
    for each in (page, television):
        expect(each.locator("[data-champion]")).to_contain_text("Sara")
        expect(each.locator("[data-champion]")).to_be_in_viewport(ratio=1)
        expect(each.locator(RANKED)).to_contain_text(NAMES[:4])
    expect(television.locator("#announcer")).to_contain_text("Sara")


@pytest.mark.parametrize(
    ("people", "choices"),
    [
        *((people, {}) for people in (7, 8, 16, 32)),
        *((people, {"teams": "partners"}) for people in (8, 16, 31, 32)),
        (17, {"system": "knockout"}),
    ],
    ids=str,
)
def test_it_all_fits_a_television(page, people, choices):
    surname = "" if "teams" in choices else " محمدی"
    evening = start_an_evening(page, [name + surname for name in NAMES[-people:]], **choices)

    def expect_to_fit():
        for address in (evening.room, evening.room.replace("/evenings/", "/en/evenings/")):
            page.goto(address, referer=evening.url)
            page.evaluate("document.fonts.ready")
            for size in TELEVISIONS:
                page.set_viewport_size(size)
                assert page.evaluate(OUT_OF_SIGHT) == [0, 0], (address, size)

    # Between stages it has the most to show.
    play_the_stage(page, evening)
    expect_to_fit()
    if "system" not in choices:
        post(page, evening.url, stop=1)
        expect_to_fit()


def test_a_guest_types_the_totals_on_their_own_sheet(page, open_page, television):
    television.goto(room := start_by_tapping(page, NAMES[:4], "match"))
    (first, second), guest = sides_shown(page)[0], open_page(locale="fa")
    open_the_totals(guest, room, first)
    type_totals(guest, "۱۳", "۸")
    expect(guest.locator(".message.calm")).to_contain_text("۲۱")
    type_totals(guest, "۱۳", "۷")
    for each in (page, television):
        expect(each.locator(f"{TABLES}:not(.decided) .side b")).to_have_text(["۱۳", "۷"])

    press(guest, ".lead a.button")
    type_totals(guest, 0, 70)
    press(guest, "[name=sure]")
    expect(guest.locator("[data-counted]")).to_be_visible()
    for each in (page, television):
        expect(each.locator(".decided .winner")).to_contain_text(second)
        expect(each.locator(".decided .side b")).to_have_text(["۱۳", "۷۷"])
        expect(each.locator(RANKED).first).to_contain_text(second)
    expect(page.locator("[data-room] .qr-code")).to_be_visible()
    press(guest, ".lead a.button")
    expect(guest).to_have_url(room)


def test_two_phones_play_their_game_on_the_site(page, open_page):
    room = start_by_tapping(page, NAMES[:3])
    (names,), phones = sides_shown(page), [open_page(locale="fa") for _ in range(2)]
    for name, phone in zip(names, phones, strict=True):
        phone.goto(room)
        press(phone, f"{TABLES} a")
        if name == names[0]:
            phone.click("summary:has(~ #who-are-you)")
        press(phone, f"[name=seat]:has-text('{name}')")
    expect_turn(0, *phones)
    for other, phone in zip(names[::-1], phones, strict=True):
        expect(phone.locator(".seats .name")).to_contain_text(other)
    leader, follower = sorted(
        phones, key=lambda each: not each.locator("[data-moves*=' ']").count()
    )
    play_a_card(leader)
    expect_turn(1, follower)
    make_moves(follower.url, [follower, leader], 47)
    for phone in phones:
        expect(phone.locator("[data-counted]")).to_be_visible()
    expect(page.locator(".decided .side b")).to_have_count(2)
    expect(page.locator("[name=go_on]")).to_be_visible()
    press(leader, f"#table a[href$='/{room.split('/')[-2]}/']")
    expect(leader.locator(".decided")).to_be_visible()


def test_one_guest_comes_late_and_another_leaves(page, open_page, television):
    television.goto(room := start_by_tapping(page, NAMES[:3]))
    ((leaver, left_alone),) = sides_shown(page)
    (idle,) = set(NAMES[:3]) - {leaver, left_alone}
    open_the_totals(guest := open_page(locale="fa"), room, leaver)
    press(page, "a[href$='/guests/']")
    page.fill("[name=names]", "دایی جان")
    press(page, "main form .button")
    expect(television.locator(TABLES)).to_have_count(2)
    assert set(sides_shown(television)[1]) == {idle, "دایی جان"}

    press(page, "a[href$='/guests/']")
    press(page, f"[data-guests] a:has-text('{leaver}')")
    press(page, "[name=has_left]")
    expect(television.locator("[data-resting]")).to_contain_text(left_alone)
    expect(television.locator(".now")).not_to_contain_text(leaver)
    type_totals(guest, 13, 7)
    expect(guest.locator("[data-called-off]")).to_be_visible()
    tap_the_winner(page, idle)
    expect(television.locator(".winner")).to_contain_text([idle])


def test_a_corrected_result_changes_who_plays_the_final(page, television):
    television.goto(start_by_tapping(page, NAMES[:4], "knockout"))
    (mistaken, rightful), (finalist, _beaten) = sides_shown(page)
    for name in (mistaken, finalist):
        tap_the_winner(page, name)
    press(page, "[name=go_on]")
    expect(television.locator(f"{TABLES}:not(.decided)")).to_contain_text([mistaken])

    page.click("summary:has(~ [data-stage])")
    press(page, f"details [data-game]:has-text('{rightful}') a")
    type_totals(page, 7, 13)
    expect(page.locator(".message.info")).to_be_in_viewport()
    expect(television.locator(TABLES)).to_contain_text([rightful])
    assert [set(each) for each in sides_shown(television)] == [{rightful, finalist}]
    tap_the_winner(page, rightful)
    expect(television.locator("[data-champion]")).to_contain_text(rightful)


def tap_twice(page, selector):
    """The second tap comes after the reply, on whatever then stands under the finger."""
    (control := page.locator(selector).first).scroll_into_view_if_needed()
    box = control.bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    stop_the_clock(page)
    with page.expect_navigation():
        page.touchscreen.tap(*middle)
    page.touchscreen.tap(*middle)
    page.clock.resume()
    settle(page)


def test_a_double_tap_does_one_thing(open_page):
    host = open_page(has_touch=True)
    evening = start_an_evening(host, NAMES[:12])
    host.clock.install()
    host.goto(evening.url)
    # On the next page, a winner's button stands about where this table did.
    tap_twice(host, f"{TABLES}:nth-child(5) a")
    expect(host).to_have_url(tables_of(host, evening)[4])
    tap_twice(host, "[name=winner]")
    expect(host).to_have_url(evening.url)
    expect(host.locator(".decided .number b")).to_have_text(["۵"])
    play_the_stage(host, evening)
    host.reload()
    tap_twice(host, "[name=go_on]")
    expect(host.locator("[data-stage]").first).to_have_attribute("data-stage", "2")
    expect(host).to_have_url(evening.url)


def test_an_evening_without_javascript(open_page):
    host, guest, screen = (open_page(java_script_enabled=False, locale="fa") for _ in range(3))
    screen.goto(room := start_by_tapping(host, NAMES[:3], tap=follow))
    (sides,) = sides_shown(host)
    open_the_totals(guest, room, sides[0], follow)
    type_totals(guest, 10, 10, tap=follow)
    guest.check(f"[name=winner][value='{sides.index(min(sides, key=NAMES.index))}']")
    follow(guest, ".lead form .button")
    expect(guest.locator("[data-counted]")).to_be_visible()
    follow(host, "[data-live] a")
    for _stage in range(2):
        follow(host, "[name=go_on]")
        let_the_stronger_win(host, follow)
    follow(screen, "[data-live] a")
    for each in (host, screen):
        expect(each.locator("[data-champion]")).to_contain_text("Sara")
        expect(each.locator("a.address")).to_be_visible()
    expect(screen.locator("button[data-print]")).to_be_hidden()


def test_the_printed_page_has_the_results_and_no_buttons(page):
    evening = start_an_evening(page, system="knockout")
    play_the_stage(page, evening)
    go_on(page, evening)
    play_the_stage(page, evening)
    page.goto(evening.url)
    press(page, f"main a[href$='/{evening.room.split('/')[-2]}/']")
    page.evaluate("() => { window.print = () => (window.hasPrinted = true); }")
    page.click("button[data-print]")
    assert page.evaluate("window.hasPrinted")
    page.emulate_media(media="print")
    expect(page.locator("[data-champion]:visible")).to_have_count(1)
    expect(page.locator(f"{RANKED}:visible")).to_have_count(4)
    expect(page.locator(".earlier .side b:visible")).to_have_text(["۱۳", "۱۲"] * 3)
    expect(page.locator(":is(button, .button, nav):visible")).to_have_count(0)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
