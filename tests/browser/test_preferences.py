"""Settings, and what browsers do to them."""

from playwright.sync_api import expect


def test_settings_from_local_storage_outlast_its_deletion(page, open_page):
    page.goto("/robots.txt")
    page.evaluate("Object.assign(localStorage, {theme: 'dark', indices: 'latin'})")
    with page.expect_response("**/settings/") as saved:
        page.goto("/lessons/sur/")
    assert saved.value.header_value("Set-Cookie").startswith("settings=theme:dark|indices:latin;")
    a_week_later = open_page(storage_state={"cookies": page.context.cookies()})
    a_week_later.goto("/lessons/sur/")
    expect(a_week_later.locator("html[data-theme=dark][data-indices=latin]")).to_be_visible()


def test_a_choice_that_could_not_be_sent_holds_and_is_sent_later(open_page, gateway):
    page = open_page(base_url=gateway.url)
    page.goto("/lessons/sur/")
    gateway.fail("asks_to_log_in")
    with page.expect_response("**/settings/"):
        page.click("[data-flip-print]")
    gateway.mend()
    with page.expect_response("**/settings/") as saved:
        page.reload()
    assert saved.value.header_value("Set-Cookie").startswith("settings=print:large;")
    expect(page.locator("html[data-print=large]")).to_be_visible()


def test_settings_work_without_javascript(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("/settings/")
    page.check("[name=theme][value=dark]")
    page.click("main .button")
    page.click(".brand")
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 24, 39)")


def test_the_headers_switch_reaches_the_lessons_without_javascript(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("/lessons/scoring/")
    page.goto("/lessons/sur/")
    for size, is_pressed in (("24px", "true"), ("16px", "false")):
        here = page.url
        page.click(".enlarge:visible")
        expect(page.locator("html")).to_have_css("font-size", size)
        expect(page.locator(".enlarge:visible")).to_have_attribute("aria-pressed", is_pressed)
        assert page.url == here
        page.goto("/lessons/scoring/")
        expect(page.locator("html")).to_have_css("font-size", size)


def test_back_shows_a_lesson_in_the_new_look_without_javascript(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("/lessons/sur/", wait_until="networkidle")
    page.click(".bottom a[href='/settings/']")
    page.check("[name=theme][value=dark]")
    page.click("main .button")
    expect(page.locator(".message.success")).to_be_visible()
    page.go_back()
    page.go_back(wait_until="commit")
    expect(page.locator("html[data-theme=dark] .lesson")).to_be_visible()


def test_back_from_settings_shows_the_new_theme(page):
    page.goto("/lessons/sur/", wait_until="networkidle")
    page.evaluate("""addEventListener("pageshow", ({persisted}) => {
        console.log(persisted, document.documentElement.dataset.theme);
    })""")
    page.goto("/settings/")
    page.check("[name=theme][value=dark]")
    with page.expect_console_message(lambda line: line.text == "true dark"):
        page.evaluate("void setTimeout(() => history.back(), 100)")


def test_cards_look_the_same_under_forced_dark_mode_and_forced_colours(page):
    page.goto("/settings/", wait_until="networkidle")
    box = page.locator(".card.suit-S").bounding_box()
    corner = {"x": box["x"] + 5, "y": box["y"] + 3, "width": box["width"] - 10, "height": 20}
    usual = page.screenshot(clip=corner)
    page.emulate_media(color_scheme="dark", forced_colors="active")
    assert page.screenshot(clip=corner) == usual
    page.emulate_media(color_scheme="light", forced_colors="none")
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert page.screenshot(clip=corner) == usual
