"""What the phone has shown as done is still there, whatever befalls the browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.acts import deal, play_a_card, press, solve_capture
from tests.browser.phones import SIGN
from tests.combinations import EVERY_COMBINATION

KILLS = 50 if EVERY_COMBINATION else 6


def turn(page):
    return int(page.get_attribute(".board", "data-turn"))


def score(page):
    return page.inner_text("[data-score]")


def hand(page):
    return page.eval_on_selector_all(".hand input", "all => all.map(each => each.value)")


def test_a_move_or_an_answer_that_was_shown_outlasts_a_kill(cut_off_phone):
    phone = cut_off_phone
    phone.start()
    page = phone.open("/")
    deal(page, 2, "/en")
    game, scores = page.url, ["0"]
    for number in range(KILLS // 2):
        if number == 20:
            deal(page, 2, "/en")
            game = page.url
        page.goto(game)
        before = turn(page)
        play_a_card(page)
        shown = turn(page), hand(page)
        phone.kill()
        page = phone.restart(game)
        assert (turn(page), hand(page)) == shown
        assert turn(page) > before

        page.goto("/en/exercises/capture/?level=1")
        solve_capture(page)
        scores.append(score(page))
        phone.kill()
        page = phone.restart("/en/exercises/drills/")
        assert score(page) == scores[-1] != scores[-2]


def test_a_second_tab_cannot_play_a_turn_again(cut_off_phone):
    first = cut_off_phone.start()
    deal(cut_off_phone.open("/"))
    second = cut_off_phone.open(first.url, cut_off_phone.context.new_page())
    play_a_card(first)
    second.locator(".hand input").last.check()
    press(second, ".own-seat .button")
    assert (turn(second), hand(second)) == (turn(first), hand(first))
    play_a_card(second)
    shown = turn(second), hand(second)
    assert len(hand(second)) == 2
    page = cut_off_phone.restart(first.url)
    assert (turn(page), hand(page)) == shown


def test_a_full_phone_refuses_a_move_in_words_and_takes_it_later(cut_off_phone):
    phone = cut_off_phone
    phone.start()
    page = phone.open("/")
    deal(page, 2, "/en")
    game, before = page.url, (turn(page), hand(page))
    # Chromium asks about the quota again only once it has used up what it was last promised.
    phone.stop()
    page = phone.start()
    phone.devtools("Storage.overrideQuotaForOrigin", quotaSize=1)
    phone.open(game)
    play_a_card(page)
    expect(page.locator("#notice")).to_contain_text("out of space")
    phone.open(game)
    assert (turn(page), hand(page)) == before

    phone.devtools("Storage.overrideQuotaForOrigin", quotaSize=10**10)
    play_a_card(page)
    after = turn(page), hand(page)
    assert len(hand(page)) == 3
    page = phone.restart(game)
    assert (turn(page), hand(page)) == after


@pytest.mark.parametrize(
    "kinds", ["indexeddb", "cache_storage", "indexeddb,cache_storage,service_workers,local_storage"]
)
def test_what_was_sent_comes_back_after_the_browser_evicts(phone, network, kinds):
    page = phone.open("/exercises/capture/")
    solve_capture(page)
    deal(page)
    play_a_card(page)
    game, shown = page.url, (turn(page), hand(page))
    phone.wait_until_sent()
    phone.stop()
    page = phone.start()
    phone.evict(kinds)

    page.goto("/exercises/drills/", wait_until="commit")
    expect(page.locator("[data-score]")).to_have_text("۱۰")
    if "service_workers" in kinds:
        expect(page.locator(SIGN)).to_have_count(0)
        phone.keep()
    else:
        page.goto("/offline/")
        phone.wait_until_kept()
    network.fail("is_unreachable")
    page = phone.restart(game)
    assert (turn(page), hand(page)) == shown
    assert score(phone.open("/exercises/drills/")) == "۱۰"


def test_a_move_made_just_after_an_eviction_is_not_lost(phone, network):
    page = phone.page
    deal(page)
    game = page.url
    phone.wait_until_sent()
    phone.open(game)
    phone.evict("indexeddb")
    play_a_card(page)
    assert len(hand(page)) == 3
    phone.wait_until_sent()
    network.fail("is_unreachable")
    assert len(hand(phone.restart(game))) == 3
