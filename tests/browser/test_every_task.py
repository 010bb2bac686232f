"""Every thing to try, lesson's question and exercise, answered rightly and wrongly by touch."""

import pytest
from playwright.sync_api import expect

from tests.browser.acts import position, settle
from tests.browser.answering import give, give_again, quiz_on, tap, wrong_answer
from tests.browser.course import tries_by_lesson
from tests.combinations import EVERY_COMBINATION
from tests.questions import task
from tutorial.exercises.kinds import KINDS


@pytest.fixture
def page(open_page):
    return open_page(has_touch=True)


def expect_verdict(area, outcome):
    expect(area.locator(f".verdict.{outcome} .verdict-title")).to_be_in_viewport(ratio=1)


def miss_then(answer, asked, area, outcome):
    give(wrong_answer(asked), area)
    expect(area.locator(".second-try p").first).to_be_in_viewport(ratio=0.99)
    give_again(answer, area)
    expect_verdict(area, outcome)


@pytest.mark.parametrize("slug", tries_by_lesson())
def test_every_thing_to_try_and_the_three_questions(page, slug):
    page.goto(f"/lessons/{slug}/")
    settle(page)
    for anchor, block in tries_by_lesson()[slug].items():
        area = page.locator(anchor)
        miss_then(block.task.solution(), block.task, area, "right")
        if EVERY_COMBINATION and (other := block.variant(1)):
            tap(area, "[name=afresh]")
            miss_then(wrong_answer(other), other, area, "wrong")
    if not page.locator("#quiz").count():
        return
    for area, asked in quiz_on(page):
        miss_then(asked.solution(), asked, area, "right")
    expect(page.locator("[data-passed]")).to_have_count(0)
    if EVERY_COMBINATION:
        tap(page.locator("#quiz"), "[name=afresh]")
        for area, asked in quiz_on(page):
            give(asked.solution(), area)
        expect(page.locator("[data-passed]")).to_be_visible()


@pytest.mark.parametrize("level", [1, 2, 3] if EVERY_COMBINATION else [3])
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_exercise(page, kind, level):
    area = page.locator("#question")
    for outcome in ("right", "wrong"):
        page.goto(f"/exercises/{kind}/?level={level}")
        asked = task(kind, **position(page))
        give(asked.solution() if outcome == "right" else wrong_answer(asked), area)
        expect_verdict(area, outcome)
