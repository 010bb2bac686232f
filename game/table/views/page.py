"""A seat's page, whole or as the fragment that a move changes."""

from dataclasses import replace
from typing import Any, cast

from django.dispatch import Signal
from django.http import HttpResponse
from django.utils.translation import gettext as _

from game.rules.cards import NO_CARDS
from game.serving.pages import personal_page
from game.serving.requests import SiteRequest, wants_fragment
from game.table import refreshing
from game.table.cut_short import why_cut_short
from game.table.forms import HelpForm
from game.table.match_sheet import MatchSheet
from game.table.picking import Pick
from game.table.scene import Scene
from game.table.seats import Seat
from game.table.shown_position import ShownPosition
from game.table.stand_ins import stand_in_notes

#: Sent with the `seat` being drawn, its `scene` and `is_whole_page`. Receivers return more context.
seat_shown = Signal()


def table_page(
    request: SiteRequest, seat: Seat, pick: Pick | None = None, status: int = 200, **context: Any
) -> HttpResponse:
    is_covered, player = _is_covered(request, seat), seat.player
    view = replace(seat.view(), hand=NO_CARDS) if is_covered else seat.view()
    scene = Scene.at(seat, view)
    game_url, is_whole_page = seat.get_absolute_url(), not wants_fragment(request)
    if seat.match.is_on_one_phone:
        # The seats have turned since the page that would act the moves out.
        context["acts_out"] = False
    context |= {
        "game_id": seat.round.id,
        "game_url": game_url,
        # A rematch may begin while this is drawn, so whoever was waiting for it goes on asking.
        "live_url": f"{game_url}?onward" if "onward" in request.GET else game_url,
        "match": seat.match,
        "players": seat.players if seat.match.is_by_link else (),
        "summons": _("Your turn") if seat.match.is_by_link and seat.is_to_move else "",
        "is_waiting": not seat.is_to_move and not seat.is_finished,
        "is_finished": seat.is_finished,
        "why_cut_short": why_cut_short(seat),
        "is_covered": is_covered,
        "is_picking": not is_covered and not seat.round.is_paused,
        "undos": seat.round.undos,
        "scene": scene,
        "pick": pick or Pick(),
        "helped": seat.part.helped,
        "shows_unseen": player.memory,
        "can_undo": seat.last_own_turn is not None,
    }
    if seat.match.is_on_one_phone and seat.state.is_over:
        context["reviewers"] = [
            (each.first_seat, each.shown_name) for each in seat.players if each.is_person
        ]
    if seat.state.is_over:
        context["stand_in_notes"] = stand_in_notes(seat)
    if seat.may_have_a_sequel and seat.match.has_ended and not seat.match.is_by_link:
        context["has_next_game"] = seat.following is not None
    if seat.is_finished or is_whole_page:
        context["sheet"] = MatchSheet.up_to(seat, scene.sides_from_own)
        context["help_form"] = HelpForm(initial={"tutor": player.tutor, "memory": player.memory})
    for _receiver, more in seat_shown.send(
        Seat, seat=seat, scene=scene, is_whole_page=is_whole_page
    ):
        context |= cast("dict[str, Any]", more)
    page = personal_page(request, "table/game.html", context, fragment="table", status=status)
    return refreshing.sent_only_if_changed(request, page) if context["is_waiting"] else page


def _is_covered(request: SiteRequest, seat: Seat) -> bool:
    """On one phone, only a POST that names this very turn sees a hand. So Back never does."""
    is_asked_for = ShownPosition.named_in(request.POST).is_current(seat)
    return seat.match.is_on_one_phone and not is_asked_for
