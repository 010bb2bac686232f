"""The first hand. Its opening is the same for everyone, so the first card makes the round."""

from contextlib import suppress
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from game.rules.view import View
from game.serving import limits
from game.serving.pages import STALE, go_to, personal_page
from game.serving.requests import SiteRequest, wants_fragment
from game.table import dealing
from game.table.models import StoredMatch
from game.table.picking import Pick
from game.table.scene import Scene
from game.table.seats import MovedOn, Seat
from game.wording.reading.text import read_number
from tutorial.guided import first_hand
from tutorial.guided.script import script
from tutorial.guided.views import common

WAY = StoredMatch.Way.FIRST_HAND


@require_http_methods(["GET", "HEAD", "POST"])
def opening(request: SiteRequest) -> HttpResponse:
    dealt = script().dealt
    if request.method == "POST":
        return _move(request, Seat(dealing.start_guided(request.ensure_learner(), WAY, dealt)))
    if part := common.open_round(request, WAY):
        return redirect(part.round)
    return _step_page(request, dealt.view(0), request.path)


@require_http_methods(["GET", "HEAD", "POST"])
def round_page(request: SiteRequest, game_id: UUID) -> HttpResponse:
    seat = common.guided_seat(request, game_id, WAY)
    if request.method == "POST":
        return _move(request, seat)
    if seat.state.is_over:
        context = {"step": script().steps[-1], "scene": Scene(seat.view())}
        return personal_page(request, "guided/first_count.html", context)
    return _step_page(request, seat.view(), request.path)


def _move(request: SiteRequest, seat: Seat) -> HttpResponse:
    here = seat.get_absolute_url()
    if common.shown_turn(request) == seat.turn and not seat.state.is_over:
        limits.MOVES.count_or_refuse(seat.learner)
        step = script().steps_for(seat.view())[-1]
        pick = first_hand.judge(request.POST, seat.view(), step)
        if pick.move is None:
            return _step_page(request, seat.view(), here, pick, status=common.status_of(pick))
        with suppress(MovedOn):
            first_hand.play(seat, pick.move, step)
        seat = common.guided_seat(request, seat.round.id, WAY)
    if not seat.state.is_over and not common.is_repeat(request, seat):
        return _step_page(request, seat.view(), here, common.moved_on(), status=STALE)
    if seat.state.is_over or not wants_fragment(request):
        return go_to(request, here)
    return _step_page(request, seat.view(), here, acts_out=True)


def _step_page(
    request: SiteRequest, view: View, here: str, pick: Pick | None = None, **context: Any
) -> HttpResponse:
    """`?read=1` has read one of this turn's steps. Whoever picked cards has read them all."""
    steps = script().steps_for(view)
    last = len(steps) - 1
    read = last if pick else min(read_number(request.GET.get("read", "")) or 0, last)
    step = steps[read]
    pick = pick or Pick()
    pick = replace(pick, marked=pick.marked or step.mark)
    context |= {"step": step, "here": here, "read": read}
    return common.table_page(request, "guided/first_hand.html", Scene(view), pick, **context)
