"""What a live page asks between its updates. Neither answer tells anything of the cards."""

import re
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from game.serving.requests import SiteRequest, comes_from_this_site
from game.table import presence
from game.table.models import Player, StoredMatch


def version_known(query: str) -> int:
    """One who names no version knows none, and is answered at once."""
    named = re.search("(?:^|&)after=([0-9]{1,18})(?:&|$)", query)
    return int(named[1]) if named else -1


@require_safe
@never_cache
def version(request: HttpRequest, match_id: UUID) -> HttpResponse:
    """For a WSGI server, where a held request would hold a thread. ASGI answers ahead of this."""
    return news(request, StoredMatch.objects.filter(id=match_id).versions().get(match_id))


def news(request: HttpRequest, current: int | None) -> HttpResponse:
    if current is None:
        return plain("", 404)
    is_news = current > version_known(request.META.get("QUERY_STRING", ""))
    return plain(str(current)) if is_news else plain("", 204)


@csrf_exempt
@require_POST
def here(request: SiteRequest, match_id: UUID) -> HttpResponse:
    """Guarded by its origin, since a page may stay open for longer than its token lasts."""
    if not comes_from_this_site(request):
        return plain("", 403)
    players = Player.objects.at_linked_table(match_id)
    if not players:
        return plain("", 404)
    match, learner = players[0].match, request.find_learner()
    if learner and presence.note(learner, match, players):
        players = players.all()
    return plain(f"{match.version} {presence.attendance(match, players)}")


def plain(text: str, status: int = 200) -> HttpResponse:
    return HttpResponse(text, "text/plain", status)
