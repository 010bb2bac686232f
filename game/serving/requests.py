from collections.abc import Callable

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from game.serving.addresses import origin


class SiteRequest(HttpRequest):
    """A request as the site's middleware leaves it. Apps know a learner only by its key."""

    #: The learner's primary key, or None for a visitor who has stored nothing yet.
    find_learner: Callable[[], int | None]
    #: The same, making a guest if need be. For POST only: no GET writes a row.
    ensure_learner: Callable[[], int]


def is_sent_by_script(request: HttpRequest) -> bool:
    htmx = HtmxDetails(request)
    return bool(htmx) and not htmx.history_restore_request


def wants_fragment(request: HttpRequest) -> bool:
    return is_sent_by_script(request) and not HtmxDetails(request).boosted


def comes_from_this_site(request: HttpRequest) -> bool:
    """Whether the browser says that a POST was sent by one of our own pages."""
    ours = {f"{request.scheme}://{request.get_host()}", origin(request)}
    if "Origin" in request.headers:
        return request.headers["Origin"] in ours
    return any(request.headers.get("Referer", "").startswith(f"{each}/") for each in ours)
