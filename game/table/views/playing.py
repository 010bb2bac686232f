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
from game.table import advice, helps
from game.table.picking import Pick, read_pick
from game.table.seats import MovedOn, Seat
from game.table.shown_position import ShownPosition
from game.table.views.access import seat_or_404
from game.table.views.page import table_page


@in_lane(Lane.PLAYING)
@require_http_methods(["GET", "HEAD", "POST"])
def game(request: SiteRequest, game_id: UUID) -> HttpResponse:
    seat = seat_or_404(request, game_id)
    if seat.match.is_guided:
        return go_to(request, seat.get_absolute_url())
    if request.method != "POST":
        if "onward" in request.GET and (following := seat.following):
            return go_to(request, following.get_absolute_url())
        return table_page(request, seat, acts_out=wants_fragment(request))
    action = next((_BUTTONS[name] for name in _BUTTONS if name in request.POST), _move)
    shown = ShownPosition.named_in(request.POST)
    if shown.is_current(seat):
        if _may_start_a_search(seat):
            limits.MOVES.count_or_refuse(seat.learner)
        with suppress(MovedOn):
            return action(request, seat)
        seat = seat_or_404(request, game_id)
    return _repeated_or_late(request, seat, shown)


def _may_start_a_search(seat: Seat) -> bool:
    """Otherwise the round's length limits its moves, and counting them would be a second write."""
    return seat.match.allows_help or any(player.level for player in seat.players)


def _move(request: SiteRequest, seat: Seat) -> HttpResponse:
    pick = read_pick(request.POST, seat.view())
    if pick.move is None:
        return table_page(request, seat, pick, 200 if pick.is_proposal else REFUSED)
    is_unwarned = seat.player.tutor and request.POST.get("warned") != str(pick.move)
    if is_unwarned and (warning := advice.warning(seat.view(), pick.move)):
        return table_page(request, seat, warning, warned=str(pick.move))
    seat.play(pick.move)
    return _after_change(request, seat, acts_out=True)


def _undo(request: SiteRequest, seat: Seat) -> HttpResponse:
    seat.undo()
    return _after_change(request, seat)


def _hint(request: SiteRequest, seat: Seat) -> HttpResponse:
    hint = advice.hint(seat.view(), names_the_move=request.POST["hint"] == "move")
    helps.take_hint(seat)
    return table_page(request, seat, hint, has_idea=True)


def _uncover(request: SiteRequest, seat: Seat) -> HttpResponse:
    return table_page(request, seat)


_BUTTONS = {"hint": _hint, "undo": _undo, "uncover": _uncover}


def _repeated_or_late(request: SiteRequest, seat: Seat, shown: ShownPosition) -> HttpResponse:
    message = _("The game had moved on. This is the table now.")
    if "undo" in request.POST and shown.was_undone(seat):
        return _after_change(request, seat)
    if not _BUTTONS.keys() & request.POST.keys():
        if shown.was_played(seat, request.POST):
            return _after_change(request, seat, acts_out=shown.turn == seat.last_own_turn)
        message = _("The game had moved on, so that was not played. This is the table now.")
    if seat.round.is_paused and not seat.is_finished:
        message = _("Nothing is played until this request is answered.")
    return table_page(request, seat, Pick(message=message), STALE)


def _after_change(request: SiteRequest, seat: Seat, **context: Any) -> HttpResponse:
    return table_page(request, seat, **context) if wants_fragment(request) else redirect(seat)
