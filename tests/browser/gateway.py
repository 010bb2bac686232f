"""What stands between a phone and the site: a gateway that can be told to misbehave."""

from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from urllib.parse import urlsplit

LOGIN_PAGE = b"<!doctype html><title>Wi-Fi</title><main><h1>Sign in to this network</h1></main>"


class Relay(BaseHTTPRequestHandler):
    """Each public method is one way to behave."""

    def works(self):
        self._reply(*self._ask_the_site())

    def loses_the_reply(self):
        self._ask_the_site()

    def is_unreachable(self):
        pass

    def hangs(self):
        self.server.mended.wait(60)

    def answers_502(self):
        self._reply(502, [("Content-Type", "text/html")], b"<h1>502 Bad Gateway</h1>")

    def asks_to_log_in(self):
        self._reply(200, [("Content-Type", "text/html")], LOGIN_PAGE)

    def _relay(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append((self.command, self.path))
        is_hit = self.server.hits(self.command, self.path)
        with suppress(ConnectionError):
            getattr(self, self.server.fault if is_hit else "works")()

    do_GET = do_HEAD = do_POST = _relay  # noqa: N815

    def _ask_the_site(self):
        with closing(HTTPConnection(self.server.site)) as site:
            site.request(self.command, self.path, self.body or None, dict(self.headers))
            reply = site.getresponse()
            return reply.status, reply.getheaders(), reply.read()

    def _reply(self, status, headers, body):
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() not in ("content-length", "transfer-encoding", "connection"):
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


class Gateway(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), Relay)
        self.site, self.url = urlsplit(site).netloc, f"http://127.0.0.1:{self.server_port}"
        #: The method and path of every request so far.
        self.requests = []
        self.mended = Event()
        self.mend()

    def fail(self, fault, hits=lambda method, path: True):
        """`fault` names a method of Relay, and `hits` picks the requests that meet it."""
        self.fault, self.hits, self.mended = fault, hits, Event()

    def mend(self):
        self.mended.set()
        self.fail("works")


@contextmanager
def gateway_to(site):
    with Gateway(site) as gateway:
        Thread(target=gateway.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield gateway
        finally:
            gateway.mend()
            gateway.shutdown()
