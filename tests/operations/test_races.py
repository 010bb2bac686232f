"""Writes that race, each pair sent at once to two servers that share a database.

Every race is run twice; RACE_ROUNDS=20 runs it twenty times.
"""

import copy
import os
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.cookiejar import CookieJar
from itertools import product
from random import Random
from uuid import uuid4

from tests.evenings import typed
from tests.game.referee.pages import counts
from tests.operations.live import LiveClient

ROUNDS = int(os.environ.get("RACE_ROUNDS", "2"))
ANSWER, SURE, COUNTS = {"answer": "5"}, {"sure": "on", "whose": "-"}, counts({"clubs": 5})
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
    seen = {"seen": re.search(r'name="seen" value="([^"]+)"', one.ask(f"{sheet}1/")[1])[1]}
    replies = at_once(post(one, f"{sheet}2/", COUNTS), post(other, f"{sheet}1/remove/", seen))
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


def signing_in_four_times(one, other):
    """Each success forgets the name's count of guesses, which the others are adding to."""
    account = new_account()
    LiveClient(one.url).ask("/account/sign-up/", account)
    browsers = [one, other, LiveClient(one.url), LiveClient(other.url)]
    replies = at_once(*(post(each, "/account/sign-in/", account) for each in browsers))
    assert [status for status, _, _ in replies] == [200] * 4
    assert [len(each.data()["games"]) for each in browsers] == [1] * 4


