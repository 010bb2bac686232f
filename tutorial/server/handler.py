"""Django's ASGI handler, with a bound on the work that it takes on.

Django's own gives every request a new thread and database connection, without limit, and crosses
to that thread for each middleware. Here a request crosses once, to a thread of its lane.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from io import BytesIO
from string import punctuation
from time import monotonic
from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.db import DatabaseError, InterfaceError, connection
from django.http import HttpRequest, StreamingHttpResponse
from django.http.response import HttpResponseBase

from game.serving.errors import TryLater
from game.serving.lanes import Lane, lane_of, language_of, most_bytes_for, view_of
from game.serving.middleware import IS_BUSY, IS_CUT_SHORT, declared_size
from game.serving.requests import wants_fragment
from tutorial.server.bodies import Receive, disconnection, read_body
from tutorial.server.pools import PATIENCE, THREADS, Pool, PoolFull
from tutorial.server.turns import turns
from tutorial.site.logs import log_request, logger, route_of

Send = Callable[[Mapping[str, Any]], Awaitable[None]]

WRITING = (Lane.PLAYING, Lane.REVIEWING, Lane.THE_REST)


class BoundedHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._pools = {lane: Pool(THREADS[lane], PATIENCE.get(lane, 1)) for lane in Lane}
        # With PostgreSQL, threads wait for the network, and no lock is everyone's.
        self._taking_turns = WRITING if connection.vendor == "sqlite" else ()
        self._last_logged = 0.0
        self._busy_replies: dict[tuple[str, bool, bool], asyncio.Task[HttpResponseBase]] = {}

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        request = _request(scope)
        view = view_of(request)
        try:
            body = await read_body(receive, declared_size(request) or 0, most_bytes_for(view))
        except RequestAborted:
            return
        request._stream = body.content
        request.META[IS_CUT_SHORT] = not body.is_whole
        if body.size:
            request.META["CONTENT_LENGTH"] = str(body.size)
        try:
            lane = _lane_for(request, view)
            respond = self._respond_in_turn if lane in self._taking_turns else self._respond
            response = await self._pools[lane].run(partial(respond, request))
        except PoolFull:
            response = await self._turn_away(request)
        if isinstance(response, StreamingHttpResponse):
            chunks = iter(() if request.method == "HEAD" else response)
            response.streaming_content = self._chunks_of(chunks, receive)
        try:
            await self.send_response(response, send)
        except (TryLater, DatabaseError, InterfaceError) as error:
            # Without its last message the server breaks the connection, so the browser knows.
            logger.error("%s broke off (%s)", route_of(request), type(error).__name__)

    def hurry(self) -> None:
        self._pools[Lane.REVIEWING].hurry()

    def close(self) -> None:
        for pool in self._pools.values():
            pool.close()

    def _respond_in_turn(self, request: ASGIRequest) -> HttpResponseBase:
        with turns.taking_one():
            return self._respond(request)

    def _respond(self, request: ASGIRequest) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=request.scope)
        response = self.get_response(request)
        if response.streaming:
            signals.request_finished.send(sender=type(self))
        else:
            response.close()
        return response

    async def _chunks_of(self, chunks: Iterator[bytes], receive: Receive) -> AsyncIterator[bytes]:
        """Each is made when the last has been sent, so a slow download holds no thread."""
        next_chunk = as_a_request()(lambda: next(chunks, None))
        leaving = asyncio.create_task(disconnection(receive))
        try:
            while not leaving.done():
                if (chunk := await self._pools[Lane.REVIEWING].go_on(next_chunk)) is None:
                    return
                yield chunk
        finally:
            leaving.cancel()

    async def _turn_away(self, request: ASGIRequest) -> HttpResponseBase:
        is_scripted = wants_fragment(request) or "Idempotency-Key" in request.headers
        if request.method == "POST" and not is_scripted:
            # No script will send this form again, so its page has to offer that.
            request.META[IS_BUSY] = True
            with suppress(PoolFull):
                return await self._pools[Lane.READING].run(partial(self._respond, request))
        # Each write hands the interpreter to another thread, so a line a second must do.
        if monotonic() - self._last_logged > 1:
            self._last_logged = monotonic()
            log_request(request, 503, 0)
        return await self._busy_reply(request)

    async def _busy_reply(self, request: HttpRequest) -> HttpResponseBase:
        """Rendered once for everyone, since a refusal must cost far less than an answer."""
        language = language_of(request.path)
        kind = (
            language,
            wants_fragment(request),
            "gzip" in request.headers.get("Accept-Encoding", ""),
        )
        if kind not in self._busy_replies:
            rendering = asyncio.to_thread(self._respond, _anyones_request(*kind))
            self._busy_replies[kind] = asyncio.create_task(rendering)
        return await asyncio.shield(self._busy_replies[kind])


@contextmanager
def as_a_request() -> Iterator[None]:
    """So that a broken connection is replaced, and a frozen database given up."""
    signals.request_started.send(BoundedHandler)
    try:
        yield
    finally:
        signals.request_finished.send(BoundedHandler)


def _lane_for(request: HttpRequest, view: Callable[..., object] | None) -> Lane:
    lane = lane_of(view)
    # The middleware may need the database for a POST, even to a view that will refuse it.
    return Lane.THE_REST if lane is Lane.READING and request.method == "POST" else lane


def _request(scope: Mapping[str, Any]) -> ASGIRequest:
    # Django would answer bytes that are not UTF-8 with an empty page.
    query = quote(scope.get("query_string", b""), safe=punctuation)
    return ASGIRequest({**scope, "query_string": query}, BytesIO())


def _anyones_request(language: str, as_fragment: bool, gzipped: bool) -> ASGIRequest:
    path = "/" if language == settings.LANGUAGE_CODE else f"/{language}/"
    request = _request({"method": "GET", "scheme": "https", "path": path})
    request.META |= {
        "HTTP_HOST": "localhost",
        "HTTP_HX_REQUEST": "true" if as_fragment else "",
        "HTTP_ACCEPT_ENCODING": "gzip" if gzipped else "",
        IS_BUSY: True,
    }
    return request
