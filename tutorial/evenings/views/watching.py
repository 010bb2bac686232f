"""The page for a television, and what keeps it and the host's page up to date."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from game.serving.addresses import link_for_any_reader
from game.serving.languages import in_the_readers_language
from game.serving.pages import personal_page
from game.serving.requests import SiteRequest
from game.table import refreshing
from game.table.views.live import news, plain
from tutorial.evenings import hosting
from tutorial.evenings.board import Board
from tutorial.evenings.models import Evening, id_of

#: In the query of a live page's update, so that a phone's copy syncs before it answers.
NEWS = "news"


def live_page(
    request: SiteRequest, template: str, evening: Evening, *, is_for_the_room: bool = False
) -> HttpResponse:
    context = {
        "is_host": evening.host_id == request.find_learner(),
        "section": "referee",
        "evening": evening,
        "board": Board(evening),
        "updates": f"{request.path}?{NEWS}=1",
        "link_to_send": link_for_any_reader(request, reverse("evenings:board", args=[evening.id])),
    }
    if is_for_the_room:
        context |= {
            "tables_at": evening.room_path,
            "room_link": link_for_any_reader(request, evening.room_path),
        }
    page = personal_page(request, f"evenings/{template}.html", context, fragment="evening")
    return refreshing.sent_only_if_changed(request, page)


@require_safe
@in_the_readers_language
def board(request: SiteRequest, evening_id: UUID) -> HttpResponse:
    """It only shows, so its link can be sent to anyone."""
    return live_page(request, "board", hosting.find(evening_id))


@require_safe
@in_the_readers_language
def room(request: SiteRequest, evening_code: str) -> HttpResponse:
    """The same for those in the room, with the QR code and a way to each table."""
    evening = hosting.find(id_of(evening_code))
    return live_page(request, "board", evening, is_for_the_room=True)


def _version_of(evening_id: UUID) -> int | None:
    return Evening.objects.filter(id=evening_id).versions().get(evening_id)


@require_safe
@never_cache
def version(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    """For a WSGI server. ASGI answers ahead of this."""
    return news(request, _version_of(evening_id))


@csrf_exempt
@require_POST
def here(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    """It stores nothing. A copy's page that is ahead of the server finds that out here."""
    current = _version_of(evening_id)
    return plain("", 404) if current is None else plain(f"{current} {current}")
