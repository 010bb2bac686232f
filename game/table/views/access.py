from uuid import UUID

from django.core import signing
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils.translation import gettext as _

from game.table.models import Game
from game.web import limits
from game.web.errors import Missing
from game.web.requests import SiteRequest

SHARE_SALT = "shared game"


def own_game(request: SiteRequest, game_id: UUID | str) -> Game:
    game = _game(game_id)
    if game.owner_id != request.find_learner():
        raise PermissionDenied(
            _("This game is someone else's, or was started in another browser. Start your own.")
        )
    return game


def share_url(game: Game) -> str:
    """Only the owner of a finished game is shown this, and nobody can make it from the id."""
    return reverse("table:shared", args=[signing.Signer(salt=SHARE_SALT).sign(game.id.hex)])


def shared_game(token: str) -> Game:
    try:
        return _game(signing.Signer(salt=SHARE_SALT).unsign(token))
    except signing.BadSignature as error:
        raise Missing(_("This game's link is cut short or was made by another site.")) from error


def demand_room_for_a_game(owner: int) -> None:
    limits.BOT_MOVES.demand(owner)
    own = Game.objects.filter(owner=owner)
    if own.filter(place=None).count() >= limits.MOST_UNFINISHED_GAMES:
        raise PermissionDenied(
            _("You have too many unfinished games. Finish or discard one first.")
        )
    if own.count() >= limits.MOST_GAMES:
        raise PermissionDenied(_("You have as many games as one learner can keep."))


def _game(game_id: UUID | str) -> Game:
    if game := Game.objects.filter(id=game_id).first():
        return game
    raise Missing(_("There is no such game. You can start a new one."))
