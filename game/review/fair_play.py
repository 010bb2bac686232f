"""The analysis board is no way round a table's agreement to play without hints."""

from django.utils.translation import gettext as _

from game.rules.view import View
from game.serving.errors import TryLater
from game.serving.pages import STALE
from game.table.models import Participation
from game.table.seats import Seat

#: Of a learner's rounds with friends, how many are looked at, from the one that moved last.
MOST_ROUNDS = 5


def refuse_if_in_play(learner: int | None, view: View) -> None:
    """By ranks, since the board chooses any suit that is left out."""
    parts = Participation.objects.of(learner).by_link().going_on().unfinished()
    unaided = parts.filter(round__match__allows_help=False).select_related("round__match", "player")
    latest = unaided.order_by("-round__match__last_moved")[:MOST_ROUNDS]
    if any(_ranks(Seat(part).view()) == _ranks(view) for part in latest):
        refusal = _(
            "You hold these cards in a game with friends that has no hints. "
            "Play your move first; the review will show the best one."
        )
        raise TryLater(refusal, STALE)


def _ranks(view: View) -> list[list[int]]:
    return [sorted(card.rank for card in cards) for cards in (view.hand, view.board.table)]
