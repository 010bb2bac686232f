from playwright.sync_api import expect

from tests.browser.acts import deal, play_a_card, press


def test_the_story_loads_when_opened_and_resigning_asks_first(page):
    deal(page)
    play_a_card(page)
    table = page.url
    press(page, ".story summary")
    expect(page.locator(".story li")).to_have_count(2)
    expect(page.locator(".story summary")).to_be_focused()
    play_a_card(page)
    expect(page.locator(".story li")).to_have_count(4)
    for answer, hands in (("a.quiet", 1), (".danger", 0)):
        press(page, ".options summary")
        press(page, "a[href$='/resign/']")
        press(page, f"main .panel {answer}")
        expect(page).to_have_url(table)
        expect(page.locator(".hand")).to_have_count(hands)
