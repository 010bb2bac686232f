"""Takes a guest into an iPhone's home-screen app, which has none of Safari's cookies.

The only thing that passes from one to the other is the address in the manifest, so that carries
the guest's cookie, encrypted. From then on both are the same guest.
"""

import json
from datetime import date, timedelta

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.views.decorators.http import require_http_methods

from game.serving.pages import keep_cookie, personal_page
from game.serving.requests import SiteRequest
from game.serving.sealing import seal, unseal
from tutorial.learners.middleware import GUEST_COOKIE, key_of
from tutorial.learners.models import Learner

SALT = "home screen"
LASTS = timedelta(days=30)


def is_safaris_engine(request: SiteRequest) -> bool:
    browser = request.headers.get("User-Agent", "")
    return "Mac OS X" in browser and not ("Chrome/" in browser or "Firefox/" in browser)


def start_address(request: SiteRequest) -> str:
    """Android sends a manifest to Google, and needs none of this."""
    cookie = request.COOKIES.get(GUEST_COOKIE)
    if not (is_safaris_engine(request) and cookie and Learner.objects.guest_with(key_of(cookie))):
        return reverse("home")
    sealed = seal(json.dumps([cookie, str(timezone.localdate() + LASTS)]).encode(), SALT)
    return reverse("learners:home_screen", args=[urlsafe_base64_encode(sealed)])


@require_http_methods(["GET", "HEAD", "POST"])
def arrive(request: SiteRequest, secret: str) -> HttpResponse:
    """The icon opens this address for ever. It never takes the place of a learner who is there."""
    cookie = None if request.find_learner() else _guest_in(secret)
    if cookie and request.method != "POST":
        return personal_page(request, "learners/home_screen.html", {})
    response = redirect("home")
    if cookie:
        keep_cookie(request, response, GUEST_COOKIE, cookie)
    return response


def _guest_in(secret: str) -> str | None:
    try:
        cookie, last_day = json.loads(unseal(urlsafe_base64_decode(secret), SALT))
    except ValueError:
        return None
    is_in_time = timezone.localdate() <= date.fromisoformat(last_day)
    return cookie if is_in_time and Learner.objects.guest_with(key_of(cookie)) else None
