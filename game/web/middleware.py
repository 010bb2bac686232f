import logging
from collections.abc import Callable

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from game.web import errors

logger = logging.getLogger("django.request")


class RefusalsMiddleware:
    """Words what Django would leave as an empty page or a bare fault."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # Django's own limit leaves out uploaded files.
        if int(request.META.get("CONTENT_LENGTH") or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return errors.too_large(request)
        response = self.get_response(request)
        if response.status_code != 405:
            return response
        worded = errors.wrong_method(request)
        worded["Allow"] = response["Allow"]
        return worded

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            logger.error("The database is unavailable: %s", error)
            message = _("We cannot save or load just now. Nothing is lost; try again in a moment.")
            return errors.try_later(request, errors.TryLater(message, 503))
        return errors.try_later(request, error) if isinstance(error, errors.TryLater) else None
