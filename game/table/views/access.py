from operator import attrgetter
from uuid import UUID

from django.utils.translation import gettext as _

from game.serving.errors import NotYours
from game.serving.requests import SiteRequest
from game.table.models import Participation
from game.table.seats import NoSuchRound, Seat


def seat_or_404(request: SiteRequest, game_id: UUID, first_seat: int | None = None) -> Seat:
    """`first_seat` picks one of a learner's several seats, as on one phone."""
    # Sorted here, since Django is slow to compile an order into so wide a query.
    parts = sorted(Participation.objects.in_round(game_id).order_by(), key=attrgetter("pk"))
    if not parts:
        raise NoSuchRound
    learner = request.find_learner()
    own = [part for part in parts if learner and part.player.learner_id == learner]
    if picked := [part for part in own if first_seat in (None, part.player.first_seat)]:
        return Seat(*picked, known_players=[part.player for part in parts])
    raise NotYours(
        _("This game is someone else's, or was started in another browser. Start your own.")
    )
