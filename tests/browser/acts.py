"""What a learner does in the browser."""

import json
import sqlite3
import time
from contextlib import closing, suppress
from urllib.parse import urljoin, urlsplit

from playwright.sync_api import Error, expect

from tests.oracle import DECK, right_answers

IS_SETTLED = """() => {
    document.querySelector(".tap-shield")?.remove();
    return document.readyState === "complete"
        && !document.querySelector(".htmx-request, .htmx-settling, .playing");
}"""


def settle(page):
    """Waits for a tap's outcome. Lifting the shield stands for the time taken to read it."""
    deadline = time.monotonic() + 20
    while time.monotonic() < deadline:
        # A form that redirects takes the page away in mid-question.
        with suppress(Error):
            if page.evaluate(IS_SETTLED):
                return
        page.wait_for_timeout(10)
    raise AssertionError("the page never settled")


def press(page, selector):
    page.locator(selector).first.click()
    settle(page)


def position(page):
    return json.loads(page.locator("[data-question]").get_attribute("data-question"))


def solve_capture(page):
    typed = right_answers("capture", position(page))[-1]
    if typed == ["nothing"]:
        return press(page, "button[value=nothing]")
    for card in reversed(typed):
        page.check(f"input[value='{card}']")
    return press(page, "#question form .button")


def deal(page, players=2, prefix=""):
    page.goto(f"{prefix}/play/")
    if not (seats := page.locator(f"[name=players][value='{players}']")).is_checked():
        page.click(".more > summary")
        seats.check()
    page.click(".felt .button")
    page.wait_for_selector("#table")


def open_the_menu(page):
    """Or closes it again."""
    page.click(".menu > summary")


def confirm_every_move(page):
    page.context.add_cookies(
        [{"name": "settings", "value": "confirm:always", "url": urljoin(page.url, "/")}]
    )
    page.reload()


def play_a_card(page):
    """The first card, with the program's pick; a pick among several is confirmed."""
    page.locator(".hand input").first.check()
    press(page, ".own-seat .button")
    if page.locator(".message.calm").count():
        press(page, ".own-seat .button")


def play_to_the_end(page):
    for _ in range(24):
        if page.locator(".ending").count():
            break
        play_a_card(page)
    expect(page.locator(".ending")).to_be_visible()


def crowd_the_table(page, data, players, cards):
    """Rigs a new game so that this many cards lie on the table: four jacks, then no capture."""
    deal(page, players)
    evens = [card for card in DECK if card[0] in "2468T"]
    laid = ["QS", "KS", *evens]
    order = [*laid, *(card for card in DECK if card not in laid and card[0] != "J")]
    deals = [order[start : start + 4 * players] for start in range(0, 48, 4 * players)]
    hands = [card for each in deals for seat in range(players) for card in each[seat::players]]
    game, turns = page.url.split("/")[-2].replace("-", ""), cards - 4
    with closing(sqlite3.connect(data / "chaharbarg.sqlite3")) as database, database:
        deck = " ".join(["JC", "JD", "JH", "JS", *hands])
        database.execute("UPDATE table_storedround SET deck=? WHERE id=?", [deck, game])
        of_match = "WHERE match_id = (SELECT match_id FROM table_storedround WHERE id=?)"
        # In two steps, since no two players may ever share a seat.
        for seat in (f"first_seat + {players}", f"(first_seat + {turns}) % {players}"):
            database.execute(f"UPDATE table_player SET first_seat = {seat} {of_match}", [game])
        moves = [(game, turn, move) for turn, move in enumerate(laid[:turns])]
        database.executemany(
            "INSERT INTO table_storedmove (round_id, turn, move) VALUES (?, ?, ?)", moves
        )
    page.reload()


def kilobytes(page, action):
    requests = []
    page.context.on("requestfinished", note := lambda request: requests.append(request))
    action()
    page.wait_for_load_state("networkidle")
    page.context.remove_listener("requestfinished", note)
    assert {urlsplit(each.url).netloc for each in requests} == {urlsplit(page.url).netloc}
    sizes = [each.sizes() for each in requests]
    return (
        sum(max(size["responseBodySize"], 0) + size["responseHeadersSize"] for size in sizes) / 1000
    )


def weights(page):
    found = {
        "a first lesson": kilobytes(page, lambda: page.goto("/lessons/test-yourself/")),
        "a later lesson": kilobytes(page, lambda: page.goto("/lessons/scoring/")),
    }
    page.goto("/exercises/capture/")
    found["an answer"] = kilobytes(page, lambda: solve_capture(page))
    deal(page, 4)
    newcomer = page.context.browser.new_context(
        storage_state=page.context.storage_state(), service_workers="block"
    )
    with newcomer:
        first = newcomer.new_page()
        found["a first table"] = kilobytes(first, lambda: first.goto(page.url))
    for _ in range(10):
        play_a_card(page)
    return found | {"a late move": kilobytes(page, lambda: play_a_card(page))}
