import gc
import sys
from pkgutil import resolve_name
from random import Random

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.utils import translation
from hypothesis import settings

from game.serving.locks import lock_learners

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_collection_finish():
    """As in a worker: collections would walk all that was imported, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True, scope="session")
def _bytecode_for_child_processes(tmp_path_factory):
    """Where bytecode is turned off, every server and command would compile Django again."""
    with pytest.MonkeyPatch.context() as patch:
        if sys.dont_write_bytecode:
            patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
            patch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.mktemp("bytecode")))
        yield


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """A test's rows are never committed, so autovacuum would record their tables as empty.

    PostgreSQL would then choose plans that take seconds for a hundred games.
    """
    if connection.vendor == "postgresql":
        with django_db_blocker.unblock(), connection.cursor() as cursor:
            for table in connection.introspection.table_names():
                cursor.execute(f'ALTER TABLE "{table}" SET (autovacuum_enabled = off)')


@pytest.fixture(autouse=True)
def _seeded_chance(request, monkeypatch):
    """A test meets the same decks, bots' moves and exercises on every run."""
    rng = Random(request.node.nodeid)
    monkeypatch.setattr("game.table.dealing._rng", rng)
    monkeypatch.setattr("game.table.storing._rng", rng)
    monkeypatch.setattr("tutorial.evenings.hosting._rng", rng)
    monkeypatch.setattr("tutorial.guided.views.SystemRandom", lambda: rng)
    monkeypatch.setattr("tutorial.exercises.views.questions.Random", lambda: rng)


@pytest.fixture(autouse=True)
def _no_search_under_a_lock(monkeypatch):
    """Every test fails if it makes a search, or a question, while other writes would wait."""
    locking = []

    def noted(learners):
        locking.append(connection.atomic_blocks[-1])
        return lock_learners(learners)

    def with_no_lock(work):
        def checked(*arguments, **named):
            assert not any(block in locking for block in connection.atomic_blocks), work
            return work(*arguments, **named)

        return checked

    for module in ("game.serving.locks", "game.table.seats", "tutorial.learners.personal_data"):
        monkeypatch.setattr(f"{module}.lock_learners", noted)
    for name in (
        "game.bots.solver.LastDeal.__init__",
        "game.serving.searching.in_turn",
        "tutorial.lessons.models.Quiz.task",
    ):
        monkeypatch.setattr(name, with_no_lock(resolve_name(name)))


@pytest.fixture(autouse=True)
def _fresh_counts():
    """Learners' keys recur from test to test, so what a worker has counted must not."""
    cache.clear()


@pytest.fixture(autouse=True)
def _persian():
    with translation.override("fa"):
        yield


@pytest.fixture
def english(_persian):
    with translation.override("en"):
        yield


@pytest.fixture
def visitor(db):
    """A browser that has seen one page, and so holds its guest cookie."""
    return new_visitor()


@pytest.fixture
def stranger(db):
    return new_visitor()


def new_visitor():
    client = Client(headers={"Origin": "http://testserver"})
    client.get("/")
    return client
