"""Links that open a finished round's review to anyone, until its player withdraws them."""

from django.core import signing
from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext as _

from game.serving.errors import NotFound
from game.serving.locks import writing_for
from game.table.models import Participation
from game.table.seats import NoSuchRound, Seat

SHARE_SALT = "shared game"


def share_url(part: Participation) -> str:
    """Only a player of a finished round is shown this, and nobody can make it from the id."""
    named = f"{part.round_id.hex}-{part.player.first_seat}-{part.withdrawals}"
    return reverse("review:shared", args=[signing.Signer(salt=SHARE_SALT).sign(named)])


def shared_seat(token: str) -> Seat:
    """Earlier links lack the count of withdrawals, and some the seat: the round's first person."""
    try:
        named = signing.Signer(salt=SHARE_SALT).unsign(token)
    except signing.BadSignature as error:
        raise NotFound(_("This game's link is cut short or was made by another site.")) from error
    round_id, first_seat, withdrawals, *_none = [*named.split("-"), "", ""]
    parts = Participation.objects.in_round(round_id).finished()
    part = (parts.filter(player__first_seat=int(first_seat)) if first_seat else parts).first()
    if part is None:
        raise NoSuchRound
    if part.withdrawals != int(withdrawals or 0):
        raise NotFound(_("Whoever shared this game has withdrawn its link."))
    return Seat(part)


def withdraw_links(seat: Seat) -> None:
    """On one phone, those of every seat."""
    with writing_for(seat.learner):
        own = Participation.objects.of(seat.learner).filter(round=seat.round)
        own.update(withdrawals=F("withdrawals") + 1)
