"""Who is seen in a seat, and what is shown of their side's pile."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from game.rules.board import Board
from game.rules.cards import CLUBS
from game.rules.ruleset import Rules
from game.rules.scoring import score_so_far
from game.rules.surs import SUR, is_past_limit
from game.table import presence
from game.table.characters import FACES, character_name, marked_as_a_bot
from game.table.models import Player
from game.table.point_of_view import PointOfView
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


def sitters_among_people(seat: PointOfView, *, with_names: bool) -> dict[int, Sitter]:
    """By seat. Where people play on screens of their own, it tells who is away."""
    is_live = seat.mode.is_live and not seat.is_finished
    return dict(enumerate(_sitter(each, with_names, is_live) for each in seat.players))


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


@dataclass(frozen=True)
class PileCount:
    points: int
    clubs: int
    #: A jack sur lies in the pile as two.
    surs: int
    is_past_sur_limit: bool

    @staticmethod
    def of(board: Board, side: int) -> "PileCount":
        pile, sur_points = board.piles[side], board.sur_points[side]
        return PileCount(
            score_so_far(pile, sur_points).total,
            len(pile & CLUBS),
            sur_points // SUR,
            is_past_limit(board.scores_before[side], board.rules),
        )


@dataclass(frozen=True)
class Nameplate:
    sitter: Sitter
    hand_size: int
    is_dealer: bool
    is_to_move: bool
    #: Partners have one pile. The second of them shows only whose partner they are.
    partner_note: str = ""
    pile_size: int = 0
    count: PileCount | None = None
