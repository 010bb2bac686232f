"""The most that one person can cost the others: by a dear input, or by all that they may store."""

import gzip
import json
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from random import Random
from time import sleep
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from game.arena.costs import crowded_round, worst_table
from game.referee.models import ScoreSheet, SheetRound
from game.rules import ONLINE, Round
from game.rules.cards import DECK, spell
from game.rules.puzzle_codes import write_puzzle
from game.rules.record_text import write_record
from game.rules.tallies import IN_THE_DECK
from game.serving import limits
from game.table.models import Participation
from tutorial.bench.client import Browser
from tutorial.bench.copies import copy_of, repeat_game
from tutorial.bench.figures import Figure, milliseconds
from tutorial.bench.process import Server
from tutorial.bench.serving import answering, largest_process, repeat_attempts
from tutorial.learners.models import Learner
from tutorial.puzzles import bank
from tutorial.puzzles.models import PuzzleAttempt

ATTEMPTS, SHEETS_ROUNDS = 50_000, 200
ACCOUNT = {"name": "Sara", "password": "a good password"}
#: In milliseconds. A write gives up on the database's lock after 4,000.
LONGEST_REQUEST, LONGEST_WAIT = 1000, 1000

Request = Callable[[], object]


def figures(server: Server) -> Iterator[Figure]:
    browser = Browser(server.url)
    browser.ask(f"/analysis/{Round.shuffled(Random(0)).view(0)}/")
    before = largest_process(server)
    for name, requests in _inputs(browser).items():
        dear, plain = map(milliseconds, requests)
        yield Figure(name, dear, "ms", f"an ordinary one: {plain:.0f} ms", LONGEST_REQUEST)
    yield _growth("growth from these", server, before)
    yield from _a_large_learner(server)


def _inputs(browser: Browser) -> dict[str, list[Request]]:
    """For each page, the dearest request that a hunt has found, and an ordinary one."""

    def getting(path: str, *queries: dict[str, object]) -> list[Request]:
        return [partial(browser.ask_even_if_refused, f"{path}?{urlencode(q)}") for q in queries]

    def posting(path: str, *forms: dict[str, object]) -> list[Request]:
        return [partial(browser.ask_even_if_refused, path, form) for form in forms]

    def summary(state: Round) -> Request:
        review = browser.ask("/play/load/", {"text": write_record(_played_to(48, state), 0)})
        return partial(browser.ask, f"{review}?summary=1")

    last_deals = [crowded_round("AC AH AS 3C 3D 5H 3H AD"), _played_to(40)]
    puzzles = [write_puzzle(state.view(0)) for state in (crowded_round(), _played_to(42))]
    low_cards = " ".join("AAAA222233334444")
    return {
        "the analysis of a last deal": [
            partial(browser.ask, f"/analysis/{state.view(0)}/") for state in last_deals
        ],
        "the analysis of an earlier deal": [
            partial(browser.ask, f"/analysis/{view}/")
            for view in (worst_table(ONLINE), _played_to(16).view(0))
        ],
        "completing a remembered position": getting(
            "/analysis/",
            {"hand": "K", "deal": 3, "players": 4, "taken-0": low_cards, "to-come": "J J J J"},
            {"hand": "A 3 5 7", "table": "2 4"},
        ),
        "a puzzle's hint": [
            partial(browser.ask, f"/puzzles/p/{code}/", {"hint": "idea"}) for code in puzzles
        ],
        "a loaded record's summary": [summary(crowded_round()), summary(_played_to(0))],
        "reading a record": posting("/play/load/", {"text": "[10:30" * 3300}, {"text": "deck"}),
        "the referee's captures": getting(
            "/referee/captures/",
            {"table": spell(DECK[1:]), "card": DECK[0]},
            {"table": "2 4", "card": "5"},
        ),
        "a name at signing in": posting(
            "/account/sign-in/", {"name": "\ufdfa" * 22_000}, {"name": "Sara"}
        ),
    }


def _played_to(turn: int, state: Round | None = None) -> Round:
    rng = Random(turn)
    state = state or Round.shuffled(rng)
    while state.board.turn < turn:
        state = state.play(rng.choice(state.legal_moves()))
    return state


