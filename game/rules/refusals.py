"""Why a move is not allowed. `str()` gives English; `game.wording` words them for readers."""

from dataclasses import dataclass

from game.rules.cards import Card, Cards


@dataclass(frozen=True)
class RoundOver:
    def __str__(self) -> str:
        return "the round is over"


@dataclass(frozen=True)
class NotInHand:
    card: Card

    def __str__(self) -> str:
        return f"{self.card} is not in the mover's hand"


@dataclass(frozen=True)
class NotOnTable:
    cards: Cards

    def __str__(self) -> str:
        return f"not on the table: {self.cards}"


@dataclass(frozen=True)
class MustCapture:
    card: Card

    def __str__(self) -> str:
        return f"{self.card} can capture, so it must"


@dataclass(frozen=True)
class FaceInSum:
    cards: Cards

    def __str__(self) -> str:
        return f"jacks, queens and kings never count in a sum: {self.cards}"


@dataclass(frozen=True)
class WrongSum:
    total: int

    def __str__(self) -> str:
        return f"the cards add up to {self.total}, not 11"


@dataclass(frozen=True)
class JackTakesRoyals:
    cards: Cards

    def __str__(self) -> str:
        return f"a jack takes no queen or king: {self.cards}"


@dataclass(frozen=True)
class JackLeaves:
    cards: Cards

    def __str__(self) -> str:
        return f"a jack takes every number card and jack, so also {self.cards}"


@dataclass(frozen=True)
class WrongRank:
    card: Card
    cards: Cards

    def __str__(self) -> str:
        return f"{self.card} takes only its own rank, not {self.cards}"


@dataclass(frozen=True)
class OneAtATime:
    card: Card

    def __str__(self) -> str:
        return f"{self.card} takes only one card"


Refusal = (
    RoundOver
    | NotInHand
    | NotOnTable
    | MustCapture
    | FaceInSum
    | WrongSum
    | JackTakesRoyals
    | JackLeaves
    | WrongRank
    | OneAtATime
)


class IllegalMove(ValueError):
    """The move at `index`, counting the round's moves from 0, is refused for `reason`."""

    def __init__(self, reason: Refusal, index: int) -> None:
        super().__init__(reason, index)
        self.reason = reason
        self.index = index

    def __str__(self) -> str:
        return str(self.reason)
