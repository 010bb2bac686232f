"""Hints, the tutor and card memory. A round in which one is used is marked as helped."""

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from game.table.seats import MovedOn, Seat


def take_hint(seat: Seat) -> None:
    _refuse_unless_allowed(seat)
    with seat.changing_this_position():
        seat.part.mark_helped()


def set_help(seat: Seat, *, tutor: bool, memory: bool) -> None:
    _refuse_unless_allowed(seat)
    with seat.changing():
        if seat.match.is_cut_short or seat.round.replay().is_over:
            raise MovedOn
        seat.player.tutor, seat.player.memory = tutor, memory
        seat.player.save(update_fields=["tutor", "memory"])
        if seat.player.has_help_on:
            seat.part.mark_helped()


def _refuse_unless_allowed(seat: Seat) -> None:
    if not seat.match.allows_help:
        raise PermissionDenied(_("This table is played without hints."))
