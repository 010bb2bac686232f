"""Someone who is back at a seat that a bot held. No stored move says who chose it."""

from django.http import HttpRequest, HttpResponse

from game.serving.pages import keep_cookie
from game.table.models import StoredMatch, StoredRound
from game.table.seats import Seat

#: Names the position that the browser came back to.
COOKIE = "returned"


def remember_return(request: HttpRequest, response: HttpResponse, match: StoredMatch) -> None:
    if latest := StoredRound.objects.latest_of(match.id):
        keep_cookie(request, response, COOKIE, _position(latest, latest.moves.count()))


def stand_ins_turn(request: HttpRequest, seat: Seat) -> int | None:
    """The seat's latest turn, if a bot played it for them."""
    if (turn := seat.last_own_turn) is None:
        return None
    if seat.player.has_stand_in:
        # The bot may have sat down only in a later round.
        return None if seat.is_finished and seat.following else turn
    since = (_position(seat.round, later) for later in range(turn + 1, seat.turn + 1))
    return turn if request.COOKIES.get(COOKIE, "") in since else None


def _position(stored: StoredRound, turn: int) -> str:
    return f"{stored.id}.{stored.undos}.{turn}"
