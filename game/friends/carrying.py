"""Carrying a seat to another browser, which has its own cookies and so is another learner."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils.translation import gettext as _

from game.serving.errors import NotFound
from game.serving.locks import writing_for
from game.table.models import Player, StoredMatch


def private_path(player: Player) -> str:
    return reverse("friends:carry", args=[player.match_id, player.secret])


def player_with(match_id: UUID, secret: str) -> Player:
    if player := Player.objects.filter(match=match_id, secret=secret).first():
        return player
    raise NotFound(_("This private link is cut short, or its seat is no longer there."))


def carry(player: Player, learner: int) -> None:
    """A rematch keeps a seat's secret, so the whole series moves, and can move back."""
    former = player.learner_id
    if former is None or former == learner:
        return
    with writing_for(former, learner):
        seats = Player.objects.filter(learner=former, secret=player.secret)
        matches = StoredMatch.objects.filter(pk__in=seats.values("match"))
        matches.raise_version()
        if matches.played_by(learner).exists():
            raise PermissionDenied(_("This browser already has another seat at that table."))
        seats.update(learner=learner)
