"""A seat's page, whole or as the fragment that a move changes."""

from typing import Any

from django.http import HttpResponse

from game.serving.pages import personal_page
from game.serving.requests import SiteRequest, is_sent_by_script, wants_fragment
from game.table import refreshing
from game.table.ending import stand_in_notes, why_cut_short
from game.table.forms import HelpForm
from game.table.match_sheet import MatchSheet
from game.table.picking import Pick
from game.table.pictures import TablePicture
from game.table.scene import Scene
from game.table.seats import Seat


def table_page(
    request: SiteRequest, seat: Seat, pick: Pick | None = None, status: int = 200, **context: Any
) -> HttpResponse:
    scene, player, game_url = Scene.at(seat), seat.player, seat.get_absolute_url()
    picture = TablePicture.of(
        scene,
        pick,
        is_picking=not seat.round.is_paused,
        lines=scene.latest,
        shows_unseen=player.memory,
        is_swapped_in=is_sent_by_script(request),
    )
    context |= {
        "game_id": seat.round.id,
        "game_url": game_url,
        "match": seat.match,
        "mode": seat.mode,
        "is_finished": seat.is_finished,
        "why_cut_short": why_cut_short(seat),
        "undos": seat.round.undos,
        "scene": scene,
        "picture": picture,
        "pick": picture.pick,
        "helped": seat.part.helped,
        "can_undo": seat.last_own_turn is not None,
    }
    if seat.state.is_over:
        context["stand_in_notes"] = stand_in_notes(seat)
    if seat.may_have_a_sequel and seat.match.has_ended and not seat.mode.is_live:
        context["has_next_game"] = seat.following is not None
    if seat.is_finished or not wants_fragment(request):
        context["sheet"] = MatchSheet.up_to(seat, scene.sides_from_own)
        context["help_form"] = HelpForm(initial={"tutor": player.tutor, "memory": player.memory})
    context |= seat.mode.on_the_page(request, seat, picture)
    page = personal_page(request, "table/game.html", context, fragment="table", status=status)
    return refreshing.sent_only_if_changed(request, page) if context.get("is_waiting") else page
