"""Finds the learner behind a request: an account by its session, a guest by a random cookie."""

import hashlib
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import Any, cast

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import DatabaseError, InterfaceError
from django.http import HttpResponse
from django.utils import timezone
from django.utils.functional import cached_property

from game.serving.pages import keep_cookie
from game.serving.requests import SiteRequest
from tutorial.learners import merge_notice, reminder
from tutorial.learners.models import Learner
from tutorial.learners.sessions import SessionStore

GUEST_COOKIE = "guest"
#: Holds a visitor's key until something is stored under it. It comes before the first POST, so that
#: a double tap makes one guest. It has a name of its own because a browser may withhold its cookies
#: from one request, whose reply must not overwrite the guest.
NEWCOMER_COOKIE = "newcomer"
_WELL_FORMED = re.compile("[A-Za-z0-9_-]{43}")


def key_of(secret: str) -> str:
    """Hashed, so that a copy of the database holds nobody's cookie."""
    return hashlib.sha256(secret.encode()).hexdigest()


class Visitor:
    def __init__(self, request: SiteRequest) -> None:
        self.request = request
        sent = (request.COOKIES.get(name, "") for name in (GUEST_COOKIE, NEWCOMER_COOKIE))
        known = next(filter(_WELL_FORMED.fullmatch, sent), None)
        self.is_new, self.cookie = known is None, known or secrets.token_urlsafe(32)
        #: Each is set only once the request has asked who the learner is.
        self._is_signed_in = self._is_just_made = False
        self._guest_last_active: date | None = None

    # Django's: on Python 3.11 the standard one makes all visitors wait on one lock.
    @cached_property
    def learner(self) -> int | None:
        has_session = settings.SESSION_COOKIE_NAME in self.request.COOKIES
        if has_session and self.request.user.is_authenticated:
            self._is_signed_in = True
            return self.request.user.pk
        if self.is_new or not (found := Learner.objects.guest_with(self.guest_key)):
            return None
        guest, self._guest_last_active = found
        return guest

    @property
    def guest_key(self) -> str:
        return key_of(self.cookie)

    def ensure_learner(self) -> int:
        if self.learner is None:
            guest, _ = Learner.objects.get_or_create(
                guest_key=self.guest_key, defaults={"password": make_password(None)}
            )
            self.learner, self._guest_last_active = guest.pk, guest.last_active
            self._is_just_made = True
            return guest.pk
        return self.learner

    def remember(self, response: HttpResponse) -> None:
        """Whoever comes, if only to read, is kept for a year from today."""
        request = self.request
        if self._is_signed_in:
            session = cast(SessionStore, request.session)
            if session.renew() and session.session_key:
                keep_cookie(request, response, settings.SESSION_COOKIE_NAME, session.session_key)
        elif self._guest_last_active:
            is_first_today = self._guest_last_active < timezone.localdate()
            has_the_cookie = request.COOKIES.get(GUEST_COOKIE) == self.cookie
            if is_first_today or self._is_just_made or not has_the_cookie:
                keep_cookie(request, response, GUEST_COOKIE, self.cookie)
            if is_first_today:
                Learner.objects.filter(pk=self.learner).update(last_active=timezone.localdate())
        elif self.is_new and request.method != "POST" and _is_a_page(response):
            keep_cookie(request, response, NEWCOMER_COOKIE, self.cookie)


def _is_a_page(response: HttpResponse) -> bool:
    return response.get("Content-Type", "").startswith("text/html") and response.status_code < 400


class LearnerMiddleware:
    """What it does beside the view can wait for the next request, so it never fails this one."""

    def __init__(self, get_response: Callable[[SiteRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: SiteRequest) -> HttpResponse:
        visitor = Visitor(request)
        request.find_learner = lambda: visitor.learner
        request.ensure_learner = visitor.ensure_learner
        response = self.get_response(request)
        with suppress(DatabaseError, InterfaceError):
            visitor.remember(response)
        reminder.note_if_given(request, response)
        return response

    def process_view(self, request: SiteRequest, *view: Any) -> None:
        with suppress(DatabaseError, InterfaceError):
            if not merge_notice.give_if_due(request, request.COOKIES.get(GUEST_COOKIE)):
                reminder.give_if_due(request)
