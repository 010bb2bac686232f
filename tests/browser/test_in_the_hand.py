"""Impatient fingers, page translators, old browsers, and links to share."""

from playwright.sync_api import expect

from tests.browser.acts import deal, position, press, settle

#: Notes what a tap on the same spot would hit, the moment that the screen has changed.
SECOND_TAP = """() => addEventListener("pointerdown", ({clientX: x, clientY: y}) =>
    document.addEventListener("htmx:afterSwap", () =>
        window.hit = document.elementFromPoint(x, y).className))"""
#: As a page translator does.
WRAP_ALL_TEXT = """() => document.querySelectorAll("button, a").forEach(control =>
    control.innerHTML = `<font><font>${control.innerHTML}</font></font>`)"""


def test_a_second_tap_cannot_reach_the_new_screen_but_a_later_one_can(page):
    page.goto("/exercises/sur/")
    page.evaluate(SECOND_TAP)
    page.locator("#question .at-hand .button").first.click()
    expect(page.locator(".verdict")).to_be_visible()
    assert page.evaluate("hit") == "tap-shield"
    expect(page.locator(".tap-shield")).to_have_count(0)


def test_the_shield_lies_on_the_next_page_too(page):
    page.add_init_script("""addEventListener("DOMContentLoaded", () =>
        window.shields = document.querySelectorAll(".tap-shield").length)""")
    page.goto("/lessons/the-game/")
    assert page.evaluate("shields") == 0
    settle(page)
    page.click("[rel=next]")
    page.wait_for_url("/lessons/at-a-glance/")
    assert page.evaluate("shields") == 1


def test_reload_and_back_keep_an_unanswered_question(page):
    page.goto("/exercises/capture/")
    first = position(page)
    page.reload()
    assert position(page) == first
    press(page, "#question form .minor a")
    second = position(page)
    page.reload()
    assert position(page) == second != first
    page.go_back()
    page.wait_for_function(
        "card => JSON.parse(document.querySelector('#question')?.dataset.question ?? '{}').card"
        " === card",
        arg=first["card"],
    )


def test_a_refused_form_leaves_nothing_in_the_history(page):
    page.goto("/account/")
    page.goto("/account/sign-up/")
    page.fill("[name=name]", "سارا")
    press(page, "main form .button")
    expect(page.locator("[name=password]")).to_be_focused()
    expect(page.locator(".message")).to_be_in_viewport()
    page.reload()
    expect(page.locator("[name=name]")).to_have_value("سارا")
    page.go_back(wait_until="commit")
    expect(page).to_have_url("/account/")


def test_buttons_work_inside_a_translators_elements(open_page, gateway):
    page = open_page(base_url=gateway.url)
    deal(page)
    page.evaluate(WRAP_ALL_TEXT)
    page.focus("[data-read-table]")
    page.click("[data-read-table] font font")
    expect(page.locator("#announcer")).to_contain_text("زمین")
    gateway.fail("answers_502")
    for control in ("[data-dismiss]", "[data-retry]"):
        press(page, "[name=hint] font font")
        page.evaluate(WRAP_ALL_TEXT)
        if control == "[data-retry]":
            gateway.mend()
        press(page, f"#notice {control} font font")
        expect(page.locator("#notice .notice")).to_have_count(0)
    expect(page.locator("[name=hint]")).to_have_attribute("value", "move")


def test_a_busy_site_is_asked_again_without_a_tap(page):
    page.goto("/exercises/sur/")
    busy = {"X-Site": "chaharbarg", "Retry-After": "1"}
    page.route("**/q/**", lambda route: route.fulfill(status=503, headers=busy), times=1)
    page.locator("#question .at-hand .button").first.click()
    expect(page.locator(".verdict")).to_be_visible()


def test_a_browser_that_cannot_read_the_modules_gets_plain_forms(page):
    page.route("**/js/sending*", lambda route: route.abort())
    page.goto("/exercises/sur/")
    with page.expect_request(lambda request: request.method == "POST") as sent:
        page.locator("#question .at-hand .button").first.click()
    assert sent.value.is_navigation_request()
    expect(page.locator(".verdict")).to_be_visible()


def test_a_link_to_share_copies_itself_and_says_so(open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/exercises/sur/")
    page.click("[data-share]")
    expect(page.locator("[data-share]")).to_have_text("کپی شد")
    assert page.evaluate("navigator.clipboard.readText()") == page.url
