"""Finds the learner behind a request: an account by its session, a guest by a random cookie."""

import hashlib
import re
import secrets
from collections.abc import Callable
from functools import cached_property

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.http import HttpResponse
from django.utils import timezone

from game.web.lookups import row_of
from game.web.pages import keep_cookie
from game.web.requests import SiteRequest
from tutorial.learners.models import Learner

GUEST_COOKIE = "guest"
_WELL_FORMED = re.compile("[A-Za-z0-9_-]{43}")


class Visitor:
    def __init__(self, request: SiteRequest) -> None:
        self.request = request
        sent = request.COOKIES.get(GUEST_COOKIE, "")
        self.is_new = not _WELL_FORMED.fullmatch(sent)
        #: Whether the guest's year starts afresh with this request.
        self.is_renewed = False
        self.cookie = secrets.token_urlsafe(32) if self.is_new else sent

    @cached_property
    def learner(self) -> int | None:
        has_session = settings.SESSION_COOKIE_NAME in self.request.COOKIES
        if has_session and self.request.user.is_authenticated:
            return self.request.user.pk
        guest = None if self.is_new else row_of(Learner, guest_key=self.guest_key)
        if guest and self.request.method == "POST" and guest.last_active < timezone.localdate():
            Learner.objects.filter(pk=guest.pk).update(last_active=timezone.localdate())
            self.is_renewed = True
        return guest.pk if guest else None

    @property
    def guest_key(self) -> str:
        """Hashed, so that a copy of the database holds nobody's cookie."""
        return hashlib.sha256(self.cookie.encode()).hexdigest()

    def ensure_learner(self) -> int:
        if self.learner is None:
            guest, _ = Learner.objects.get_or_create(
                guest_key=self.guest_key, defaults={"password": make_password(None)}
            )
            self.learner, self.is_renewed = guest.pk, True
            return guest.pk
        return self.learner


class LearnerMiddleware:
    def __init__(self, get_response: Callable[[SiteRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: SiteRequest) -> HttpResponse:
        visitor = Visitor(request)
        request.find_learner = lambda: visitor.learner
        request.ensure_learner = visitor.ensure_learner
        response = self.get_response(request)
        # The cookie comes before the first POST, so that a double tap makes one guest. Another
        # site's POST arrives without it, and must not be answered with a new one.
        if request.method == "POST":
            is_due = visitor.is_renewed
        else:
            is_page = response.get("Content-Type", "").startswith("text/html")
            is_due = visitor.is_new and is_page and response.status_code < 400
        if is_due:
            keep_cookie(request, response, GUEST_COOKIE, visitor.cookie)
        return response
