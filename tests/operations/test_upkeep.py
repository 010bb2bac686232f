import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from game.rules.record_text import read_record
from game.table.models import StoredRound
from tests.conftest import new_visitor
from tests.games import start_game
from tests.operations.live import LiveClient, includes
from tests.questions import answer, sur_question
from tutorial.exercises.exercise import Exercise
from tutorial.learners import models
from tutorial.questions.sheet import Sheet
from tutorial.site.pruning import prune

STORED = Path(__file__).parent.parent / "stored"


@pytest.mark.parametrize(
    "from_sqlite", [True, False], ids=["from-sqlite", "from-the-tested-database"]
)
def test_a_backup_taken_while_serving_restores_whole(new_site, tmp_path, from_sqlite):
    old, new, file = new_site(on_postgres=not from_sqlite), new_site(), tmp_path / "backup"
    with old.serve() as server, ThreadPoolExecutor(1) as pool:
        learner, busy = LiveClient(server.url), LiveClient(server.url)
        learner.ask(*learner.next_move())
        learner.ask(learner.new_question(), {"answer": "5"})
        learner.ask("/account/sign-up/", {"name": "علی", "password": "a good password"})
        before, backup = learner.data(), pool.submit(old.command, "backup", file)
        while not backup.done():
            assert busy.ask(busy.new_question(), {"answer": "5"})[0] == 200
    assert backup.result().returncode == 0, backup.result().stderr
    assert "exists" in old.command("backup", file).stderr
    assert "empty" in old.command("restore", file).stderr
    restored = new.command("restore", file)
    assert (restored.returncode, restored.stderr) == (0, "")
    with new.serve() as server:
        learner.url = server.url
        assert learner.data() == before
        assert learner.ask(*learner.next_move())[0] == 200
        newcomer = LiveClient(server.url)
        assert newcomer.ask(newcomer.new_question(), {"answer": "5"})[0] == 200


@pytest.mark.parametrize("content", [None, b"", b"not a database, but long enough to be read"])
def test_what_is_no_backup_gets_one_line(site, tmp_path, content):
    if content is not None:
        (tmp_path / "file").write_bytes(content)
    refused = site.command("restore", tmp_path / "file")
    assert (refused.returncode, len(refused.stderr.splitlines())) == (1, 1)


def test_the_database_of_format_1_opens_whole(site):
    if "DATABASE_URL" in site.environment:
        assert site.command("restore", STORED / "site-1.sqlite3").returncode == 0
    else:
        shutil.copyfile(STORED / "site-1.sqlite3", site.data / "chaharbarg.sqlite3")
    then = json.loads((STORED / "site-1.json").read_text(encoding="utf-8"))
    with site.serve() as server:
        learner = LiveClient(server.url)
        learner.ask("/account/sign-in/", {"name": "نمونه", "password": "format one"})
        assert includes(learner.data(), then)
        links = [f"/play/{game['id']}/{tail}" for game in then["games"] for tail in ("", "review/")]
        links += [f"/exercises/runs/{run['id']}/" for run in then["runs"]]
        for link in [
            *links,
            "/progress/",
            "/exercises/mistakes/",
            "/exercises/practise/",
            "/referee/",
        ]:
            assert learner.ask(link)[0] == 200
    for attempt in then["attempts"]:
        task = Exercise.from_data(attempt["question_data"]).task
        if attempt["answer"]:
            assert Sheet.filled_in(task, attempt["answer"]).verdict.right == attempt["right"]


def test_the_record_of_format_1_opens_whole():
    state, seat = read_record((STORED / "record-1.txt").read_text())
    assert (state.result().totals, seat) == ([21, 14], 0)


def test_pruning_takes_only_long_idle_guests_and_stale_sessions(db):
    idle, returning, member = new_visitor(), new_visitor(), new_visitor()
    for client in (idle, returning, member):
        start_game(client)
    member.post("/account/sign-up/", {"name": "علی", "password": "a good password"})
    models.Learner.objects.update(last_active=timezone.localdate() - timedelta(days=400))
    Session.objects.update(expire_date=timezone.now() - timedelta(days=1))
    answer(returning, sur_question(), "5")
    assert prune(idle_days=366) == 1
    assert [each.objects.count() for each in (models.Learner, StoredRound, Session)] == [2, 2, 0]


def test_a_backup_cut_short_or_with_nowhere_to_go_is_named(site, tmp_path):
    (tmp_path / "file").write_bytes((STORED / "site-1.sqlite3").read_bytes()[:-1])
    assert "cut short" in site.command("restore", tmp_path / "file").stderr
    assert "no folder" in site.command("backup", tmp_path / "missing" / "file").stderr
