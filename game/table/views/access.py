from collections.abc import Iterable
from operator import attrgetter
from uuid import UUID

from django.utils.translation import gettext as _

from game.serving.errors import Elsewhere, NotYours
from game.serving.requests import SiteRequest
from game.table.models import Participation, Player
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
    refuse_if_moved([part.player for part in parts], learner)
    raise NotYours(
        _("This game is someone else's, or was started in another browser. Start your own.")
    )


def refuse_if_moved(players: Iterable[Player], learner: int | None) -> None:
    """Tells someone who has no seat among `players` if a private link took theirs."""
    for player in players:
        if not learner or player.former_learner_id != learner or not player.learner:
            continue
        if player.learner.is_guest:
            raise Elsewhere(
                _("Your seat has moved to another browser"),
                _(
                    "Its private link was opened there, so go on playing there. "
                    "While the game lasts, opening that link here brings the seat back."
                ),
            )
        raise Elsewhere(
            _("Your seat has moved into an account"),
            _("Its private link was opened there. Sign in to that account to go on here."),
            needs_an_account=True,
        )
