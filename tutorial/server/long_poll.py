"""Answers `/live/…/?after=17` ahead of Django, so that a waiting browser holds no thread."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.urls.converters import UUIDConverter

from game.serving.middleware import SIGNATURE
from game.table.views.live import version_known
from tutorial.circles import calls
from tutorial.circles.live_urls import SeveralIds
from tutorial.evenings.models import Evening
from tutorial.server.bodies import Receive, disconnection
from tutorial.server.handler import Send, as_a_request
from tutorial.server.waiters import Answer, Waiters

Application = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]

ADDRESS = re.compile(
    f"/live/(?:({UUIDConverter.regex})|(?:circles|evenings)/({SeveralIds.regex}))/"
)
#: Under the half minute after which many proxies give up.
SECONDS_HELD = 25.0
HEADERS = [
    (name.lower().encode(), value.encode())
    for name, value in [SIGNATURE, ("Cache-Control", "no-store"), ("Content-Type", "text/plain")]
]


@as_a_request()
def stored_versions(keys: set[UUID]) -> dict[UUID, int]:
    found = calls.versions(keys)
    if rest := keys - found.keys():
        found |= Evening.objects.filter(id__in=rest).versions()
    return found


class LongPoll:
    def __init__(self, pages: Application, waiters: Waiters) -> None:
        self._pages, self._waiters = pages, waiters

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["method"] == "GET" and (address := ADDRESS.fullmatch(scope["path"])):
            after = version_known(scope["query_string"].decode("latin-1"))
            keys = SeveralIds().to_python(address[1] or address[2])
            answer = self._waiters.wait(keys, after, is_patient=not address[1])
            await _reply(send, await self._hold(answer, receive))
        else:
            await self._pages(scope, receive, send)

    async def _hold(self, answer: asyncio.Future[Answer], receive: Receive) -> Answer:
        leaving = asyncio.create_task(disconnection(receive))
        either: list[asyncio.Future[Any]] = [answer, leaving]
        await asyncio.wait(either, timeout=SECONDS_HELD, return_when=asyncio.FIRST_COMPLETED)
        leaving.cancel()
        return HTTPStatus.NO_CONTENT if answer.cancel() else answer.result()


async def _reply(send: Send, answer: Answer) -> None:
    status, body = (answer, "") if isinstance(answer, HTTPStatus) else (HTTPStatus.OK, str(answer))
    await send({"type": "http.response.start", "status": status.value, "headers": HEADERS})
    await send({"type": "http.response.body", "body": body.encode()})
