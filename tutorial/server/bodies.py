"""A request's body, read before it is given a thread, so that a stalled one holds none."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import Any

from django.core.exceptions import RequestAborted

Receive = Callable[[], Awaitable[Mapping[str, Any]]]

#: In seconds. A large file gets as long again for each megabyte, while it keeps coming.
LONGEST_UPLOAD = 60
#: A browser hears no reply until it has sent everything, so a body that is too large is read and
#: dropped, unless it pauses for this many seconds.
LONGEST_PAUSE_WHEN_REFUSED = 2
MOST_IN_MEMORY = 1 << 18


@dataclass
class Body:
    #: As declared, or as counted if that is more.
    size: int
    most: int
    content: Any = field(default_factory=partial(SpooledTemporaryFile, MOST_IN_MEMORY))
    is_whole: bool = False

    @property
    def is_too_large(self) -> bool:
        return self.size > self.most


async def read_body(receive: Receive, declared_size: int, most: int) -> Body:
    body, counted = Body(declared_size, most), 0
    now = asyncio.get_running_loop().time
    deadline = now() + LONGEST_UPLOAD
    while True:
        earned = 0 if body.is_too_large else LONGEST_UPLOAD * (counted >> 20)
        pause = LONGEST_PAUSE_WHEN_REFUSED if body.is_too_large else LONGEST_UPLOAD
        try:
            async with asyncio.timeout_at(min(deadline + earned, now() + pause)):
                message = await receive()
        except TimeoutError:
            break
        if message["type"] == "http.disconnect":
            raise RequestAborted
        chunk = message.get("body", b"")
        counted += len(chunk)
        body.size = max(body.size, counted)
        if not body.is_too_large:
            body.content.write(chunk)
        if not message.get("more_body"):
            body.is_whole = counted == body.size
            break
    body.content.seek(0)
    return body


async def disconnection(receive: Receive) -> None:
    """Returns when the browser has gone."""
    while (await receive())["type"] != "http.disconnect":
        pass
