"""Where friends are playing now, for someone who is still at an earlier round."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from game.table.models import StoredMatch, StoredRound
from game.table.seats import Seat
from game.wording.sentences import say


@dataclass(frozen=True)
class Onward:
    news: str
    #: Of the way there.
    label: str
    url: str

    @staticmethod
    def beyond(seat: Seat) -> "Onward | None":
        """For a seat whose round has been followed by another."""
        return _to_a_rematch(seat) if seat.match.has_ended else _to_a_later_round(seat)


def _to_a_rematch(seat: Seat) -> Onward | None:
    """This page hears nothing of another match, so it does not say whose turn it is there."""
    if not StoredMatch.objects.filter(rematch_of=seat.match).exists():
        return None
    series = StoredRound.objects.filter(
        match__players__learner=seat.learner, match__players__link_seed=seat.player.link_seed
    )
    latest = series.filter(match__rematch=None).order_by("number").last()
    if latest is None:
        return None
    news = _("Play has gone on to a rematch")
    return Onward(news, _("Go to the rematch"), latest.get_absolute_url())


def _to_a_later_round(seat: Seat) -> Onward | None:
    if (latest := StoredRound.objects.latest_of(seat.match.id)) is None:
        return None
    turn, own = latest.moves.count(), latest.seat_of(seat.player)
    is_next = latest.number == seat.round.number + 1
    if latest.totals is None and turn % len(seat.players) == own:
        news = _("Your turn in the next round") if is_next else _("Your turn in round {number}")
    elif is_next and turn < own:
        news = _("The next round is dealt")
    else:
        news = _("Play has gone on to round {number}")
    label = _("Next round") if is_next else _("Back to the table")
    return Onward(say(news, number=latest.number), label, latest.get_absolute_url())
