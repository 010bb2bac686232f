"""What someone who is reading a review hears from the friends who are still at the table."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.friends.conversation import Conversation
from game.serving.pages import personal_page
from game.serving.requests import SiteRequest, wants_fragment
from game.table.scene import Scene
from game.table.seats import Seat
from game.table.views.access import seat_or_404

TEMPLATE = "friends/_way_back.html"


@require_safe
def way_back(request: SiteRequest, game_id: UUID) -> HttpResponse:
    seat = seat_or_404(request, game_id)
    if not wants_fragment(request) or not seat.mode.is_live:
        return redirect(seat)
    return personal_page(request, TEMPLATE, way_back_to(seat))


def way_back_to(seat: Seat) -> dict[str, Any]:
    conversation = Conversation.of(seat, Scene.at(seat))
    label, url, summons = _("Back to the table"), seat.get_absolute_url(), ""
    if onward := conversation.onward:
        news, summons, label, url = onward.news, onward.news, onward.label, onward.url
    elif offer := conversation.rematch:
        news = offer.text
        if offer.awaits_reader:
            summons, label = _("Rematch offered"), _("Give your answer")
    else:
        news = next(iter(conversation.outcomes), "")
    return {
        "news": news,
        "label": label,
        "url": url,
        "summons": summons,
        "match": seat.match,
        "players": seat.players,
        "live_url": reverse("friends:way_back", args=[seat.round.id]),
    }
