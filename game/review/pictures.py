"""The table, drawn small enough to share a phone's screen with what is said about it."""

from dataclasses import dataclass
from typing import NamedTuple

from game.rules.board import Board
from game.rules.cards import NO_CARDS, Card, Cards
from game.table.nameplates import PileCount
from game.table.scene import Scene


class NamedCount(NamedTuple):
    name: str
    pile: PileCount
    #: In the match, before this round.
    score_before: int


@dataclass(frozen=True)
class Picture:
    #: From the reader's side on.
    counts: list[NamedCount]
    lying: list[Card]
    hand: Cards
    #: A card on its way from a hand to the table.
    played: Card | None = None
    taken: Cards = NO_CARDS
    wrong: Cards = NO_CARDS
    noted: Cards = NO_CARDS

    @property
    def is_packed(self) -> bool:
        """Smaller cards save a row: a third, or a second that only an arriving card brings."""
        return len(self.lying) > 10 or (self.played is not None and len(self.lying) == 6)

    @staticmethod
    def of(scene: Scene) -> "Picture":
        board = scene.board
        return Picture(counts_on(board, scene), as_laid(board), scene.view.hand)


def counts_on(board: Board, scene: Scene) -> list[NamedCount]:
    sides = (board.rules.side_of(scene.view.seat + step) for step in range(board.rules.sides))
    return [
        NamedCount(scene.side_name(side), PileCount.of(board, side), board.scores_before[side])
        for side in sides
    ]


def as_laid(board: Board) -> list[Card]:
    """The table's cards, oldest first, so that they keep their order from move to move."""
    laid = (*board.opening, *(turn.move.card for turn in board.history))
    return [card for card in laid if card in board.table]
