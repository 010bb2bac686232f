"""Every refusal and fault as a page, or for htmx as a notice above the page that stays."""

from typing import Any

from django.core.exceptions import DisallowedHost
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils.translation import gettext as _
from django_htmx.http import reswap, retarget

from game.web.pages import personal_page
from game.web.requests import comes_from_this_site, wants_fragment


class Missing(Http404):
    """A 404 whose message is written for the reader."""


class TryLater(Exception):
    """A refusal that time cures: 503 when the site is busy, 429 past a limit."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


def problem(
    request: HttpRequest, status: int, title: str, message: str, **context: Any
) -> HttpResponse:
    context |= {"title": title, "message": message}
    response = personal_page(
        request, "errors/problem.html", context, fragment="notice", status=status
    )
    if wants_fragment(request):
        reswap(retarget(response, "#notice"), "innerHTML")
    return response


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        message = _("This site does not answer under the address that you used.")
    else:
        message = _("What was sent was too large or damaged. Go back and try again.")
    return problem(request, 400, _("We could not read that request"), message)


def too_large(request: HttpRequest) -> HttpResponse:
    message = _("What was sent is far larger than anything that this site needs.")
    return problem(request, 413, _("We could not read that request"), message)


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    message = str(exception or "") or _("This page belongs to someone else.")
    return problem(request, 403, _("This is not open to you"), message)


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    message = _("There is nothing at this address. Perhaps part of the link is missing.")
    if isinstance(exception, Missing):
        message = str(exception)
    return problem(request, 404, _("Page not found"), message)


def wrong_method(request: HttpRequest) -> HttpResponse:
    message = _("This address only works from its button on the site. Nothing has changed.")
    return problem(request, 405, _("This address cannot be opened by itself"), message)


def server_error(request: HttpRequest) -> HttpResponse:
    message = _("The fault is ours. What you had done is saved; try again in a moment.")
    return problem(request, 500, _("Something went wrong"), message, can_retry=True)


def try_later(request: HttpRequest, refusal: TryLater) -> HttpResponse:
    title = _("Not just now")
    response = problem(request, refusal.status, title, str(refusal), **_second_chance(request))
    response["Retry-After"] = "5" if refusal.status == 503 else "900"
    return response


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
