from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _

from game.serving.pages import REFUSED, personal_page
from game.serving.requests import SiteRequest
from game.table.models import Participation, StoredMatch
from game.table.picking import Pick
from game.table.scene import Scene
from game.table.seats import NoSuchRound, Seat
from game.table.views.access import seat_or_404
from game.wording.reading.text import read_number


def open_round(request: SiteRequest, way: StoredMatch.Way) -> Participation | None:
    return Participation.objects.of(request.find_learner()).played_as(way).unfinished().first()


def guided_seat(request: SiteRequest, game_id: UUID, way: StoredMatch.Way) -> Seat:
    seat = seat_or_404(request, game_id)
    if seat.match.way != way:
        raise NoSuchRound
    return seat


def shown_turn(request: SiteRequest) -> int | None:
    return read_number(request.POST.get("turn", ""))


def is_repeat(request: SiteRequest, seat: Seat) -> bool:
    """Whether a form from an earlier turn names the card that was played then."""
    turn = shown_turn(request)
    if turn is None or turn not in seat.own_turns:
        return False
    return request.POST.get("card") == str(seat.state.board.history[turn].move.card)


def moved_on() -> Pick:
    return Pick(message=_("The game had moved on, so that was not played. This is the table now."))


def table_page(
    request: SiteRequest, template: str, scene: Scene, pick: Pick, status: int = 200, **context: Any
) -> HttpResponse:
    context |= {"scene": scene, "pick": pick}
    return personal_page(request, template, context, fragment="table", status=status)


def status_of(unplayed: Pick) -> int:
    return 200 if unplayed.is_proposal else REFUSED
