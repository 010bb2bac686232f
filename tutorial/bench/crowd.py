"""A site with 100,000 learners and a million attempts, beside an empty one."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from django.db import connection, transaction

from game.table.models import Game
from tutorial.bench.client import Browser
from tutorial.bench.figures import Figure
from tutorial.bench.process import Server
from tutorial.bench.serving import answering, largest_process, medians
from tutorial.exercises.models import Attempt, Standing
from tutorial.learners.models import Learner
from tutorial.lessons.models import Completion

LEARNERS, ATTEMPTS_EACH = 100_000, 10
TIMES = 100
PAGES = """
    / /lessons/ /lessons/sur/ /exercises/ /exercises/capture/ /exercises/practise/
    /exercises/mistakes/ /exercises/test/ /play/ /play/games/ /progress/ /referee/ /search/?q=sur
""".split()


def figures(full: Server, empty: Server) -> Iterator[Figure]:
    browsers, games = [Browser(full.url), Browser(empty.url)], []
    for browser in browsers:
        answer = answering(browser, ATTEMPTS_EACH)
        for _ in range(ATTEMPTS_EACH):
            answer()
        games.append(browser.ask("/play/", {"players": 2, "level": "casual"}))
    _copy_learner(Learner.objects.latest("pk").pk)

    requests: dict[str, list[Callable[[], object]]] = {
        path: [partial(each.ask, path) for each in browsers] for path in PAGES
    }
    requests["a game"] = [partial(b.ask, game) for b, game in zip(browsers, games, strict=True)]
    requests["an answer check"] = [answering(each, TIMES) for each in browsers]
    for name, actions in requests.items():
        crowded, alone = medians(*actions, times=TIMES)
        yield Figure(f"crowded: {name}", crowded / alone, "times", f"empty: {alone:.2f} ms", 1.5)
    baseline = f"empty: {largest_process(empty):.0f} MB"
    yield Figure("crowded: largest server process", largest_process(full), "MB", baseline, 150)


@transaction.atomic
def _copy_learner(original: int) -> None:
    """Every new learner gets the original's attempts and standing, a game and a lesson."""
    Learner.objects.bulk_create(Learner(guest_key=str(number)) for number in range(LEARNERS))
    Completion.objects.create(learner_id=original, lesson="sur")
    fresh_uuid = "lower(hex(randomblob(16)))"
    _copy_rows(Game, original, owner="owner_id", id=fresh_uuid, match=fresh_uuid)
    for model in (Attempt, Completion):
        _copy_rows(model, original, id="NULL")
    _copy_rows(Standing, original)


def _copy_rows(model: Any, original: int, owner: str = "learner_id", **computed: str) -> None:
    """In SQL, because a million model instances would take minutes."""
    columns = {field.column: f'copied."{field.column}"' for field in model._meta.fields}
    columns |= {owner: "learner.id", **computed}
    table, names = model._meta.db_table, ", ".join(f'"{name}"' for name in columns)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({names}) SELECT {', '.join(columns.values())} "
            f"FROM {Learner._meta.db_table} learner CROSS JOIN {table} copied "
            f"WHERE copied.{owner} = %s AND learner.id > %s",
            [original, original],
        )
