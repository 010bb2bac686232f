"""Driving a live table: moves in step, hidden tabs, and what each page asks."""

import re
import sqlite3
import time
from contextlib import closing
from random import Random
from urllib.parse import urlsplit
from uuid import UUID

from playwright.sync_api import expect

from game.rules.cards import spell
from game.rules.round import Round
from tests.browser.acts import press, settle
from tests.browser.friends import invite, take_a_seat

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
TICK_WHAT_IT_TAKES = """() => {
    const board = document.querySelector(".board");
    const moves = board.dataset.moves.split(" ").map(move => move.split(/[:+]/));
    const move = moves.find(([card]) => card === board.querySelector(".hand :checked").value);
    for (const box of board.querySelectorAll(".lying input"))
        box.checked = move.includes(box.value);
}"""
#: Kept by the page itself, since a request may reach the server long after it was sent or dropped.
NOTE_ASKS = """{
    const send = fetch;
    [window.asked, window.unanswered] = [[], 0];
    window.fetch = async (address, options) => {
        asked.push(address);
        unanswered++;
        try {
            const reply = await send(address, options);
            const text = await reply.text();
            return Object.assign(reply, {text: () => text});
        } finally {
            unanswered--;
        }
    };
}"""
IS_AT_REST = "!unanswered && !document.querySelector('.htmx-request, .playing')"


def start_a_match(host, *friends, **choices):
    """The host is never reloaded, and leads. Four play as partners, so the host deals."""
    if len(friends) == 3:
        choices["partners"] = "on"
    link = invite(host, prefix="/en", players=1 + len(friends), **choices)
    for number, friend in enumerate(friends, 1):
        take_a_seat(friend, link, f"Friend {number}")
        friend.wait_for_selector("#room, #table")
    if len(friends) == 3:
        expect(host.locator("#room h1")).to_have_text("Everyone is here")
        host.locator("[name=deal]").click()
    expect_turn(0, host, *friends)


def start_quickly(host, friend):
    def post(page, path):
        token = re.search('csrfmiddlewaretoken" value="(.+?)"', page.request.get(path).text())[1]
        return urlsplit(page.request.post(path, form={"csrfmiddlewaretoken": token}).url).path

    table = post(friend, post(host, "/en/play/friend/"))
    for page in (host, friend):
        page.goto(table)


def stack_the_deck(data, pages, seed):
    """Before a round's first move."""
    deck, game = spell(Round.shuffled(Random(seed)).deck), UUID(pages[0].url.split("/")[-2])
    with closing(sqlite3.connect(data / "chaharbarg.sqlite3")) as database, database:
        database.execute("UPDATE table_storedround SET deck=? WHERE id=?", [deck, game.hex])
    for page in pages:
        page.reload()


def leave_for_long(data, page):
    game, long_ago = UUID(page.url.split("/")[-2]).hex, "2000-01-01 00:00:00"
    page.goto("about:blank")
    with closing(sqlite3.connect(data / "chaharbarg.sqlite3")) as database, database:
        [match] = database.execute("SELECT match_id FROM table_storedround WHERE id=?", [game])
        for change in (
            "UPDATE table_storedmatch SET last_moved=? WHERE id=?",
            "UPDATE table_player SET last_seen=? WHERE match_id=?",
        ):
            database.execute(change, [long_ago, *match])


def expect_turn(turn, *pages):
    for page in pages:
        page.wait_for_selector(f"#table:not(.playing) .board[data-turn='{turn}']")
        settle(page)


def lying(page):
    return sorted(page.locator(".lying input").evaluate_all("all => all.map(each => each.value)"))


def stored_moves(page):
    return page.request.get("/account/data/").json()["games"][-1]["moves"]


def expect_same_position(turn, *pages):
    expect_turn(turn, *pages)
    assert len(stored_moves(pages[0])) == turn
    assert all(lying(page) == lying(pages[0]) for page in pages)


def pick_a_move(page):
    """A whole one, so that a single request plays it."""
    page.locator(".hand input").first.check()
    page.evaluate(TICK_WHAT_IT_TAKES)


def play_a_round(pages):
    """`pages` are in order of play."""
    for turn in range(48):
        expect_turn(turn, mover := pages[turn % len(pages)])
        pick_a_move(mover)
        press(mover, ".own-seat .button")
    for page in pages:
        page.wait_for_selector(".ending")


def wait_until(page, is_so):
    """For what only the test can see, or while the page's own timers stand still."""
    deadline = time.monotonic() + 20
    while not is_so():
        assert time.monotonic() < deadline, "it never came about"
        page.wait_for_timeout(10)


def stop_the_clock(page):
    """Until `page.clock.resume()`, time passes only when the test says so."""
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)


def come_to_rest(page):
    """With the clock stopped and NOTE_ASKS in place: no request is out, and none follows."""

    def rests_for_a_second():
        if not page.evaluate(IS_AT_REST):
            return False
        page.clock.run_for(1000)
        return page.evaluate(IS_AT_REST)

    wait_until(page, rests_for_a_second)


def hide(page):
    page.evaluate(SET_HIDDEN, True)


def show(page):
    page.evaluate(SET_HIDDEN, False)


def say_something(page):
    """Changes the match, but not the position."""
    page.locator(".table-talk summary").click()
    press(page, "[name=phrase]")
