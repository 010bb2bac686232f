"""A round in progress. An action that is repeated after a lost reply answers as it did before."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.serving import limits
from game.serving.lanes import Lane, in_lane
from game.serving.pages import REFUSED, STALE, go_to
from game.serving.requests import SiteRequest, wants_fragment
from game.table import advice
from game.table.modes import Mode
from game.table.picking import Pick
from game.table.seats import MovedOn, NoSuchRound, Seat
from game.table.shown_position import ShownPosition
from game.table.views.access import seat_or_404


@in_lane(Lane.PLAYING)
@require_http_methods(["GET", "HEAD", "POST"])
def game(request: SiteRequest, game_id: UUID) -> HttpResponse:
    """A round's own address, whichever way it is played."""
    seat = seat_or_404(request, game_id)
    asked_for = request.resolver_match.view_name if request.resolver_match else None
    if asked_for != seat.mode.url_name:
        if asked_for != Mode.url_name:
            raise NoSuchRound
        return go_to(request, seat.get_absolute_url())
    if request.method == "POST":
        return take_turn(request, seat)
    if "onward" in request.GET and (following := seat.following):
        return go_to(request, following.get_absolute_url())
    return seat.mode.page(request, seat, acts_out=wants_fragment(request))


def take_turn(request: SiteRequest, seat: Seat) -> HttpResponse:
    """A move form is for the position on the table, or was sent before, or comes too late."""
    pressed = seat.mode.buttons & request.POST.keys()
    action = next((action for name, action in _BUTTONS.items() if name in pressed), _move)
    shown = ShownPosition.named_in(request.POST)
    if shown.is_current(seat):
        if _may_start_a_search(seat):
            limits.MOVES.count_or_refuse(seat.learner)
        with suppress(MovedOn):
            return action(request, seat)
        seat = seat_or_404(request, seat.round.id)
    if action is _undo and shown.was_undone(seat):
        return _after_change(request, seat)
    if action is _move and shown.was_played(seat, request.POST):
        return _after_change(request, seat, acts_out=shown.turn == seat.last_own_turn)
    too_late = Pick(message=_why_too_late(seat, was_a_move=action is _move))
    return seat.mode.page(request, seat, too_late, status=STALE)


def _may_start_a_search(seat: Seat) -> bool:
    """Otherwise the round's length limits its moves."""
    return seat.match.allows_help or any(player.level for player in seat.players)


def _move(request: SiteRequest, seat: Seat) -> HttpResponse:
    pick = seat.mode.judge(request.POST, seat)
    if pick.move is None:
        return seat.mode.page(request, seat, pick, status=200 if pick.is_proposal else REFUSED)
    seat.mode.play(pick.move, request.POST, seat)
    return _after_change(request, seat, acts_out=True)


def _undo(request: SiteRequest, seat: Seat) -> HttpResponse:
    seat.undo()
    return _after_change(request, seat)


def _hint(request: SiteRequest, seat: Seat) -> HttpResponse:
    hint = advice.hint(seat.view(), names_the_move=request.POST["hint"] == "move")
    advice.take_hint(seat)
    return seat.mode.page(request, seat, hint, has_idea=True)


def _uncover(request: SiteRequest, seat: Seat) -> HttpResponse:
    return seat.mode.page(request, seat)


_BUTTONS = {"hint": _hint, "undo": _undo, "uncover": _uncover}


def _why_too_late(seat: Seat, *, was_a_move: bool) -> str:
    if seat.round.is_paused and not seat.is_finished:
        return _("Nothing is played until this request is answered.")
    if was_a_move:
        return _("The game had moved on, so that was not played. This is the table now.")
    return _("The game had moved on. This is the table now.")


def _after_change(request: SiteRequest, seat: Seat, **context: Any) -> HttpResponse:
    return seat.mode.page(request, seat, **context) if wants_fragment(request) else redirect(seat)
