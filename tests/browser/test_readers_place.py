"""Positions measured on a 360×640 screen: what the reader is looking at stays where it is."""

import pytest
from playwright.sync_api import expect

from tests.browser.acts import settle
from tests.browser.answering import give, give_again, quiz_on, tap, wrong_answer
from tests.browser.course import live_blocks, tries_by_lesson
from tests.browser.in_view import faults_of, look, moved, tap_after_looking

FORWARD = ".steps form:last-child button"


@pytest.fixture
def page(open_page):
    return open_page(has_touch=True)


def open_at(page, path, selector):
    page.goto(path)
    settle(page)
    page.locator(selector).first.evaluate("each => each.scrollIntoView()")
    return page.locator(selector).first


def top(locator):
    return pytest.approx(locator.bounding_box()["y"], abs=1)


@pytest.mark.parametrize(("slug", "steps"), [("a-full-round", 48), ("the-game", 5)])
def test_no_step_moves_the_board_or_forward(page, slug, steps):
    stepper = open_at(page, f"/lessons/{slug}/", ".stepper")
    board, forward = stepper.locator(".felt").first, stepper.locator(FORWARD)
    places, box = (top(board), top(forward)), forward.bounding_box()
    for step in range(steps):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        settle(page)
        assert (board.bounding_box()["y"], forward.bounding_box()["y"]) == places, step
    expect(forward).to_be_disabled()


@pytest.mark.parametrize("size", ["normal", "large"])
def test_each_confirmed_move_of_the_full_round_keeps_its_cards_in_view(page, site, size):
    page.context.add_cookies([{"name": "settings", "value": f"print:{size}", "url": site}])
    _slug, anchor, block = next(each for each in live_blocks() if each[0] == "a-full-round")
    stepper = page.locator(anchor)
    for stop in block.stops:
        page.goto(f"/lessons/a-full-round/?try=1&step={stop}{anchor}")
        settle(page)
        for card in (block.moves[stop].card, *block.moves[stop].taken):
            stepper.locator(f"input[value='{card}']").check()
        before = tap_after_looking(stepper.locator(".own-seat .button"), stepper)
        after = look(stepper)
        assert not faults_of(before, after), stop
        assert abs(moved(before, after)) <= 100, stop


def test_a_confirmed_move_goes_on_to_the_next_turn(page):
    stepper = open_at(page, "/lessons/start-playing/", ".stepper")
    for card in ("5S", "6C"):
        stepper.locator(f"input[value='{card}']").tap()
    tap(stepper, ".own-seat .button")
    expect(stepper.locator(".log p")).to_have_count(2)
    expect(stepper.locator(".hand input")).to_have_count(3)
    expect(stepper.locator(".caption")).to_be_in_viewport(ratio=0.99)
    expect(stepper.locator(".lying")).to_be_in_viewport(ratio=1)


def test_answers_and_the_place_survive_a_reload_and_the_other_language(page):
    anchor, block = list(tries_by_lesson()["sur"].items())[2]
    area = open_at(page, "/lessons/sur/", anchor)
    give(block.task.solution(), area)
    area.evaluate("each => each.scrollIntoView()")
    place = top(area)
    page.reload()
    settle(page)
    expect(area.locator(".verdict.right")).to_be_visible()
    assert area.bounding_box()["y"] == place
    page.locator("[data-language]").tap()
    expect(area.locator(".verdict.right")).to_contain_text("Right!")
    settle(page)
    assert area.bounding_box()["y"] == place
    tap(area, "[name=afresh]")
    expect(area.locator(".verdict")).to_have_count(0)


def test_the_three_questions_survive_a_reload(page):
    page.goto("/lessons/jack-queen-king/quiz/")
    questions = quiz_on(page)
    area, asked = next(questions)
    give(asked.solution(), area)
    page.reload()
    expect(area.locator(".verdict.right")).to_be_visible()
    area, asked = next(questions)
    give(wrong_answer(asked), area)
    page.reload()
    expect(area.locator(".second-try")).to_be_visible()
    give_again(asked.solution(), area)
    area, _asked = next(questions)
    area.locator("[type=checkbox]").first.tap()
    page.reload()
    expect(area.locator("[type=checkbox]").first).to_be_checked()
