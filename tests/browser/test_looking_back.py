"""Finished rounds, as someone finds them who comes back to a match later."""

from playwright.sync_api import expect

from tests.browser.acts import open_the_menu, press
from tests.browser.together import expect_turn, leave_for_long, pick_a_move, start_a_match


def play_own_moves(page, turns):
    for turn in turns:
        expect_turn(turn, page)
        pick_a_move(page)
        press(page, ".own-seat .button")
    page.wait_for_selector(".ending")


def test_whoever_returns_finds_the_bots_round_and_how_the_match_ended(open_page, data):
    host, friend = open_page(), open_page()
    start_a_match(host, friend, length="match")
    first = host.url
    leave_for_long(data, host)
    friend.reload()
    press(friend, "text=Let a bot play for them")
    play_own_moves(friend, range(1, 48, 2))
    press(friend, ".next-step button")
    open_the_menu(friend)
    press(friend, "a[href$='/resign/']")
    press(friend, ".danger")

    host.goto(first)
    expect(host.locator(".headline")).to_contain_text("after round 1")
    expect(host.locator("[data-stand-in]")).to_contain_text("A bot played 24 of your 24 moves")
    expect(host.locator("a[href$='/resign/']")).to_have_count(0)
    open_the_menu(host)
    press(host, ".story summary")
    expect(host.locator(".story li").first).to_contain_text("The bot in your seat")
    open_the_menu(host)
    press(host, ".sequel a")
    expect(host.locator(".headline")).to_contain_text("resigned the match")
    host.goto("/en/progress/")
    expect(host.locator("[data-strength], [data-waiting]")).to_have_count(0)


def test_on_one_phone_the_one_who_waits_can_resign(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("/en/play/one-phone/")
    page.click("main form .button")
    open_the_menu(page)
    page.click("a[href$='/resign/']")
    page.get_by_role("button", name="Player 2").click()
    expect(page.locator(".headline")).to_have_text("Player 2 resigned the match")
