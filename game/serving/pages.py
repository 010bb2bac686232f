from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect

from game.serving.requests import wants_fragment

#: The statuses under which htmx swaps a fragment in although the action was refused.
STALE, REFUSED = 409, 422
TOO_MANY = 429


def personal_page(
    request: HttpRequest,
    template: str,
    context: Mapping[str, Any],
    *,
    fragment: str | None = None,
    status: int = 200,
) -> HttpResponse:
    """One learner's page, or for htmx its named partial. Never stored, so Back shows it fresh."""
    if fragment and wants_fragment(request):
        template = f"{template}#{fragment}"
    response = render(request, template, context, status=status)
    patch_vary_headers(response, ["HX-Request"])
    add_never_cache_headers(response)
    return response


def form_page(
    request: HttpRequest, template: str, form: BaseForm, context: Mapping[str, Any] | None = None
) -> HttpResponse:
    status = REFUSED if form.errors else 200
    return personal_page(request, template, {"form": form, **(context or {})}, status=status)


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """A redirect to a whole page, which htmx would otherwise swap into a fragment's place."""
    response = HttpResponseClientRedirect(url) if wants_fragment(request) else redirect(url)
    patch_vary_headers(response, ["HX-Request"])
    add_never_cache_headers(response)
    return response


def keep_cookie(request: HttpRequest, response: HttpResponse, name: str, value: str) -> None:
    response.set_cookie(
        name,
        value,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
