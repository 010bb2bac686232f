"""The long poll's rules, with versions kept in a dictionary."""

import asyncio
from uuid import uuid4

import pytest
from django.db import OperationalError

from tutorial.server import long_poll, waiters

MATCH = uuid4()


class Site:
    def __init__(self):
        self.versions, self.reads = {MATCH: 17}, []
        self.waiters = waiters.Waiters(self.read)
        self.application = long_poll.LongPoll(self.pages, self.waiters)

    def read(self, matches):
        self.reads.append(matches)
        if self.versions is None:
            raise OperationalError
        return dict(self.versions)

    async def pages(self, scope, receive, send):
        await send({"status": "from Django"})
        await send({"body": b""})

    async def ask(self, query="", path=f"/live/{MATCH}/", method="GET", leaves=False):
        sent, inbox = [], asyncio.Queue()
        for kind in ["http.request", "http.disconnect"][: 1 + leaves]:
            inbox.put_nowait({"type": kind})

        async def send(message):
            sent.append(message)

        scope = {"method": method, "path": path, "query_string": query.encode()}
        await asyncio.wait_for(self.application(scope, inbox.get, send), 5)
        return sent[0]["status"], sent[1]["body"]


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(waiters, "SECONDS_BETWEEN_READS", 0.005)
    return Site()


@pytest.mark.parametrize("query", ["", "after=16", "after=", "after=۱۷", "after=" + "9" * 5000])
def test_one_who_is_behind_or_names_no_version_is_answered_at_once(site, query):
    assert asyncio.run(site.ask(query)) == (200, b"17")


@pytest.mark.parametrize("query", ["after=17", "after=18", "utm=1&after=17&x"])
def test_with_no_news_the_wait_ends_empty(site, monkeypatch, query):
    monkeypatch.setattr(long_poll, "SECONDS_HELD", 0.05)
    assert asyncio.run(site.ask(query)) == (204, b"")


def test_one_read_serves_every_waiter(site):
    async def many():
        asking = asyncio.gather(*(site.ask("after=17") for _ in range(100)))
        while not site.reads:
            await asyncio.sleep(0.001)
        site.versions = {MATCH: 19}
        return await asking

    assert set(asyncio.run(many())) == {(200, b"19")}
    assert len(site.reads) < 10


def test_nothing_is_read_for_one_who_has_left(site):
    async def leave():
        await site.ask("after=17", leaves=True)
        await asyncio.sleep(0.05)

    asyncio.run(leave())
    assert len(site.reads) <= 1


def test_a_database_that_fails_is_said_to_and_is_asked_again(site):
    async def twice():
        site.versions = None
        first = await site.ask()
        site.versions = {MATCH: 3}
        return first, await site.ask()

    assert asyncio.run(twice()) == ((503, b""), (200, b"3"))


def test_a_stopping_server_holds_nobody(site):
    site.waiters.close()
    assert asyncio.run(site.ask("after=17")) == (204, b"")


@pytest.mark.parametrize(
    "request_", [{"method": "POST"}, {"path": f"/live/{MATCH}/here/"}, {"path": "/live/7/"}]
)
def test_anything_else_goes_to_django(site, request_):
    assert asyncio.run(site.ask(**request_))[0] == "from Django"


def test_an_evenings_page_is_answered_ahead_of_django(site):
    assert asyncio.run(site.ask("after=3", f"/live/evenings/{MATCH}/")) == (200, b"17")


def test_a_circles_page_waits_for_the_sum_of_several_versions_and_is_read_less_often(site):
    circle = uuid4()
    site.versions[circle] = 3
    path = f"/live/circles/{circle}+{MATCH}/"

    async def scene():
        asks = [site.ask("after=20", path), site.ask("after=17")]
        waiting = [asyncio.create_task(each) for each in asks]
        while len(site.reads) <= waiters.PATIENT_EVERY:
            await asyncio.sleep(0.001)
        site.versions[MATCH] += 1
        return await asyncio.gather(*waiting)

    assert asyncio.run(scene()) == [(200, b"21"), (200, b"18")]
    assert sum(circle in read for read in site.reads[: waiters.PATIENT_EVERY]) == 1
    del site.versions[MATCH]
    assert asyncio.run(site.ask("after=20", path)) == (404, b"")
