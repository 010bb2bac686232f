"""A regular's pages after 2,000 games, a quarter of them with one friend, beside those after 20."""

from collections.abc import Iterator
from functools import partial

from django.db import transaction

from game.table.models import Participation
from game.table.seats import Seat
from tutorial.bench.client import Browser
from tutorial.bench.copies import repeat_game
from tutorial.bench.figures import Figure
from tutorial.bench.process import Server
from tutorial.bench.serving import medians

MANY, FEW = 2000, 20
TIMES = 60
PAGES = "/ /play/ /play/friend/ /play/games/ /exercises/ /progress/ /account/".split()


def figures(server: Server) -> Iterator[Figure]:
    regulars = [regular(server.url, games) for games in (MANY, FEW)]
    for name in regulars[0][1]:
        asking = (partial(browser.ask, pages[name]) for browser, pages in regulars)
        many, few = medians(*asking, times=TIMES)
        beside = f"after {FEW}: {few:.2f} ms"
        yield Figure(f"after {MANY} games: {name}", many / few, "times", beside, 1.5)


def regular(url: str, games: int) -> tuple[Browser, dict[str, str]]:
    """One reviewed game of each kind is played through the site, and then copied."""
    browser, friend = Browser(url), Browser(url)
    against_a_bot = partial(browser.ask, "/play/", {"players": 2, "level": "beginner"})

    def with_the_friend() -> str:
        room = browser.ask("/play/friend/", {"name": "Sara"})
        return friend.ask(friend.ask(room, {"name": "Ali"}))

    for table, count, players in (
        (against_a_bot(), games - games // 4, [browser]),
        (finished := with_the_friend(), games // 4, [browser, friend]),
    ):
        part = play_out(table, players)
        browser.ask(f"{table}review/?summary=1")
        with transaction.atomic():
            repeat_game(part.round, count - 1)
    tables = {
        "a table with bots": against_a_bot(),
        "a friends' table": with_the_friend(),
        "a friends' result": finished,
        "a review": f"{finished}review/?summary=1",
    }
    return browser, {path: path for path in PAGES} | tables


def play_out(table: str, players: list[Browser]) -> Participation:
    round_id = table.split("/")[-2]
    while not (seat := Seat(*Participation.objects.in_round(round_id))).is_finished:
        move = seat.view().legal_moves()[0]
        form = {"turn": seat.turn, "card": move.card, "take": list(move.taken)}
        players[seat.number].ask(table, form)
    return seat.part
