"""Without a script, a waiting page fetches itself again and again. Mostly it has not changed."""

import re
from hashlib import sha256

from django.http import HttpRequest, HttpResponse

#: In the query of the address that such a page refreshes to.
MARK = "waiting"
#: Masked afresh for every page.
_CSRF_TOKEN = re.compile(rb'name="csrfmiddlewaretoken" value="\w+"')


def address_for(page: str) -> str:
    return f"{page}{'&' if '?' in page else '?'}{MARK}"


def sent_only_if_changed(request: HttpRequest, page: HttpResponse) -> HttpResponse:
    """Lets the browser keep the page, so that `ConditionalGetMiddleware` can answer 304."""
    if MARK in request.GET and request.method == "GET":
        lasting = _CSRF_TOKEN.sub(b"", page.content) + request.META.get("CSRF_COOKIE", "").encode()
        page["ETag"] = f'W/"{sha256(lasting).hexdigest()[:20]}"'
        page["Cache-Control"] = "private, no-cache"
    return page
