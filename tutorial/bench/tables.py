"""Tables of two friends that each move every three seconds, by long polling and by plain polling.

A move's time runs from sending it until the other browser has the whole table that shows it.
"""

import asyncio
import re
import secrets
from collections.abc import Callable, Coroutine, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from random import Random
from time import perf_counter
from typing import Any

from django.db import transaction

from game.rules.cards import spell
from game.rules.round import Round
from game.rules.ruleset import ONLINE
from game.table.models import Participation, Player, StoredMatch, StoredRound
from game.table.storing import store_moves
from tutorial.bench.async_client import Connection, HttpReply
from tutorial.bench.figures import Figure, p95
from tutorial.bench.process import Server
from tutorial.learners.models import Learner

SECONDS_A_MOVE, SECONDS_BETWEEN_HELLOS = 3, 25
#: A waiting page repeats itself every 25 seconds, so that is how long is measured.
WARM_UP, MEASURED = 5, 25
LATEST_START = 34
TOKEN = "t" * 32

_rng = Random(0)


@dataclass
class Timings:
    began: float = field(default_factory=lambda: perf_counter() + WARM_UP)
    moves: list[float] = field(default_factory=list)
    lessons: list[float] = field(default_factory=list)
    refusals: int = 0

    def time(self, times: list[float], since: float) -> None:
        if perf_counter() >= self.began:
            times.append((perf_counter() - since) * 1000)


class Friend:
    """What `live.js` does in a page that is in view."""

    def __init__(self, url: str, stored: StoredRound, cookie: str, timings: Timings) -> None:
        self.page, self.live = stored.get_absolute_url(), f"/live/{stored.match_id}/"
        headers = {"Cookie": f"guest={cookie}; csrftoken={TOKEN}", "Referer": url + self.page}
        self.table = Connection(url, headers | {"HX-Request": "true", "HX-Target": "table"})
        self.held, self.hellos = Connection(url, headers), Connection(url, headers)
        self.timings, self.one_at_a_time = timings, asyncio.Lock()
        self.version = self.turn = self.bytes = 0
        #: When the other's move was sent, by the turn that it leads to.
        self.unseen: dict[int, float] = {}

    async def ask(self, connection: Connection, path: str, form: Any = None) -> HttpReply:
        reply = await connection.ask(path, form)
        if reply.status not in (200, 204, 503):
            raise RuntimeError(f"{path} answered {reply.status}")
        if perf_counter() >= self.timings.began:
            self.bytes += reply.size
            self.timings.refusals += reply.status == 503
        return reply

    async def show_table(self, form: Any = None) -> bool:
        reply = await self.ask(self.table, self.page, form)
        if reply.status == 200:
            self.version = int(re.findall(r'data-version="(\d+)"', reply.text)[0])
            self.turn = int(re.findall(r'name="turn" value="(\d+)"', reply.text)[0])
            for turn in [turn for turn in self.unseen if turn <= self.turn]:
                self.timings.time(self.timings.moves, self.unseen.pop(turn))
        return reply.status == 200

    async def long_poll(self) -> None:
        while True:
            reply = await self.ask(self.held, f"{self.live}?after={self.version}")
            async with self.one_at_a_time:
                is_behind = reply.status == 200 and int(reply.text) > self.version
                is_refused = is_behind and not await self.show_table()
            if is_refused:
                await asyncio.sleep(4)

    async def poll_every_second(self) -> None:
        await asyncio.sleep(_rng.random())
        while True:
            second = asyncio.create_task(asyncio.sleep(1))
            async with self.one_at_a_time:
                await self.show_table()
            await second

    async def say_here(self) -> None:
        await asyncio.sleep(_rng.random() * SECONDS_BETWEEN_HELLOS)
        while True:
            await self.ask(self.hellos, f"{self.live}here/", {})
            await asyncio.sleep(SECONDS_BETWEEN_HELLOS)


Watching = Callable[[Friend], Coroutine[Any, Any, None]]
Table = tuple[Round, list[Friend]]


