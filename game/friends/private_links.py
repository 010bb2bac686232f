"""Carrying a guest's seat to another browser, which has its own cookies and so is another learner.

A rematch keeps a seat's seed, so one link moves the whole series, and works while that goes on.
"""

from hashlib import sha256
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from game.friends.models import Invitation
from game.serving.errors import NotFound
from game.serving.locks import writing_for
from game.table.models import Player, StoredMatch


def private_path(player: Player) -> str:
    return reverse("friends:carry", args=[player.match_id, _secret_from(player.link_seed or "")])


def player_with(match_id: UUID, secret: str) -> Player:
    """The link's seat in the match that its series has come to."""
    players = Player.objects.filter(match=match_id).exclude(link_seed=None)
    linked = next((each for each in players if _opens(secret, each.link_seed or "")), None)
    if linked is None:
        raise NotFound(_("This private link is cut short, or its seat is no longer there."))
    series = Player.objects.filter(learner=linked.learner_id, link_seed=linked.link_seed)
    going_on = series.filter(match__ending=StoredMatch.Ending.NOT_YET)
    going_on = going_on.exclude(match__invitation__in=Invitation.objects.dead())
    if player := going_on.select_related("learner").first():
        return player
    raise NotFound(_("This game is over, so you cannot go on with it here."))


def is_a_guests(player: Player) -> bool:
    return player.learner is not None and player.learner.is_guest


def carry(player: Player, learner: int) -> None:
    """Does nothing if the seat has meanwhile moved, or become an account's."""
    former = player.learner_id
    if former is None or former == learner:
        return
    with writing_for(former, learner):
        player.refresh_from_db()
        if player.learner_id != former or not is_a_guests(player):
            return
        seats = Player.objects.filter(learner=former, link_seed=player.link_seed)
        matches = StoredMatch.objects.filter(pk__in=seats.values("match"))
        matches.raise_versions()
        if matches.played_by(learner).exists():
            raise PermissionDenied(_("This browser already has another seat at that table."))
        seats.update(learner=learner, former_learner=former)


def _secret_from(seed: str) -> str:
    return salted_hmac("private link", seed, algorithm="sha256").hexdigest()[:32]


def _opens(secret: str, seed: str) -> bool:
    """A link of format 2 is not worked out from the seed: the seed is its hash."""
    is_of_format_2 = constant_time_compare(sha256(secret.encode()).hexdigest(), seed)
    return is_of_format_2 or constant_time_compare(secret, _secret_from(seed))
