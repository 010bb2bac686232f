from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from game.friends import carrying
from game.serving.addresses import origin
from game.serving.pages import personal_page
from game.serving.requests import SiteRequest


@require_http_methods(["GET", "HEAD", "POST"])
def carry(request: SiteRequest, match_id: UUID, secret: str) -> HttpResponse:
    """The page that explains the link is the link, so a messenger's "Open in browser" works."""
    player = carrying.player_with(match_id, secret)
    if request.method == "POST":
        carrying.carry(player, request.ensure_learner())
        return redirect("friends:room", match_id)
    context = {
        "section": "table",
        "match_id": match_id,
        "name": player.shown_name,
        "is_here": player.learner_id == request.find_learner(),
        "link": origin(request) + carrying.private_path(player),
    }
    return personal_page(request, "friends/carry.html", context)
