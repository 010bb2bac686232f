"""The reasons themselves: facts about a move, with no wording.

"Unseen" is always from the mover's seat. In a two-player last deal it means the other hand.
A card "of value" is one that scores, or a club while the race is open.
"""

from dataclasses import dataclass

from game.rules.cards import Card, Cards
from game.rules.moves import Move


@dataclass(frozen=True, slots=True)
class MakesSur:
    points: int


@dataclass(frozen=True, slots=True)
class MissesSur:
    """The better move earns these sur points, and this one none."""

    points: int


@dataclass(frozen=True, slots=True)
class TakesPoints:
    """These point cards, which may include the card played, go to the mover's pile."""

    cards: Cards
    points: int


@dataclass(frozen=True, slots=True)
class MissesPoints:
    """The better move wins more card points, with these cards that this one does not win."""

    cards: Cards
    points: int


@dataclass(frozen=True, slots=True)
class TakesClubs:
    """These clubs go to the mover's pile while the race is still open."""

    cards: Cards


@dataclass(frozen=True, slots=True)
class MissesClubs:
    """The race is open, and the better move wins more clubs, with these that this one does not."""

    cards: Cards


@dataclass(frozen=True, slots=True)
class WinsClubsRace:
    """The move makes the clubs bonus certain, with this many clubs in the pile."""

    clubs: int


@dataclass(frozen=True, slots=True)
class MissesClubsRace:
    """The better move makes the clubs bonus certain with this many clubs, and this one does not."""

    clubs: int


@dataclass(frozen=True, slots=True)
class LeavesSur:
    """The next player makes a sur on `table` with any of the `unseen` cards, all of one rank."""

    table: Cards
    rank: int
    unseen: Cards
    points: int


@dataclass(frozen=True, slots=True)
class LeavesLeastSurRisk:
    """Every move leaves some chance of a sur, and none leaves fewer unseen cards that make one."""

    table: Cards
    rank: int
    unseen: Cards


@dataclass(frozen=True, slots=True)
class LeavesNoSur:
    """No unseen card makes a sur on `table`, while another move would allow one.

    `rank` is the rank that would, were any of it unseen; None if no card at all could.
    """

    table: Cards
    rank: int | None


@dataclass(frozen=True, slots=True)
class ExposesPrize:
    """The ten of diamonds or the two of clubs is left where these unseen cards can take it."""

    card: Card
    unseen: Cards


@dataclass(frozen=True, slots=True)
class LaysDownValue:
    """An ace, or a club while the race is open, is laid down; the better move lays neither."""

    card: Card


@dataclass(frozen=True, slots=True)
class KeepsValue:
    """A card worth nothing is laid down, where these cards of value could have been."""

    cards: Cards


@dataclass(frozen=True, slots=True)
class ShieldsValue:
    """So many unseen cards can take something of value; no move leaves fewer, and some more."""

    takers: int


@dataclass(frozen=True, slots=True)
class ExposesValue:
    """So many unseen cards can take one of these cards of value; the better move leaves fewer."""

    cards: Cards
    takers: int


@dataclass(frozen=True, slots=True)
class LeavesFewCaptures:
    """So many unseen cards can capture at all; no move leaves fewer, and some more."""

    takers: int


@dataclass(frozen=True, slots=True)
class LeavesMoreCaptures:
    """So many unseen cards can capture at all, and the better move leaves `fewer`."""

    takers: int
    fewer: int


@dataclass(frozen=True, slots=True)
class SetsUpCapture:
    """If the table stays as this move leaves it, `card` from the hand takes the card laid down."""

    card: Card
    laid: Card


@dataclass(frozen=True, slots=True)
class MissesSetUp:
    """As `SetsUpCapture`, of the better move; this move sets up nothing."""

    card: Card
    laid: Card


@dataclass(frozen=True, slots=True)
class SpendsJack:
    """A jack is played, and takes these cards or none, where the better move keeps it."""

    card: Card
    taken: Cards


@dataclass(frozen=True, slots=True)
class KeepsJack:
    """This jack could capture now, and stays in the hand."""

    card: Card


@dataclass(frozen=True, slots=True)
class WinsLastCapture:
    """With best play the mover captures last and sweeps these cards; not so after every move."""

    swept: Cards


@dataclass(frozen=True, slots=True)
class LosesLastCapture:
    """With best play the opponent captures last and sweeps these; not so after the better move."""

    swept: Cards


@dataclass(frozen=True, slots=True)
class ExactMargin:
    """With best play, which `line` shows from the next move on, the mover ends this far ahead."""

    margin: int
    line: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class WorseMargin:
    """As `ExactMargin`, beside the higher margin of the better move."""

    margin: int
    better_margin: int
    line: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class OnlyMove:
    """There is no other legal move."""


@dataclass(frozen=True, slots=True)
class SearchPrefers:
    """No simple fact explains it: the good or better move just comes out ahead in the search."""


Reason = (
    MakesSur
    | MissesSur
    | TakesPoints
    | MissesPoints
    | TakesClubs
    | MissesClubs
    | WinsClubsRace
    | MissesClubsRace
    | LeavesSur
    | LeavesLeastSurRisk
    | LeavesNoSur
    | ExposesPrize
    | LaysDownValue
    | KeepsValue
    | ShieldsValue
    | ExposesValue
    | LeavesFewCaptures
    | LeavesMoreCaptures
    | SetsUpCapture
    | MissesSetUp
    | SpendsJack
    | KeepsJack
    | WinsLastCapture
    | LosesLastCapture
    | ExactMargin
    | WorseMargin
    | OnlyMove
    | SearchPrefers
)
