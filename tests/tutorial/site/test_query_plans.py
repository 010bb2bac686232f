"""A page's cost must not grow with other people's data."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.circles import Family, calls_to
from tests.evenings import Party, typed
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
    family = Family.of("Sara", "Ali", "Mina", Sara=host)
    family.beat("Sara", "Ali"), family.ask("Omid")
    watched = f"{family.url}watch/{family.table('Ali', 'Mina').game.match_id}/"
    paths += [family.url, f"{family.url}results/", family.page_of("Ali"), watched]
    paths += ["/circles/", family.link, family.sheet("Sara", "Ali")]
    party = Party.of(4, host, f"/en/evenings/from/{family.circle.id}/")
    at_a_table, _other = party.tables().values()
    sheet = host.post(f"{at_a_table}start/").url
    paths += ["/evenings/", party.url, party.room, at_a_table, sheet]
    with CaptureQueriesContext(connection) as queries:
        assert {host.get(path, follow=True).status_code for path in paths} == {200}
        host.post(f"{sheet}1/", typed(12, 8))
        calls_to(host), family.answer("Omid"), family.beat("Sara", "Ali")
    reads = [query["sql"] for query in queries if query["sql"].startswith("SELECT")]
    assert reads
    assert [scan for sql in reads for scan in scans_in(sql)] == []
