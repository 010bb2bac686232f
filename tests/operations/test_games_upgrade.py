"""Games that the first release wrote open as it showed them, under its cookies and links."""

import json
import subprocess
import sys
from dataclasses import replace
from importlib import import_module
from random import Random
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import pytest
from bs4 import BeautifulSoup

from game.rules import HOME, ONLINE, Round
from game.rules.record import record_of
from tests.operations.released import STORED, copy_of, put_in_place

THEN = json.loads((STORED / "games-1.json").read_text(encoding="utf-8"))
GAME_ROWS = ".rows a[href^='/play/']"
MIGRATION = "game.table.migrations.0002_matches_players_and_rounds"
#: Dies at the last moment, with the migration's every step done.
KILLED_AT_THE_END = """
import os, django
django.setup()
from django.core.management import call_command
from django.db.migrations.recorder import MigrationRecorder
MigrationRecorder.record_applied = lambda *migration: os._exit(9)
call_command("migrate", "table")
"""


def ask(server, cookies, path, form=None):
    """Gives the page and where it was found."""
    headers = {"Cookie": "; ".join(map("=".join, cookies.items())), "Origin": server.url}
    headers["X-CSRFToken"] = cookies.get("csrftoken", "")
    body = None if form is None else urlencode(form, doseq=True).encode()
    with urlopen(Request(server.url + path, body, headers), timeout=60) as response:
        return BeautifulSoup(response.read(), "html.parser"), response.url.removeprefix(server.url)


def kill_a_migration(site):
    environment = site.environment | {"CHAHARBARG_DATA": str(site.data)}
    environment["DJANGO_SETTINGS_MODULE"] = "tutorial.settings"
    assert (
        subprocess.run([sys.executable, "-c", KILLED_AT_THE_END], env=environment).returncode == 9
    )


@pytest.mark.parametrize("way", ["in place, after a kill", "restored"])
def test_released_games_open_whole(site, tmp_path, way):
    site.environment["CHAHARBARG_SECRET_KEY"] = THEN["secret_key"]
    if way == "restored":
        assert site.command("restore", copy_of("games-1", tmp_path / "backup")).returncode == 0
    else:
        put_in_place("games-1", site)
        kill_a_migration(site)
    with site.serve() as server:
        for visitor in THEN["visitors"]:
            cookies = visitor["cookies"]
            exported = json.loads(ask(server, cookies, "/account/data/")[0].text)
            for now, then in zip(exported["games"], visitor["export"]["games"], strict=True):
                assert {key: now[key] for key in then} == then
                check_choices(now)
            check_lists(server, cookies, visitor["lists"])
            for path, then in visitor["rounds"].items():
                check_round(server, cookies, path, then)


def check_choices(game):
    """The first release had games against bots, and records, which have no level."""
    for turn, choice in zip(range(len(game["moves"])), game["choices"], strict=True):
        is_own = turn % game["rules"]["players"] == game["seat"]
        chooser = ("person", None) if is_own else ("bot", game["level"])
        assert (choice["chooser"], choice["level"]) == (chooser if game["level"] else (None, None))
        assert choice["played_at"] is None


def check_lists(server, cookies, then):
    def games_at(path):
        return [row["href"] for row in ask(server, cookies, path)[0].select(GAME_ROWS)]

    for path in then.keys() - {"/progress/"}:
        assert games_at(path) == then[path]
    # The progress page listed the latest five played here, which the whole list still holds.
    latest = then["/progress/"]
    assert [game for game in games_at("/play/games/") if game in latest] == latest


def check_round(server, cookies, path, then):
    page, _ = ask(server, cookies, path)
    assert [int(cell.text) for cell in page.select(".match-sheet td") if cell.text] == then["sheet"]
    assert [box["name"] for box in page.select("[type=checkbox][checked]")] == then["help"]
    if "move" in then:
        after, _ = ask(server, cookies, path, then["move"])
        assert int(after.select_one("[name=turn]")["value"]) > then["move"]["turn"]
        return
    review, _ = ask(server, {}, then["link"] + "?retry=1")
    assert review.select_one("#record").text == then["record"]
    _, following = ask(server, cookies, path + "again/", {})
    assert following == then["next"] if "next" in then else following != path


@pytest.mark.parametrize("preset", [ONLINE, HOME, replace(ONLINE, surs_cancel=True, sur_limit=50)])
def test_the_migration_scores_a_round_as_the_rules_do(preset):
    totals_of, rng = import_module(MIGRATION).totals_of, Random(1)
    for players, partners in [(2, False), (3, False), (4, False), (4, True)] * 50:
        rules = replace(preset, players=players, partners=partners)
        state = Round.shuffled(rng, rules, rng.choices([0, 49, 50], k=rules.sides))
        while not state.is_over:
            state = state.play(max(state.legal_moves(), key=lambda move: len(move.taken)))
        record = record_of(state)
        totals = totals_of(record["rules"], record["scores_before"], record["moves"])
        assert totals == state.result().totals
