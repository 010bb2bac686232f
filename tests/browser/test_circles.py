"""Circles, as their members tap through them, each in a browser of their own."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.acts import deal, play_a_card, press, settle
from tests.browser.circles import (
    CALL,
    after_a_game_by_link,
    let_in,
    make_a_circle,
    make_moves,
    page_of_the_latest,
    post,
    resign,
    start_a_game,
)
from tests.browser.friends import invite, take_a_seat
from tests.browser.together import NOTE_ASKS, expect_turn, wait_until

#: Less than a page waits before it asks again, so only news that is pushed comes in time.
AT_ONCE = {"timeout": 10_000}
STEP = "/en/lessons/sur/steps/"
WAITS_AT_ITS_OWN_VERSION = """() => {
    const { live, version } = document.querySelector("[data-live]").dataset;
    return asked.includes(`${live}?after=${version}`);
}"""


@pytest.fixture
def family(open_page):
    """Sara keeps it. Each has opened the circle, so their browser knows that they have one."""
    sara, kian, mina = (open_page(has_touch=True) for _ in range(3))
    circle = make_a_circle(sara, "/en")
    let_in(sara, circle, Kian=kian, Mina=mina)
    for page in (sara, kian, mina):
        with page.expect_response("**/live/circles/calls/"):
            page.goto(circle.url)
    return circle, sara, kian, mina


def tap(page, selector):
    page.tap(selector)
    settle(page)


def is_held_for_a_call(request):
    return "/live/circles/" in request.url and "?after=" in request.url


def listen_at(page, path):
    """Returns once the page has shown any call that was waiting, and listens for the next."""
    page.goto("about:blank")
    with page.expect_request(is_held_for_a_call):
        page.goto(path)


def expect_standings(page, *rows):
    """Each row is a name, its wins and its games."""
    shown = page.locator("[data-standings] a")
    expect(shown).to_contain_text([name for name, _won, _played in rows])
    for row, (_name, won, played) in zip(shown.all(), rows, strict=True):
        expect(row).to_have_attribute("data-won", str(won))
        expect(row).to_have_attribute("data-played", str(played))


def make_by_tapping(page):
    page.goto("/play/")
    page.click("main a[href='/play/friend/']")
    page.click("main a[href='/circles/']")
    page.click("main a[href='/circles/new/']")
    page.fill("[name=name]", "خانواده")
    page.fill("[name=own_name]", "مادربزرگ")
    page.click("main form .button")
    return page.get_attribute("[data-invite]", "href"), page.inner_text("[data-code]")


def ask_to_join(page, name):
    expect(page.locator("h1")).to_contain_text("خانواده")
    page.fill("[name=name]", name)
    page.click("main form .button")
    expect(page.locator("[data-waiting]")).to_be_visible()


def type_the_code(page, code):
    page.goto("/circles/")
    page.fill("[name=code]", code)
    page.click("main form .button")


def test_joining_by_link_and_by_code(open_page):
    keeper, by_link, by_code = (open_page(locale="fa-IR", has_touch=True) for _ in range(3))
    link, code = make_by_tapping(keeper)
    assert re.fullmatch("[۰-۹]{3} [۰-۹]{3} [۰-۹]{3}", code)
    listen_at(keeper, "/lessons/sur/steps/")

    by_link.goto(link)
    ask_to_join(by_link, "کیان")
    assert "مادربزرگ" not in by_link.content()
    expect(keeper.locator(CALL)).to_contain_text("کیان", **AT_ONCE)
    tap(keeper, f"{CALL} .button")
    tap(keeper, "[name=admit]")
    expect(by_link.locator("[data-standings]")).to_contain_text("مادربزرگ", **AT_ONCE)

    type_the_code(by_code, code)
    ask_to_join(by_code, "مینا")
    expect(keeper.locator(".askers")).to_contain_text("مینا", **AT_ONCE)
    expect(keeper.locator(CALL)).to_have_count(0)
    tap(keeper, "[name=admit]")
    for page in (keeper, by_link, by_code):
        expect(page.locator("[data-standings] li")).to_have_count(3, **AT_ONCE)


def test_play_on_home_calls_the_others_wherever_they_are(family):
    _circle, sara, kian, mina = family
    listen_at(kian, STEP)
    deal(mina, prefix="/en")
    listen_at(mina, mina.url)
    board = mina.locator(".board").bounding_box()
    sara.goto("/en/")
    tap(sara, "[data-play-circle]")
    for page in (kian, mina):
        expect(page.locator(CALL)).to_contain_text(re.compile("Sara.* is waiting"), **AT_ONCE)
        expect(page.locator(CALL)).to_be_in_viewport(ratio=1)
    expect(kian.locator("#announcer")).to_contain_text("Sara")
    assert mina.locator(".board").bounding_box() == board
    play_a_card(mina)
    expect_turn(2, mina)

    tap(kian, "[data-not-now]")
    expect(kian.locator(CALL)).to_have_count(0)
    listen_at(kian, "/en/exercises/")
    expect(kian.locator(CALL)).to_have_count(0)

    tap(mina, f"{CALL} .button")
    expect_turn(0, sara, mina)
    assert mina.url == sara.url
    expect(mina.locator(".seats .name")).to_contain_text("Sara")


def test_a_host_who_wandered_off_is_called_back(family):
    circle, sara, kian, mina = family
    tap(sara, "[data-play]")
    listen_at(sara, STEP)
    expect(sara.locator(CALL)).to_have_count(0)
    listen_at(mina, STEP)
    expect(mina.locator(CALL)).to_be_visible()
    expect(kian.locator("[data-play]")).to_have_text("Sit down", **AT_ONCE)
    tap(kian, "[data-play]")
    expect(mina.locator(CALL)).to_have_count(0, **AT_ONCE)
    expect(sara.locator(CALL)).to_contain_text("Everyone is here", **AT_ONCE)
    with sara.expect_response("**/here/"):
        tap(sara, f"{CALL} .button")
    expect_turn(0, sara, kian)
    listen_at(sara, STEP)
    expect(sara.locator(CALL)).to_have_count(0)
    mina.goto(circle.url)
    expect(mina.locator("[data-games] li")).to_have_count(1)


def test_the_circles_page_follows_one_game_after_another(family):
    circle, sara, kian, mina = family
    mina.evaluate(NOTE_ASKS)
    games = mina.locator("[data-games] li")
    # The first game's moves leave the page with a higher version than the second will reach.
    for (first, second), (leader, follower), moves in (
        ((sara, kian), ("Sara", "Kian"), 9),
        ((kian, sara), ("Kian", "Sara"), 1),
    ):
        start_a_game(circle, first)
        expect(mina.locator(".circles-table b")).to_contain_text(leader, **AT_ONCE)
        table = start_a_game(circle, second)
        expect(games.locator("small")).to_contain_text(leader, **AT_ONCE)
        make_moves(table, [first, second], moves)
        expect(games.locator("small")).to_contain_text(follower, **AT_ONCE)
        expect(second.locator("[data-games] small")).to_have_text("Your turn", **AT_ONCE)
        resign(sara, table)
        expect(games).to_have_count(0, **AT_ONCE)
    expect_standings(mina, ("Kian", 2, 2), ("Sara", 0, 2), ("Mina", 0, 0))
    # It was never reloaded, and rests. One that thought itself behind would fetch without end.
    wait_until(mina, lambda: mina.evaluate(WAITS_AT_ITS_OWN_VERSION))
    expect(mina.locator(".cut-off")).to_have_count(0)
    sara.goto("/")
    expect(sara.locator("#own-circle b")).to_have_text(re.compile("Kian.?، ۲ به ۰"))


def test_a_watcher_follows_a_game_to_its_end_and_sees_no_hand(family):
    circle, sara, kian, mina = family
    table = start_a_game(circle, sara, kian)
    tap(mina, "[data-games] a")
    sara.goto(table)
    for turn in (0, 2):
        expect_turn(turn, sara, mina)
        seen = mina.locator("body").aria_snapshot()
        hand, lying = (
            [card.get_attribute("aria-label") for card in sara.locator(f"{row} .card").all()]
            for row in (".hand", ".lying .place")
        )
        assert hand
        assert [name for name in hand + lying if name in seen] == lying
        expect(mina.locator(".board input, .board button")).to_have_count(0)
        make_moves(table, [sara, kian], 2)
    sara.close()
    make_moves(table, [sara, kian], 44)
    expect(mina.locator(".headline")).to_contain_text(re.compile("(Sara|Kian).* won this round"))
    tap(mina, "#table .minor a")
    expect(mina.locator("[data-standings] [data-played='1']")).to_have_count(2)


def test_a_circle_is_offered_on_both_screens_after_a_game_by_link(open_page):
    host, friend = open_page(), open_page(locale="en")
    take_a_seat(friend, invite(host, "Sara", "/en"), "Ali")
    expect_turn(0, host, friend)
    expect(host.locator("[data-circle-offer]")).to_have_count(0)
    resign(friend, friend.url)
    for page in (host, friend):
        expect(page.locator("[data-circle-offer] .button")).to_have_text("Make a circle")
    press(friend, "[data-circle-offer] .button")
    expect(friend.locator("[data-standings] li").last).to_contain_text("Not in yet")
    expect(host.locator("[data-circle-offer] .button")).to_have_text("Join the circle", **AT_ONCE)
    press(host, "[data-circle-offer] .button")
    assert host.url == friend.url
    for page in (host, friend):
        expect_standings(page, ("Sara", 1, 1), ("Ali", 0, 1))


def test_a_host_with_no_name_gives_one_with_the_offer(page):
    with after_a_game_by_link(page, "/en", name=""):
        page.fill("[data-circle-offer] [name=name]", "Sara")
        press(page, "[data-circle-offer] .button")
    expect(page.locator("[data-standings] li")).to_contain_text(["Sara", "Ali"])


def test_a_removed_members_open_pages_close_and_fall_silent(family):
    circle, sara, kian, mina = family
    start_a_game(circle, sara)
    listen_at(reading := mina.context.new_page(), STEP)
    expect(reading.locator(CALL)).to_be_visible()
    sara.goto(page_of_the_latest(sara, circle))
    sara.tap("summary:has-text('Remove')")
    tap(sara, "[name=remove]")
    expect(mina.locator("main")).to_contain_text("You are not in this circle", **AT_ONCE)
    assert "Kian" not in mina.content()
    expect(reading.locator(CALL)).to_have_count(0, **AT_ONCE)
    expect(kian.locator("[data-standings] li")).to_have_count(2, **AT_ONCE)
    assert of_circles(mina, lambda: mina.goto("/en/", wait_until="networkidle")) == []


def test_a_watcher_who_is_removed_sees_no_further_move(family):
    circle, sara, kian, mina = family
    table = start_a_game(circle, sara, kian)
    tap(mina, "[data-games] a")
    expect_turn(0, mina)
    post(sara, page_of_the_latest(sara, circle), remove=1)
    make_moves(table, [sara], 1)
    expect(mina.locator("main")).to_contain_text("You are not in this circle", **AT_ONCE)


def test_a_circle_without_javascript(open_page):
    keeper, kian, mina = (open_page(java_script_enabled=False, locale="fa") for _ in range(3))
    link, code = make_by_tapping(keeper)
    kian.goto(link)
    ask_to_join(kian, "کیان")
    type_the_code(mina, code)
    ask_to_join(mina, "مینا")
    keeper.click("[data-live] a")
    keeper.locator("[name=admit]").last.click()
    expect(keeper.locator("[data-standings] li")).to_have_count(3)

    keeper.goto("/")
    keeper.click("[data-play-circle]")
    expect(keeper.locator("#room")).to_be_visible()
    kian.click("[data-live] a")
    kian.click("[data-play]")
    expect(kian.locator(".hand .card")).to_have_count(4)
    mina.click("[data-live] a")
    mina.click("[data-games] a")
    expect(mina.locator(".board.watched")).to_be_visible()
    resign(kian, kian.url)
    mina.click("[data-live] a")
    mina.click("#table .minor a[href^='/circles/']")
    expect_standings(mina, ("مادربزرگ", 1, 1), ("کیان", 0, 1), ("مینا", 0, 0))


@pytest.mark.parametrize(
    ("sent_from", "locale", "last_read", "language", "other"),
    [("", "en-GB", None, "en", "fa"), ("/en", "en-GB", "/lessons/", "fa", "en")],
    ids=["by the browser's language", "by the last page read"],
)
def test_a_link_opens_in_its_readers_language_and_can_be_switched(
    open_page, sent_from, locale, last_read, language, other
):
    sender, reader = open_page(), open_page(locale=locale)
    for link in (make_a_circle(sender, sent_from).link, invite(sender, prefix=sent_from)):
        reader.context.clear_cookies()
        if last_read:
            reader.goto(last_read)
        reader.goto(link)
        expect(reader.locator("html")).to_have_attribute("lang", language)
        reader.click("[data-language]")
        expect(reader.locator("html")).to_have_attribute("lang", other)
        reader.reload()
        expect(reader.locator("html")).to_have_attribute("lang", other)
        expect(reader.locator("[name=name]")).to_be_visible()


def of_circles(page, action):
    """What the page fetches meanwhile that only circles need."""
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    action()
    assert fetched
    return [each for each in fetched if "circles" in each]


def test_someone_with_no_circle_fetches_nothing_of_circles(page):
    def look_around():
        deal(page)
        play_a_card(page)
        for path in ("/", "/play/", STEP, "/referee/match/"):
            page.goto(path, wait_until="networkidle")

    assert of_circles(page, look_around) == []
    # To look at what a circle is does not sign anyone up for its calls.
    page.goto("/circles/new/")
    assert of_circles(page, lambda: page.goto("/", wait_until="networkidle")) == []
    expect(page.locator("#own-circle")).to_have_count(0)
