"""Who is seen in a seat."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from game.rules.ruleset import Rules
from game.table import presence
from game.table.characters import FACES, character_name, marked_as_a_bot
from game.table.models import Player
from game.table.seats import Seat
from game.wording.names import player_name
from game.wording.numbers import digits


@dataclass(frozen=True)
class Sitter:
    name: str
    #: A portrait in `cards.svg`.
    face: str = "person-0"
    is_you: bool = False
    #: Marked only among people, where it could be taken for one.
    is_bot: bool = False
    is_away: bool = False
    has_stand_in: bool = False

    @property
    def name_in_a_sentence(self) -> str:
        return marked_as_a_bot(self.name) if self.is_bot else self.name


def usual_sitter(steps_away: int) -> Sitter:
    """The reader, and then the bots in order of play."""
    return _character(steps_away - 1) if steps_away else Sitter(_("You"), is_you=True)


def strangers_around(own_seat: int, rules: Rules) -> dict[int, Sitter]:
    """By seat, where nothing tells who plays."""
    return {
        (own_seat + steps) % rules.players: Sitter(_stranger(rules, steps), f"person-{steps}")
        for steps in range(1, rules.players)
    }


def sitters_at(seat: Seat, *, with_names: bool = True) -> dict[int, Sitter]:
    """By seat, where it is not the usual one. On a phone that is passed round, nobody is "You"."""
    match = seat.match
    if match.is_from_a_record:
        return strangers_around(seat.number, match.rules)
    if not match.is_between_people:
        return {}
    is_live = match.is_by_link and not seat.is_finished
    sitters = dict(enumerate(_sitter(each, with_names, is_live) for each in seat.players))
    if match.is_by_link:
        sitters[seat.number] = replace(usual_sitter(0), face=sitters[seat.number].face)
    return sitters


def listed_name(player: Player, reader: Player) -> str:
    """In a list of everyone, where a reader who gave no name has to find their own."""
    if player == reader and not player.name:
        return _("{name} (you)").format(name=player.shown_name)
    return player.shown_name


def _sitter(player: Player, with_name: bool, is_live: bool) -> Sitter:
    if player.is_bot:
        return replace(_character(player.number), is_bot=True)
    return Sitter(
        player.shown_name if with_name else player_name(player.number),
        f"person-{player.number}",
        is_away=is_live and not presence.is_there(player),
        has_stand_in=is_live and player.has_stand_in,
    )


def _character(number: int) -> Sitter:
    return Sitter(character_name(number), FACES[number])


def _stranger(rules: Rules, steps_away: int) -> str:
    if rules.partners and rules.side_of(steps_away) == 0:
        return _("Your partner")
    if rules.sides == 2:
        return _("Opponent")
    return _("Opponent {number}").format(number=digits(steps_away))
