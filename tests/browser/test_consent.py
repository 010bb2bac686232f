"""Taking back among three, when somebody's page is behind the table."""

import pytest
from playwright.sync_api import expect

from tests.browser.acts import open_the_menu, press, settle
from tests.browser.together import expect_turn, pick_a_move, start_a_match, stored_moves

PHONE = {"width": 360, "height": 640}


def move(page):
    pick_a_move(page)
    press(page, ".own-seat .button")


def hold_back_updates(page):
    page.route(
        "**/play/*/", lambda route: route.abort() if is_an_update(route) else route.fallback()
    )


def is_an_update(route):
    return route.request.method == "GET" and not route.request.is_navigation_request()


@pytest.fixture
def three(open_page):
    """The first two have moved."""
    pages = [open_page(viewport=PHONE) for _ in range(3)]
    start_a_match(*pages)
    for turn in (0, 1):
        move(pages[turn])
        expect_turn(turn + 1, *pages)
    return pages


def test_a_late_yes_grants_nothing_else_and_the_new_request_is_in_view_with_the_cards(three):
    sara, first, second = three
    press(first, "[value=ask]")
    expect(second.locator(".to-go")).to_contain_text("asks to take back this move")
    hold_back_updates(second)
    press(first, "[value=refuse]")
    press(sara, "[value=ask]")
    press(first, "[value=agree]")
    press(second, "[value=agree]")
    expect(second.locator("#table .message")).to_contain_text("an earlier request")
    assert len(stored_moves(sara)) == 2
    for part in (".lying", ".to-go", ".hand", "[value=agree]"):
        expect(second.locator(part)).to_be_in_viewport(ratio=1)
    expect(second.locator(".to-go p")).to_have_count(3)
    press(second, "[value=agree]")
    expect_turn(0, *three)
    for page in three:
        for told in (".heard", "#announcer"):
            expect(page.locator(told)).to_contain_text("took back 2 moves")


def test_in_large_print_the_answers_stay_in_view(three):
    sara, first, second = three
    move(second)
    open_the_menu(first)
    first.get_by_role("button", name="Large print").click()
    open_the_menu(first)
    first.set_viewport_size({"width": 360, "height": 560})
    expect_turn(3, sara)
    press(sara, "[value=ask]")
    for answer in ("agree", "refuse"):
        expect(first.locator(f"[value={answer}]")).to_be_in_viewport(ratio=1)


def test_a_request_that_crosses_the_reply_is_put_to_everyone(three):
    sara, first, second = three
    hold_back_updates(first)
    move(second)
    press(first, "[value=ask]")
    for page in (sara, second):
        expect(page.locator(".to-go")).to_contain_text("these 2 moves")
        press(page, "[value=agree]")
    first.unroute_all()
    expect_turn(1, *three)


@pytest.mark.parametrize("has_picked", [False, True])
def test_a_tap_that_was_meant_for_confirm_answers_no_question_just_come(three, has_picked):
    sara, _first, second = three
    if has_picked:
        pick_a_move(second)
    second.evaluate(
        """() => document.addEventListener("htmx:afterSwap", () => requestAnimationFrame(() => {
            const answers = [...document.querySelectorAll(".own-seat [name=answer]")];
            const under = ({x, y}) => document.elementFromPoint(x + 20, y + 20);
            window.hit ??= answers.length ? answers.map(
                each => under(each.getBoundingClientRect()) === each) : undefined;
        }))"""
    )
    press(sara, "[value=ask]")
    assert second.wait_for_function("window.hit").json_value() == [False, False]
    press(second, "[value=refuse]")
    settle(sara)
    expect(sara.locator(".heard")).to_contain_text("did not agree")
