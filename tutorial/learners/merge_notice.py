"""Tells a guest where their progress went, if they left a sign-in before its reply came.

The merge goes on without them, but only that reply signs the browser in.
"""

from datetime import timedelta

from django.contrib import messages
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from game.serving.limits import Rate
from game.serving.requests import SiteRequest, is_sent_by_script
from tutorial.learners.reminder import FRONT_PAGES

#: By the guest's cookie, which outlasts the guest's row.
MERGES = Rate("merges begun", 1, timedelta(days=1))
SIGN_IN = "learners:sign_in"
PAGES = (*FRONT_PAGES, "learners:progress", "learners:account", "table:finished", SIGN_IN)


def give_if_due(request: SiteRequest, cookie: str | None) -> bool:
    page = request.resolver_match and request.resolver_match.view_name
    if not cookie or page not in PAGES or request.method != "GET" or is_sent_by_script(request):
        return False
    if request.user.is_authenticated or not MERGES.has_counted(cookie):
        return False
    told = _(
        "You began to sign in, so what you did as a guest is moving to your account. "
        "None of it is lost: sign in again to see it all."
    )
    if page != SIGN_IN:
        url = reverse(SIGN_IN, query={"next": request.get_full_path()})
        told = format_html('{} <a href="{}">{}</a>', told, url, _("Sign in"))
    messages.info(request, told)
    return True
