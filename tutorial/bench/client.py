"""A browser's requests over one kept-alive connection."""

from collections.abc import Mapping
from http.client import HTTPConnection, HTTPResponse
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit


class Browser:
    def __init__(self, url: str) -> None:
        self.connection = HTTPConnection(urlsplit(url).netloc, timeout=120)
        self.cookies = SimpleCookie()
        self.ask("/play/")

    def ask(self, path: str, form: Mapping[str, object] | None = None) -> str:
        """A GET, or with a form a POST as htmx sends it. Returns where a redirect leads."""
        response = self.ask_even_if_refused(path, form)
        if response.status not in (200, 302):
            raise RuntimeError(f"{path} answered {response.status}")
        return response.headers.get("Location", path)

    def ask_even_if_refused(
        self, path: str, form: Mapping[str, object] | None = None
    ) -> HTTPResponse:
        cookies = "; ".join(f"{name}={morsel.value}" for name, morsel in self.cookies.items())
        headers = {"Cookie": cookies, "Accept-Encoding": "gzip"}
        if form is None:
            self.connection.request("GET", path, headers=headers)
        else:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers |= {"HX-Request": "true", "X-CSRFToken": self.cookies["csrftoken"].value}
            headers["Origin"] = f"http://{self.connection.host}:{self.connection.port}"
            self.connection.request("POST", path, urlencode(form, doseq=True), headers)
        response = self.connection.getresponse()
        self.body = response.read()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response
