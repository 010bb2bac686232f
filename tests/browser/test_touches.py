"""Motion, settings and the language switch."""

from playwright.sync_api import expect

from tests.browser.acts import deal, position, press, settle


def test_bots_move_one_at_a_time(open_page):
    page = open_page(reduced_motion="no-preference")
    page.add_init_script("localStorage.pace = 'fast'")
    deal(page, 4)
    for _stage in range(2):
        press(page, "[name=hint]")
    page.evaluate("""() => {
        const log = document.querySelector(".log");
        window.told = [];
        new MutationObserver(() => told.push(log.children.length)).observe(log, {childList: true});
    }""")
    page.click(".own-seat .button")
    expect(page.locator("[name=turn]").first).to_have_value("4", timeout=20_000)
    settle(page)
    assert page.evaluate("told") == [1, 2, 3, 4]
    expect(page.locator("#announcer")).to_contain_text("لیلا")
    expect(page.locator(".hand input").first).to_be_focused()


def test_settings_hold_on_every_page(page):
    page.goto("/settings/")
    expect(page.locator("[name=sound][value=off]")).to_be_checked()
    for name, value in (("theme", "dark"), ("colours", "four"), ("indices", "latin")):
        page.check(f"[name={name}][value={value}]")
    page.goto("/lessons/the-game/")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    sevens = page.locator(".named").first
    expect(sevens.locator("text:visible")).to_have_text(["7"] * 4)
    assert (
        len(
            set(
                sevens.locator(".card").evaluate_all(
                    "all => all.map(c => getComputedStyle(c).color)"
                )
            )
        )
        == 4
    )


def test_the_language_switch_keeps_the_question(page):
    page.goto("/exercises/sur/")
    press(page, "a:text('از این بگذر')")
    asked = position(page)
    page.click("header [data-language]")
    expect(page.locator("h1")).to_have_text("Is it a sur?")
    assert position(page) == asked
