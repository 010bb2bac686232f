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
from game.table.remarks import moment_at_the_end, moment_in_play, remark
from game.table.scene import Scene
from game.table.seats import Seat


def table_page(
    request: SiteRequest, seat: Seat, pick: Pick | None = None, status: int = 200, **context: Any
) -> HttpResponse:
    scene, player, game_url = Scene.at(seat), seat.player, seat.get_absolute_url()
    level = seat.mode.remarking_level(seat)
    picture = TablePicture.of(
        scene,
        pick,
        is_picking=not seat.round.is_paused,
        lines=scene.latest,
        remark=remark(level, moment_in_play(scene.board, seat.number)) if level else None,
        shows_unseen=player.memory,
        is_swapped_in=is_sent_by_script(request),
    )
    context |= {
        "game_id": seat.round.id,
        "game_url": game_url,
        "match": seat.match,
        "mode": seat.mode,
        "is_finished": seat.is_finished,
        "is_decided": seat.match.has_ended,
        "has_remarks": level is not None,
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
    if seat.state.is_over and seat.mode.is_played_here:
        winner = _winning_side(scene, context["sheet"])
        context["celebrated"] = _faces_to_celebrate(scene, context["sheet"], winner)
        context["parting_remark"] = remark(level, moment_at_the_end(winner)) if level else None
    context |= seat.mode.on_the_page(request, seat, picture)
    page = personal_page(request, "table/game.html", context, fragment="table", status=status)
    return refreshing.sent_only_if_changed(request, page) if context.get("is_waiting") else page


def _winning_side(scene: Scene, sheet: MatchSheet | None) -> int | None:
    """Counted on from the reader's. None unless this round decided the match."""
    if sheet:
        return sheet.winning_column
    ending = scene.ending
    return (ending.result.ranking[0] - ending.own_side) % len(ending.names)


def _faces_to_celebrate(scene: Scene, sheet: MatchSheet | None, winner: int | None) -> list[str]:
    """The winners', if they are at this screen and won without a stand-in."""
    is_here = winner == 0 or scene.is_impersonal
    if winner is None or not is_here or (sheet or scene).had_stand_in:
        return []
    ending = scene.ending
    return ending.faces[(ending.own_side + winner) % len(ending.names)]
