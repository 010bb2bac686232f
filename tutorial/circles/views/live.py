"""What members' open pages ask. They are guarded by their origin, as a table's are."""

from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from game.serving.pages import personal_page
from game.serving.requests import SiteRequest, comes_from_this_site
from game.table.views.live import news, plain
from tutorial.circles import membership, tables
from tutorial.circles.calls import calls_for, memberships, note_presence, versions
from tutorial.circles.views.circle import attendance


def _sum_of_versions(keys: list[UUID]) -> int | None:
    found = versions(keys)
    return sum(found[key] for key in keys) if found.keys() >= set(keys) else None


@require_safe
@never_cache
def version(request: HttpRequest, keys: list[UUID]) -> HttpResponse:
    """For a WSGI server. ASGI answers ahead of this."""
    return news(request, _sum_of_versions(keys))


@csrf_exempt
@require_POST
def here(request: SiteRequest, keys: list[UUID]) -> HttpResponse:
    """For a circle's own page, whose id comes first."""
    if not comes_from_this_site(request):
        return plain("", 403)
    roster, current = membership.read(keys[0]), _sum_of_versions(keys)
    if (own := roster.of(request.find_learner())) is None or current is None:
        return plain("", 404)
    return plain(
        f"{current} {attendance(roster, tables.going_on(roster)) if own.is_inside else ''}"
    )


@csrf_exempt
@require_POST
def calls(request: SiteRequest) -> HttpResponse:
    """Notes that the sender is on the site, and gives what their circles have to tell them."""
    if not comes_from_this_site(request):
        return plain("", 403)
    learner = request.find_learner()
    if not learner or not (own := memberships(learner)):
        return plain("", 204)
    note_presence(learner, own)
    language = request.POST.get("language", "")
    with translation.override(language if language in dict(settings.LANGUAGES) else "fa"):
        found, awaited = calls_for(own)
        context = {"calls": found, "awaited": awaited, "has_entry": "entry" in request.POST}
        return personal_page(request, "circles/_calls.html", context)
