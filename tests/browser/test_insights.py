"""Today's practice and the progress page, by tapping."""

import pytest
from playwright.sync_api import expect

from tests.browser.acts import deal, play_to_the_end, press, solve_capture
from tests.browser.states import answer_anyhow, todays_exercises
from tutorial.exercises.progress.mastery import ANNOUNCED_CAP


def test_one_button_leads_through_to_what_came_of_it(page):
    page.goto("/en/lessons/scoring/steps/")
    page.goto("/en/exercises/")
    expect(page.locator(".today")).to_contain_text("The lesson")
    press(page, ".today .minor a")
    todays_exercises(page)
    expect(page.locator(".findings")).to_contain_text("Exercises:")
    page.goto("/en/exercises/")
    expect(page.locator(".today .button")).to_have_text("Five more minutes")


@pytest.mark.parametrize("has_script", [True, False])
def test_the_progress_page_fills_in(open_page, page, has_script):
    deal(page)
    play_to_the_end(page)
    reader = open_page(storage_state=page.context.storage_state(), java_script_enabled=has_script)
    if has_script:
        # The first request is lost, and the page asks again by itself.
        reader.route("**/progress/analyse/", lambda route: route.abort(), times=1)
    reader.goto("/progress/")
    if not has_script:
        reader.click("[data-waiting] .button")
    reader.wait_for_selector("[data-rounds-needed='4']", timeout=60_000)
    expect(reader.locator("[data-waiting]")).to_have_count(0)


@pytest.mark.parametrize("has_script", [True, False])
def test_leaving_for_home_after_each_answer_loses_no_count(open_page, has_script):
    page = open_page(java_script_enabled=has_script)
    page.goto("/en/today/?without=lesson")
    right = 0
    for left in reversed(range(12)):
        answer_anyhow(page)
        right += page.locator(".verdict.right").count()
        page.goto("/en/")
        expect(page.locator(".hero")).to_contain_text(f"{left} exercise" if left else "is done")
        press(page, ".hero .bright")
    expect(page.locator(".findings")).to_contain_text(f"Exercises: {right} right out of 12.")


def test_the_drills_lead_to_where_the_last_level_is_earned(page):
    page.goto("/en/exercises/capture/")
    for _step in range(ANNOUNCED_CAP):
        solve_capture(page)
        press(page, "[data-key=KeyN]")
    page.goto("/en/exercises/drills/")
    press(page, "text=To reach the last level, do mixed practice.")
    answer_anyhow(page)
    # A slip is drilled first, for two more questions at most.
    for _question in range(3):
        press(page, "[data-key=KeyN]")
        if page.locator("[value=nothing]").count():
            break
        answer_anyhow(page)
    solve_capture(page)
    page.goto("/en/exercises/drills/")
    expect(page.locator("[data-skill=capture] progress")).to_have_attribute("value", "11")
