"""Finds the learner behind a request: an account by its session, a guest by a random cookie."""

import hashlib
import re
import secrets
from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpResponse
from django.utils import timezone
from django.utils.functional import cached_property

from game.serving.pages import keep_cookie
from game.serving.requests import SiteRequest
from tutorial.learners.models import Learner

GUEST_COOKIE = "guest"
_WELL_FORMED = re.compile("[A-Za-z0-9_-]{43}")


def renew_session(request: SiteRequest) -> None:
    """A changed session is saved with a new year to run, so this changes it once a day."""
    today = timezone.localdate().isoformat()
    if request.session.get("renewed") != today:
        request.session["renewed"] = today


class Visitor:
    def __init__(self, request: SiteRequest) -> None:
        self.request = request
        sent = request.COOKIES.get(GUEST_COOKIE, "")
        self.is_new = not _WELL_FORMED.fullmatch(sent)
        #: Whether the guest's year starts afresh with this request.
        self.is_renewed = False
        self.cookie = secrets.token_urlsafe(32) if self.is_new else sent

    # Django's: on Python 3.11 the standard one makes all visitors wait on one lock.
    @cached_property
    def learner(self) -> int | None:
        has_session = settings.SESSION_COOKIE_NAME in self.request.COOKIES
        if has_session and self.request.user.is_authenticated:
            if self.request.method == "POST":
                renew_session(self.request)
            return self.request.user.pk
        if self.is_new or not (found := Learner.objects.guest_with(self.guest_key)):
            return None
        guest, last_active = found
        if self.request.method == "POST" and last_active < timezone.localdate():
            Learner.objects.filter(pk=guest).update(last_active=timezone.localdate())
            self.is_renewed = True
        return guest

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
        if "\0" in request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""):
            # PostgreSQL refuses even to look for such a key.
            request.session = SessionStore()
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
