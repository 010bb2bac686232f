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


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """The CSRF check failed. Our own pages are offered the same form again with a fresh token."""
    ours = comes_from_this_site(request)
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name != "csrfmiddlewaretoken"
    ]
    has_secret = any("password" in name for name, _value in fields)
    return problem(
        request,
        403,
        _("This page was out of date"),
        _("Nothing was saved or lost. Send it again; if that fails, allow cookies for this site."),
        can_retry=ours,
        fresh_token=get_token(request) if ours else None,
        resend=fields if ours and not has_secret else None,
    )


class WrongMethodMiddleware:
    """Django's own 405 is an empty page."""

    def __init__(self, get_response: Any) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response: HttpResponse = self.get_response(request)
        if response.status_code != 405:
            return response
        worded = wrong_method(request)
        worded["Allow"] = response["Allow"]
        return worded
