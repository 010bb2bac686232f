"""Every thing to try, lesson's question and exercise, answered rightly and wrongly by touch."""

import pytest
from playwright.sync_api import expect

from tests.browser.acts import position, settle
from tests.browser.answering import give, give_again, go_on, quiz_on, tap, wrong_answer
from tests.browser.course import tasks_by_step, tries_by_lesson
from tests.combinations import EVERY_COMBINATION
from tests.questions import task
from tutorial.exercises.kinds import KINDS
from tutorial.lessons.course import path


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
def test_every_thing_to_try(page, slug):
    page.goto(f"/lessons/{slug}/")
    settle(page)
    for anchor, block in tries_by_lesson()[slug].items():
        area = page.locator(anchor)
        miss_then(block.task.solution(), block.task, area, "right")
        if EVERY_COMBINATION and (other := block.variant(1)):
            tap(area, "[name=afresh]")
            miss_then(wrong_answer(other), other, area, "wrong")


def overflow(page):
    return page.evaluate("document.documentElement.scrollHeight - innerHeight")


@pytest.mark.parametrize("prefix", ["", "/en"] if EVERY_COMBINATION else [""])
@pytest.mark.parametrize("slug", [lesson.slug for lesson in path()])
def test_no_step_scrolls_and_then_come_the_three_questions(page, site, slug, prefix):
    page.context.add_cookies([{"name": "rules", "value": "home", "url": site}])
    page.goto(f"{prefix}/lessons/{slug}/steps/")
    for asked in tasks_by_step(slug):
        area = page.locator(".try")
        assert overflow(page) == 0, page.url
        for answer in (wrong_answer(asked), asked.solution()) if asked else ():
            give_again(answer, area)
            assert overflow(page) == 0, page.url
        if page.locator(".of-a-round").count():
            tap(area, ".minor button[value='48']")
            assert overflow(page) == 0
        go_on(page)
    for area, asked in quiz_on(page):
        miss_then(asked.solution(), asked, area, "right")
    expect(page.locator(".finish [data-stars='0']")).to_be_visible()
    expect(page.locator("[data-passed]")).to_have_count(0)
    if EVERY_COMBINATION and not prefix:
        tap(page.locator(".finish"), "[name=afresh]")
        for area, asked in quiz_on(page):
            give(asked.solution(), area)
        expect(page.locator("[data-passed]")).to_be_visible()


@pytest.mark.parametrize("script", [True, False])
def test_back_a_reload_and_the_other_language_keep_the_step(open_page, script):
    page = open_page(has_touch=True, java_script_enabled=script)
    page.goto("/lessons/sur/steps/")
    for asked in tasks_by_step("sur")[:2]:
        give(asked.solution(), page.locator(".try"))
        go_on(page)
    for leave, step in [
        (page.reload, "3"),
        (lambda: page.go_back(wait_until="commit"), "2"),
        (page.locator("[data-language]").tap, "2"),
    ]:
        leave()
        settle(page)
        expect(page.locator("progress")).to_have_attribute("value", step)
    expect(page.locator("html")).to_have_attribute("lang", "en")


@pytest.mark.parametrize("level", [1, 2, 3] if EVERY_COMBINATION else [3])
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_exercise(page, kind, level):
    area = page.locator("#question")
    for outcome in ("right", "wrong"):
        page.goto(f"/exercises/{kind}/?level={level}")
        asked = task(kind, **position(page))
        give(asked.solution() if outcome == "right" else wrong_answer(asked), area)
        expect_verdict(area, outcome)
