"""What people say to each other during a match by link."""

from contextlib import suppress
from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.friends import consent, talk
from game.friends.forms import TalkForm, VoteForm
from game.friends.models import Matter
from game.serving import limits
from game.serving.lanes import Lane, in_lane
from game.serving.pages import STALE, TOO_MANY
from game.serving.requests import SiteRequest
from game.table import presence
from game.table.picking import Pick
from game.table.seats import MovedOn, NoSuchRound, Seat
from game.table.shown_position import ShownPosition
from game.table.views.access import seat_or_404
from game.table.views.page import table_page


@in_lane(Lane.PLAYING)
@require_http_methods(["GET", "HEAD", "POST"])
def vote(request: SiteRequest, game_id: UUID) -> HttpResponse:
    seat, form = _seat_by_link(request, game_id), VoteForm(request.POST)
    if request.method != "POST":
        # Without JavaScript, a refusal leaves the browser at this address.
        return redirect(seat)
    if not form.is_valid():
        raise BadRequest
    limits.VOTES.count_or_refuse(seat.learner)
    matter, why_not = form.cleaned_data["matter"], ""
    try:
        _vote_between_moves(request, seat, form)
    except consent.Overtaken as overtaken:
        why_not = overtaken.args[0]
    if matter == Matter.REMATCH and (rematch := seat.following):
        return redirect(rematch)
    if not why_not:
        return redirect(seat)
    return table_page(request, _seat_by_link(request, game_id), Pick(message=why_not), STALE)


def _vote_between_moves(request: SiteRequest, seat: Seat, form: VoteForm) -> None:
    """A request to take back outlives the others' replies, even one that lands as it is stored."""
    for _reply in range(seat.match.rules.players):
        with suppress(MovedOn):
            consent.vote(seat, ShownPosition.named_in(request.POST), **form.cleaned_data)
            return
        seat = _seat_by_link(request, seat.round.id)
    raise consent.Overtaken


@require_http_methods(["GET", "HEAD", "POST"])
def say(request: SiteRequest, game_id: UUID) -> HttpResponse:
    seat, form = _seat_by_link(request, game_id), TalkForm(request.POST)
    if request.method != "POST":
        return redirect(seat)
    if not form.is_valid():
        raise BadRequest
    if form.cleaned_data["phrase"]:
        if not limits.PHRASES.allows(seat.learner):
            why_not = _(
                "That was not sent, because you have said a lot. Keep playing, and you can talk "
                "again within 15 minutes."
            )
            return table_page(request, seat, Pick(message=why_not), TOO_MANY)
        talk.speak(seat, form.cleaned_data["phrase"])
    elif form.cleaned_data["mute"] is not None:
        talk.mute_others(seat, form.cleaned_data["mute"])
    elif form.cleaned_data["back"]:
        # With JavaScript, opening the page says as much.
        presence.note(seat.learner, seat.match, seat.players)
    return redirect(seat)


def _seat_by_link(request: SiteRequest, game_id: UUID) -> Seat:
    seat = seat_or_404(request, game_id)
    if not seat.mode.is_live:
        raise NoSuchRound
    return seat
