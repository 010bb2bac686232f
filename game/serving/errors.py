"""Every refusal and fault as a page, or for htmx as a notice above the page that stays."""

import logging
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import reswap, retarget

from game.serving.pages import TOO_MANY, personal_page
from game.serving.requests import comes_from_this_site, is_sent_by_script
from game.wording.sentences import say

RETRY_AFTER_SECONDS = {503: 5, TOO_MANY: 900}

logger = logging.getLogger("django.request")


class NotFound(Http404):
    """A 404 whose message is written for the reader."""


class NotYours(PermissionDenied):
    """Another learner's, unless the visitor is that learner and is signed out."""


class Elsewhere(PermissionDenied):
    """What was the visitor's is known to have gone somewhere else."""

    def __init__(self, title: str, message: str, *, needs_an_account: bool = False) -> None:
        super().__init__(message)
        self.title, self.needs_an_account = title, needs_an_account


class TryLater(Exception):
    """A refusal that time cures: 503 when the site is busy, 429 past a limit, 409 after a race."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


def crowded() -> TryLater:
    return TryLater(_("The site is crowded. Nothing is lost; try again in a moment."), 503)


def problem(
    request: HttpRequest, status: int, title: str, message: str, **context: Any
) -> HttpResponse:
    context |= {"title": title, "message": message}
    if not is_sent_by_script(request):
        return personal_page(request, "errors/problem.html", context, status=status)
    notice = personal_page(request, "errors/_notice.html", context, status=status)
    return reswap(retarget(notice, "#notice"), "innerHTML")


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        message = _("This site does not answer under the address that you used.")
    else:
        message = _("What was sent was too large or damaged. Go back and try again.")
    return problem(request, 400, _("We could not read that request"), message)


def too_large(request: HttpRequest) -> HttpResponse:
    message = _("What was sent is far larger than anything that this site needs.")
    return problem(request, 413, _("We could not read that request"), message)


def file_too_large(request: HttpRequest, megabytes: int) -> HttpResponse:
    message = say(_("That file is larger than {most} MB, so nothing was loaded."), most=megabytes)
    return problem(request, 413, _("We could not read that request"), message)


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    message = str(exception or "") or _("This page belongs to someone else.")
    title, sign_in_url = _("This is not open to you"), _sign_in_url(request)
    if isinstance(exception, Elsewhere):
        title, sign_in_url = exception.title, sign_in_url if exception.needs_an_account else None
    elif sign_in_url and isinstance(exception, NotYours):
        title = _("Is this yours?")
        message = _(
            "Sign in, and you will come back here. "
            "What a guest starts opens only in the browser where it was started."
        )
    return problem(request, 403, title, message, sign_in_url=sign_in_url)


def _sign_in_url(request: HttpRequest) -> str | None:
    """What the address names may be the visitor's own, in an account that they are out of."""
    names_something = request.resolver_match and request.resolver_match.kwargs
    if not names_something or request.user.is_authenticated:
        return None
    page = request.get_full_path()
    if request.method == "POST":
        page = urlsplit(request.headers.get("Referer", "")).path or page
    return reverse(settings.LOGIN_URL, query={"next": page})


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    message = _("There is nothing at this address. Perhaps part of the link is missing.")
    if isinstance(exception, NotFound):
        message = str(exception)
    return problem(request, 404, _("Page not found"), message)


def wrong_method(request: HttpRequest) -> HttpResponse:
    message = _("This address only works from its button on the site. Nothing has changed.")
    return problem(request, 405, _("This address cannot be opened by itself"), message)


def server_error(request: HttpRequest) -> HttpResponse:
    message = _("The fault is ours. Try again in a moment; nothing counts twice.")
    return problem(request, 500, _("Something went wrong"), message, can_retry=True)


def try_later(request: HttpRequest, refusal: TryLater) -> HttpResponse:
    title = _("Not just now")
    response = problem(request, refusal.status, title, str(refusal), **_second_chance(request))
    if refusal.status in RETRY_AFTER_SECONDS:
        response["Retry-After"] = RETRY_AFTER_SECONDS[refusal.status]
    return response


def database_unavailable(request: HttpRequest, error: Exception) -> HttpResponse:
    logger.error("The database is unavailable: %s", error)
    message = _("We cannot save or load just now. Nothing is lost; try again in a moment.")
    return try_later(request, TryLater(message, 503))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """The CSRF check failed."""
    title = _("This page was out of date")
    message = _(
        "Nothing was saved or lost. Send it again; if that fails, allow cookies for this site."
    )
    return problem(request, 403, title, message, **_second_chance(request))


def _second_chance(request: HttpRequest) -> dict[str, Any]:
    """A form from one of our own pages is offered again as it was sent, with a fresh token."""
    if request.method != "POST" or not comes_from_this_site(request):
        return {"can_retry": request.method != "POST"}
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name != "csrfmiddlewaretoken"
    ]
    has_secret = any("password" in name for name, _value in fields)
    return {
        "can_retry": True,
        "fresh_token": get_token(request),
        "resend": None if has_secret else fields,
    }
