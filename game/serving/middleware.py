import re
from collections.abc import Callable

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _

from game.serving import errors
from game.serving.lanes import most_bytes_for, view_of
from game.serving.requests import wants_fragment

#: On every reply, so that a page can tell ours from a gateway's or a Wi-Fi login's.
SIGNATURE = ("X-Site", "chaharbarg")
#: Keys of `request.META`, by which the server asks for a refusal to be worded.
IS_BUSY, IS_CUT_SHORT = "chaharbarg.is_busy", "chaharbarg.is_cut_short"
RETRY_WHEN_BUSY_SECONDS = 3

Handler = Callable[[HttpRequest], HttpResponse]


def signature(get_response: Handler) -> Handler:
    def sign(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault(*SIGNATURE)
        return response

    return sign


def private_if_it_sets_a_cookie(get_response: Handler) -> Handler:
    """Or a shared cache could hand one visitor's cookie to the next."""

    def mark(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.cookies:
            patch_cache_control(response, private=True)
        return response

    return mark


def declared_size(request: HttpRequest) -> int | None:
    """None if `Content-Length` is no size."""
    declared = request.META.get("CONTENT_LENGTH") or "0"
    return int(declared) if re.fullmatch("[0-9]{1,20}", str(declared).strip()) else None


class RefusalsMiddleware:
    """Words what Django would leave as an empty page or a bare fault."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = _refusal_unread(request) or self.get_response(request)
        if response.status_code == 405:
            allowed, response = response["Allow"], errors.wrong_method(request)
            response["Allow"] = allowed
        if response.status_code == 503 and request.method == "GET" and not wants_fragment(request):
            response["Refresh"] = response.get("Retry-After") or RETRY_WHEN_BUSY_SECONDS
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            return errors.database_unavailable(request, error)
        return errors.try_later(request, error) if isinstance(error, errors.TryLater) else None


def _refusal_unread(request: HttpRequest) -> HttpResponse | None:
    if (size := declared_size(request)) is None:
        return errors.bad_request(request)
    # Django's own limit leaves out uploaded files.
    if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        if (most := most_bytes_for(view_of(request))) == settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return errors.too_large(request)
        if size > most:
            return errors.file_too_large(request, most // 2**20)
    if request.META.get(IS_CUT_SHORT):
        message = _("Only part of it reached us, so nothing was saved. Go back and send it again.")
        return errors.problem(request, 408, _("We could not read that request"), message)
    if request.META.get(IS_BUSY):
        response = errors.try_later(request, errors.crowded())
        response["Retry-After"] = RETRY_WHEN_BUSY_SECONDS
        return response
    return None
