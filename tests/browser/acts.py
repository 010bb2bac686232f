"""What a learner does in the browser."""

import json
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.oracle import DECK, right_answers


def settle(page):
    expect(page.locator(".htmx-request, .htmx-settling, .playing")).to_have_count(0, timeout=20_000)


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
    page.check(f"[name=players][value='{players}']")
    page.locator("main form .button").first.click()
    page.wait_for_selector("#table")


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
        database.execute(
            "UPDATE table_game SET deck=?, seat=? WHERE id=?", [deck, turns % players, game]
        )
        moves = [(game, turn, move) for turn, move in enumerate(laid[:turns])]
        database.executemany(
            "INSERT INTO table_gamemove (game_id, turn, move) VALUES (?, ?, ?)", moves
        )
    page.reload()


def installed(page):
    page.evaluate("""() => navigator.serviceWorker.controller
        || new Promise(done => navigator.serviceWorker.oncontrollerchange = () => done())""")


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
    for _ in range(10):
        play_a_card(page)
    return found | {"a late move": kilobytes(page, lambda: play_a_card(page))}
