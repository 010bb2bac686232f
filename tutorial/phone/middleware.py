"""On the phone only: who the reader is, and whether the copy or the server answers a request.

Python cannot wait for the network here. It replies with a `Step` for the service worker to take,
and is then asked again.
"""

from enum import StrEnum
from typing import Any
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CsrfViewMiddleware
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from game.serving.errors import problem, stale_form
from game.serving.middleware import Handler
from game.serving.pages import STALE, personal_page
from game.serving.requests import comes_from_this_site, is_sent_by_script
from game.table.models import Player
from tutorial.phone import routes, syncing
from tutorial.phone.searching import BrokenOff

#: The header that names the next step, and the key of `request.META` that lists those taken.
NEXT_STEP, STEPS_TAKEN = "X-Next-Step", "chaharbarg.steps_taken"
#: Keys of `request.META`: the `Copy`, and whether a form that the server took has led here.
COPY, FOLLOWS_A_FORM = "chaharbarg.copy", "chaharbarg.follows_a_form"
#: The field by which a form goes ahead although something has not been sent.
ANYWAY = "anyway"
#: Among the steps taken, it says that the disk would not take what this request wrote.
UNSAVED = "unsaved"


class Step(StrEnum):
    SYNC = "sync"
    #: The request goes to the server. Python is asked again only if no reply comes.
    ASK = "ask"
    #: The same, with little patience, since the copy has a page that will do.
    TRY = "try"
    #: The request fails, as it would with no service worker.
    FAIL = "fail"
    #: Python goes on with it after the other requests that wait.
    WAIT = "wait"


def _take(step: Step) -> HttpResponse:
    return HttpResponse(headers={NEXT_STEP: step})


def _has_taken(request: HttpRequest, *steps: Step) -> bool:
    return any(step in request.META[STEPS_TAKEN] for step in steps)


def _is_for_a_page(request: HttpRequest) -> bool:
    return request.method == "GET" and not is_sent_by_script(request)


def the_copys_learner(get_response: Handler) -> Handler:
    def user() -> Any:
        learner = syncing.own_learner()
        return learner if learner.name else AnonymousUser()

    def handle(request: HttpRequest) -> HttpResponse:
        request.user = SimpleLazyObject(user)  # type: ignore[assignment]
        return get_response(request)

    return handle


class SameSiteForms(CsrfViewMiddleware):
    """A form that the server drew has a token that the copy may not know, so its page vouches."""

    def process_view(self, request: HttpRequest, *view: Any) -> Any:
        is_safe = request.method in ("GET", "HEAD") or comes_from_this_site(request)
        return None if is_safe else stale_form(request)


class PhoneOrServer:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response, match = self.get_response(request), request.resolver_match
        if match is None:
            # A later release may have such an address.
            is_unknown = response.status_code == 404 and not _has_taken(request, Step.TRY)
            return _take(Step.TRY) if is_unknown else response
        if response.status_code not in (404, STALE) or routes.NAMES_OF_THINGS.isdisjoint(
            match.kwargs
        ):
            return response
        # It may have been begun, or moved on, somewhere else.
        may_be_news = response.status_code == STALE or _is_for_a_page(request)
        if may_be_news and not _has_taken(request, Step.SYNC):
            return _take(Step.SYNC)
        return response if response.status_code == STALE else _from_the_server(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _take(Step.WAIT) if isinstance(error, BrokenOff) else None

    def process_view(self, request: HttpRequest, view: Any, args: Any, named: Any) -> Any:
        copy, name = request.META[COPY], routes.view_name(request)
        if UNSAVED in request.META[STEPS_TAKEN]:
            message = _(
                "Your phone is out of space, so that was not saved. Free some, and try again."
            )
            return problem(request, 507, _("Not just now"), message, can_retry=True)
        is_leaving = routes.is_leaving(request)
        needs_a_sync = routes.needs_a_sync(request) or is_leaving or copy.is_locked
        if (needs_a_sync or routes.has_heard_of_news(request)) and not _has_taken(
            request, Step.SYNC
        ):
            return _take(Step.SYNC)
        if is_leaving and copy.has_something_to_lose and ANYWAY not in request.POST:
            return _warning(request)
        if routes.needs_the_network(request):
            return _from_the_server(request)
        if copy.is_locked and not (name == "offline" and request.method == "POST"):
            return _warning(request)
        if "game_id" in named and _is_by_link(named["game_id"]):
            ask = _better_from_the_server if request.method == "GET" else _from_the_server
            return ask(request)
        is_stale = copy.is_behind or request.META[FOLLOWS_A_FORM]
        if name == "manifest" or (is_stale and _is_for_a_page(request) and name != "offline"):
            return _better_from_the_server(request)
        return None


def _is_by_link(round_id: UUID) -> bool:
    return Player.objects.by_link().filter(match__rounds=round_id).exists()


def _better_from_the_server(request: HttpRequest) -> HttpResponse | None:
    return None if _has_taken(request, Step.TRY, Step.ASK) else _take(Step.TRY)


def _from_the_server(request: HttpRequest) -> HttpResponse:
    if not _has_taken(request, Step.ASK):
        return _take(Step.ASK)
    if not _is_for_a_page(request):
        return _take(Step.FAIL)
    return personal_page(request, "phone/needs_the_network.html", {})


def _warning(request: HttpRequest) -> HttpResponse:
    """Before what would lose something, with its form; or else instead of a locked copy's pages."""
    is_leaving = routes.is_leaving(request)
    context = {
        "view": routes.view_name(request),
        "is_locked": not is_leaving,
        "fields": request.POST.items() if is_leaving else (),
    }
    status = STALE if request.method == "POST" else 200
    return personal_page(request, "phone/unsent.html", context, status=status)
