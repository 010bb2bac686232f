"""A site with 100,000 learners, a million exercises and a million puzzles, beside an empty one."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

from game.table.models import Participation, StoredMatch, StoredRound
from tutorial.bench.client import Browser
from tutorial.bench.figures import Figure
from tutorial.bench.process import Server
from tutorial.bench.serving import answering, largest_process, medians
from tutorial.exercises.models import Standing
from tutorial.learners.models import Learner
from tutorial.lessons.models import Completion
from tutorial.puzzles import bank
from tutorial.puzzles.models import PuzzleAttempt
from tutorial.questions.models import Attempt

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
        _give_up_puzzles(browser, ATTEMPTS_EACH)
        games.append(browser.ask("/play/", {"players": 2, "level": "casual"}))
    _copy_learner(learner := Learner.objects.latest("pk").pk)
    for browser in browsers:
        # The server drops a connection that has been idle for as long as copying may take.
        browser.connection.close()

    requests: dict[str, list[Callable[[], object]]] = {
        path: [partial(each.ask, path) for each in browsers] for path in PAGES
    }
    requests["a game"] = [partial(b.ask, game) for b, game in zip(browsers, games, strict=True)]
    requests["an answer check"] = [answering(each, TIMES) for each in browsers]
    for name, actions in requests.items():
        crowded, alone = medians(*actions, times=TIMES)
        yield Figure(f"crowded: {name}", crowded / alone, "times", f"empty: {alone:.2f} ms", 1.5)
    yield from _setting_a_puzzle(learner, *browsers)
    baseline = f"empty: {largest_process(empty):.0f} MB"
    yield Figure("crowded: largest server process", largest_process(full), "MB", baseline, 150)


def _give_up_puzzles(browser: Browser, count: int) -> None:
    for puzzle in bank.easiest_first()[:count]:
        browser.ask(f"/puzzles/p/{puzzle.code}/", {"hint": "answer"})


def _setting_a_puzzle(learner: int, crowded: Browser, alone: Browser) -> Iterator[Figure]:
    """For the learner as they are, and once they have tried all but a hundred of the bank."""
    asking = [partial(each.ask, "/puzzles/") for each in (crowded, alone)]

    def figure(name: str) -> Figure:
        time, baseline = medians(*asking, times=TIMES)
        return Figure(f"crowded: {name}", time, "ms", f"empty: {baseline:.2f} ms", 50)

    yield figure("the next puzzle")
    facts = PuzzleAttempt.objects.of(learner).values()[0] | {"id": None}
    others = bank.easiest_first()[ATTEMPTS_EACH:-100]
    PuzzleAttempt.objects.bulk_create(
        PuzzleAttempt(**facts | {"question_id": f"{puzzle.code} 0"}) for puzzle in others
    )
    yield figure(f"a puzzle after {len(others) + ATTEMPTS_EACH} others")


@transaction.atomic
def _copy_learner(original: int) -> None:
    """Every new learner gets the original's attempts and standing, a game and a lesson."""
    Learner.objects.bulk_create(Learner(guest_key=str(number)) for number in range(LEARNERS))
    Completion.objects.create(learner_id=original, lesson="sur")
    _copy_game(original)
    for model in (Attempt, Completion):
        _copy_rows(model.objects.filter(learner=original), original, id="NULL")
    _copy_rows(Standing.objects.filter(learner=original), original)


def _copy_game(original: int) -> None:
    """The copies' keys are made from their learner's, so that they can name each other."""
    match = StoredMatch.objects.played_by(original).get()
    key, person = "printf('%%032x', learner.id)", "-learner.id"
    players = match.players.all()
    _copy_rows(StoredMatch.objects.filter(id=match.id), original, id=key)
    _copy_rows(StoredRound.objects.filter(match=match), original, id=key, match_id=key)
    _copy_rows(players.filter(learner=original), original, id=person, match_id=key)
    _copy_rows(players.filter(learner=None), original, id="NULL", match_id=key, learner_id="NULL")
    parts = Participation.objects.of(original)
    _copy_rows(parts, original, id="NULL", round_id=key, player_id=person)


def _copy_rows(rows: QuerySet[Any], original: int, **computed: str) -> None:
    """Once for each later learner. In SQL, because a million model instances would take minutes."""
    columns = {field.column: f'copied."{field.column}"' for field in rows.model._meta.fields}
    if "learner_id" in columns:
        columns["learner_id"] = "learner.id"
    columns |= computed
    names = ", ".join(f'"{name}"' for name in columns)
    source, parameters = rows.query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {rows.model._meta.db_table} ({names}) "
            f"SELECT {', '.join(columns.values())} "
            f"FROM {Learner._meta.db_table} learner CROSS JOIN ({source}) copied "
            "WHERE learner.id > %s",
            [*parameters, original],
        )
