"""An invitation opens in its reader's language, whichever its sender's link names."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.cache import add_never_cache_headers
from django.utils.translation import get_language

from game.serving.addresses import in_each_language
from game.serving.middleware import Handler
from game.serving.pages import keep_cookie
from game.serving.requests import comes_from_this_site, is_sent_by_script

COOKIE = "language"


def note_the_language(get_response: Handler) -> Handler:
    """Keeps the language of the last page that was read, for `readers_language`."""

    def note(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_a_page = response.get("Content-Type", "").startswith("text/html")
        is_read = request.method == "GET" and response.status_code == 200 and is_a_page
        language = get_language()
        if is_read and not is_sent_by_script(request) and request.COOKIES.get(COOKIE) != language:
            keep_cookie(request, response, COOKIE, language)
        return response

    return note


def readers_language(request: HttpRequest) -> str | None:
    """For a newcomer, Persian if their browser lists it at all, since many phones put it second."""
    if (last := request.COOKIES.get(COOKIE)) in dict(settings.LANGUAGES):
        return last
    if listed := re.findall(
        r"(?:^|,) *([a-z]+)", request.headers.get("Accept-Language", "").lower()
    ):
        return "fa" if "fa" in listed else "en"
    return None


def in_the_readers_language(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a page that is reached by a link from outside. The site's own links are meant."""

    @wraps(view)
    def turn(request: HttpRequest, **arguments: Any) -> HttpResponse:
        is_ours = request.headers.get("Sec-Fetch-Site") == "same-origin"
        is_from_outside = request.method == "GET" and not (is_ours or comes_from_this_site(request))
        language = readers_language(request)
        if not is_from_outside or language is None or language == get_language():
            return view(request, **arguments)
        response = HttpResponseRedirect(in_each_language(request.get_full_path())[language])
        add_never_cache_headers(response)
        return response

    return turn