RACES = {
    f"{destroy} and {write}": partial(destroying_and_writing, destroy, write)
    for destroy in ("delete", "resign")
    for write in ("move", "answer")
} | {
    "merge and answer": merging_and_answering,
    "two final tests": starting_the_test_twice,
    "save and remove": saving_round_2_and_removing_round_1,
    "two sign-ups": signing_up_twice,
    "four sign-ins": signing_in_four_times,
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


class Friends:
    """A host and friends at one table, each on the other server from the last."""

    def __init__(self, urls, count, **choices):
        self.people = [LiveClient(urls[number % 2]) for number in range(count)]
        self.host, self.friend = self.people[0], self.people[-1]
        self.link = self.host.ask("/play/friend/", {"name": "host", **choices})[2]
        for number, person in enumerate(self.people[1:]):
            self.place = person.ask(self.link, {"name": f"friend {number}"})[2]
        self.spare = LiveClient(urls[0])

    def on_the_page(self, person, pattern):
        return re.findall(pattern, person.ask(self.link)[1])

    def ways_to_change_hands(self, person, account):
        [private, *_] = self.on_the_page(person, r"/play/friend/[\w-]+/seat/\w+/")
        return {
            "carry": post(self.spare, private, {}),
            "sign in": post(person, "/account/sign-in/", account),
            "delete": post(person, "/account/delete/", SURE),
        }


def in_the_waiting_room(urls, account, change):
    """The host moves a friend's seat, which is written twice, as that friend gives it up."""
    table = Friends(urls, 4, players=4, partners="on")
    seat = table.on_the_page(table.friend, r'name="free"\s+value="(\d+)"')[0]
    arrange = f"{table.link}arrange/"
    changes = table.ways_to_change_hands(table.friend, account)
    changes["leave"] = post(table.friend, arrange, {"free": seat})
    replies = at_once(post(table.host, arrange, {"partner": seat}), changes[change])
    assert [status for status, _, _ in replies] == [200, 200]


def at_the_rematch(urls, account, change):
    table = Friends(urls, 2)
    changes, game = table.ways_to_change_hands(table.host, account), table.place
    table.host.ask(f"{game}resign/", SURE)
    table.host.ask(f"{game}vote/", {"matter": "rematch", "answer": "ask", "turn": 0})
    agreeing = post(
        table.friend,
        f"{game}vote/",
        {"matter": "rematch", "answer": "agree", "turn": 0, "asker": 0},
    )
    agreed, changed = at_once(agreeing, changes[change])
    rounds = {each["id"] for each in table.friend.data()["games"]}
    assert changed[0] in (200, 404)
    if change == "delete":
        # A yes that comes after the host has gone is told that there is no rematch.
        assert (agreed[0], len(rounds)) in {(200, 2), (409, 1)}
    else:
        holder = table.spare if (change, changed[0]) == ("carry", 200) else table.host
        assert (agreed[0], len(rounds)) == (200, 2)
        assert rounds <= {each["id"] for each in holder.data()["games"]}


def circle_of(urls):
    """Its address, and its two members."""
    table = Friends(urls, 2)
    table.host.ask(f"{table.place}resign/", SURE)
    offer = table.place.replace("/play/", "/circles/from/")
    replies = at_once(*(post(each, offer, {}) for each in table.people))
    ((status, circle),) = {reply[::2] for reply in replies}
    assert status == 200
    return circle, table


def at_the_circles_table(urls, account, change):
    """Both tap Play at once. Then the match ends as one of them changes hands."""
    circle, table = circle_of(urls)
    replies = at_once(*(post(each, f"{circle}play/", {}) for each in table.people))
    assert [status for status, _, _ in replies] == [200, 200]
    (table.link,) = {f"/play/friend/{each.data()['games'][-1]['match']}/" for each in table.people}
    game = table.host.ask(table.link)[2]
    assert game != table.place
    changes = table.ways_to_change_hands(table.friend, account)
    ended, changed = at_once(post(table.host, f"{game}resign/", SURE), changes[change])
    assert (ended[0], changed[0]) in {(200, 200), (200, 404)}
    [own] = table.host.data()["circles"]
    assert own["played"] == 2 or (change != "sign in" and own["played"] == 1)
    assert own["is_keeper"] or change != "delete"


def both_deleting(urls, account, change):
    """Each locks all the matches that they share."""
    table = Friends(urls, 2)
    for _ in range(3):
        table.friend.ask(table.host.ask("/play/friend/", {})[2], {})
    other = table.ways_to_change_hands(table.friend, account)[change]
    replies = at_once(post(table.host, "/account/delete/", SURE), other)
    assert {status for status, _, _ in replies} <= {200, 404}


def test_a_seat_that_changes_hands_strands_and_deadlocks_nobody(site):
    changes, failures = ["carry", "sign in", "delete"], Counter()
    moments = [in_the_waiting_room, at_the_rematch, at_the_circles_table, both_deleting]
    races = [*product(moments, changes)]
    with site.serve() as first, site.serve() as second:
        for race, change in [*races, (in_the_waiting_room, "leave")] * ROUNDS:
            account = new_account()
            if change == "sign in":
                LiveClient(first.url).ask("/account/sign-up/", account)
            try:
                race([first.url, second.url], account, change)
            except AssertionError as failure:
                failures[f"{race.__name__}, {change}: {str(failure).splitlines()[0]}"] += 1
    assert dict(failures) == {}


def test_an_evenings_tables_report_sit_down_and_go_on_at_once(site):
    with site.serve() as first, site.serve() as second:
        for _round in range(ROUNDS):
            host, *guests = (LiveClient(each.url) for each in (first, second) * 2 + (first,))
            _status, page, evening = host.ask(
                "/evenings/", {"names": "Ali, Sara, Mina, Omid, Kian, Neda"}
            )
            by_link, *on_sheets = re.findall(r'href="(/evenings/\w+/1-[\w-]+/)"', page)
            sheets = [
                post(guest, f"{guest.ask(f'{table}start/', {})[2]}1/", typed(12, 8))
                for guest, table in zip(guests[2:], on_sheets, strict=True)
            ]
            sitting = [post(guests[seat], f"{by_link}sit/", {"seat": seat}) for seat in (0, 1)]
            assert {status for status, _, _ in at_once(*sitting, *sheets)} == {200}
            (game,) = {each.data()["games"][-1]["id"] for each in guests[:2]}
            guests[0].ask(f"/play/{game}/resign/", SURE)
            twin = same_browser(host, second.url)
            at_once(*(post(each, evening, {"go_on": 1}) for each in (host, twin)))
            entries = host.data()["evenings"][0]["entries"]
            kinds = Counter(each["event"]["kind"] for each in entries)
            assert kinds == {"listed": 1, "drawn": 2, "opened": 1, "scored": 3}
            assert [each["number"] for each in entries] == list(range(7))

            table = re.findall(r'href="(/evenings/\w+/2-[\w-]+/)"', host.ask(evening)[1])[0]
            report = post(guests[1], f"{guests[1].ask(f'{table}start/', {})[2]}1/", typed(12, 8))
            replies = at_once(post(host, "/account/delete/", SURE), report)
            assert [status for status, _, _ in replies] == [200, 200]
            assert guests[1].ask(table)[0] == 404
