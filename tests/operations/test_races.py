"""Writes that race, each pair sent at once to two servers that share a database.

Every race is run twice; RACE_ROUNDS=20 runs it twenty times.
"""

import copy
import os
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.cookiejar import CookieJar
from random import Random
from uuid import uuid4

from tests.operations.live import LiveClient

ROUNDS = int(os.environ.get("RACE_ROUNDS", "2"))
ANSWER, SURE, COUNTS = {"answer": "5"}, {"sure": "on"}, {"clubs-0": 5}
#: What may meet the loser of a race: no longer yours, no longer there, or too late.
REFUSALS = {403, 404, 409}
STAGGER = Random(0)


def at_once(*requests):
    """Up to 20 ms apart, so that over the rounds each gets inside the other."""

    def send(request, delay):
        time.sleep(delay)
        return request()

    with ThreadPoolExecutor() as pool:
        return list(pool.map(send, requests, [STAGGER.uniform(0, 0.02) for _ in requests]))


def post(client, path, form):
    return partial(client.ask, path, form)


def same_browser(client, url):
    """Its cookies as they are now, which is what a request already on its way carries."""
    twin = copy.copy(client)
    twin.url, twin.cookies = url, CookieJar()
    for cookie in client.cookies:
        twin.cookies.set_cookie(cookie)
    return twin


def new_account():
    return {"name": f"racer {uuid4().hex[:8]}", "password": "a good password"}


def destroying_and_writing(destroy, write, one, other):
    game, move = one.next_move()
    writing = (
        post(other, game, move) if write == "move" else post(other, one.new_question(), ANSWER)
    )
    path = "/account/delete/" if destroy == "delete" else f"{game}resign/"
    destroyed, written = at_once(post(one, path, SURE), writing)
    assert destroyed[0] == 200
    assert written[0] in {200, *REFUSALS}
    assert len(one.data()["games"]) == (0 if destroy == "delete" else 1)
    assert one.ask(game, move)[0] in REFUSALS or (write, written[0]) == ("move", 200)


def merging_and_answering(one, other):
    account = new_account()
    LiveClient(one.url).ask("/account/sign-up/", account)
    statuses = []
    with ThreadPoolExecutor() as pool:
        signing_in = pool.submit(post(one, "/account/sign-in/", account))
        while not signing_in.done():
            statuses.append(other.ask(other.new_question(), ANSWER)[0])
    merged = one.data()
    assert (signing_in.result()[0], len(merged["games"])) == (200, 1)
    assert set(statuses) <= {200, 409}
    # An answer that came after the merge went to a new guest.
    assert len(merged["attempts"]) + len(other.data()["attempts"]) == statuses.count(200)
    assert merged["score"] == sum(attempt["points"] for attempt in merged["attempts"])


def starting_the_test_twice(one, other):
    replies = at_once(*(post(client, "/exercises/test/", {}) for client in (one, other)))
    runs = [run["id"] for run in one.data()["runs"]]
    assert [(status, path.split("/")[-2]) for status, _, path in replies] == [(200, *runs)] * 2


def saving_round_2_and_removing_round_1(one, other):
    sheet = one.ask("/referee/match/", {})[2]
    one.ask(f"{sheet}1/", COUNTS)
    replies = at_once(post(one, f"{sheet}2/", COUNTS), post(other, f"{sheet}1/remove/", SURE))
    assert {status for status, _, _ in replies} <= {200, *REFUSALS}
    rounds = len(one.data()["score_sheets"][0]["rounds"])
    was_saved = replies[0][::2] == (200, sheet)
    assert rounds == (2 if was_saved else 0)
    assert one.ask(f"{sheet}{rounds + 1}/", COUNTS)[::2] == (200, sheet)


def signing_up_twice(one, other):
    forms = {client: new_account() for client in (one, other)}
    replies = at_once(*(post(client, "/account/sign-up/", form) for client, form in forms.items()))
    assert sorted(status for status, _, _ in replies) == [200, 422]
    winner = one if replies[0][0] == 200 else other
    kept = winner.data()
    assert (kept["learner"]["name"], len(kept["games"])) == (forms[winner]["name"], 1)


RACES = {
    f"{destroy} and {write}": partial(destroying_and_writing, destroy, write)
    for destroy in ("delete", "resign")
    for write in ("move", "answer")
} | {
    "merge and answer": merging_and_answering,
    "two final tests": starting_the_test_twice,
    "save and remove": saving_round_2_and_removing_round_1,
    "two sign-ups": signing_up_twice,
}


def test_racing_writes_give_no_fault_deadlock_or_false_success(site):
    failures = Counter()
    with site.serve() as first, site.serve() as second:
        for name, race in [*RACES.items()] * ROUNDS:
            one = LiveClient(first.url)
            one.new_game()
            try:
                race(one, same_browser(one, second.url))
            except AssertionError as failure:
                failures[f"{name}: {str(failure).splitlines()[0]}"] += 1
    assert dict(failures) == {}
