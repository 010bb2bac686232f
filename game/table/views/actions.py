"""What a player does besides moving: the story, help, resigning, and the next round."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.serving import limits
from game.serving.lanes import Lane, in_lane
from game.serving.pages import personal_page
from game.serving.requests import SiteRequest
from game.table import advice, cut_short, dealing
from game.table.forms import HelpForm
from game.table.models import StoredRound
from game.table.scene import Scene
from game.table.seats import MovedOn, Seat
from game.table.views.access import seat_or_404


@require_safe
def story(request: SiteRequest, game_id: UUID) -> HttpResponse:
    seat = seat_or_404(request, game_id)
    context = {"game_id": game_id, "scene": Scene.at(seat)}
    return personal_page(request, "table/story.html", context, fragment="story")


@require_POST
def set_help(request: SiteRequest, game_id: UUID) -> HttpResponse:
    seat, form = seat_or_404(request, game_id), HelpForm(request.POST)
    try:
        if form.is_valid():
            advice.set_help(seat, **form.cleaned_data)
    except MovedOn:
        messages.error(request, _("This round has ended, so nothing was changed."))
    return redirect(seat)


@in_lane(Lane.PLAYING)
@require_POST
def again(request: SiteRequest, game_id: UUID) -> HttpResponse:
    seat = seat_or_404(request, game_id)
    if seat.part.place is None:
        return redirect(seat)
    limits.NEW_GAMES.count_or_refuse(seat.learner)
    try:
        return redirect(dealing.play_again(seat))
    except MovedOn:
        return redirect(seat)


@require_http_methods(["GET", "HEAD", "POST"])
def resign(request: SiteRequest, game_id: UUID) -> HttpResponse:
    seat = seat_or_404(request, game_id)
    if seat.mode.is_guided:
        return redirect(seat)
    choices = seat.mode.who_may_resign(seat)
    if request.method == "POST":
        for player in choices:
            if str(player.first_seat) == request.POST.get("seat"):
                seat = seat_or_404(request, game_id, player.first_seat)
        return _resign(request, seat)
    if seat.match.has_ended:
        return redirect(seat)
    context = {
        "game_id": game_id,
        "choices": [(player.first_seat, player.shown_name) for player in choices],
        "has_partners": seat.match.rules.partners,
    }
    return personal_page(request, "table/resign.html", context)


def _resign(request: SiteRequest, seat: Seat) -> HttpResponse:
    try:
        cut_short.resign(seat)
    except MovedOn:
        if not seat.player.has_resigned:
            messages.error(request, _("This match has ended, so nothing was changed."))
    return redirect(StoredRound.objects.latest_of(seat.match.id) or seat)
