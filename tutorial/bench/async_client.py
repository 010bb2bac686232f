"""A kept-alive connection so light that hundreds of them leave the processor to the server."""

import asyncio
import gzip
from collections.abc import Mapping
from dataclasses import dataclass
from http.client import parse_headers
from io import BytesIO
from urllib.parse import urlencode, urlsplit

#: As a phone sends them, since the bytes are counted.
USUAL_HEADERS = {
    "User-Agent": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/120.0.0.0 Mobile Safari/537.36",
    "Accept": "*/*",
    "Accept-Encoding": "gzip",
    "Accept-Language": "fa-IR,fa;q=0.9,en-US;q=0.8,en;q=0.7",
    "Sec-CH-UA": '"Not_A Brand";v="8", "Chromium";v="120", "Google Chrome";v="120"',
    "Sec-CH-UA-Mobile": "?1",
    "Sec-CH-UA-Platform": '"Android"',
    "Sec-Fetch-Dest": "empty",
    "Sec-Fetch-Mode": "cors",
    "Sec-Fetch-Site": "same-origin",
}


@dataclass(frozen=True)
class HttpReply:
    status: int
    text: str
    #: Of the request and the reply together, with their headers.
    size: int


class Connection:
    def __init__(self, url: str, headers: Mapping[str, str]) -> None:
        self._site = urlsplit(url)
        self._headers = {"Host": self._site.netloc, **USUAL_HEADERS, **headers}
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, path: str, form: Mapping[str, object] | None = None) -> HttpReply:
        if self._streams is None or self._streams[0].at_eof():
            self.close()
            self._streams = await asyncio.open_connection(self._site.hostname, self._site.port)
        (reader, writer), request = self._streams, self._request(path, form)
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        headers = parse_headers(BytesIO(head.partition(b"\r\n")[2]))
        body = await reader.readexactly(int(headers.get("Content-Length", 0)))
        text = gzip.decompress(body) if headers["Content-Encoding"] else body
        return HttpReply(int(head.split()[1]), text.decode(), len(request) + len(head) + len(body))

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()

    def _request(self, path: str, form: Mapping[str, object] | None) -> bytes:
        headers, body = dict(self._headers), urlencode(form or {}, doseq=True)
        if form is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers |= {"Content-Length": str(len(body)), "Origin": self._site.geturl()}
        lines = [f"{'GET' if form is None else 'POST'} {path} HTTP/1.1"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        return "\r\n".join([*lines, "", body]).encode()
