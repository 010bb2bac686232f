"""What people say to each other during a match by link."""

from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from game.friends import consent, talk
from game.friends.forms import TalkForm, VoteForm
from game.serving import limits
from game.serving.requests import SiteRequest
from game.table import presence
from game.table.seats import MovedOn, NoSuchRound, Seat
from game.table.shown_position import ShownPosition
from game.table.views.access import seat_or_404


@require_POST
def vote(request: SiteRequest, game_id: UUID) -> HttpResponse:
    seat, form = _seat_by_link(request, game_id), VoteForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    if ShownPosition.named_in(request.POST).is_on_the_table(seat):
        limits.BOT_MOVES.count_or_refuse(seat.learner)
        with suppress(MovedOn):
            consent.vote(seat, **form.cleaned_data)
            return redirect(seat.following or seat)
    messages.info(request, _("The game had moved on. This is the table now."))
    return redirect(seat)


@require_POST
def say(request: SiteRequest, game_id: UUID) -> HttpResponse:
    seat, form = _seat_by_link(request, game_id), TalkForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    if form.cleaned_data["phrase"]:
        limits.PHRASES.count_or_refuse(seat.learner)
        talk.speak(seat, form.cleaned_data["phrase"])
    elif form.cleaned_data["mute"] is not None:
        talk.mute_others(seat, form.cleaned_data["mute"])
    elif form.cleaned_data["back"]:
        # With JavaScript, opening the page says as much.
        presence.note(seat.learner, seat.match, seat.players)
    return redirect(seat)


def _seat_by_link(request: SiteRequest, game_id: UUID) -> Seat:
    seat = seat_or_404(request, game_id)
    if not seat.match.is_by_link:
        raise NoSuchRound
    return seat
