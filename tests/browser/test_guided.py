"""From nothing to ready, by touch on a small phone."""

from itertools import takewhile

from playwright.sync_api import expect

from tests.browser.acts import deal, open_the_menu, play_a_card, settle
from tests.browser.guided import (
    CONFIRM,
    SUR,
    a_right_move,
    deal_real_cards,
    hurry_to_the_count,
    hurry_to_the_last_card,
    own_score,
)
from tutorial.guided.script import script


def tap(page, selector):
    control = page.locator(selector).first
    expect(control).to_be_in_viewport(ratio=1)
    control.tap()
    settle(page)


def play(page, move, button=CONFIRM):
    for card in (move.card, *move.taken):
        tap(page, f".move input[value='{card}']")
    tap(page, button)


def test_the_first_hand_from_the_home_page_to_free_play(open_page):
    page = open_page(has_touch=True)
    page.goto("/")
    words = " ".join(page.locator(".hero h1, .hero h1 + p, .hero .bright").all_inner_texts())
    tap(page, ".hero .bright")
    asked = page.inner_text("main")
    tap(page, ".tile[aria-current]")
    words += " " + page.inner_text("#table")
    tap(page, "input[value=AH]")
    tap(page, CONFIRM)
    assert len(words.split()) <= 56
    assert len(asked.split()) <= 40
    for step in takewhile(lambda step: not step.free_moves, script().steps[1:]):
        expect(page.locator(".guidance")).to_be_in_viewport(ratio=1)
        if step.play:
            play(page, step.play)
        else:
            tap(page, ".onward")
    expect(page.locator("[name=turn]")).to_have_value("24")


def test_real_cards_without_a_script_earn_ready(open_page):
    page = open_page(has_touch=True, java_script_enabled=False)
    deal_real_cards(page)
    for turn in ("2", "4"):
        move, is_sur = a_right_move(page.content())
        play(page, move, SUR if is_sur else CONFIRM)
        expect(page.locator("[name=turn]")).to_have_value(turn)
        page.wait_for_load_state()
    hurry_to_the_count(page)
    page.fill("[name=answer]", str(own_score(page)))
    page.tap("main form .button")
    expect(page.locator("h1")).to_have_text("آماده‌ای")


def test_a_long_correction_in_large_print_leaves_confirm_on_the_screen(open_page):
    page = open_page(has_touch=True, viewport={"width": 360, "height": 560})
    page.goto("/play/first/?rules=online")
    open_the_menu(page)
    tap(page, "[data-flip-print]")
    open_the_menu(page)
    for card in ("AH", "KS", "6H", "3S"):
        tap(page, f".move input[value='{card}']")
    tap(page, CONFIRM)
    expect(page.locator(".talk .message")).to_be_in_viewport(ratio=1)
    expect(page.locator(CONFIRM)).to_be_in_viewport(ratio=1)


def test_a_round_that_ends_on_a_scrolled_page_shows_its_piles(page):
    deal(page)
    hurry_to_the_last_card(page)
    page.evaluate("scrollTo(0, 200)")
    play_a_card(page)
    expect(page.locator(".piles")).to_be_in_viewport(ratio=1)
