"""Who is seen in a seat."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from game.table import presence
from game.table.models import Player
from game.table.seats import Seat
from game.wording.names import player_name


@dataclass(frozen=True)
class Sitter:
    name: str
    #: A portrait in `cards.svg`.
    face: str = "guest"
    is_away: bool = False
    has_stand_in: bool = False


def usual_sitter(steps_away: int) -> Sitter:
    """The reader, and then the bots in order of play."""
    match steps_away:
        case 0:
            return Sitter(_("You"))
        case 1:
            return Sitter(_("Shirin"), "shirin")
        case 2:
            return Sitter(_("Bahram"), "bahram")
        case _:
            return Sitter(_("Pari"), "pari")


def people_around(seat: Seat, *, with_names: bool = True) -> dict[int, Sitter]:
    """By seat. On a phone that is passed round, nobody is "You"."""
    match = seat.match
    if not match.is_between_people:
        return {}
    is_live = match.is_by_link and not seat.is_finished
    return {
        number: Sitter(
            player.shown_name if with_names else player_name(player.first_seat),
            is_away=is_live and not presence.is_there(player),
            has_stand_in=is_live and player.has_stand_in,
        )
        for number, player in enumerate(seat.players)
        if player.state != Player.State.BOT and (match.is_on_one_phone or number != seat.number)
    }
