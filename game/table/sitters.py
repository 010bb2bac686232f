"""Who is seen in a seat, and what is shown of their side's pile."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from game.rules.board import Board
from game.rules.cards import CLUBS
from game.rules.ruleset import Rules
from game.rules.scoring import score_so_far
from game.rules.surs import SUR, is_past_limit
from game.table import presence
from game.table.characters import COMPANIONS, FACES, NAMES, OF_LEVEL, TUTOR, marked_as_a_bot
from game.table.models import Player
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


def usual_sitter(steps_away: int, level: str | None = None) -> Sitter:
    """The reader, and then the bots in order of play. With no level, the first is the tutor."""
    if not steps_away:
        return Sitter(_("You"), is_you=True)
    return _character((OF_LEVEL[level] if level else TUTOR, *COMPANIONS)[steps_away - 1])


def as_the_reader(player: Player, *, with_name: bool = True) -> Sitter:
    return replace(usual_sitter(0), face=_face(player, with_name))


def strangers_around(own_seat: int, rules: Rules) -> dict[int, Sitter]:
    """By seat, where nothing tells who plays."""
    return {
        (own_seat + steps) % rules.players: Sitter(_stranger(rules, steps), f"person-{steps}")
        for steps in range(1, rules.players)
    }


def among_people(player: Player, *, with_name: bool) -> Sitter:
    if player.is_bot:
        return replace(_character(FACES[player.number]), is_bot=True)
    name = player.shown_name if with_name else player_name(player.number)
    return Sitter(name, _face(player, with_name))


def with_presence(sitter: Sitter, player: Player) -> Sitter:
    if player.is_bot:
        return sitter
    return replace(sitter, is_away=not presence.is_there(player), has_stand_in=player.has_stand_in)


def listed_name(player: Player, reader: Player) -> str:
    """In a list of everyone, where a reader who gave no name has to find their own."""
    if player == reader and not player.name:
        return _("{name} (you)").format(name=player.shown_name)
    return player.shown_name


def _face(player: Player, with_name: bool) -> str:
    """A chosen face says something of a person, so it is hidden where their name is."""
    return player.face if player.face and with_name else f"person-{player.number}"


def _character(face: str) -> Sitter:
    return Sitter(str(NAMES[face]), face)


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
