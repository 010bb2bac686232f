"""Telling the site that its server is stopping, so that it ends soon and cleanly."""

import asyncio
import signal
import threading
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from tutorial.server import searchers
from tutorial.server.bodies import Receive
from tutorial.server.handler import BoundedHandler, Send
from tutorial.server.waiters import Waiters


@dataclass
class Stopping:
    site: Callable[..., Awaitable[None]]
    handler: BoundedHandler
    waiters: Waiters

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            await self.site(scope, receive, send)
            return
        await receive()
        self._hear_signals()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        # Requests whose browsers have left would go on while Python shuts its threads down.
        self.handler.close()
        searchers.close()
        await send({"type": "lifespan.shutdown.complete"})

    def _hear_signals(self) -> None:
        """A server waits for its requests before it stops, and ASGI does not tell them so."""
        if threading.current_thread() is not threading.main_thread():
            return
        loop = asyncio.get_running_loop()

        def stop(servers_own: Callable[..., Any], *details: Any) -> None:
            loop.call_soon_threadsafe(self.waiters.close)
            loop.call_soon_threadsafe(self.handler.hurry)
            servers_own(*details)

        for number in (signal.SIGINT, signal.SIGTERM):
            if callable(servers_own := signal.getsignal(number)):
                signal.signal(number, partial(stop, servers_own))
