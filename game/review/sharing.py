"""Links that open a finished round's review to anyone."""

from uuid import UUID

from django.core import signing
from django.urls import reverse
from django.utils.translation import gettext as _

from game.serving.errors import NotFound
from game.table.models import Participation
from game.table.seats import NoSuchRound, Seat

SHARE_SALT = "shared game"


def share_url(round_id: UUID, first_seat: int | None = None) -> str:
    """Only a player of a finished round is shown this, and nobody can make it from the id."""
    named = round_id.hex if first_seat is None else f"{round_id.hex}-{first_seat}"
    return reverse("review:shared", args=[signing.Signer(salt=SHARE_SALT).sign(named)])


def shared_seat(token: str) -> Seat:
    """A link that names no seat means that of the round's first person."""
    try:
        round_id, _dash, first_seat = signing.Signer(salt=SHARE_SALT).unsign(token).partition("-")
    except signing.BadSignature as error:
        raise NotFound(_("This game's link is cut short or was made by another site.")) from error
    parts = Participation.objects.in_round(round_id).finished()
    if part := (parts.filter(player__first_seat=int(first_seat)) if first_seat else parts).first():
        return Seat(part)
    raise NoSuchRound
