"""Waiting for a match to change, on real servers."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from threading import Barrier
from urllib.parse import urlsplit
from uuid import uuid4

import psutil

from tests.combinations import EVERY_COMBINATION
from tests.operations.live import LiveClient, has_ended


def watched_game(learner):
    learner.new_game()
    address = f"/live/{learner.data()['games'][-1]['match']}/"
    return f"{address}?after={learner.ask(address)[1]}"


def hold(server, address):
    connection = HTTPConnection(urlsplit(server.url).netloc, timeout=20)
    connection.request("GET", address)
    return connection


def answer(connection):
    with closing(connection):
        reply = connection.getresponse()
        return reply.status, reply.read()


def test_waiters_hold_no_thread_hear_of_a_change_and_are_let_go_at_a_stop(site):
    with site.serve() as server:
        learner = LiveClient(server.url)
        quiet, moving = watched_game(learner), watched_game(learner)
        workers = psutil.Process(server.process.pid).children()
        threads = sum(each.num_threads() for each in workers)
        held = [hold(server, address) for address in [quiet, moving] * 100]
        assert answer(hold(server, f"/live/{uuid4()}/?after=0")) == (404, b"")
        assert sum(each.num_threads() for each in workers) <= threads + 2

        learner.ask(*learner.next_move())
        assert {answer(each) for each in held[1::2]} == {(200, b"1")}
        server.process.terminate()
        assert {answer(each) for each in held[::2]} == {(204, b"")}
        assert all(map(has_ended, workers))


def take_the_last_seat(link, *rivals):
    with ThreadPoolExecutor() as pool:
        statuses = list(pool.map(lambda rival: rival.ask(link, {})[0], rivals))
    assert sorted(statuses) == [200, 409]
    return rivals[statuses.index(200)]


def test_two_friends_on_two_servers_hear_of_every_move(site, new_site):
    other = site
    if "DATABASE_URL" in site.environment:
        other = new_site(on_postgres=False)
        other.environment = site.environment
    with site.serve() as first, other.serve() as second:
        host, servers = LiveClient(first.url), [first, second]
        for _ in range(5):
            link = host.ask("/play/friend/", {"players": 2})[2]
            friend = take_the_last_seat(link, LiveClient(first.url), LiveClient(second.url))
        friend.url, address = second.url, f"/live/{link.split('/')[-2]}/"
        version = int(host.ask(address)[1])
        for turn in range(48 if EVERY_COMBINATION else 8):
            waiting = hold(servers[1 - turn % 2], f"{address}?after={version + turn}")
            mover = (host, friend)[turn % 2]
            assert mover.ask(*mover.next_move())[0] == 200
            assert answer(waiting) == (200, b"%d" % (version + turn + 1))
        moves = [each.data()["games"][-1]["moves"] for each in (host, friend)]
    assert moves[0] == moves[1]
    assert len(moves[0]) == turn + 1


def test_two_offers_of_a_rematch_at_once_make_one_match(site):
    with site.serve(workers=2) as server, ThreadPoolExecutor() as pool:
        pair = host, friend = LiveClient(server.url), LiveClient(server.url)
        table = friend.ask(host.ask("/play/friend/", {"players": 2})[2], {})[2]
        together = Barrier(len(pair))

        def offer(person):
            together.wait()
            return person.ask(f"{table}vote/", {"turn": 0, "matter": "rematch", "answer": "ask"})[0]

        for matches in range(2, 7):
            host.ask(f"{table}resign/", {})
            assert list(pool.map(offer, pair)) == [200, 200]
            (rematch,) = {person.ask(f"{table}?onward")[2] for person in pair}
            assert rematch != table
            assert [len(person.data()["games"]) for person in pair] == [matches] * 2
            table = rematch
