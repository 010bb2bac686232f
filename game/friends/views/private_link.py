from uuid import UUID

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from game.friends import private_links
from game.serving.addresses import origin
from game.serving.pages import personal_page
from game.serving.requests import SiteRequest

TEMPLATE = "friends/carry.html"


@require_http_methods(["GET", "HEAD", "POST"])
def carry(request: SiteRequest, match_id: UUID, secret: str) -> HttpResponse:
    """The page that explains the link is the link, so a messenger's "Open in browser" works."""
    player = private_links.player_with(match_id, secret)
    is_here, is_a_guests = (
        player.learner_id == request.find_learner(),
        private_links.is_a_guests(player),
    )
    context = {
        "section": "table",
        "match_id": player.match_id,
        "is_a_guests": is_a_guests,
        "sign_in": settings.LOGIN_URL,
    }
    if not is_here and not is_a_guests:
        return personal_page(request, TEMPLATE, context, status=403)
    if request.method == "POST":
        private_links.carry(player, request.ensure_learner())
        return redirect("friends:room", player.match_id)
    context |= {
        "name": player.shown_name,
        "is_here": is_here,
        "link": origin(request) + private_links.private_path(player),
    }
    return personal_page(request, TEMPLATE, context)
