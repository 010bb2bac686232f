"""Today's practice and the progress page, by tapping."""

import pytest
from playwright.sync_api import expect

from tests.browser.acts import deal, play_to_the_end, press
from tests.browser.states import todays_exercises


def test_one_button_leads_through_to_what_came_of_it(page):
    page.goto("/en/lessons/scoring/")
    page.goto("/en/")
    expect(page.locator(".hero")).to_contain_text("The lesson")
    press(page, ".hero .minor a")
    todays_exercises(page)
    expect(page.locator(".findings")).to_contain_text("New questions")
    page.goto("/en/")
    expect(page.locator(".hero .button")).to_have_text("Five more minutes")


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
    reader.wait_for_selector("[data-strength]", timeout=60_000)
    expect(reader.locator("[data-waiting]")).to_have_count(0)
