"""A page's cost must not grow with other people's data."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.friends import Table, invite
from tutorial.bench.crowd import PAGES


def scans_in(sql):
    with connection.cursor() as cursor:
        steps = cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()
    return [(step, sql) for *_ids, step in steps if step.startswith("SCAN")]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL scans any small table")
def test_no_page_reads_a_whole_table(db):
    host, _friend = table = Table.of(2)
    game = host.post("/play/", {"players": 2, "level": "casual"}).url
    paths = [*PAGES, "/puzzles/", "/today/", "/play/friend/", invite(host), table.url, game]
    with CaptureQueriesContext(connection) as queries:
        assert {host.get(path, follow=True).status_code for path in paths} == {200}
    reads = [query["sql"] for query in queries if query["sql"].startswith("SELECT")]
    assert reads
    assert [scan for sql in reads for scan in scans_in(sql)] == []
