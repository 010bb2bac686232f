import pytest
from playwright.sync_api import expect

from tests.browser.acts import deal, play_to_the_end, position, press, solve_capture
from tests.browser.answering import give, quiz_on
from tests.oracle import right_answers
from tutorial.bench.process import running

with_and_without_javascript = pytest.mark.parametrize("script", [True, False], ids=["js", "no-js"])


@with_and_without_javascript
def test_reading_a_lesson(open_page, script):
    page = open_page(java_script_enabled=script, has_touch=True)
    page.goto("/")
    page.click(".sections a")
    page.click(".course a")
    page.check("#try-4 input[value=JD]")
    press(page, "#try-4 .button")
    expect(page.locator("#try-4 .verdict.right")).to_contain_text("سرباز خشت")
    if not script:
        page.click("#quiz .button")
    for area, asked in quiz_on(page):
        give(asked.solution(), area)
    page.click(".finish .button")
    expect(page.locator("h1")).to_have_text("قانون‌ها در یک نگاه")
    page.goto("/lessons/")
    expect(page.locator(".course .done")).to_have_count(1)


@with_and_without_javascript
def test_stepping_through_the_round_forward_and_back(open_page, script):
    page = open_page(java_script_enabled=script)
    page.goto("/lessons/a-full-round/")
    for name, step in [("جلو", "۱"), ("جلو", "۲"), ("عقب", "۱"), ("برو به آخر", "۴۸")]:
        press(page, f"#try-1 button:text-is('{name}')")
        expect(page.locator("#try-1 .steps > span")).to_have_text(f"{step} از ۴۸")
    expect(page.locator("#try-1 [data-total]")).to_have_text(["۲۱", "۱۴"])


@with_and_without_javascript
def test_one_exercise_wrong_and_one_right(open_page, script):
    page = open_page(java_script_enabled=script)
    page.goto("/exercises/score/")
    page.fill("input[name=answer]", "۹۹")
    press(page, "#question form .button")
    expect(page.locator(".verdict.wrong")).to_be_visible()
    press(page, "a:text('سؤال بعد')")
    ((total,),) = right_answers("score", position(page))
    page.fill("input[name=answer]", total.translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")))
    press(page, "#question form .button")
    expect(page.locator(".verdict.right")).to_be_visible()
    page.goto("/exercises/capture/")
    solve_capture(page)
    expect(page.locator("[data-score]")).to_have_text("۲۰")
    expect(page.locator("[data-streak]")).to_have_text("۲")


@pytest.mark.parametrize(("players", "script"), [(2, True), (4, True), (4, False)])
def test_a_round_to_its_end_and_again(open_page, players, script):
    page = open_page(java_script_enabled=script)
    deal(page, players)
    play_to_the_end(page)
    totals = [int(cell.get_attribute("data-total")) for cell in page.locator("[data-total]").all()]
    assert len(totals) == players
    assert sum(totals) >= 20
    assert sum(totals) % 5 == 0
    page.click("button:text('دوباره بازی کن')")
    expect(page.locator(".own-seat .dealer")).to_be_visible()


def test_a_score_outlasts_the_server_and_the_browser(open_page, tmp_path):
    with running(tmp_path) as server:
        page = open_page(base_url=server.url)
        page.goto("/exercises/capture/")
        solve_capture(page)
        lasting = [cookie for cookie in page.context.cookies() if cookie["expires"] > 0]
        page.close()
    with running(tmp_path) as server:
        page = open_page(base_url=server.url, storage_state={"cookies": lasting})
        page.goto("/exercises/")
        expect(page.locator("[data-score]")).to_have_text("۱۰")