def _a_large_learner(server: Server) -> Iterator[Figure]:
    """Each figure is the longest that another's write waits meanwhile."""
    other = Browser(server.url)
    idle = _longest_write(other, partial(sleep, 1))[0]

    def holding_up(name: str, browser: Browser, *request: Any) -> Figure:
        browser.connection.close()
        wait, took = _longest_write(other, partial(browser.ask, *request))
        beside = f"with nothing going on: {idle:.0f} ms; it took {took / 1000:.1f} s"
        return Figure(f"a write, during {name}", wait, "ms", beside, LONGEST_WAIT)

    def solver(puzzles: int) -> Browser:
        browser = Browser(server.url)
        answering(browser, 1)()
        _store_puzzle_attempts(Learner.objects.latest("pk").pk, puzzles)
        return browser

    solver(len(bank.by_code())).ask("/account/sign-up/", ACCOUNT)
    yield holding_up("a newcomer's sign-in", solver(1), "/account/sign-in/", ACCOUNT)
    guest = solver(len(bank.by_code()))
    _fill_to_the_limits(guest, Learner.objects.latest("pk").pk)
    yield holding_up("a large guest's sign-in", guest, "/account/sign-in/", ACCOUNT)
    for path in ("/", "/play/", "/play/games/", "/progress/", "/referee/", "/puzzles/"):
        took, plain = (milliseconds(partial(each.ask, path)) for each in (guest, other))
        beside = f"for a newcomer: {plain:.0f} ms"
        yield Figure(f"their {path}", took, "ms", beside, LONGEST_REQUEST)
    before = largest_process(server)
    yield holding_up("their download", guest, "/account/data/")
    if len(json.loads(data := gzip.decompress(guest.body))["games"]) != limits.MOST_GAMES:
        raise RuntimeError("the download is not whole")
    yield _growth(f"growth from its {len(data) / 1e6:.0f} MB", server, before)
    yield holding_up(
        "their deletion", guest, "/account/delete/", {"sure": "on", "whose": ACCOUNT["name"]}
    )


def _longest_write(writer: Browser, meanwhile: Request) -> tuple[float, float]:
    """And how long the other request took."""
    writer.connection.close()
    with ThreadPoolExecutor(1) as thread:
        going, waits = thread.submit(milliseconds, meanwhile), []
        while not going.done():
            waits.append(milliseconds(partial(writer.ask_even_if_refused, "/bare/", {})))
            sleep(0.02)
        return max(waits), going.result()


def _growth(name: str, server: Server, before: float) -> Figure:
    return Figure(name, largest_process(server) - before, "MB", f"a worker: {before:.0f} MB", 30)


def _store_puzzle_attempts(learner: int, count: int) -> None:
    """Spread over the last days at random, so that two such histories alternate."""
    rng, now = Random(learner), timezone.now()
    PuzzleAttempt.objects.bulk_create(
        PuzzleAttempt.new(
            learner,
            puzzle.code,
            right=rng.random() < 0.5,
            answered_at=now - timedelta(minutes=rng.random() * count),
            puzzle_rating=puzzle.rating,
            rating=1500,
            deviation=60,
            volatility=0.06,
        )
        for puzzle in bank.easiest_first()[-count:]
    )


def _fill_to_the_limits(browser: Browser, learner: int) -> None:
    """One reviewed game and one score sheet are made through the site, and then copied."""
    browser.ask(
        browser.ask("/play/load/", {"text": write_record(_played_to(48), 0)}) + "?summary=1"
    )
    counts = {f"{count}-0": 1 for count in IN_THE_DECK} | {"clubs-0": 5}
    browser.ask(browser.ask("/referee/match/", {"rules": "online"}) + "1/", counts)
    with transaction.atomic():
        repeat_attempts(learner, ATTEMPTS)
        repeat_game(Participation.objects.of(learner).get().round, limits.MOST_GAMES - 1)
        _repeat_sheet(ScoreSheet.objects.kept_by(learner).get(), limits.MOST_SCORE_SHEETS - 1)


def _repeat_sheet(sheet: ScoreSheet, times: int) -> None:
    count = sheet.rounds.get()
    for each in ScoreSheet.objects.bulk_create(copy_of(sheet, id=uuid4()) for _ in range(times)):
        SheetRound.objects.bulk_create(
            copy_of(count, id=None, sheet_id=each.id, number=number + 1)
            for number in range(SHEETS_ROUNDS)
        )
