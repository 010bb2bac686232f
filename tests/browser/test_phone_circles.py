"""The phone's copy knows of no circle, and its owner still plays and scores in theirs."""

from playwright.sync_api import expect

from game.rules.tallies import Tally
from tests.browser.acts import deal, play_a_card, press
from tests.browser.circles import CALL, Circle, let_in, make_a_circle, start_a_game
from tests.browser.taps import enter_round
from tests.browser.together import expect_turn


def circle_with_a_friend(phone, friend):
    """Gives its addresses for the friend, whose network is not the phone's and never fails."""
    own, network = make_a_circle(phone.page, "/en"), phone.network
    circle = Circle(*(each.replace(network.url, f"http://{network.site}") for each in own))
    let_in(phone.page, own._replace(link=circle.link), Kian=friend)
    with phone.page.expect_response("**/live/circles/calls/"):
        phone.page.goto(own.url)
    return circle


def test_the_copys_home_has_the_circles_entry_and_its_calls(phone, open_page):
    circle = circle_with_a_friend(phone, friend := open_page())
    page = phone.open("/en/")
    expect(page.locator("#own-circle")).to_contain_text("Family")
    press(page, "[data-play-circle]")
    expect(page.locator("#room")).to_be_visible()
    phone.open("/en/lessons/sur/steps/")
    start_a_game(circle, friend)
    press(page, f"{CALL} .button")
    expect_turn(0, page)
    expect(page.locator(".seats .name")).to_contain_text("Kian")


def test_a_sheet_that_is_scored_with_no_network_counts_in_the_circle(phone, network, open_page):
    circle = circle_with_a_friend(phone, friend := open_page())
    page = phone.page
    press(page, "a[href$='/together/']")
    press(page, "[name=on_a_sheet]")
    expect(page.locator("[data-counted-in]")).to_contain_text("Family")
    sheet = page.url
    # The server drew that page. By now the copy has the sheet too.
    phone.open(sheet)

    network.fail("is_unreachable")
    with page.expect_event("requestfailed", lambda request: "/circles/calls/" in request.url):
        phone.open("/en/")
    expect(page.locator("#own-circle")).to_be_empty()
    deal(page, prefix="/en")
    play_a_card(page)
    expect_turn(2, page)
    phone.open(sheet)
    enter_round(page, [Tally(8, 2, 2, 1, 1), Tally(5, 2, 2)])
    expect(page.locator("[data-match-winner]")).to_contain_text("Sara")
    friend.goto(circle.url)
    expect(friend.locator("[data-standings] [data-played='0']")).to_have_count(2)

    network.mend()
    phone.wait_until_sent()
    expect(friend.locator("[data-standings] [data-won='1']")).to_contain_text("Sara")
    phone.open("/en/")
    expect(page.locator("#own-circle b")).to_contain_text("1 to 0")
