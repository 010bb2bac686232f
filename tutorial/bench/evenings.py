"""The last stage of the longest evening, beside that of an evening of eight."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from uuid import uuid4

from django.db import transaction

from tutorial.bench.client import Browser
from tutorial.bench.figures import Figure
from tutorial.bench.process import Server
from tutorial.bench.serving import medians
from tutorial.evenings import hosting
from tutorial.evenings.log import MOST_GUESTS, Scored
from tutorial.evenings.models import Evening

TIMES, FEW = 20, 8


def figures(server: Server) -> Iterator[Figure]:
    host = Browser(server.url)
    evenings = [_in_its_last_stage(host, people) for people in (MOST_GUESTS, FEW)]
    winners = cycle((0, 0, 1, 1))

    def give_a_result(table: str) -> None:
        host.ask(table, {"winner": next(winners)})

    tables = [f"{each.room_path}{each.replay().games[-1].key}/" for each in evenings]
    asked: dict[str, list[Callable[[], object]]] = {
        "the host's page": [partial(host.ask, each.get_absolute_url()) for each in evenings],
        "the television": [partial(host.ask, each.room_path) for each in evenings],
        "a result": [partial(give_a_result, each) for each in tables],
    }
    for name, actions in asked.items():
        many, few = medians(*actions, times=TIMES)
        yield Figure(
            f"an evening of {MOST_GUESTS}: {name}", many, "ms", f"of {FEW}: {few:.0f} ms", 100
        )


def _in_its_last_stage(host: Browser, people: int) -> Evening:
    names = ",".join(f"Guest {number}" for number in range(people))
    url = host.ask("/evenings/", {"names": names, "evening": uuid4()})
    evening = Evening.objects.get(pk=url.split("/")[-3])
    with transaction.atomic():
        desk = hosting.Desk(evening)
        while len(desk.tournament.stages) < desk.tournament.stages_planned:
            for game in desk.tournament.stages[-1].games:
                desk.write(Scored(game.key, (12, 8), 0))
            desk.go_on()
    return evening
