"""What the account's forms share: their page, their refusals and where they lead."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from django.forms import Form
from django.http import HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from game.serving import limits
from game.serving.pages import TOO_MANY, form_page, personal_page
from game.serving.requests import SiteRequest
from tutorial.learners.accounts import TooManyGuesses

F = TypeVar("F", bound=Form)
View = Callable[[SiteRequest], HttpResponse]


def account_form(
    form_class: type[F], template: str
) -> Callable[[Callable[[SiteRequest, F], HttpResponse | None]], View]:
    """Makes a view of an action, which gets a valid form and redirects or adds an error to it."""

    def as_view(action: Callable[[SiteRequest, F], HttpResponse | None]) -> View:
        @require_http_methods(["GET", "HEAD", "POST"])
        @sensitive_post_parameters()
        @wraps(action)
        def view(request: SiteRequest) -> HttpResponse:
            form = form_class(request.POST if request.method == "POST" else None)
            try:
                done = action(request, form) if form.is_valid() else None
            except TooManyGuesses:
                form.add_error(None, limits.too_many())
                return personal_page(request, template, {"form": form}, status=TOO_MANY)
            return done or form_page(request, template, form)

        return view

    return as_view


def next_page(request: SiteRequest) -> str:
    """The page of this site that `?next=` names, or else the progress page."""
    wanted = request.GET.get("next", "")
    is_path = wanted.startswith("/") and wanted.isprintable()
    is_ours = is_path and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return wanted if is_ours else reverse("learners:progress")
