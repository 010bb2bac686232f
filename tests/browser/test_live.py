"""Whatever befalls a game between friends, every browser ends on the same position."""

import os
import re
import socket
import subprocess
import sys
from functools import partial
from itertools import count
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from game.serving import limits
from tests.browser.acts import play_a_card, press, settle
from tests.browser.friends import invite
from tests.browser.together import (
    NOTE_ASKS,
    come_to_rest,
    expect_same_position,
    expect_turn,
    hide,
    pick_a_move,
    play_a_round,
    say_something,
    show,
    stack_the_deck,
    start_a_match,
    start_quickly,
    stop_the_clock,
    stored_moves,
    wait_until,
)
from tests.combinations import EVERY_COMBINATION
from tutorial.bench.process import running


def is_held(method, path):
    return "?after=" in path


def is_move(method, path):
    return method == "POST" and "/play/" in path


def has_let_go_of(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


@pytest.fixture
def pair(open_page, gateway):
    """The friend's clock can be put forward, and their network told to misbehave."""
    host, friend = open_page(), open_page(base_url=gateway.url)
    friend.clock.install()
    friend.add_init_script(NOTE_ASKS)
    start_quickly(host, friend)
    return host, friend


@pytest.mark.parametrize("players", [2, 4])
def test_a_whole_match_of_several_rounds_and_its_rematch(open_page, data, players):
    pages = [open_page() for _ in range(players)]
    start_a_match(*pages, rules_code="online.to-20")
    for number in count(1):
        stack_the_deck(data, pages, seed=number)
        play_a_round(pages)
        totals = [sorted(page.locator(".piles .total").all_inner_texts()) for page in pages]
        assert all(each == totals[0] != [] for each in totals)
        if pages[0].locator("[data-match-winner]").count():
            break
        press(pages[0], ".next-step button")
        expect(pages[1]).to_have_title(re.compile("^Your turn in the next round · With friends"))
        for page in pages[1:]:
            expect(page.locator(".next-step .hint")).to_be_in_viewport()
            press(page, ".next-step .button")
        pages = [*pages[1:], pages[0]]
        expect_turn(0, *pages)

    assert number > 1
    headlines = [page.locator(".headline").inner_text() for page in pages]
    assert headlines.count("You won the match!") == players // 2
    exported = [page.request.get("/account/data/").json()["games"] for page in pages]
    rounds = [[(game["deck"], game["moves"]) for game in games] for games in exported]
    assert all(each == rounds[0] and len(each) == number for each in rounds)

    press(pages[0], "[value=ask]")
    for page in pages[1:]:
        press(page, "[value=agree]")
    expect_turn(0, *pages)
    assert len({page.url for page in pages}) == 1
    expect(pages[0].locator("[data-running-score] dd")).to_have_count(players)


def test_an_update_leaves_the_pick_and_the_focus_alone_and_a_late_one_changes_nothing(pair):
    host, friend = pair
    picks = [host.locator(".hand input").last, host.locator(".lying input").first]
    host.evaluate("document.documentElement.dataset.confirm = 'always'")
    for pick in picks:
        pick.check()
    say_something(friend)
    host.wait_for_selector(".heard p")
    for pick in picks:
        expect(pick).to_be_checked()
    expect(picks[1]).to_be_focused()

    late = []
    host.route("**/play/*/", lambda route: late.append((route, route.fetch())), times=1)
    say_something(friend)
    wait_until(host, lambda: late)
    route, old_table = late[0]
    picks[1].uncheck()
    play_a_card(host)
    expect_turn(1, host)
    route.fulfill(response=old_table)
    wait_until(host, lambda: route.request.failure)
    expect_same_position(1, host, friend)


def test_two_tabs_a_reload_and_a_lost_reply_double_nothing(pair, gateway):
    host, friend = pair
    tab = host.context.new_page()
    tab.route("**/live/**", lambda route: route.abort())
    tab.goto(host.url)
    play_a_card(host)
    play_a_card(tab)
    expect_same_position(1, host, tab, friend)
    friend.reload()

    gateway.fail("loses_the_reply", is_move)
    pick_a_move(friend)
    friend.locator(".own-seat .button").click()
    expect_turn(2, host)
    gateway.mend()
    friend.clock.fast_forward(5000)
    tab.unroute("**/live/**")
    show(tab)
    expect_same_position(2, host, tab, friend)
    expect(friend.locator("#notice")).to_be_empty()


def test_a_hidden_tab_holds_nothing_but_tells_of_its_turn_and_wakes_at_once(pair):
    host, friend = pair
    assert "Your turn" in host.title()
    assert "Your turn" not in friend.title()
    stop_the_clock(friend)
    hide(friend)
    come_to_rest(friend)
    friend.evaluate("asked.length = 0")
    play_a_card(host)
    friend.clock.run_for(10_000)
    assert friend.evaluate("[asked, unanswered]") == [[], 0]
    assert friend.locator(".board").get_attribute("data-turn") == "0"
    friend.clock.run_for(20_000)
    come_to_rest(friend)
    expect(friend).to_have_title(f"Your turn · {host.title()}")
    assert friend.evaluate("asked") == [friend.locator("[data-live]").get_attribute("data-live")]

    friend.clock.resume()
    show(friend)
    play_a_card(friend)
    expect_turn(2, host, friend)
    stop_the_clock(friend)
    hide(friend)
    come_to_rest(friend)
    play_a_card(host)
    friend.evaluate("asked.length = 0")
    show(friend)
    assert friend.evaluate("asked.some(address => address.includes('?after='))")
    friend.clock.resume()
    expect_same_position(3, host, friend)


def test_a_minute_offline(pair):
    host, friend = pair
    play_a_card(host)
    expect_turn(1, friend)
    friend.context.set_offline(True)
    pick_a_move(friend)
    press(friend, ".own-seat .button")
    for _ in range(6):
        friend.clock.fast_forward(10_000)

    expect(friend.locator("[data-mishap=offline]").first).to_be_visible()
    assert len(stored_moves(host)) == 1
    friend.context.set_offline(False)
    expect_turn(2, host)
    play_a_card(host)
    expect_same_position(3, host, friend)


@pytest.mark.parametrize("fault", ["is_unreachable", "hangs", "answers_502", "asks_to_log_in"])
def test_a_waiting_player_is_told_of_a_lost_connection_until_it_is_back(pair, gateway, fault):
    host, friend = pair
    warning = friend.locator(".cut-off")
    stop_the_clock(friend)
    gateway.fail(fault)
    # The first silence may be found only by the next word that the page is still there.
    friend.clock.run_for(34_000)
    expect(warning).to_be_in_viewport()
    expect(friend.get_by_role("alert").filter(has_text="No connection")).to_have_count(1)
    play_a_card(host)
    gateway.mend()
    friend.clock.resume()
    friend.clock.fast_forward(5000)
    expect_turn(1, friend)
    expect(warning).to_have_count(0)


def test_going_offline_is_told_at_once_and_a_sound_line_never(pair):
    _host, friend = pair
    stop_the_clock(friend)
    friend.route("**/live/**/?after=*", lambda route: route.abort())
    show(friend)
    come_to_rest(friend)
    for _second in range(15):
        come_to_rest(friend)
        expect(friend.locator(".cut-off")).to_have_count(0)
    friend.context.set_offline(True)
    wait_until(friend, lambda: not friend.evaluate("navigator.onLine"))
    friend.clock.run_for(1000)
    expect(friend.locator(".cut-off")).to_be_visible()


def test_news_whose_table_never_arrives_is_a_lost_connection_too(pair, gateway):
    host, friend = pair
    gateway.fail("is_unreachable", lambda method, path: "/play/" in path)
    play_a_card(host)
    wait_until(friend, lambda: friend.clock.run_for(1000) or friend.locator(".cut-off").count())
    gateway.mend()
    friend.clock.fast_forward(5000)
    expect_turn(1, friend)


def test_one_phrase_too_many_is_refused_and_play_goes_on(pair):
    host, friend = pair
    token = friend.locator("[name=csrfmiddlewaretoken]").first.input_value()
    for _phrase in range(limits.PHRASES.most):
        friend.request.post(
            f"{friend.url}talk/", form={"csrfmiddlewaretoken": token, "phrase": "hello"}
        )
    friend.reload()
    say_something(friend)
    expect(friend.locator(".talk .message")).to_contain_text("That was not sent")
    play_a_card(host)
    expect_turn(1, friend)
    play_a_card(friend)
    expect_same_position(2, host, friend)


@pytest.mark.parametrize("status", [403, 429, 500])
def test_a_form_that_the_site_has_refused_holds_up_no_update(pair, status):
    host, friend = pair
    notice = "<p>No.</p><button data-retry>Try again</button>"
    headers = {"X-Site": "chaharbarg", "HX-Retarget": "#notice"}
    friend.route(
        "**/talk/", lambda route: route.fulfill(status=status, headers=headers, body=notice)
    )
    say_something(friend)
    expect(friend.locator("#notice [data-retry]")).to_be_visible()
    play_a_card(host)
    expect_turn(1, friend)
    expect(friend.locator("#notice")).to_have_text("No.")


def test_a_page_whose_seat_moves_says_where_it_went(pair, open_page):
    host, _friend = pair
    other = open_page()
    other.goto(host.locator("a[href*='/seat/']").get_attribute("href"))
    press(other, "main .button")
    expect(host.locator("h1")).to_have_text("Your seat has moved to another browser")


def test_a_rematch_offer_reaches_someone_in_the_review_and_moves_nothing(pair):
    host, friend = pair
    play_a_round([host, friend])
    press(host, "text=Review the game")
    host.goto(f"{host.url}?move=2")
    cards = host.locator("#position .felt").first
    was_at = cards.bounding_box()
    press(friend, "[value=ask]")
    expect(host.locator("#way-back")).to_contain_text("offers a rematch")
    expect(host).to_have_title(re.compile("^Rematch offered · Game review"))
    assert cards.bounding_box() == was_at
    press(host, "#way-back .button")
    expect(host.locator("[value=agree]")).to_be_in_viewport()
    press(host, "[value=agree]")
    expect_turn(0, host, friend)


def test_updates_go_on_when_held_requests_are_cut_hung_or_answered_by_another(pair, gateway):
    host, friend = pair
    for turn, fault in [(1, "is_unreachable"), (3, "hangs"), (5, "asks_to_log_in")]:
        gateway.fail(fault, is_held)
        show(friend)
        play_a_card(host)
        friend.clock.fast_forward(4000)
        expect_turn(turn, friend)
        play_a_card(friend)
        expect_same_position(turn + 1, host, friend)


def test_the_others_move_is_acted_out(open_page):
    host, friend = open_page(), open_page(reduced_motion="no-preference")
    start_quickly(host, friend)
    friend.evaluate("""new MutationObserver(() => {
        window.flown ||= document.querySelector("#table.playing [data-lying]")?.dataset.lying;
    }).observe(document.body, {subtree: true, childList: true})""")
    play_a_card(host)
    expect_turn(1, friend)
    assert friend.evaluate("window.flown") == stored_moves(host)[0][:2]


def test_without_a_script_the_page_refreshes_until_there_is_a_card_to_pick(open_page):
    host, friend = open_page(), open_page(java_script_enabled=False)
    friend.goto(invite(host, prefix="/en"))
    friend.locator(".invitation button").click()
    refresh = friend.locator("meta[http-equiv=refresh]")
    expect(refresh).to_have_count(1)
    expect_turn(0, host)
    play_a_card(host)
    if not EVERY_COMBINATION:
        friend.get_by_role("link", name="Refresh the page").click()
    friend.wait_for_selector(".board[data-turn='1']")
    expect(refresh).to_have_count(0)
    assert "Your turn" in friend.title()


def test_restarts_and_kills(open_page, tmp_path):
    """KILLS sets how many times. Each kill falls while a move is on its way."""

    def serve(port):
        command = [sys.executable, "-m", "tutorial", "serve", "--port", str(port)]
        return running(tmp_path, command, log=subprocess.DEVNULL)

    with serve(0) as server:
        pages = [open_page(base_url=server.url) for _ in range(2)]
        for page in pages:
            page.clock.install()
        start_quickly(*pages)
    server.process.wait()
    port, turn = urlsplit(server.url).port, 0
    kills = int(os.environ.get("KILLS", 3 if EVERY_COMBINATION else 1))
    for kill in range(kills + 1):
        with serve(port) as server:
            for page in pages:
                page.clock.fast_forward(15_000)
            # A move that was lost on its way waits for its player's word.
            pages[1 - turn % 2].evaluate("document.querySelector('#notice [data-retry]')?.click()")
            expect_same_position(turn, *pages)
            if kill == kills:
                break
            if turn == 40:
                start_quickly(*pages)
                turn = 0
            mover, turn = pages[turn % 2], turn + 1
            pick_a_move(mover)
            parent = psutil.Process(server.process.pid)
            doomed = [parent, *parent.children(recursive=True)]
            mover.evaluate("document.querySelector('.own-seat .button').click()")
            mover.wait_for_timeout((20 + kill * 37) % 120)
            for process in doomed:
                process.kill()
            wait_until(mover, partial(has_let_go_of, port))
            settle(mover)
