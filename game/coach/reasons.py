"""The reasons themselves: facts about a move, with no wording.

"Unseen" is always from the mover's seat, and "they" is the next player, who is always an opponent.
"""

from dataclasses import KW_ONLY, dataclass

from game.bots.parts import Part
from game.rules.cards import NO_CARDS, Card, Cards
from game.rules.moves import Move


@dataclass(frozen=True, slots=True)
class Reason:
    """Something that follows from `move`, and the part of its value that this bears on."""

    _: KW_ONLY
    move: Move
    part: Part | None = None
    #: It speaks for the worse of two moves: the better one gives this up.
    is_price: bool = False


@dataclass(frozen=True, slots=True)
class MakesSur(Reason):
    """Of the `points` earned, `cancelled` go to wipe out another side's."""

    points: int
    cancelled: int


@dataclass(frozen=True, slots=True)
class SetsUpSur(Reason):
    """Whichever unseen card of these `ranks` they play, one of the `cards` in hand makes a sur."""

    ranks: tuple[int, ...]
    cards: Cards


@dataclass(frozen=True, slots=True)
class LeavesSur(Reason):
    """They make a sur on `table` with any of the `unseen` cards, all of one rank."""

    table: Cards
    rank: int
    unseen: Cards
    points: int


@dataclass(frozen=True, slots=True)
class LeavesLessSurRisk(Reason):
    """Only these `unseen` cards make a sur: fewer than after the other move."""

    unseen: Cards


@dataclass(frozen=True, slots=True)
class LeavesNoSur(Reason):
    """No unseen card makes a sur on `table`. `rank` would, were any of it unseen."""

    table: Cards
    rank: int | None


@dataclass(frozen=True, slots=True)
class LeavesNoSafeCard(Reason):
    """Whichever unseen card of these `ranks` they play, each of the `cards` left risks a sur."""

    ranks: tuple[int, ...]
    cards: Cards


@dataclass(frozen=True, slots=True)
class BlocksSurs(Reason):
    """These queens and kings lie on the table, where the other move leaves fewer."""

    cards: Cards


@dataclass(frozen=True, slots=True)
class ThinsTable(Reason):
    """So few cards are left that a sur is near, where the other move leaves more."""

    table: Cards


@dataclass(frozen=True, slots=True)
class PassedOver(Reason):
    """A card of `rank` would take the `prey`, or with no prey make a sur, but they seem to lack it.

    Earlier in this deal it would have taken the cards `missed`, and they played something else.
    """

    rank: int
    prey: Cards
    missed: Cards


@dataclass(frozen=True, slots=True)
class TakesPoints(Reason):
    """These point cards, which may include the card played, go to the mover's pile."""

    cards: Cards
    points: int


@dataclass(frozen=True, slots=True)
class TakesClubs(Reason):
    """These clubs bring the side's count to `clubs`, and the race stays open."""

    cards: Cards
    clubs: int


@dataclass(frozen=True, slots=True)
class WinsClubsRace(Reason):
    """The move makes the clubs bonus certain, with this many clubs in the pile."""

    clubs: int


@dataclass(frozen=True, slots=True)
class TakesLess(Reason):
    """The move captures only so many clubs or points: fewer than the other move."""

    amount: int


@dataclass(frozen=True, slots=True)
class Exposes(Reason):
    """These clubs or point cards can be taken together by any of the `takers`, and by no other."""

    cards: Cards
    takers: Cards


@dataclass(frozen=True, slots=True)
class Shields(Reason):
    """Only these unseen cards can take a club, or a point card: fewer than after the other move."""

    takers: Cards


@dataclass(frozen=True, slots=True)
class LetsThemBank(Reason):
    """These unseen clubs or point cards, of one rank, can capture, but not after the other move."""

    cards: Cards
    #: The richest that one of them makes.
    capture: Move
    is_sur: bool


@dataclass(frozen=True, slots=True)
class RaceStands(Reason):
    """The clubs of the two sides before the move."""

    own: int
    theirs: int


@dataclass(frozen=True, slots=True)
class SetsUpCapture(Reason):
    """`capture` can be made next turn if its cards stay; `is_open` if it gains as much now."""

    capture: Move
    is_open: bool


@dataclass(frozen=True, slots=True)
class Awaits(Reason):
    """The search answers their `reply` with `capture`. After the other move it wins less."""

    reply: Move
    capture: Move


@dataclass(frozen=True, slots=True)
class WastesJack(Reason):
    """A jack is laid down, where the other move keeps it."""


@dataclass(frozen=True, slots=True)
class SpendsJack(Reason):
    """A jack takes only so many clubs or points from the table, where the other move keeps it."""

    amount: int


@dataclass(frozen=True, slots=True)
class KeepsJack(Reason):
    """This jack stays in the hand, while so many clubs or points are unseen."""

    card: Card
    to_come: int


@dataclass(frozen=True, slots=True)
class KeepsCard(Reason):
    """This club or point card stays in the hand, where the other move lays it down."""

    card: Card


@dataclass(frozen=True, slots=True)
class Foreseen(Reason):
    """What comes of best play in a two-player last deal, which `line` shows from the next move."""

    line: tuple[Move, ...]
    #: Whether it is the mover who gains.
    is_own: bool


@dataclass(frozen=True, slots=True)
class SurFollows(Foreseen):
    sur: Move


@dataclass(frozen=True, slots=True)
class CaptureFollows(Foreseen):
    capture: Move


@dataclass(frozen=True, slots=True)
class SweepFollows(Foreseen):
    """The last capture brings these clubs or point cards, which nobody took."""

    cards: Cards


@dataclass(frozen=True, slots=True)
class BonusFollows(Foreseen):
    """The winner of the clubs race ends with so many."""

    clubs: int


@dataclass(frozen=True, slots=True)
class KnownHand(Reason):
    """They hold these cards, and with best play the move ends `loss` points below the other."""

    cards: Cards
    loss: int


@dataclass(frozen=True, slots=True)
class LosesTie(Reason):
    """With best play both moves end on equal points, and only this one loses the tie-break."""


@dataclass(frozen=True, slots=True)
class PaysLater(Reason):
    """The search expects `gain` points more in all than after `other`, and most in this part."""

    other: Move
    gain: float


@dataclass(frozen=True, slots=True)
class WinsMoreOften(Reason):
    """The chance of winning is higher than after the other move, with no more points to show."""

    chance: float
    other_chance: float
    #: The points that the other move can expect beyond this one's, if they are enough to tell.
    forgone: float


@dataclass(frozen=True, slots=True)
class AsGood(Reason):
    """The search cannot tell the move from `other`."""

    other: Move


@dataclass(frozen=True, slots=True)
class AllEqual(Reason):
    """The search cannot tell any legal move from this one."""

    #: Their hand, where it is known and every move ends exactly alike.
    known: Cards = NO_CARDS


@dataclass(frozen=True, slots=True)
class OnlyMove(Reason):
    """There is no other legal move."""


def is_fault(reason: Reason) -> bool:
    """Whether it speaks against its move."""
    match reason:
        case Foreseen(is_own=is_own):
            return not is_own
        case BlocksSurs(part=part):
            return part is Part.OWN_SURS
        case ThinsTable(part=part):
            return part is not Part.OWN_SURS
        case LeavesSur() | LeavesNoSafeCard() | Exposes() | LetsThemBank():
            return True
    return isinstance(reason, TakesLess | WastesJack | SpendsJack | KnownHand | LosesTie)
