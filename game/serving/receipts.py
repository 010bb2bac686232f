"""Makes a form count once, however often the page has to send it.

The page sends a whole-page form with an `Idempotency-Key`, and repeats the key until it has heard a
reply. A repeat gets the first reply again, cookies included, and the view does not run. Only a
redirect is kept: anything else is a refusal, which wrote nothing. It is encrypted under a key
that only the same form gives again, so the database holds no cookie and no link.
"""

import json
import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from game.serving import errors
from game.serving.models import Receipt
from game.serving.sealing import seal, unseal

KEPT_FOR = timedelta(hours=1)
#: A form that has been in hand for this long was being handled by a worker that died.
ABANDONED_AFTER = timedelta(seconds=30)
_CLAIMED, _SALT = "chaharbarg.receipt", "receipt's reply"

logger = logging.getLogger("django.request")


class ReceiptsMiddleware:
    """Stands outside the middleware that sets cookies, so that it sees them all."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if request.META.get(_CLAIMED):
            _settle(_form_in(request), response)
        if "Idempotency-Key" in request.headers and isinstance(response, HttpResponseRedirect):
            return _for_the_page_to_follow(response)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if request.method != "POST" or "Idempotency-Key" not in request.headers:
            return None
        try:
            return _claim_or_repeat(request)
        except (DatabaseError, InterfaceError) as error:
            return errors.database_unavailable(request, error)


def _claim_or_repeat(request: HttpRequest) -> HttpResponse | None:
    form = _form_in(request)
    Receipt.objects.older_than(KEPT_FOR).delete()
    receipt, is_first = Receipt.objects.get_or_create(key=_key_of(form))
    if receipt.reply is not None:
        location, cookies = json.loads(unseal(bytes(receipt.reply), _SALT, form))
        response = HttpResponseRedirect(location)
        for cookie in cookies:
            response.cookies.load(cookie)
        return response
    abandoned = Receipt.objects.older_than(ABANDONED_AFTER).filter(key=receipt.key)
    if is_first or abandoned.update(received=timezone.now()):
        request.META[_CLAIMED] = True
        return None
    still_working = _("We have it, and are still working on it.")
    return errors.try_later(request, errors.TryLater(still_working, 503))


def _form_in(request: HttpRequest) -> str:
    """The same key with other entries is another form."""
    entries = [each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken"]
    files = [(file.name, file.size) for _name, sent in request.FILES.lists() for file in sent]
    return json.dumps([request.headers["Idempotency-Key"], request.get_full_path(), entries, files])


def _key_of(form: str) -> str:
    return salted_hmac("receipt", form, algorithm="sha256").hexdigest()


def _settle(form: str, response: HttpResponse) -> None:
    receipt = Receipt.objects.filter(key=_key_of(form))
    try:
        if isinstance(response, HttpResponseRedirect):
            reply = [response.url, [cookie.OutputString() for cookie in response.cookies.values()]]
            receipt.update(reply=seal(json.dumps(reply).encode(), _SALT, form))
        else:
            receipt.delete()
    except (DatabaseError, InterfaceError) as error:
        # The form has been handled, and its reply matters more than its receipt.
        logger.error("A receipt was not kept: %s", error)


def _for_the_page_to_follow(redirect: HttpResponseRedirect) -> HttpResponse:
    """A script's request would follow the redirect itself, and use up the next page's messages."""
    response = HttpResponseClientRedirect(redirect.url)
    response.cookies = redirect.cookies
    return response
