"""A member of ten full circles with 1,000 games, beside a member of one circle of five."""

import asyncio
import re
from collections.abc import Iterator
from functools import partial
from gzip import decompress
from uuid import uuid4

from django.db import transaction

from game.serving import limits
from tutorial.bench.async_client import Connection
from tutorial.bench.client import Browser
from tutorial.bench.figures import Figure, milliseconds
from tutorial.bench.process import Server
from tutorial.bench.serving import medians
from tutorial.circles import results
from tutorial.circles.models import Circle, Place, Result, new_code, new_secret

TIMES, GAMES, CIRCLES = 60, 1000, 10
LISTENERS, LISTENING_SECONDS = 1000, 4


def figures(server: Server) -> Iterator[Figure]:
    busy, newcomer = Browser(server.url), Browser(server.url)
    large = [_circle(busy, limits.MOST_MEMBERS, GAMES) for _ in range(CIRCLES)][-1]
    small = _circle(newcomer, people=5, games=1)
    asked: dict[str, tuple[str, dict[str, str] | None, float]] = {
        "home": ("/", None, 1.5),
        "calls": ("/live/circles/calls/", {}, 1.5),
        "its page": ("{}", None, 5),
        "its results": ("{}results/", None, 5),
    }
    for name, (path, form, most) in asked.items():
        pairs = ((busy, large), (newcomer, small))
        asking = (partial(browser.ask, path.format(url), form) for browser, url in pairs)
        many, few = medians(*asking, times=TIMES)
        yield Figure(
            f"in {CIRCLES} full circles: {name}",
            many / few,
            "times",
            f"in one of five: {few:.2f} ms",
            most,
        )
    many, few = (_ending_a_game(*each) for each in ((busy, large), (newcomer, small)))
    yield Figure(
        f"a circle's game ends, after {GAMES}", many, "ms", f"after one: {few:.0f} ms", 100
    )
    idle, listening = (asyncio.run(_share_of_a_core(server, count)) for count in (0, LISTENERS))
    yield Figure(
        f"{LISTENERS} members wait for a call", listening, "% CPU", f"nobody: {idle:.1f}%", 10
    )


def _circle(keeper: Browser, people: int, games: int) -> str:
    url = keeper.ask("/circles/new/", {"own_name": "Sara", "circle": uuid4()})
    keeper.ask(f"{url}add/", {"names": ",".join(f"Guest {n}" for n in range(1, people))})
    circle = Circle.objects.get(pk=url.split("/")[-2])
    own, *others = circle.members.order_by("pk")
    with transaction.atomic():
        played = Result.objects.bulk_create(
            Result(circle=circle, source=uuid4(), way=Result.Way.ON_A_SHEET) for _ in range(games)
        )
        Place.objects.bulk_create(
            Place(result=result, member=member, has_won=(number % 3 == 0) == (member == own))
            for number, result in enumerate(played)
            for member in (own, others[number % len(others)])
        )
        results.recount([each.pk for each in (own, *others)])
    return url


def _ending_a_game(keeper: Browser, url: str) -> float:
    keeper.ask(f"{url}together/")
    players = re.findall(r'name="players" value="(\d+)"', decompress(keeper.body).decode())[:2]
    table = keeper.ask(f"{url}together/", {"players": players})
    return milliseconds(partial(keeper.ask, f"{table}resign/", {"seat": 0}))


async def _share_of_a_core(server: Server, listeners: int) -> float:
    """Four to a circle."""
    bells = await asyncio.to_thread(_new_bells, listeners // 4)
    connections = [Connection(server.url, {}) for _ in range(listeners)]
    held = [
        asyncio.create_task(each.ask(f"/live/circles/{bells[number // 4]}/?after=0"))
        for number, each in enumerate(connections)
    ]
    await asyncio.sleep(2)
    before = _processor_seconds(server)
    await asyncio.sleep(LISTENING_SECONDS)
    used = _processor_seconds(server) - before
    if any(each.done() for each in held):
        raise RuntimeError("a request for calls was not held")
    for request, connection in zip(held, connections, strict=True):
        request.cancel()
        connection.close()
    return 100 * used / LISTENING_SECONDS


def _new_bells(count: int) -> list[object]:
    new = (Circle(switches={}, code=new_code(), secret=new_secret()) for _ in range(count))
    return [each.bell for each in Circle.objects.bulk_create(new)]


def _processor_seconds(server: Server) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in server.processes())
