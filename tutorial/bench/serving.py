"""What needs a server: answers over HTTP on loopback, and its memory."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from random import Random
from statistics import median

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.review.sharing import share_url
from game.rules import Round
from game.table.dealing import store_record
from tutorial.bench.client import Browser
from tutorial.bench.figures import Figure, milliseconds
from tutorial.bench.process import Server
from tutorial.exercises.exercise import Exercise
from tutorial.exercises.kinds import KINDS
from tutorial.exercises.kinds.kind import Difficulty
from tutorial.exercises.models import ExerciseAttempt, Standing
from tutorial.learners.models import Learner
from tutorial.lessons.course import lessons

REQUESTS = 400


def medians(*actions: Callable[[], object], times: int = REQUESTS) -> list[float]:
    """The actions take turns, so that a busy moment slows them all alike."""
    rounds = [[milliseconds(action) for action in actions] for _ in range(times)]
    return [median(column) for column in zip(*rounds, strict=True)]


def answering(browser: Browser, count: int) -> Callable[[], object]:
    """Each call is a first answer to a new question, right or wrong as it falls."""
    rng = Random(1)
    forms = []
    for number in range(count):
        slug, typed = [("capture", "nothing"), ("sur", "5"), ("score", "12")][number % 3]
        task = KINDS[slug].generate(rng, Difficulty.MEDIUM)
        forms.append((Exercise(task, Difficulty.MEDIUM).link, {"answer": typed}))
    return lambda: browser.ask(*forms.pop())


def figures(server: Server) -> Iterator[Figure]:
    browser = Browser(server.url)
    idle = largest_process(server)
    for lesson in lessons().values():
        browser.ask(lesson.url)
    bare, lesson_time, bare_write, check = medians(
        partial(browser.ask, "/bare/"),
        partial(browser.ask, "/lessons/making-eleven/steps/"),
        partial(browser.ask, "/bare/", {}),
        answering(browser, REQUESTS),
    )
    for name, time, baseline, of, most in (
        ("a lesson", lesson_time, bare, "a bare view", 3),
        ("an answer check", check, bare_write, "a bare view that writes a row", 5),
    ):
        yield Figure(f"{name}, median", time, "ms", f"{of}: {baseline:.2f} ms", 30)
        yield Figure(f"{name}, beside its baseline", time / baseline, "times", of, most)
    yield from _progress_page(server)
    yield _first_review(browser)
    table = browser.ask("/play/", {"players": 2, "level": "expert"})
    browser.ask(table, {"turn": 0, "hint": "move"})
    memory, together = largest_process(server), sum(_sizes(server))
    yield Figure("largest server process", memory, "MB", f"after one page: {idle:.0f} MB", 130)
    yield Figure("all server processes", together, "MB", "with both of a worker's searchers", 350)


def largest_process(server: Server) -> float:
    return max(_sizes(server))


def _sizes(server: Server) -> list[float]:
    return [each.memory_info().rss / 1e6 for each in server.processes()]


def _progress_page(server: Server) -> Iterator[Figure]:
    few, many = Browser(server.url), Browser(server.url)
    for browser in (few, many):
        answer = answering(browser, 10)
        for _ in range(10):
            answer()
    repeat_attempts(Learner.objects.latest("pk").pk, 10_000)
    short, long = medians(*(partial(each.ask, "/progress/") for each in (few, many)), times=50)
    yield Figure("progress, 10,000 attempts, median", long, "ms", f"with 10: {short:.2f} ms", 100)
    queries = _queries(few)
    yield Figure(
        "progress, 10,000 attempts", _queries(many), "queries", f"with 10: {queries}", queries
    )


def _queries(browser: Browser) -> int:
    client = Client(headers={"Host": "localhost"})
    client.cookies = browser.cookies
    with CaptureQueriesContext(connection) as made:
        client.get("/progress/")
    return len(made)


def repeat_attempts(learner: int, total: int) -> None:
    """Copies a learner's attempts until there are `total`, all in the days that the chart shows."""
    originals = list(ExerciseAttempt.objects.of(learner).values())
    copies = []
    for number in range(total - len(originals)):
        when = timezone.now() - timedelta(minutes=number)
        copy = originals[number % len(originals)] | {"id": None, "question_id": f"copy {number}"}
        copies.append(
            ExerciseAttempt(**copy | {"answered_at": when, "day": timezone.localdate(when)})
        )
    ExerciseAttempt.objects.bulk_create(copies, batch_size=500)
    standing = Standing.objects.of(learner)
    for attempt in copies:
        standing.note(attempt)
    standing.save()


def _first_review(browser: Browser) -> Figure:
    """Of a round that the server has not analysed yet, in a process that has not searched yet."""
    rng = Random(2)
    state = Round.shuffled(rng)
    while not state.is_over:
        state = state.play(rng.choice(state.legal_moves()))
    path = share_url(store_record(Learner.objects.create().pk, state, seat=0).participations.get())
    page, answer = (milliseconds(partial(browser.ask, path + tail)) for tail in ("", "?summary=1"))
    beside = f"the page without its answer and chart: {page:.0f} ms"
    return Figure("a review's first screen", page + answer, "ms", beside, 2000)
