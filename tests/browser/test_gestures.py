"""Playing by a second tap and by a drag, with a finger and with a mouse."""

import sqlite3
from contextlib import closing
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.acts import deal, play_a_card, press, settle
from tests.browser.together import (
    expect_turn,
    stack_the_deck,
    start_quickly,
    stored_moves,
    wait_until,
)
from tests.oracle import DECK

#: The table, then the hand: 5S has a choice, 9D has one capture, and QH has none.
FIRST_CARDS = "6C 2H 4D KS 5S QH 9D 8H".split()


@pytest.fixture
def sit(open_page, data):
    def sit(**options):
        deal(page := open_page(has_touch=True, **options))
        deck = " ".join([*FIRST_CARDS, *(card for card in DECK if card not in FIRST_CARDS)])
        game = page.url.split("/")[-2].replace("-", "")
        with closing(sqlite3.connect(data / "chaharbarg.sqlite3")) as database, database:
            database.execute("UPDATE table_storedround SET deck=? WHERE id=?", [deck, game])
        page.reload()
        return page

    return sit


def card(page, name):
    return page.locator(f".move [value='{name}']")


def middle_of(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def tap(page, *names):
    for name in names:
        card(page, name).tap()


def finger(page):
    screen = page.context.new_cdp_session(page)
    return lambda step, at: screen.send(
        "Input.dispatchTouchEvent", {"type": f"touch{step}", "touchPoints": [at] if at else []}
    )


def mouse(page):
    def act(step, at):
        if at:
            page.mouse.move(**at)
        if step != "Move":
            (page.mouse.down if at else page.mouse.up)()

    return act


def drag_with(hand, page, start, end):
    pointer, halfway = hand(page), {axis: (start[axis] + end[axis]) / 2 for axis in "xy"}
    for step, at in (("Start", start), ("Move", halfway), ("Move", end), ("End", None)):
        pointer(step, at)


drag_by_finger, drag_by_mouse = partial(drag_with, finger), partial(drag_with, mouse)


def own_moves(page):
    settle(page)
    return page.request.get("/account/data/").json()["games"][0]["moves"][::2]


def take_back(page):
    press(page, "[name=undo]")


def test_a_second_tap_plays_and_a_choice_asks_only_for_the_choice(sit):
    page = sit()
    tap(page, "9D")
    expect(page.locator(".takeable input")).to_have_value("2H")
    assert own_moves(page) == []
    tap(page, "9D")
    assert own_moves(page) == ["9D:2H"]
    take_back(page)
    tap(page, "5S", "5S")
    expect(page.locator(".cue")).to_have_text("کدام را برداری؟")
    assert own_moves(page) == []
    tap(page, "4D")
    assert own_moves(page) == ["5S:2H+4D"]


@pytest.mark.parametrize("drag", [drag_by_finger, drag_by_mouse])
def test_a_drag_plays_only_onto_the_table(sit, drag):
    page = sit()
    drag(page, middle_of(card(page, "QH")), middle_of(page.locator(".own-seat")))
    assert own_moves(page) == []
    drag(page, middle_of(card(page, "QH")), middle_of(page.locator(".lying")))
    assert own_moves(page) == ["QH"]
    take_back(page)
    drag(page, middle_of(card(page, "5S")), middle_of(card(page, "6C")))
    assert own_moves(page) == ["5S:6C"]


def test_with_the_confirm_setting_no_gesture_plays(sit):
    page = sit()
    page.evaluate("document.documentElement.dataset.confirm = 'always'")
    tap(page, "9D", "9D", "2H")
    drag_by_mouse(page, middle_of(card(page, "9D")), middle_of(page.locator(".lying")))
    assert own_moves(page) == []
    press(page, ".own-seat .button")
    assert own_moves(page) == ["9D:2H"]


def test_a_card_leaves_before_the_answer_and_comes_back_without_one(sit):
    page, held = sit(), []
    in_hand, table = middle_of(card(page, "9D")), page.locator(".lying").bounding_box()
    page.route("**/play/*/", lambda route: held.append(route), times=1)
    tap(page, "9D", "9D")
    assert middle_of(card(page, "9D"))["y"] < table["y"] + table["height"]
    tap(page, "QH")
    held.pop().abort()
    expect(page.locator("#notice [data-retry]")).to_be_visible()
    expect(card(page, "9D")).to_be_checked()
    assert middle_of(card(page, "9D")) == in_hand
    press(page, "#notice [data-retry]")
    assert own_moves(page) == ["9D:2H"]


def test_a_refusal_says_why_and_another_card_drops_a_hint(sit):
    page = sit()
    tap(page, "9D", "6C", "9D")
    expect(page.locator(".message")).to_contain_text("۹ + ۶ = ۱۵")
    expect(card(page, "9D")).to_be_checked()
    for _stage in range(2):
        press(page, "[name=hint]")
    assert page.locator(".lying :checked").count()
    tap(page, "QH")
    expect(page.locator(".lying :checked")).to_have_count(0)


def test_a_card_tapped_while_the_bots_move_stays_picked(sit):
    page = sit(reduced_motion="no-preference")
    tap(page, "9D")
    spot = middle_of(card(page, "QH"))
    tap(page, "9D")
    page.wait_for_selector("#table.playing")
    page.touchscreen.tap(**spot)
    expect(page.locator("[name=turn]").first).to_have_value("2", timeout=20_000)
    expect(card(page, "QH")).to_be_checked()
    assert own_moves(page) == ["9D:2H"]


@pytest.mark.parametrize("during", ["the request", "the bot's move"])
@pytest.mark.parametrize("hand", [finger, mouse])
def test_a_drag_begun_before_the_reply_goes_on_over_the_new_table(sit, hand, during):
    page, held = sit(reduced_motion="no-preference"), []
    page.evaluate("document.documentElement.dataset.pace = 'slow'")
    page.route("**/play/*/", lambda route: held.append(route), times=1)
    tap(page, "9D")
    start, pointer = middle_of(card(page, "8H")), hand(page)
    tap(page, "9D")
    wait_until(page, lambda: held)
    if during == "the bot's move":
        held.pop().continue_()
        page.wait_for_selector("#table.playing")
    pointer("Start", start)
    pointer("Move", lifted := start | {"y": start["y"] - 60})
    for route in held:
        route.continue_()
    expect_turn(2, page)
    assert middle_of(card(page, "8H")) == pytest.approx(lifted, abs=2)
    pointer("Move", middle_of(page.locator(".lying")))
    pointer("End", None)
    settle(page)
    # Whatever the bot has laid down, the card is played or its captures are offered.
    assert own_moves(page)[-1][:2] == "8H" or page.locator(".takeable").count() > 1


def test_a_card_can_be_lifted_while_a_friend_thinks(open_page, data):
    host, friend = open_page(), open_page(has_touch=True)
    start_quickly(host, friend)
    stack_the_deck(data, [host, friend], seed=1)
    held, pointer = friend.locator(".hand input").first, finger(friend)
    name, table = held.get_attribute("value"), middle_of(friend.locator(".lying"))
    drag_by_finger(friend, middle_of(held), table)
    expect(held).to_be_checked()
    expect(friend.locator(".dragged")).to_have_count(0)
    friend.wait_for_timeout(300)
    pointer("Start", middle_of(held))
    pointer("Move", table)
    play_a_card(host)
    expect_turn(1, friend)
    pointer("End", None)
    expect_turn(2, host)
    assert stored_moves(host)[1][:2] == name


def test_the_table_and_the_hand_share_a_screen_and_are_read_out_in_sight(open_page):
    deal(page := open_page(), 4)
    for width, height, text in ((360, 640, "100%"), (360, 640, "200%"), (640, 360, "100%")):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("size => document.documentElement.style.fontSize = size", text)
        expect(page.locator(".board")).to_be_in_viewport(ratio=0.99)
        assert page.locator(".lying .card").first.bounding_box()["width"] >= 47
    page.locator(".hand input").first.press("t")
    held = page.locator(".hand .card").first.get_attribute("aria-label")
    expect(page.locator(".read-out p", has_text=held)).to_be_in_viewport()
