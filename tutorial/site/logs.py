"""Request logs that hold no secret: a route is logged, never the path, query or cookies."""

import logging
from collections.abc import Callable
from time import perf_counter

from django.http import HttpRequest, HttpResponse

logger = logging.getLogger("chaharbarg.requests")
_METHODS = ("GET", "HEAD", "POST")


def route_of(request: HttpRequest) -> str:
    """The address's pattern, as in `/play/shared/<str:token>/`."""
    method = request.method if request.method in _METHODS else "OTHER"
    return f"{method} /{request.resolver_match.route}" if request.resolver_match else f"{method} -"


def log_request(request: HttpRequest, status: int, seconds: float) -> None:
    logger.info("%s %d %.0f ms", route_of(request), status, seconds * 1000)


class RequestLogMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        start = perf_counter()
        response = self.get_response(request)
        log_request(request, response.status_code, perf_counter() - start)
        return response


class WithoutPaths(logging.Filter):
    """Django's own lines about a failed request name its path or headers."""

    def filter(self, record: logging.LogRecord) -> bool:
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            record.msg, record.args = "%s failed (%s)", (route_of(request), record.name)
            if record.name.startswith("django.security"):
                record.exc_info = None
        return True
