"""Those who wait for something to change. One task reads all their versions, on one thread."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http import HTTPStatus
from itertools import count
from uuid import UUID

from django.db import Error as DatabaseError

SECONDS_BETWEEN_READS = 0.05
#: A patient waiter is in one read of so many. Most who wait are: every page of a circle's member.
PATIENT_EVERY = 10

#: The newer version, or why there is none.
Answer = int | HTTPStatus


@dataclass(frozen=True)
class Waiter:
    #: They wait for the sum of these versions to rise.
    keys: tuple[UUID, ...]
    after: int
    is_patient: bool
    answer: asyncio.Future[Answer]

    def tell(self, answer: Answer) -> None:
        if not self.answer.done():
            self.answer.set_result(answer)


class Waiters:
    def __init__(self, read_versions: Callable[[set[UUID]], Mapping[UUID, int]]) -> None:
        self._read_versions = read_versions
        self._thread = ThreadPoolExecutor(1)
        self._waiting: set[Waiter] = set()
        self._reading: asyncio.Task[None] | None = None
        self._is_closed = False

    def wait(
        self, keys: Sequence[UUID], after: int, *, is_patient: bool = False
    ) -> asyncio.Future[Answer]:
        """To give up, cancel the future."""
        waiter = Waiter(tuple(keys), after, is_patient, asyncio.get_running_loop().create_future())
        self._waiting.add(waiter)
        waiter.answer.add_done_callback(lambda _: self._waiting.discard(waiter))
        if self._is_closed:
            waiter.tell(HTTPStatus.NO_CONTENT)
        elif self._reading is None or self._reading.done():
            self._reading = asyncio.create_task(self._read_while_anyone_waits())
        return waiter.answer

    def close(self) -> None:
        self._is_closed = True
        for waiter in self._waiting:
            waiter.tell(HTTPStatus.NO_CONTENT)

    async def _read_while_anyone_waits(self) -> None:
        for read in count():
            if not self._waiting:
                return
            if due := [
                each for each in self._waiting if not (each.is_patient and read % PATIENT_EVERY)
            ]:
                await self._answer(due)
            await asyncio.sleep(SECONDS_BETWEEN_READS)

    async def _answer(self, waiters: list[Waiter]) -> None:
        reading = self._thread.submit(
            self._read_versions, {key for each in waiters for key in each.keys}
        )
        try:
            versions = await asyncio.wrap_future(reading)
        except DatabaseError:
            for waiter in waiters:
                waiter.tell(HTTPStatus.SERVICE_UNAVAILABLE)
            return
        for waiter in waiters:
            if not all(key in versions for key in waiter.keys):
                waiter.tell(HTTPStatus.NOT_FOUND)
            elif (version := sum(versions[key] for key in waiter.keys)) > waiter.after:
                waiter.tell(version)
