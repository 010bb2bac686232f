"""Forty pupils behind one address open their reviews at the same moment."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from game.rules import Rules
from game.rules.record_text import write_record
from tests.game.review.rounds import random_round
from tests.operations.live import LiveClient

PUPILS = 40


def open_review(pupil, path, together):
    """As a browser does: the page, its summary until that comes, and then a position."""
    together.wait()
    status, page, _ = pupil.ask(path)
    statuses = {status}
    while status == 200 and "data-lost" not in page:
        if pause := re.search(r"load delay:(\d+)ms", page):
            time.sleep(int(pause[1]) / 1000)
        again = re.search(r"\?summary=\d", page)[0]
        status, page, _ = pupil.ask(path + again, headers={"HX-Request": "true"})
        statuses.add(status)
    return statuses | {pupil.ask(f"{path}?move=2")[0]}


def all_at_once(pupils, paths):
    with ThreadPoolExecutor(PUPILS) as browsers:
        return set().union(*browsers.map(open_review, pupils, paths, [Barrier(PUPILS)] * PUPILS))


def test_nobody_in_a_class_is_refused_a_review(site):
    # Four players make the fewest moves each.
    records = [write_record(random_round(seed, Rules(players=4)), 0) for seed in range(PUPILS + 1)]
    with site.serve() as server:
        teacher, *pupils = (LiveClient(server.url) for _record in records)
        shown, *own = (
            each.ask("/play/load/", {"text": record})[2]
            for each, record in zip([teacher, *pupils], records, strict=True)
        )
        assert all_at_once(pupils, own) == {200}

        link = re.search(r"/play/shared/[^/]+/", teacher.ask(shown)[1])[0]
        strangers = [LiveClient(server.url) for _pupil in pupils]
        for _reload in range(3):
            assert all_at_once(strangers, [link] * PUPILS) == {200}


def test_forty_behind_one_address_join_a_circle_by_its_code_at_once(site):
    with site.serve(workers=2) as server:
        keeper, *pupils = (LiveClient(server.url) for _person in range(41))
        _status, page, circle = keeper.ask("/circles/new/", {"name": "Class"})
        code = {"code": re.search(r'data-code="(\d+)"', page)[1]}

        def join(pupil, number):
            return pupil.ask(pupil.ask("/circles/", code)[2], {"name": f"Pupil {number}"})[::2]

        with ThreadPoolExecutor(len(pupils)) as pool:
            assert set(pool.map(join, pupils, range(40))) == {(200, circle)}
        everyone = re.findall(r'name="admit"\s+value="([\d ]+)"', keeper.ask(circle)[1])[-1]
        assert keeper.ask(f"{circle}admit/", {"admit": everyone})[1].count("data-won") == 41
