import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.acts import deal, open_the_menu, play_a_card, play_to_the_end, press

CONTROLS = """area => [...area.querySelectorAll("a, button, summary, input")]
    .filter(each => each.checkVisibility()).length"""


def test_the_story_loads_when_opened_and_resigning_asks_first(page):
    deal(page)
    play_a_card(page)
    table = page.url
    open_the_menu(page)
    press(page, ".story summary")
    expect(page.locator(".story li")).to_have_count(2)
    expect(page.locator(".story summary")).to_be_focused()
    open_the_menu(page)
    play_a_card(page)
    expect(page.locator(".story li")).to_have_count(4)
    for answer, hands in (("a.quiet", 1), (".danger", 0)):
        open_the_menu(page)
        press(page, "a[href$='/resign/']")
        press(page, f"main .panel {answer}")
        expect(page).to_have_url(table)
        expect(page.locator(".hand")).to_have_count(hands)


def test_the_lobby_asks_only_who_is_playing_and_remembers(page):
    page.goto("/en/play/")
    assert page.locator("main").evaluate(CONTROLS) == 8
    page.check("[value=strong]")
    press(page, ".felt .button")
    page.goto("/en/play/")
    expect(page.locator(".more > summary")).to_be_in_viewport()
    press(page, ".felt .button")
    expect(page.locator(".seats .name")).to_have_text("Kaveh")


@pytest.mark.parametrize("way", ["", "first/", "real/", "one-phone/"])
def test_every_table_has_the_screen_to_itself_and_one_menu(page, way):
    page.goto(f"/en/play/{way}")
    press(page, ".tile" if way == "first/" else "main form .button")
    expect(page.locator("#table")).to_be_visible()
    expect(page.locator("header, footer, a:not(.skip):visible")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollHeight") == 640
    open_the_menu(page)
    press(page, ".menu [data-language]")
    expect(page.locator("[dir=rtl] #table")).to_be_visible()
    open_the_menu(page)
    page.mouse.click(180, 630)
    expect(page.locator(".menu-sheet")).to_be_hidden()


@pytest.mark.parametrize("is_scripted", [True, False])
def test_muting_the_bots_moves_no_card_and_is_remembered(open_page, is_scripted):
    deal(page := open_page(java_script_enabled=is_scripted))
    expect(page.locator(".remark")).to_be_visible()
    places = [page.locator(each).bounding_box() for each in (".lying", ".hand")]
    open_the_menu(page)
    page.check("[name=remarks][value=off]")
    if not is_scripted:
        page.click("[name=go-back]")
    expect(page.locator("#table .remark")).to_have_css("display", "none")
    page.evaluate("scrollTo(0, 0)")
    assert [page.locator(each).bounding_box() for each in (".lying", ".hand")] == places
    deal(page)
    expect(page.locator("#table .remark")).to_have_css("display", "none")


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_won_match_is_celebrated_with_only_its_next_step_to_tap(page, data, motion):
    page.goto("/en/play/?rules=home")
    press(page, ".felt .button")
    with closing(sqlite3.connect(data / "chaharbarg.sqlite3")) as database, database:
        game = page.url.split("/")[-2].replace("-", "")
        database.execute("UPDATE table_storedround SET scores_before='[90,0]' WHERE id=?", [game])
    page.reload()
    play_to_the_end(page)
    expect(page.locator(".headline")).to_have_text("You won the match!")
    expect(page.locator(".next-step")).to_be_in_viewport(ratio=1)
    assert page.locator("main").evaluate(CONTROLS) == 4
    page.emulate_media(reduced_motion=motion)
    page.reload()
    moving = page.locator(".celebration").evaluate(
        "all => all.getAnimations({subtree: true}).length"
    )
    assert bool(moving) == (motion == "no-preference")