def figures(server: Server, counts: Sequence[int]) -> Iterator[Figure]:
    for count in counts:
        held, held_kb = _measure(server, count, Friend.long_poll)
        plain, plain_kb = _measure(server, count, Friend.poll_every_second)
        for name, ours, theirs, unit, target in [
            ("a move arrives, p95", p95(held.moves), p95(plain.moves), "ms", 300),
            ("a lesson, p95", p95(held.lessons), p95(plain.lessons), "ms", 100),
            ("a waiting browser", held_kb, plain_kb, "KB/min", 20),
            ("requests refused", held.refusals, plain.refusals, "", 0),
        ]:
            baseline = f"one-second polling: {theirs:.0f} {unit}"
            yield Figure(f"{count} tables: {name}", ours, unit, baseline, target)
        due = count * MEASURED / SECONDS_A_MOVE
        made, baseline = len(held.moves) / due, f"one-second polling: {len(plain.moves) / due:.0%}"
        yield Figure(f"{count} tables: moves made", made * 100, "%", baseline, 95, is_floor=True)


def _measure(server: Server, count: int, watching: Watching) -> tuple[Timings, float]:
    """Also the kilobytes a minute at one more table, where nobody moves."""
    timings = Timings()
    with transaction.atomic():
        (_, waiting), *tables = [_deal(server.url, timings) for _ in range(count + 1)]
    timings.began = perf_counter() + WARM_UP
    asyncio.run(_play(server.url, tables, waiting, watching, timings))
    return timings, max(each.bytes for each in waiting) * 60 / MEASURED / 1000


def _deal(url: str, timings: Timings) -> Table:
    """Part way through, so that early and late tables are both measured."""
    state = Round.shuffled(_rng, ONLINE)
    for _ in range(_rng.randrange(LATEST_START)):
        state = state.play(_rng.choice(state.legal_moves()))
    # Without hints, as an invitation is by default.
    match = StoredMatch.objects.create(
        switches=ONLINE.switches(), way=StoredMatch.Way.BY_LINK, allows_help=False
    )
    stored = StoredRound.objects.create(match=match, deck=spell(state.deck), scores_before=[0, 0])
    cookies = [secrets.token_urlsafe(32) for _ in range(2)]
    for seat, cookie in enumerate(cookies):
        learner = Learner.objects.create(guest_key=sha256(cookie.encode()).hexdigest())
        player = match.new_player(first_seat=seat, number=seat, last_dealt=stored.started)
        player.state, player.learner = Player.State.PERSON, learner
        player.save()
        Participation.objects.create(round=stored, player=player)
    store_moves(stored, state, since=0, bots={})
    return state, [Friend(url, stored, cookie, timings) for cookie in cookies]


async def _play(
    url: str, tables: list[Table], waiting: list[Friend], watching: Watching, timings: Timings
) -> None:
    everyone, reader = [*waiting, *(f for _, pair in tables for f in pair)], Connection(url, {})
    jobs = [_read_lessons(reader, timings), *(_keep_moving(*table) for table in tables)]
    jobs += [job(friend) for friend in everyone for job in (watching, Friend.say_here)]
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(job) for job in jobs]
        await asyncio.sleep(WARM_UP + MEASURED)
        for task in tasks:
            task.cancel()
    reader.close()
    for friend in everyone:
        # A move that has not arrived counts for as long as it has taken so far.
        for sent in friend.unseen.values():
            timings.time(timings.moves, sent)
        for connection in (friend.table, friend.held, friend.hellos):
            connection.close()


async def _keep_moving(state: Round, pair: list[Friend]) -> None:
    await asyncio.sleep(_rng.random() * SECONDS_A_MOVE)
    while True:
        pause = asyncio.create_task(asyncio.sleep(SECONDS_A_MOVE))
        mover, other = pair[state.board.mover], pair[1 - state.board.mover]
        move, turn = state.legal_moves()[0], state.board.turn
        form = {"turn": turn, "card": move.card, "take": list(move.taken)}
        other.unseen.setdefault(turn + 1, perf_counter())
        async with mover.one_at_a_time:
            if await mover.show_table(form | {"csrfmiddlewaretoken": TOKEN}):
                state = state.play(move)
        await pause


async def _read_lessons(reader: Connection, timings: Timings) -> None:
    while True:
        sent = perf_counter()
        while (await reader.ask("/lessons/sur/")).status == 503:
            await asyncio.sleep(1)
        timings.time(timings.lessons, sent)
        await asyncio.sleep(0.1)
